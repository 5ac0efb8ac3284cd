/** Requests to an authorization server's endpoints, and the reading of their replies. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Redacted from "effect/Redacted"
import * as Result from "#compat/Result"
import * as Schema from "#compat/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import * as oauth from "oauth4webapi"
import { blanker } from "#internal/protocol/values/blank"
import { retryAfter } from "#internal/protocol/responses"
import { failure, plain, shown } from "../../internal/failure.js"
import { decodeReply, isOutage, membersOf, type Reply, unavailable } from "../../internal/http.js"
import { isSecretParameter } from "../../internal/secrets.js"
import { clientAuth, type SecretForm, secretForms, secretOf } from "./clientAuth.js"
import { type Capture, compose } from "./compose.js"
import type { Env } from "./env.js"
import { prover } from "./dpop.js"
import { sendNamed } from "./named.js"
import { scopeList } from "../options/options.js"
import type { Habits, Identity, Metadata, Target, Tokens } from "../tokens/records.js"
import { subjectOf } from "../tokens/whose.js"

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

/** Decisions hang on these, so they are taken as they are, even where a short secret happens to be part of one. */
const standardErrors = [
  "access_denied",
  "authorization_pending",
  "expired_token",
  "invalid_client",
  "invalid_grant",
  "invalid_request",
  "invalid_scope",
  "slow_down",
  "unauthorized_client",
  "use_dpop_nonce"
]

const secretsIn = ({ body, headers }: Wire.Request): ReadonlyArray<string> =>
  [...new URLSearchParams(body)]
    .flatMap(([name, value]) => (isSecretParameter(name) ? [value] : []))
    .concat(headers["authorization"]?.split(" ")[1] ?? [])

/** Servers quote what they were sent in their errors, decoded or as it came. Here even a short secret is hidden. */
const scrubbed = (text: string, request: Wire.Request, clientSecret = ""): string =>
  blanker([...secretsIn(request), clientSecret], 1)(text)

/** The code of a refusal for which the server gave none. */
const refused = "refused"

/** OAuth refuses with 400 or 401, and FastAPI with 422. A bare 403 or 404 may be a firewall's, and decides nothing. */
const codeOf = (status: number, error: string | undefined): string | undefined =>
  isOutage(status) ? unavailable : (error ?? ([400, 401, 422].includes(status) ? refused : undefined))

/** The members of a successful reply, or the server's refusal. GitHub refuses with status 200. */
export const outcomeOf = <A, I>(
  schema: Schema.Codec<A, I>,
  request: Wire.Request,
  reply: Reply,
  clientSecret?: string
): Result.Result<A, Authorization> => {
  const { status } = reply
  const members = membersOf(reply)
  const said = (name: string) =>
    typeof members[name] === "string" ? plain(scrubbed(members[name], request, clientSecret)) : undefined
  const error = standardErrors.find((code) => code === members["error"]) ?? said("error")
  const description = said("error_description")
  const place = shown(request.url)
  if (status >= 300 && status < 400) {
    return Result.fail(failure(`${place} answered with a redirect, which a request with secrets never follows`))
  }
  if (status >= 400 || error !== undefined) {
    const why = `${error ?? `status ${status}`}${description ? ` (${description})` : ""}`
    return Result.fail(failure(`${place} refused the OAuth request: ${why}`, codeOf(status, error)))
  }
  return Result.mapError(decodeReply(schema, reply), (amiss) => failure(`The reply from ${place} has ${amiss}`))
}

type Write = (
  server: oauth.AuthorizationServer,
  client: oauth.Client,
  authenticate: oauth.ClientAuth,
  options: Capture & oauth.DPoPRequestOptions
) => Promise<unknown>

const learn = ({ habits }: Env, { issuer }: Metadata, more: Habits): void =>
  void habits.set(issuer, { ...habits.get(issuer), ...more })

/** The longest wait before a request is sent again, and the longest that its first try may have taken. */
const maxPause = 5000

/** Sends a request, and once more after an outage that looks brief. */
const sendPatiently = (
  env: Env,
  { issuer }: Metadata,
  write: Effect.Effect<Wire.Request, Authorization>,
  patient: boolean
) =>
  Effect.gen(function* () {
    const once = Effect.flatMap(write, (request) => {
      secretsIn(request).forEach(env.secrets.note)
      return Effect.map(sendNamed(env, request, issuer), (reply) => ({ request, reply }))
    })
    const started = yield* Clock.currentTimeMillis
    const first = yield* Effect.result(once)
    const now = yield* Clock.currentTimeMillis
    const outage = Result.isFailure(first) ? first.failure.code === unavailable : isOutage(first.success.reply.status)
    const pause = retryAfter(Result.getOrUndefined(first)?.reply.headers ?? {}, now) ?? 250
    return yield* patient && outage && Math.max(pause, now - started) <= maxPause
      ? Effect.delay(once, pause)
      : Effect.fromResult(first)
  })

/**
 * A server checks the client before it spends anything, so after such a refusal another form can be tried. Slack and
 * GitHub have codes of their own for it, such as `bad_client_secret`.
 */
const mayBlameForm = ({ code = "" }: Authorization, proven: boolean): boolean =>
  code.includes("client") || (!proven && (code === "invalid_request" || code === refused))

/** A POST as this client. It goes again if the server wants its nonce in the DPoP proof, or the secret in another form. */
export const post = <A, I>(
  env: Env,
  { dpopKey, metadata }: Pick<Target, "dpopKey" | "metadata">,
  identity: Identity,
  schema: Schema.Codec<A, I>,
  write: Write,
  patient = true
): Effect.Effect<A, Authorization> =>
  Effect.gen(function* () {
    const { client } = env.settings
    const habits = () => env.habits.get(metadata.issuer)
    const proof = dpopKey && { DPoP: yield* prover(dpopKey, () => habits()?.nonce) }
    const sendIn = (form: SecretForm | undefined) =>
      Effect.gen(function* () {
        const authenticate = yield* clientAuth(identity, client, form)
        const written = compose((capture) =>
          write(serverOf(metadata), { client_id: identity.id }, authenticate, { ...capture, ...proof })
        )
        const { reply, request } = yield* sendPatiently(env, metadata, written, patient)
        const nonce = reply.headers["dpop-nonce"]
        if (nonce !== undefined) learn(env, metadata, { nonce })
        const outcome = outcomeOf(schema, request, reply, secretOf(identity, client))
        if (form && Result.isSuccess(outcome)) learn(env, metadata, { secretForm: form })
        return yield* Effect.fromResult(outcome)
      }).pipe(Effect.retry({ times: 1, while: ({ code }) => code === "use_dpop_nonce" }))

    const proven = habits()?.secretForm
    const [first, ...others] = secretForms(identity, metadata, client, proven)
    const failed = (error: Authorization) => mayBlameForm(error, proven !== undefined)
    // If no form gets past, the refusal of the likeliest one says most.
    return yield* others.reduce(
      (earlier, form) =>
        Effect.catchIf(earlier, failed, (error) => Effect.catchIf(sendIn(form), failed, () => Effect.fail(error))),
      sendIn(first)
    )
  })

/** A count of seconds, which some servers write as a string. Zero and nonsense say nothing. */
export const millisOf = (seconds: unknown): number | undefined => {
  const millis = Number(seconds) * 1000
  return millis > 0 && millis < 1e15 ? millis : undefined
}

const TokenReply = Schema.Struct({
  // It goes into a header.
  access_token: Schema.matching(/^[ -~]+$/),
  id_token: Schema.optional(Schema.Unknown),
  token_type: Schema.optional(Schema.String),
  refresh_token: Schema.optional(Schema.String),
  expires_in: Schema.optional(Schema.Unknown),
  scope: Schema.optional(Schema.Union([Schema.String, Schema.Array(Schema.String)]))
})

const idTokenIn = ({ id_token: token }: typeof TokenReply.Type): Effect.Effect<string, Authorization> =>
  typeof token === "string" && /^[\w.-]+$/.test(token)
    ? Effect.succeed(token)
    : failure("The authorization server gave no ID token. Ask for the scope openid")

const tokenRequest =
  (patient: boolean) =>
  (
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
      const write: Write = (server, client, authenticate, options) =>
        oauth.genericTokenEndpointRequest(server, client, authenticate, grantType, body, options)
      const reply = yield* post(env, target, identity, TokenReply, write, patient)
      const lifetime = millisOf(reply.expires_in)
      const tokens: Tokens = {
        access: Redacted.make(env.settings.useIdToken ? yield* idTokenIn(reply) : reply.access_token),
        scheme: target.dpopKey && reply.token_type?.toLowerCase() === "dpop" ? "DPoP" : "Bearer",
        refresh: reply.refresh_token === undefined ? undefined : Redacted.make(reply.refresh_token),
        scopes: reply.scope === undefined ? target.scopes : scopeList(reply.scope),
        issuedAt,
        expiresAt: lifetime && issuedAt + lifetime,
        habits: env.habits.get(target.metadata.issuer),
        subject: subjectOf(reply.id_token, identity.id)
      }
      return tokens
    }).pipe(Effect.withSpan("OAuth.token", { attributes: { "oauth.grant_type": grantType } }))

export const requestTokens = tokenRequest(true)

/** For a caller that polls at the server's pace. */
export const requestTokensOnce = tokenRequest(false)

/** Entra refreshes only when it is told the scope. Others refuse to be told, so it is left out until it is missed. */
const missesScope = ({ code, message }: Authorization): boolean =>
  code === "invalid_request" || (code !== unavailable && /scope|AADSTS90009\b/i.test(message))

export const refreshTokens = (
  env: Env,
  target: Target,
  identity: Identity,
  old: Tokens,
  token: Redacted.Redacted
): Effect.Effect<Tokens, Authorization> =>
  Effect.gen(function* () {
    learn(env, target.metadata, old.habits ?? {})
    const ask = (refreshNeedsScope: boolean) =>
      requestTokens(env, { ...target, scopes: old.scopes }, identity, "refresh_token", {
        refresh_token: Redacted.value(token),
        scope: refreshNeedsScope ? old.scopes.join(" ") : undefined
      }).pipe(
        Effect.map((next) => ({
          ...next,
          refresh: next.refresh ?? token,
          habits: { ...next.habits, refreshNeedsScope }
        }))
      )
    const usual = old.habits?.refreshNeedsScope === true
    return yield* Effect.catchIf(
      ask(usual),
      (error) => old.scopes.length > 0 && missesScope(error),
      () => ask(!usual)
    )
  })

export const revoke = (
  env: Env,
  metadata: Metadata,
  identity: Identity,
  token: Redacted.Redacted,
  hint: "access_token" | "refresh_token"
): Effect.Effect<unknown, Authorization> => {
  const ask = (more: Record<string, string>) =>
    post(env, { metadata }, identity, Schema.Unknown, (server, client, authenticate, options) =>
      oauth.revocationRequest(server, client, authenticate, Redacted.value(token), {
        ...options,
        additionalParameters: { token_type_hint: hint, ...more }
      })
    )
  // The Python SDK wants this member in the body even from a client that has no secret to put there.
  return Effect.catchIf(
    ask({}),
    ({ code }) => code === "invalid_request",
    () => ask({ client_secret: "" })
  )
}
