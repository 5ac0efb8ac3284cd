/** A sign-in whose two halves meet only in the store. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import { answerIn, arrive, depart } from "./code.js"
import { discover, type Env, probe } from "../server/discovery.js"
import { explained, type Grant, targetOf } from "./grant.js"
import type { Pending, SignIn } from "../tokens/records.js"
import type { Vault } from "../tokens/vault.js"

/** Each open tab has a verifier of its own, but abandoned ones must not pile up. */
const maxPending = 10

const stillPending = (vault: Vault): Effect.Effect<ReadonlyArray<Pending>, Authorization> =>
  Effect.zipWith(vault.pending.read, Clock.currentTimeMillis, (all = [], now) =>
    all.filter(({ expiresAt }) => expiresAt > now)
  )

export const beginSignIn = (env: Env, vault: Vault, redirectUri: string): Effect.Effect<URL, Authorization> =>
  Effect.gen(function* () {
    const found = yield* discover(env, yield* probe(env))
    const target = yield* targetOf(env.settings, found, yield* vault.signIn.read, [], true)
    // A user who never came back may have met the error page of a server that has forgotten the client.
    if ((yield* vault.pending.read) !== undefined) yield* vault.registration(target.metadata.issuer).remove
    const { page, pending } = yield* Effect.mapError(depart(env, vault, target, redirectUri), explained(found))
    yield* vault.changing(
      Effect.flatMap(stillPending(vault), (others) => vault.pending.write([...others, pending].slice(-maxPending)))
    )
    return page
  })

export const finishSignIn = (env: Env, vault: Vault, callback: string | URL): Effect.Effect<SignIn, Authorization> =>
  Effect.gen(function* () {
    const answer = answerIn(callback)
    const all = yield* stillPending(vault)
    const pending = all.find(({ state }) => state === answer.get("state"))
    if (pending === undefined) {
      return yield* failure(
        "This callback belongs to no sign-in of this account, or it was used already or came too late: begin again",
        "invalid_state"
      )
    }
    const others = all.filter((other) => other !== pending)
    yield* others.length > 0 ? vault.pending.write(others) : vault.pending.remove
    return yield* Effect.tap(arrive(env, pending, answer), vault.signIn.write)
  }).pipe(Effect.uninterruptible, vault.changing)

export const storedOnly = ({ settings }: Env): Grant => ({
  needs: "elsewhere",
  obtain: () => Effect.fail(failure(`The user has to sign in to ${shown(settings.url)}`, "sign_in_required"))
})
