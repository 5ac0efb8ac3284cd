/** Requests to an authorization server's endpoints, and the reading of their replies. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import * as oauth from "oauth4webapi"
import { failure, plain, shown } from "../../internal/failure.js"
import { decodeReply, isOutage, membersOf, type Reply, send, unavailable } from "../../internal/http.js"
import { clientAuth, secretOf } from "./clientAuth.js"
import { type Capture, compose } from "./compose.js"
import type { Env } from "./discovery.js"
import { prover } from "./dpop.js"
import { scopeList } from "../options/options.js"
import type { Identity, Metadata, Target, Tokens } from "../tokens/records.js"

export type Parameters = Readonly<Record<string, string | undefined>>

/** Without those that have no value. */
export const form = (parameters: Parameters): URLSearchParams =>
  new URLSearchParams(Object.entries(parameters).flatMap(([name, value]) => (value ? [[name, value]] : [])))

/** The metadata as the library takes it. */
export const serverOf = ({
  code_challenge_methods_supported: _pkce,
  grant_types_supported: _grants,
  scopes_supported: _scopes,
  token_endpoint_auth_methods_supported: _methods,
  ...endpoints
}: Metadata): oauth.AuthorizationServer => endpoints

const isSecret = /^(code|code_verifier|device_code|token|.*_token|.*assertion|client_secret)$/

/** Decisions hang on these, so they are taken as they are, even where a short secret happens to be part of one. */
const standardErrors = [
  "access_denied",
  "authorization_pending",
  "expired_token",
  "invalid_client",
  "invalid_grant",
  "slow_down",
  "use_dpop_nonce"
]

/** Servers quote what they were sent in their errors, decoded or as it came. */
const scrubbed = (text: string, request: Wire.Request, clientSecret: string | undefined): string =>
  [...new URLSearchParams(request.body)]
    .flatMap(([name, value]) => (isSecret.test(name) ? [value] : []))
    .concat(clientSecret ?? [], request.headers["authorization"]?.split(" ")[1] ?? [])
    .flatMap((secret) => (secret ? [secret, encodeURIComponent(secret), `${form({ s: secret })}`.slice(2)] : []))
    .reduce((rest, secret) => rest.replaceAll(secret, "<redacted>"), text)

/** The code of a refusal for which the server gave none. */
const refused = "refused"

/** OAuth refuses with 400 or 401. A bare 403 or 404 is as likely to come from a firewall, and decides nothing. */
const codeOf = (status: number, error: string | undefined): string | undefined =>
  isOutage(status) ? unavailable : (error ?? (status === 400 || status === 401 ? refused : undefined))

/** The members of a successful reply, or the server's refusal. GitHub refuses with status 200. */
export const outcomeOf = <A, I>(
  schema: Schema.Schema<A, I>,
  request: Wire.Request,
  reply: Reply,
  clientSecret?: string
): Either.Either<A, Authorization> => {
  const { status } = reply
  const members = membersOf(reply)
  const said = (name: string) =>
    typeof members[name] === "string" ? plain(scrubbed(members[name], request, clientSecret)) : undefined
  const error = standardErrors.find((code) => code === members["error"]) ?? said("error")
  const description = said("error_description")
  const place = shown(request.url)
  if (status >= 300 && status < 400) {
    return Either.left(failure(`${place} answered with a redirect, which a request with secrets never follows`))
  }
  if (status >= 400 || error !== undefined) {
    const why = `${error ?? `status ${status}`}${description ? ` (${description})` : ""}`
    return Either.left(failure(`${place} refused the OAuth request: ${why}`, codeOf(status, error)))
  }
  return Either.mapLeft(decodeReply(schema, reply), (amiss) => failure(`The reply from ${place} has ${amiss}`))
}

type Write = (
  server: oauth.AuthorizationServer,
  client: oauth.Client,
  authenticate: oauth.ClientAuth,
  options: Capture & oauth.DPoPRequestOptions
) => Promise<unknown>

/** A POST as this client; once more if the server wants its nonce in the DPoP proof. */
export const post = <A, I>(
  { settings, wire }: Env,
  { dpopKey, metadata }: Pick<Target, "dpopKey" | "metadata">,
  identity: Identity,
  schema: Schema.Schema<A, I>,
  write: Write
): Effect.Effect<A, Authorization> =>
  Effect.gen(function* () {
    let nonce: string | undefined
    const authenticate = yield* clientAuth(identity, settings.client)
    const proof = dpopKey && { DPoP: yield* prover(dpopKey, () => nonce) }
    const once = Effect.gen(function* () {
      const request = yield* compose((capture) =>
        write(serverOf(metadata), { client_id: identity.id }, authenticate, { ...capture, ...proof })
      )
      const reply = yield* send(wire, request)
      nonce = reply.headers["dpop-nonce"]
      return yield* outcomeOf(schema, request, reply, secretOf(identity, settings.client))
    })
    return yield* Effect.retry(once, { times: 1, while: ({ code }) => code === "use_dpop_nonce" })
  })

/** A count of seconds, which some servers write as a string. Zero and nonsense say nothing. */
export const millisOf = (seconds: unknown): number | undefined => {
  const millis = Number(seconds) * 1000
  return millis > 0 && millis < 1e15 ? millis : undefined
}

const TokenReply = Schema.Struct({
  // It goes into a header.
  access_token: Schema.String.pipe(Schema.pattern(/^[ -~]+$/)),
  token_type: Schema.optional(Schema.String),
  refresh_token: Schema.optional(Schema.String),
  expires_in: Schema.optional(Schema.Unknown),
  scope: Schema.optional(Schema.Union(Schema.String, Schema.Array(Schema.String)))
})

export const requestTokens = (
  env: Env,
  target: Target,
  identity: Identity,
  grantType: string,
  parameters: Parameters
): Effect.Effect<Tokens, Authorization> =>
  Effect.gen(function* () {
    // Read before the request, so that a slow reply cannot make the token seem to last longer than it does.
    const issuedAt = yield* Clock.currentTimeMillis
    const body = form({ resource: target.resource, ...parameters })
    const reply = yield* post(env, target, identity, TokenReply, (server, client, authenticate, options) =>
      oauth.genericTokenEndpointRequest(server, client, authenticate, grantType, body, options)
    )
    const lifetime = millisOf(reply.expires_in)
    const tokens: Tokens = {
      access: Redacted.make(reply.access_token),
      scheme: target.dpopKey && reply.token_type?.toLowerCase() === "dpop" ? "DPoP" : "Bearer",
      refresh: reply.refresh_token === undefined ? undefined : Redacted.make(reply.refresh_token),
      scopes: reply.scope === undefined ? target.scopes : scopeList(reply.scope),
      issuedAt,
      expiresAt: lifetime && issuedAt + lifetime
    }
    return tokens
  }).pipe(Effect.withSpan("OAuth.token", { attributes: { "oauth.grant_type": grantType } }))

export const revoke = (
  env: Env,
  { metadata }: Target,
  identity: Identity,
  token: Redacted.Redacted,
  hint: "access_token" | "refresh_token"
): Effect.Effect<unknown, Authorization> =>
  post(env, { metadata }, identity, Schema.Unknown, (server, client, authenticate, options) =>
    oauth.revocationRequest(server, client, authenticate, Redacted.value(token), {
      ...options,
      additionalParameters: { token_type_hint: hint }
    })
  )
