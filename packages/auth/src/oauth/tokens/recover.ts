/** What is done about a 401 or a 403: a refresh if that may help, and then a sign-in. */
import * as Clock from "#compat/Clock"
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { Challenge } from "effect-mcp-client/BearerAuth"
import { Authorization } from "effect-mcp-client/McpError"
import { plain, shown } from "../../internal/failure.js"
import { unavailable } from "../../internal/http.js"
import type { Grant } from "../grants/grant.js"
import { hasMoved, remembered } from "../grants/target.js"
import { scopeList } from "../options/options.js"
import { discover, type Discovered, probe } from "../server/discovery.js"
import type { Env } from "../server/env.js"
import { wrongAudience } from "./audience.js"
import { type Demand, demandOf } from "./challenge.js"
import type { Keeper } from "./keeper.js"
import type { Ledger } from "./ledger.js"
import type { SignIn, Tokens } from "./records.js"
import { isToken } from "./standing.js"
import { damaged } from "./slots.js"
import { remedyFor, renewAt } from "./verdict.js"

/** How long a token counts as just got. */
const moment = 30_000

type Outcome = Result.Result<Discovered, Authorization>

/** Nothing was learnt, as opposed to something that forbids going on. */
const missed = (outcome: Outcome): boolean =>
  Result.match(outcome, {
    onFailure: ({ code }) => code === undefined || code === unavailable,
    onSuccess: ({ guessed }) => guessed !== undefined
  })

/** Some servers say where their metadata is only to a request without a token, and some hide it for a while. */
const rediscover = (env: Env, demand: Demand, grant: Grant, held: SignIn | undefined) =>
  Effect.gen(function* () {
    const preference = { known: held?.target.metadata.issuer, fits: grant.fits }
    let outcome: Outcome = yield* Effect.result(discover(env, demand, preference))
    if (held === undefined) return yield* Effect.fromResult(outcome)
    if (missed(outcome) && demand.resourceMetadata === undefined) {
      const resourceMetadata = Result.getOrUndefined(yield* Effect.result(probe(env)))?.resourceMetadata
      if (resourceMetadata) outcome = yield* Effect.result(discover(env, { ...demand, resourceMetadata }, preference))
    }
    return missed(outcome) ? remembered(held, demand) : yield* Effect.fromResult(outcome)
  })

/** After an outage, a broken store or a wrong secret, a sign-in would fare no better than the refresh did. */
const signInMayHelp = ({ code }: Authorization): boolean =>
  code !== undefined && ![unavailable, damaged, "invalid_client", "dpop_unsupported"].includes(code)

export const makeRecover = (
  env: Env,
  ledger: Ledger,
  keeper: Keeper,
  grant: Grant,
  clock: Clock.Clock
): ((challenge: Challenge, hasNonce: boolean) => Effect.Effect<boolean, Authorization>) => {
  let last: { readonly how: "refresh" | "grant"; readonly tokens: Tokens | undefined } | undefined
  /** The step-ups that the authorization server has ruled out, so that nobody is asked for them again. */
  const ruledOut = new Set<string>()

  const justGot = (tokens: Tokens | undefined) =>
    tokens !== undefined &&
    isToken(last?.tokens, tokens.access) &&
    Clock.currentTimeMillisUnsafe(clock) < Math.min(tokens.issuedAt + moment, renewAt(tokens))
      ? last?.how
      : undefined

  const signIn = ({ askPerson, rejected }: Challenge, found: Discovered, demanded: ReadonlyArray<string>) =>
    Effect.gen(function* () {
      const run = keeper.signIn(found, demanded, rejected)
      const { tokens } = yield* grant.needs === "person" ? askPerson(run) : run
      last = { how: "grant", tokens }
      return true
    })

  const stepUp = (challenge: Challenge, demand: Demand, held: SignIn) =>
    Effect.gen(function* () {
      const scopes = demand.scopes.join(" ")
      if (ruledOut.has(scopes) || (challenge.background && grant.needs !== "nobody")) return false
      if (grant.needs === "elsewhere") {
        yield* keeper.note(({ wanted }) => ({ wanted: scopeList(wanted, demand.scopes) }))
        const missingScopes = demand.scopes.filter((scope) => !held.target.scopes.includes(scope))
        const missing = plain(missingScopes.join(" "))
        const message = `The user has to sign in to ${shown(env.settings.url)} again, to grant "${missing}"`
        return yield* new Authorization({ message, code: "sign_in_required", missingScopes, delivery: "not-run" })
      }
      const found = yield* rediscover(env, demand, grant, held)
      return yield* Effect.tapError(signIn(challenge, found, demand.scopes), ({ code }) =>
        Effect.sync(() => code === "invalid_scope" && grant.needs === "person" && ruledOut.add(scopes))
      )
    })

  const replace = (challenge: Challenge, demand: Demand, mayRefresh: boolean) =>
    Effect.gen(function* () {
      // A grant that needs nobody is run afresh, since the server may want something new.
      if (grant.needs === "nobody") {
        return yield* signIn(challenge, yield* rediscover(env, demand, grant, ledger.held()), [])
      }
      const renewed = mayRefresh ? yield* Effect.result(keeper.renew(challenge.rejected)) : Result.succeed(false)
      if (Result.getOrUndefined(renewed)) {
        last = { how: "refresh", tokens: ledger.held()?.tokens }
        return true
      }
      const held = ledger.held()
      const discovery = yield* Effect.cached(rediscover(env, demand, grant, held))
      if (Result.isFailure(renewed)) {
        const moved = Effect.map(discovery, (found) => held !== undefined && hasMoved(held, found))
        if (!signInMayHelp(renewed.failure) && !(yield* Effect.orElseSucceed(moved, () => false))) {
          return yield* renewed.failure
        }
        yield* Effect.logWarning(`The token could not be refreshed. ${env.secrets.clean(renewed.failure).message}`)
      }
      return challenge.background ? false : yield* signIn(challenge, yield* discovery, [])
    })

  return (challenge, hasNonce) =>
    Effect.gen(function* () {
      const { attempt, headers, rejected, status } = challenge
      const demand = demandOf(headers["www-authenticate"])
      if (demand.error === "use_dpop_nonce") {
        // A request that begins its recoveries here had no part in getting its token, however new that is.
        if (attempt === 1) last = undefined
        return hasNonce
      }
      const held = ledger.held()
      const needed = demand.error === "insufficient_scope" ? demand.scopes : []
      const replaced = held?.tokens !== undefined && !isToken(held.tokens, rejected)
      if (replaced && needed.every((scope) => held.target.scopes.includes(scope))) return true
      const got = attempt > 1 ? justGot(held?.tokens) : undefined
      const remedy = remedyFor({ status, demand, asked: rejected && held?.tokens && held.target.scopes, justGot: got })
      if (held !== undefined && remedy === "step-up") return yield* stepUp(challenge, demand, held)
      const lastWord = remedy === "none" || (remedy === "grant" && grant.needs === "elsewhere")
      const misaddressed = lastWord && held && wrongAudience(held, demand, status, env.settings.url)
      if (misaddressed)
        return yield* Effect.andThen(Effect.ignore(keeper.note(() => ({ misaddressed: true }))), misaddressed)
      return remedy === "none" ? false : yield* replace(challenge, demand, remedy === "refresh")
    })
}
