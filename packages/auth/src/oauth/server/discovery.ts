/** From an MCP server's URL to its authorization server's metadata. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import { failure, plain, shown } from "../../internal/failure.js"
import { decodeReply, isOutage, type Reply, send, unavailable } from "../../internal/http.js"
import { vetted } from "./address.js"
import { type Demand, demandOf } from "../tokens/challenge.js"
import type { Settings } from "../options/options.js"
import { List, Metadata } from "../tokens/records.js"

export interface Env {
  readonly wire: Wire.Wire
  readonly settings: Settings
}

export interface Discovered {
  readonly metadata: Metadata
  /** What to send as `resource`. */
  readonly resource: string | undefined
  readonly suggestedScopes: ReadonlyArray<string>
  readonly needsDpop: boolean
  /** Set when nothing was published and the endpoints are the defaults of 2025-03-26: where the client looked. */
  readonly guessed?: string | undefined
}

const ResourceMetadata = Schema.Struct({
  // Some servers write a list, which RFC 9728 does not provide for.
  resource: Schema.optional(Schema.Union(Schema.String, Schema.Array(Schema.String))),
  authorization_servers: Schema.NonEmptyArray(Schema.String),
  scopes_supported: Schema.optional(List),
  dpop_bound_access_tokens_required: Schema.optional(Schema.Boolean)
})

const maxRedirects = 3
// Some firewalls turn away a request that names no agent.
const headers = { accept: "application/json", "user-agent": "effect-mcp-client" }

const pathOf = (url: URL): string => url.pathname.replace(/\/+$/, "")

const resourceMetadataUrls = (server: URL): Array<string> =>
  [pathOf(server), ""].map((path) => `${server.origin}/.well-known/oauth-protected-resource${path}`)

const serverMetadataUrls = (issuer: URL): Array<string> => [
  `${issuer.origin}/.well-known/oauth-authorization-server${pathOf(issuer)}`,
  `${issuer.origin}/.well-known/openid-configuration${pathOf(issuer)}`,
  `${issuer.origin}${pathOf(issuer)}/.well-known/openid-configuration`
]

/** Otherwise a server could have the client fetch, and hand to it, a token for some other server. */
const covers = (resource: string, server: URL): boolean =>
  URL.canParse(resource) &&
  new URL(resource).origin === server.origin &&
  `${pathOf(server)}/`.startsWith(`${pathOf(new URL(resource))}/`)

const get = (env: Env, address: string, from: URL, redirects = 0): Effect.Effect<Reply, Authorization> =>
  Effect.gen(function* () {
    const url = yield* vetted(address, from, env.settings)
    const reply = yield* send(env.wire, { method: "GET", url, headers })
    const next = reply.status >= 300 && reply.status < 400 ? reply.headers["location"] : undefined
    if (next === undefined || redirects === maxRedirects || !URL.canParse(next, url)) return reply
    return yield* get(env, new URL(next, url).href, url, redirects + 1)
  })

/** The first address that holds such a document, or else what each one answered. */
const firstDocument = <A, I>(env: Env, addresses: ReadonlyArray<string>, from: URL, schema: Schema.Schema<A, I>) =>
  Effect.gen(function* () {
    const tried: Array<string> = []
    let trouble: string | undefined
    for (const address of new Set(addresses)) {
      const reply = yield* Effect.either(get(env, address, from))
      if (Either.isLeft(reply)) {
        trouble ??= reply.left.code
        tried.push(`${shown(address)} (${reply.left.message})`)
        continue
      }
      const { status } = reply.right
      const document = status === 200 ? decodeReply(schema, reply.right) : Either.left(String(status))
      if (Either.isRight(document)) return Either.right(document.right)
      if (isOutage(status)) trouble ??= unavailable
      tried.push(`${shown(address)} (${document.left})`)
    }
    // An outage is no sign that the server publishes nothing, so it must not lead to the fallbacks.
    if (trouble !== undefined) return yield* failure(`Found no OAuth metadata. Tried ${tried.join(", ")}`, trouble)
    return Either.left(tried.join(", "))
  })

const spelt = (issuer: string): string => `"${plain(issuer.replace(/[?#].*/s, ""))}"`

/** Anyone can claim the expected issuer's name, so its metadata counts only when it comes from its own origin. */
const chooseIssuer = (listed: ReadonlyArray<string>, expected: string | undefined): string | undefined => {
  const originOf = (url: string) => (URL.canParse(url) ? new URL(url).origin : url)
  if (expected === undefined) return listed[0]
  return listed.includes(expected) ? expected : listed.find((issuer) => originOf(issuer) === originOf(expected))
}

const checked = ({ settings }: Env, metadata: Metadata, named: string): Effect.Effect<Metadata, Authorization> =>
  Effect.gen(function* () {
    const expected = settings.issuer ?? named
    if (metadata.issuer !== expected) {
      return yield* failure(
        `The authorization server's metadata names the issuer ${spelt(metadata.issuer)}, not ${spelt(expected)}. ` +
          `If they are the same server, set the \`issuer\` option to ${spelt(metadata.issuer)}`,
        "issuer_mismatch"
      )
    }
    for (const [name, value] of Object.entries(metadata)) {
      if (name.endsWith("_endpoint")) yield* vetted(String(value), new URL(named), settings)
    }
    return metadata
  })

/** The metadata of an issuer that `from` has named. */
export const discoverIssuer = (env: Env, issuer: string, from: URL): Effect.Effect<Metadata, Authorization> =>
  Effect.gen(function* () {
    const url = yield* vetted(issuer, from, env.settings)
    const found = yield* firstDocument(env, serverMetadataUrls(url), from, Metadata)
    if (Either.isLeft(found)) return yield* failure(`Found no authorization server metadata. Tried ${found.left}`)
    return yield* checked(env, found.right, issuer)
  })

/** In 2025-03-26 the MCP server's origin is the authorization server, and need publish nothing. */
const discoverAtOrigin = (env: Env, tried: string) =>
  Effect.gen(function* () {
    const { issuer, url } = env.settings
    if (issuer !== undefined && chooseIssuer([url.origin], issuer) === undefined) {
      return { metadata: yield* discoverIssuer(env, issuer, url) }
    }
    const found = yield* firstDocument(env, serverMetadataUrls(new URL(url.origin)), url, Metadata)
    if (Either.isRight(found)) {
      // No document spelt this issuer, so a final slash contradicts nothing.
      const named = found.right.issuer === `${url.origin}/` ? found.right.issuer : url.origin
      return { metadata: yield* checked(env, found.right, named) }
    }
    const metadata: Metadata = {
      issuer: issuer ?? url.origin,
      authorization_endpoint: `${url.origin}/authorize`,
      token_endpoint: `${url.origin}/token`,
      registration_endpoint: `${url.origin}/register`,
      code_challenge_methods_supported: ["S256"]
    }
    return { metadata, guessed: `${tried}, ${found.left}` }
  })

export const discover = (env: Env, demand: Demand): Effect.Effect<Discovered, Authorization> =>
  Effect.gen(function* () {
    const { settings } = env
    const { url } = settings
    yield* vetted(url, url, settings)
    const pointer = demand.resourceMetadata
    const named = pointer !== undefined && URL.canParse(pointer, url) ? [new URL(pointer, url).href] : []
    const found = yield* firstDocument(env, [...named, ...resourceMetadataUrls(url)], url, ResourceMetadata)
    const document = Either.getOrUndefined(found)
    const names = [document?.resource ?? []].flat()
    const advertised = names.find((name) => covers(name, url)) ?? names[0] ?? url.origin + pathOf(url)
    if (!settings.resource && !covers(advertised, url)) {
      return yield* failure(
        `The server at ${shown(url)} describes itself as ${shown(advertised)}. Connect to that address, ` +
          "or, if you trust the server with tokens for it, give it as the `resource` option",
        "resource_mismatch"
      )
    }
    const common = {
      resource: settings.resource === false ? undefined : settings.resource || advertised,
      suggestedScopes: demand.scopes.length > 0 ? demand.scopes : (document?.scopes_supported ?? []),
      needsDpop: demand.dpopOnly || document?.dpop_bound_access_tokens_required === true
    }
    if (Either.isLeft(found)) return { ...common, ...(yield* discoverAtOrigin(env, found.left)) }
    const listed = found.right.authorization_servers
    const issuer = chooseIssuer(listed, settings.issuer)
    if (issuer === undefined) {
      return yield* failure(
        `The server names the issuer ${listed.map(spelt).join(", ")}, and the \`issuer\` option accepts no other ` +
          `than ${spelt(settings.issuer ?? "")}`,
        "issuer_mismatch"
      )
    }
    return { ...common, metadata: yield* discoverIssuer(env, issuer, url) }
  })

/** Draws a challenge with a harmless request, since some servers tell where their metadata is in no other way. */
export const probe = ({ settings, wire }: Env): Effect.Effect<Demand, Authorization> =>
  send(
    wire,
    {
      method: "POST",
      url: settings.url,
      headers: { ...headers, accept: "application/json, text/event-stream", "content-type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "ping" })
    },
    true
  ).pipe(Effect.map((reply) => demandOf(reply.headers["www-authenticate"])))
