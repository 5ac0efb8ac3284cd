/** Holds one account's credentials, and changes them in step with everyone who shares the store. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Redacted from "effect/Redacted"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, shown } from "../../internal/failure.js"
import type { Discovered, Env } from "../server/discovery.js"
import { requestTokens, revoke } from "../server/endpoint.js"
import { explained, type Grant, isBoundTo, targetOf } from "../grants/grant.js"
import type { SignIn, Tokens } from "./records.js"
import { damaged, type Vault } from "./vault.js"
import { endsSignIn, renewAt, suits } from "./verdict.js"

/** `forgotten`: gone from the store, but the authorization server did not confirm a revocation. */
export type SignOut = "revoked" | "forgotten" | "not-signed-in"

export interface Keeper {
  /** What was last read or written. */
  held(): SignIn | undefined
  readonly load: Effect.Effect<SignIn | undefined, Authorization>
  /** Replaces the `stale` token without a person, and says whether that could be done. */
  renew(stale: Redacted.Redacted | undefined, found?: Discovered): Effect.Effect<boolean, Authorization>
  /** Runs the grant, unless someone else has replaced the `stale` token by the time that it is this one's turn. */
  signIn(
    found: Discovered,
    demanded: ReadonlyArray<string>,
    stale: Redacted.Redacted | undefined
  ): Effect.Effect<SignIn, Authorization>
  readonly signOut: Effect.Effect<SignOut, Authorization>
}

export const isToken = (tokens: Tokens | undefined, token: Redacted.Redacted | undefined): boolean =>
  tokens !== undefined && token !== undefined && Redacted.value(tokens.access) === Redacted.value(token)

export const makeKeeper = (env: Env, vault: Vault, grant: Grant): Keeper => {
  const { settings } = env
  let held: SignIn | undefined
  // After a failed write, the store has a spent refresh token and only memory has its successor.
  let unsaved = false
  let saves = 0

  const save = (next: SignIn) =>
    Effect.gen(function* () {
      held = next
      unsaved = true
      yield* vault.signIn.write(next)
      unsaved = false
      saves++
    })

  const load = Effect.gen(function* () {
    const before = saves
    const stored = yield* vault.signIn.read
    // A slow read must not undo a write that overtook it.
    if (!unsaved && saves === before) held = stored && suits(stored, settings) ? stored : undefined
    return held
  })

  const refresh = ({ identity, target, wanted }: SignIn, old: Tokens, token: Redacted.Redacted) =>
    Effect.gen(function* () {
      const outcome = yield* Effect.either(
        requestTokens(env, { ...target, scopes: old.scopes }, identity, "refresh_token", {
          refresh_token: Redacted.value(token)
        })
      )
      if (Either.isRight(outcome)) {
        yield* save({ target, identity, wanted, tokens: { ...outcome.right, refresh: outcome.right.refresh ?? token } })
        return true
      }
      if (!endsSignIn(outcome.left.code)) return yield* outcome.left
      yield* save({ target, identity, wanted })
      if (outcome.left.code === "invalid_client") yield* vault.registration(target.metadata.issuer).remove
      return false
      // The server spends the refresh token whether or not anyone stays to hear the reply.
    }).pipe(Effect.uninterruptible)

  const renew: Keeper["renew"] = (stale, found) =>
    Effect.gen(function* () {
      const stored = yield* load
      const tokens = stored?.tokens
      if (stored === undefined || tokens === undefined || (found && !isBoundTo(stored, found))) return false
      if (!isToken(tokens, stale) && (yield* Clock.currentTimeMillis) < renewAt(tokens)) return true
      const current = found ? { ...stored, target: { ...stored.target, metadata: found.metadata } } : stored
      if (tokens.refresh !== undefined) return yield* refresh(current, tokens, tokens.refresh)
      // After a refusal the server may want something new, which `signIn` works out.
      if (grant.needs !== "nobody" || found !== undefined) return false
      yield* save(yield* grant.obtain(current.target))
      return true
    }).pipe(vault.changing)

  const signIn: Keeper["signIn"] = (found, demanded, stale) =>
    Effect.gen(function* () {
      const stored = yield* load
      const replaced =
        stored?.tokens !== undefined &&
        !isToken(stored.tokens, stale) &&
        (stored.tokens.expiresAt ?? Infinity) > (yield* Clock.currentTimeMillis)
      if (replaced && isBoundTo(stored, found) && demanded.every((scope) => stored.target.scopes.includes(scope))) {
        return stored
      }
      if (grant.needs === "elsewhere" && demanded.length > 0) {
        yield* vault.changing(
          Effect.flatMap(load, (now) =>
            now ? save({ ...now, wanted: [...new Set([...(now.wanted ?? []), ...demanded])] }) : Effect.void
          )
        )
      }
      // Credentials that do not suit these options still say which scopes their other users need.
      const before = stored ?? (yield* vault.signIn.read)
      const target = yield* targetOf(settings, found, before, demanded, grant.needs !== "nobody")
      const next = yield* grant.obtain(target).pipe(
        Effect.mapError(explained(found)),
        Effect.timeoutFail({
          duration: settings.signInTimeout,
          onTimeout: () =>
            failure(
              `The sign-in to ${shown(settings.url)} was not finished within \`signInTimeout\``,
              "sign_in_timeout"
            )
        })
      )
      yield* vault.changing(Effect.uninterruptible(save(next)))
      return next
    }).pipe(vault.asking)

  const signOut = Effect.gen(function* () {
    const stored = yield* Effect.either(unsaved ? Effect.succeed(held) : vault.signIn.read)
    if (Either.isLeft(stored) && stored.left.code !== damaged) return yield* stored.left
    yield* Effect.zipRight(vault.signIn.remove, vault.pending.remove)
    held = undefined
    unsaved = false
    saves++
    if (Either.isLeft(stored)) return "forgotten"
    if (stored.right === undefined) return "not-signed-in"
    const { identity, target, tokens } = stored.right
    yield* vault.registration(target.metadata.issuer).remove
    if (tokens === undefined) return "not-signed-in"
    if (target.metadata.revocation_endpoint === undefined) return "forgotten"
    const access = yield* Effect.isSuccess(revoke(env, target, identity, tokens.access, "access_token"))
    // Many servers cannot revoke an access token. The refresh token is the one that lasts, so it decides.
    const revoked = tokens.refresh
      ? yield* Effect.isSuccess(revoke(env, target, identity, tokens.refresh, "refresh_token"))
      : access
    return revoked ? "revoked" : "forgotten"
  }).pipe(vault.changing)

  return { held: () => held, load, renew, signIn, signOut }
}
