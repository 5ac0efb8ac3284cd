/** The agent's key and the agent token that vouches for it. */
import type { Authorization, InvalidOption } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Redacted from "effect/Redacted"
import * as Semaphore from "#compat/Semaphore"
import { invalidOption } from "#internal/protocol/errors"
import { failedTo, failure } from "../internal/failure.js"
import { signatureKey } from "./headers.js"
import { importKey, isPublicHalf, type Key, type SigningKey } from "./key.js"
import { signRequest } from "./signature.js"
import { readToken, type Token } from "./tokens.js"

export type Secret = string | Redacted.Redacted

export interface Identity {
  readonly agentToken: Effect.Effect<Token, Authorization>
  /** After a server has turned `jwt` down. Says whether there is now another token to try. */
  renew(jwt: string): Effect.Effect<boolean, Authorization>
  /** Signs with `jwt` as the key's certificate, and gives the headers to add. */
  sign(request: Wire.Request, jwt: string, alsoCover?: Iterable<string>): Effect.Effect<Wire.Headers, Authorization>
}

/**
 * The draft lets a resource choose whether the body is covered. It always is here: every MCP call goes to one path, so
 * a signature without the digest would fit any other call.
 */
const components = [
  "@method",
  "@authority",
  "@path",
  "content-type",
  "content-digest",
  "authorization",
  "signature-key"
]

const checkAgentToken = (key: SigningKey, secret: Secret): Effect.Effect<Token, Authorization> =>
  Effect.gen(function* () {
    const text = Redacted.isRedacted(secret) ? Redacted.value(secret) : secret
    const token = yield* readToken("agent", String(text).trim())
    const jwk = token.claims.cnf?.jwk
    if (jwk === undefined || !(yield* isPublicHalf(jwk, key))) {
      return yield* failure("The agent token was not issued for the signing key: its cnf.jwk does not hold that key")
    }
    const alg = key.suite.algorithm === "ed25519" ? "Ed25519" : "ES256"
    return jwk.alg === alg ? token : yield* failure(`The agent token's cnf.jwk must have the alg "${alg}"`)
  })

export const makeIdentity = (
  given: Key,
  source: Secret | Effect.Effect<Secret, unknown>
): Effect.Effect<Identity, InvalidOption> =>
  Effect.gen(function* () {
    const key = yield* importKey(given, ["ed25519", "ecdsa-p256-sha256"])
    const obtain = (Effect.isEffect(source) ? source : Effect.succeed(source)).pipe(
      Effect.mapError(failedTo("get an agent token")),
      Effect.flatMap((secret) => checkAgentToken(key, secret))
    )
    let held = Effect.isEffect(source)
      ? undefined
      : yield* Effect.mapError(obtain, ({ message }) => invalidOption(message))

    const lock = yield* Semaphore.make(1)
    const heldOr = (otherwise: Effect.Effect<Token, Authorization>) =>
      Effect.flatMap(Clock.currentTimeMillis, (now) => (held && now < held.staleAt ? Effect.succeed(held) : otherwise))
    const agentToken = heldOr(lock.withPermits(1)(heldOr(Effect.map(obtain, (token) => (held = token)))))

    return {
      agentToken,
      renew: (jwt) =>
        Effect.suspend(() => {
          if (held?.jwt === jwt) held = undefined
          return Effect.map(agentToken, (token) => token.jwt !== jwt)
        }),
      sign: (request, jwt, alsoCover = []) => {
        const added = { "signature-key": signatureKey(jwt) }
        const wanted = [...components, ...alsoCover]
        const ofNoBody = (name: string) => request.body === undefined && name.startsWith("content-")
        const profile = { key, label: "sig", components: wanted.filter((name) => !ofNoBody(name)) }
        return Effect.map(
          signRequest({ ...request, headers: { ...request.headers, ...added } }, profile),
          (signature) => ({ ...added, ...signature })
        )
      }
    }
  })
