/** From an MCP server's URL to its authorization server's metadata. */
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import * as Schema from "#compat/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import { send } from "../../internal/http.js"
import { type Demand, demandOf } from "../tokens/challenge.js"
import { List, type Metadata } from "../tokens/records.js"
import { vetted } from "./address.js"
import { firstDocument, headers, pathOf } from "./documents.js"
import type { Env } from "./env.js"
import { discoverIssuer, type Issuer, listedIssuer, ownedBy, pinnedIssuer, type Preference } from "./issuer.js"
import { maxListed, publishedAt, sameIssuer, sameOrigin } from "./issuer.js"

export interface Discovered extends Issuer {
  /** What to send as `resource`. */
  readonly resource: string | undefined
  readonly suggestedScopes: ReadonlyArray<string>
  readonly needsDpop: boolean
  /** Set when nothing was published and the endpoints are the defaults of 2025-03-26: where the client looked. */
  readonly guessed?: string | undefined
  /** Looks among the other authorization servers that the server lists. */
  readonly next?: Effect.Effect<Discovered, Authorization> | undefined
}

const ResourceMetadata = Schema.Struct({
  // Some servers write a list, which RFC 9728 does not provide for.
  resource: Schema.optional(Schema.Union([Schema.String, Schema.Array(Schema.String)])),
  authorization_servers: Schema.NonEmptyArray(Schema.String),
  scopes_supported: Schema.optional(List),
  dpop_bound_access_tokens_required: Schema.optional(Schema.Boolean)
})

const resourceMetadataUrls = (server: URL): Array<string> =>
  [pathOf(server), ""].map((path) => `${server.origin}/.well-known/oauth-protected-resource${path}`)

/** Otherwise a server could have the client fetch, and hand to it, a token for some other server. */
export const covers = (resource: string, server: URL): boolean =>
  sameOrigin(resource, server.href) && `${pathOf(server)}/`.startsWith(`${pathOf(new URL(resource))}/`)

/** In 2025-03-26 the MCP server's origin is the authorization server, and need publish nothing. */
const discoverAtOrigin = (env: Env, tried: string) =>
  Effect.gen(function* () {
    const { issuer, url } = env.settings
    if (issuer !== undefined) {
      const own = ownedBy(issuer, yield* publishedAt(env, issuer, url))
      if (Result.isSuccess(own)) return { metadata: own.success }
    }
    const found = yield* publishedAt(env, url.origin, url)
    if (Result.isSuccess(found)) {
      return issuer === undefined
        ? { metadata: yield* Effect.fromResult(ownedBy(url.origin, found)) }
        : yield* pinnedIssuer(env, issuer, [url.origin])
    }
    if (issuer !== undefined && !sameOrigin(issuer, url.href)) {
      return { metadata: yield* discoverIssuer(env, issuer, url) }
    }
    const metadata: Metadata = {
      issuer: issuer ?? url.origin,
      authorization_endpoint: `${url.origin}/authorize`,
      token_endpoint: `${url.origin}/token`,
      registration_endpoint: `${url.origin}/register`,
      code_challenge_methods_supported: ["S256"]
    }
    return { metadata, hearsay: true, guessed: `${tried}, ${found.failure}` }
  })

export const discover = (env: Env, demand: Demand, preference: Preference): Effect.Effect<Discovered, Authorization> =>
  Effect.gen(function* () {
    const { settings } = env
    const { issuer, url } = settings
    yield* Effect.fromResult(vetted(url, url, settings))
    if (settings.tokenEndpoint !== undefined) {
      const metadata = { issuer: issuer ?? settings.tokenEndpoint, token_endpoint: settings.tokenEndpoint }
      return { metadata, resource: settings.resource || undefined, suggestedScopes: demand.scopes, needsDpop: false }
    }
    const pointer = demand.resourceMetadata
    const named = pointer !== undefined && URL.canParse(pointer, url) ? [new URL(pointer, url).href] : []
    const found = yield* firstDocument(env, [...named, ...resourceMetadataUrls(url)], url, ResourceMetadata)
    const document = Result.getOrUndefined(found)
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
    if (Result.isFailure(found)) return { ...common, ...(yield* discoverAtOrigin(env, found.failure)) }
    const listed = found.success.authorization_servers
    if (issuer !== undefined) return { ...common, ...(yield* pinnedIssuer(env, issuer, listed)) }
    const known = preference.known ?? (yield* env.binding.issuer)
    const among = (issuers: ReadonlyArray<string>): Effect.Effect<Discovered, Authorization> =>
      Effect.map(listedIssuer(env, issuers, { ...preference, known }), (chosen) => {
        const others = issuers.filter((other) => !sameIssuer(other, chosen.metadata.issuer)).slice(0, maxListed)
        return { ...common, ...chosen, next: others.length > 0 ? among(others) : undefined }
      })
    return yield* among(listed)
  })

/** Only a try shows that an authorization server will not register this client. The next one on the list may. */
export const atAnyIssuer = <A>(
  found: Discovered,
  use: (found: Discovered) => Effect.Effect<A, Authorization>
): Effect.Effect<A, Authorization> =>
  Effect.catch(use(found), (error) =>
    error.code === "client_required" && found.next !== undefined
      ? Effect.matchEffect(found.next, { onFailure: () => error, onSuccess: (next) => atAnyIssuer(next, use) })
      : error
  )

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
