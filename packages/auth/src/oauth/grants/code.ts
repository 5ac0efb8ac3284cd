/** The authorization code grant with PKCE, in two halves that may run in different processes. */
import * as Clock from "effect/Clock"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import type { Authorization } from "effect-mcp-client/McpError"
import * as oauth from "oauth4webapi"
import { failedTo, failure, plain, shown } from "../../internal/failure.js"
import type { UserAgent } from "../../UserAgent.js"
import type { Env } from "../server/discovery.js"
import { form, requestTokens, serverOf } from "../server/endpoint.js"
import type { Grant } from "./grant.js"
import type { Pending, SignIn, Target } from "../tokens/records.js"
import { identify, onProbation } from "../server/registration.js"
import type { Vault } from "../tokens/vault.js"

/** The page to send the user to, and what to remember until they return. */
export const depart = (
  env: Env,
  vault: Vault,
  target: Target,
  redirectUri: string
): Effect.Effect<{ readonly page: URL; readonly pending: Pending }, Authorization> =>
  Effect.gen(function* () {
    const { metadata, resource, scopes } = target
    if (!URL.canParse(redirectUri)) return yield* failure("`redirectUri` must be a whole URL")
    if (metadata.authorization_endpoint === undefined) {
      return yield* failure(`${shown(metadata.issuer)} has no page for signing in: use another grant`)
    }
    if (!metadata.code_challenge_methods_supported?.includes("S256")) {
      return yield* failure(`${shown(metadata.issuer)} does not advertise PKCE with S256, which MCP requires`)
    }
    const identity = yield* identify(env, vault, target, redirectUri)
    const state = oauth.generateRandomState()
    const verifier = oauth.generateRandomCodeVerifier()
    const page = new URL(metadata.authorization_endpoint)
    form({
      // Without it, an OpenID provider ignores `offline_access`.
      prompt: scopes.includes("offline_access") ? "consent" : undefined,
      ...env.settings.parameters,
      response_type: "code",
      client_id: identity.id,
      redirect_uri: redirectUri,
      scope: scopes.join(" "),
      resource,
      state,
      code_challenge: yield* Effect.promise(() => oauth.calculatePKCECodeChallenge(verifier)),
      code_challenge_method: "S256"
    }).forEach((value, name) => page.searchParams.set(name, value))
    const expiresAt = (yield* Clock.currentTimeMillis) + Math.min(Duration.toMillis(env.settings.signInTimeout), 1e12)
    return { page, pending: { target, identity, redirectUri, state, verifier: Redacted.make(verifier), expiresAt } }
  })

/** The query of a callback, given as a whole URL or as the path that a web server sees. */
export const answerIn = (callback: string | URL): URLSearchParams =>
  new URLSearchParams(/\?([^#]*)/.exec(String(callback).trim())?.[1])

/** The library checks `iss` and `state` before it reads an error, so a forged error is never shown. */
const rejected = (cause: unknown): Authorization => {
  if (!(cause instanceof oauth.AuthorizationResponseError)) return failedTo("accept the answer to the sign-in")(cause)
  const description = cause.error_description ? ` (${plain(cause.error_description)})` : ""
  return failure(`The sign-in was refused: ${plain(cause.error)}${description}`, plain(cause.error))
}

/** Checks the answer that the user came back with, and trades its code for tokens. */
export const arrive = (env: Env, pending: Pending, answer: URLSearchParams): Effect.Effect<SignIn, Authorization> =>
  Effect.gen(function* () {
    const { identity, state, target } = pending
    const valid = yield* Effect.try({
      try: () => oauth.validateAuthResponse(serverOf(target.metadata), { client_id: identity.id }, answer, state),
      catch: rejected
    })
    const code = valid.get("code")
    if (!code) return yield* failure("The answer to the sign-in holds no code")
    const tokens = yield* requestTokens(env, target, identity, "authorization_code", {
      code,
      code_verifier: Redacted.value(pending.verifier),
      redirect_uri: pending.redirectUri
    })
    return { target, identity, tokens }
  })

export const codeGrant = (env: Env, vault: Vault, agent: UserAgent): Grant => ({
  needs: "person",
  obtain: (target) =>
    Effect.gen(function* () {
      const known = yield* vault.registration(target.metadata.issuer).read
      const callback = yield* Effect.mapError(agent.listen(known?.redirectUri), failedTo("prepare for a sign-in"))
      const { page, pending } = yield* depart(env, vault, target, callback.redirectUri)
      const there = Effect.mapError(
        Effect.suspend(() => callback.visit(page)),
        failedTo("show the sign-in page")
      )
      const andBack = Effect.flatMap(there, (url) => arrive(env, pending, answerIn(url)))
      return yield* onProbation(vault, target, andBack)
    }).pipe(Effect.scoped)
})
