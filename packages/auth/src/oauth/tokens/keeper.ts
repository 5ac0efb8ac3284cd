/** Gets and renews one account's tokens, in step with everyone who shares the store. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import type * as Redacted from "effect/Redacted"
import * as Result from "#compat/Result"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import type { Grant } from "../grants/grant.js"
import { blamesOffline, explained, isBoundTo, targetOf, withoutOffline } from "../grants/target.js"
import { atAnyIssuer, type Discovered } from "../server/discovery.js"
import { refreshTokens } from "../server/endpoint.js"
import type { Env } from "../server/env.js"
import { forget } from "../server/registration.js"
import { blamesSecret, withWayOut } from "../server/wayOut.js"
import { type Ledger, unbound } from "./ledger.js"
import type { SignIn, Target, Tokens } from "./records.js"
import { isToken, retiring } from "./standing.js"
import type { Vault } from "./vault.js"
import { endsSignIn, renewAt } from "./verdict.js"

export interface Keeper {
  /** Replaces the `stale` token without a person, and says whether that could be done. */
  renew(stale: Redacted.Redacted | undefined): Effect.Effect<boolean, Authorization>
  /** Runs the grant, unless someone else has replaced the `stale` token by the time that it is this one's turn. */
  signIn(
    found: Discovered,
    demanded: ReadonlyArray<string>,
    stale: Redacted.Redacted | undefined
  ): Effect.Effect<SignIn, Authorization>
  /** Notes what the server has shown about the stored sign-in. */
  note(change: (now: SignIn) => Pick<SignIn, "misaddressed" | "wanted">): Effect.Effect<void, Authorization>
}

export const makeKeeper = (env: Env, vault: Vault, ledger: Ledger, grant: Grant): Keeper => {
  const { settings } = env

  /** At the endpoint that gave the token, whatever any server has published since. */
  const refresh = (stored: SignIn, old: Tokens, token: Redacted.Redacted) =>
    Effect.gen(function* () {
      const { identity, target } = stored
      const replaced = retiring(stored, "refresh")
      if (identity.source === "options") yield* env.binding.admit(target.metadata.issuer)
      const outcome = yield* Effect.result(refreshTokens(env, target, identity, old, token))
      if (Result.isSuccess(outcome)) {
        const next = { ...stored, replaced, tokens: outcome.success }
        yield* ledger.save(next)
        return yield* unbound(next, settings) ?? Effect.succeed(true)
      }
      const error = outcome.failure
      if (identity.source === "options" && blamesSecret(error)) {
        return yield* withWayOut(target, settings)(failure(error.message, "invalid_client"))
      }
      if (error.code === "invalid_target") return yield* withWayOut(target, settings)(error)
      if (!endsSignIn(error.code)) return yield* error
      // Where the store has no lock, another process may have spent the refresh token, and saved its successor.
      const now = yield* Effect.orElseSucceed(ledger.load, () => stored)
      if (!isToken(now?.tokens, old.access)) return now?.tokens !== undefined
      yield* ledger.save({ target, identity, replaced })
      if (error.code === "invalid_client") yield* forget(vault, target, identity)
      return false
    })

  const renew: Keeper["renew"] = (stale) =>
    Effect.gen(function* () {
      const stored = yield* ledger.load
      const tokens = stored?.tokens
      if (stored === undefined || tokens === undefined) return false
      if (!isToken(tokens, stale) && (yield* Clock.currentTimeMillis) < renewAt(tokens)) return true
      if (tokens.refresh !== undefined) return yield* refresh(stored, tokens, tokens.refresh)
      if (grant.needs !== "nobody") return false
      yield* ledger.adopt(yield* grant.obtain(stored.target))
      return true
    }).pipe(vault.changing)

  const obtain = (target: Target, working: string | undefined): Effect.Effect<SignIn, Authorization> =>
    grant.obtain(target, working).pipe(
      Effect.timeoutOrElse({
        duration: settings.signInTimeout,
        orElse: () =>
          failure(`The sign-in to ${shown(settings.url)} was not finished within \`signInTimeout\``, "sign_in_timeout")
      }),
      Effect.catch((error) =>
        blamesOffline(target, error.code, error.message)
          ? obtain(withoutOffline(target), working)
          : withWayOut(target, settings)(error)
      )
    )

  const signIn: Keeper["signIn"] = (found, demanded, stale) =>
    Effect.gen(function* () {
      const all = yield* ledger.all
      const stored = ledger.held()
      const replaced =
        stored?.tokens !== undefined &&
        !isToken(stored.tokens, stale) &&
        (stored.tokens.expiresAt ?? Infinity) > (yield* Clock.currentTimeMillis)
      if (replaced && isBoundTo(stored, found) && demanded.every((scope) => stored.target.scopes.includes(scope))) {
        return stored
      }
      // A token that lacks only a scope shows that its client is still known.
      const working = demanded.length > 0 ? stored?.identity.id : undefined
      const next = yield* atAnyIssuer(found, (at) =>
        Effect.flatMap(targetOf(env, at, all, demanded, grant.needs !== "nobody"), (target) =>
          Effect.mapError(obtain(target, working), explained(at))
        )
      )
      yield* vault.changing(Effect.andThen(ledger.all, ledger.adopt(next)))
      return next
    }).pipe(vault.asking)

  const note: Keeper["note"] = (change) =>
    vault.changing(Effect.flatMap(ledger.load, (now) => (now ? ledger.save({ ...now, ...change(now) }) : Effect.void)))

  return { renew, signIn, note }
}
