/** A sign-in whose two halves meet only in the store. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { Authorization } from "effect-mcp-client/McpError"
import { failure, plain, shown } from "../../internal/failure.js"
import { atAnyIssuer, discover, probe } from "../server/discovery.js"
import type { Env } from "../server/env.js"
import { objectionTo } from "../server/page.js"
import { forget } from "../server/registration.js"
import { refusesClient, withWayOut } from "../server/wayOut.js"
import type { Ledger } from "../tokens/ledger.js"
import type { Pending, SignIn, Target } from "../tokens/records.js"
import { forTarget } from "../tokens/standing.js"
import type { Vault } from "../tokens/vault.js"
import { answerIn, arrive, depart, type Departure, fitsCodeGrant, misdelivered } from "./code.js"
import type { Grant } from "./grant.js"
import { blamesOffline, explained, targetOf, withoutOffline } from "./target.js"

/** Each open tab has a verifier of its own, but abandoned ones must not pile up. */
const maxPending = 10

const stillPending = (vault: Vault): Effect.Effect<ReadonlyArray<Pending>, Authorization> =>
  Effect.zipWith(vault.pending.read, Clock.currentTimeMillis, (all = [], now) =>
    all.filter(({ expiresAt }) => expiresAt > now)
  )

/** The user cannot be sent off a second time from here, so the page is tried first if it asks for `offline_access`. */
const prepare = (
  env: Env,
  vault: Vault,
  target: Target,
  redirectUri: string
): Effect.Effect<Departure, Authorization> =>
  Effect.gen(function* () {
    const leaving = yield* depart(env, vault, { target, redirectUri }, Effect.succeed)
    const objection = target.offline === "optional" ? yield* objectionTo(env, target, leaving.page) : undefined
    return objection && blamesOffline(target, objection.error, objection.text)
      ? yield* prepare(env, vault, withoutOffline(target), redirectUri)
      : leaving
  })

/** `data` is the application's own, as JSON. */
export const beginSignIn = (
  env: Env,
  vault: Vault,
  ledger: Ledger,
  { data, redirectUri }: Pick<Pending, "data" | "redirectUri">
): Effect.Effect<URL, Authorization> =>
  Effect.gen(function* () {
    const { settings } = env
    const stored = yield* ledger.all
    const preference = { known: ledger.held()?.target.metadata.issuer, fits: fitsCodeGrant(settings) }
    const found = yield* discover(env, yield* probe(env), preference)
    const { page, pending } = yield* atAnyIssuer(found, (at) =>
      Effect.flatMap(targetOf(env, at, stored, [], true), (target) =>
        Effect.mapError(prepare(env, vault, target, redirectUri), explained(at))
      )
    )
    yield* vault.changing(
      Effect.flatMap(stillPending(vault), (others) =>
        vault.pending.write([...others, { ...pending, data }].slice(-maxPending))
      )
    )
    return page
  })

/** Keeps the next sign-in from asking for what this one was refused. */
const learnFrom = (error: Authorization, { identity, target }: Pending, vault: Vault, ledger: Ledger) =>
  Effect.gen(function* () {
    if (refusesClient(error.code)) return yield* forget(vault, target, identity)
    const old = forTarget(yield* ledger.all, target)
    if (blamesOffline(target, error.code, error.message)) {
      const base = old ?? { identity, target: { ...target, scopes: [] } }
      yield* ledger.save({ ...base, target: withoutOffline(base.target) })
      return yield* failure(`${error.message}. Begin again: the next page leaves out offline_access`, error.code)
    }
    if (old === undefined || (error.code !== "invalid_scope" && error.code !== "access_denied")) return
    // If leaving out `offline_access` did not help, it was not at fault.
    const offline = error.code === "invalid_scope" && old.tokens === undefined ? undefined : old.target.offline
    yield* ledger.save({ ...old, wanted: undefined, target: { ...old.target, offline } })
  })

export const finishSignIn = (
  env: Env,
  vault: Vault,
  ledger: Ledger,
  callback: string | URL
): Effect.Effect<{ readonly signIn: SignIn; readonly data: string | undefined }, Authorization> =>
  Effect.gen(function* () {
    const all = yield* stillPending(vault)
    const pending = all.find(({ state }) => state === answerIn(callback).get("state"))
    if (pending === undefined) {
      return yield* failure(
        "This callback belongs to no sign-in of this account, or it was used already or came too late: begin again",
        "invalid_state"
      )
    }
    // Before the sign-in is used up, so that the true callback can still come.
    yield* misdelivered(pending, callback) ?? Effect.void
    yield* ledger.all
    const others = all.filter((other) => other !== pending)
    yield* others.length > 0 ? vault.pending.write(others) : vault.pending.remove
    const outcome = yield* Effect.result(arrive(env, pending, callback))
    if (Result.isFailure(outcome)) {
      yield* learnFrom(outcome.failure, pending, vault, ledger)
      return yield* withWayOut(pending.target, env.settings)(outcome.failure)
    }
    yield* ledger.adopt(outcome.success)
    return { signIn: outcome.success, data: pending.data }
  }).pipe(vault.changing)

/** The application never chose the account of a group's entry, so it has to be told which one to sign in. */
const asEntry = ({ settings }: Env, { account }: Vault): string =>
  account === settings.account ? "" : `, with the \`account\` "${plain(account ?? "")}": another entry has had its URL`

export const storedOnly = (env: Env, vault: Vault): Grant => ({
  needs: "elsewhere",
  fits: fitsCodeGrant(env.settings),
  obtain: () =>
    Effect.fail(
      failure(`The user has to sign in to ${shown(env.settings.url)}${asEntry(env, vault)}`, "sign_in_required")
    )
})
