/** The `BearerAuth` in front of a keeper. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { BearerAuth, Credential } from "effect-mcp-client/BearerAuth"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import { unavailable } from "../../internal/http.js"
import { demandOf } from "./challenge.js"
import { discover, type Env } from "../server/discovery.js"
import { proofFor, prover } from "../server/dpop.js"
import type { Grant } from "../grants/grant.js"
import { isToken, type Keeper } from "./keeper.js"
import type { SignIn, Tokens } from "./records.js"
import { damaged } from "./vault.js"
import { remedyFor, renewAt } from "./verdict.js"

type Present = (request: Pick<Wire.Request, "method" | "url">) => Effect.Effect<Credential | undefined, Authorization>

const none = Effect.succeed(undefined)

/** How long to leave a token be after its early renewal came to nothing. */
const pause = 30_000

/** How long a token counts as just got. */
const moment = 30_000

const presenter = (signIn: SignIn | undefined, nonce: () => string | undefined): Present => {
  if (signIn?.tokens === undefined) return () => none
  const { access: token, scheme } = signIn.tokens
  const key = signIn.target.dpopKey
  if (scheme === "Bearer" || key === undefined) {
    const credential = Effect.succeed({ token })
    return () => credential
  }
  let handle: Effect.Effect.Success<ReturnType<typeof prover>> | undefined
  return (request) =>
    Effect.gen(function* () {
      handle ??= yield* prover(key, nonce)
      return { token, scheme, headers: yield* proofFor(handle, token, request) }
    })
}

export const makeBearer = (env: Env, keeper: Keeper, grant: Grant): Effect.Effect<BearerAuth> =>
  Effect.gen(function* () {
    const { origin } = env.settings.url
    const clock = yield* Effect.clock
    const oneAtATime = (yield* Effect.makeSemaphore(1)).withPermits(1)
    let nonce: string | undefined
    let view: { readonly of: SignIn | undefined; readonly present: Present; dueAt: number } | undefined
    let last: { readonly how: "refresh" | "grant"; readonly tokens: Tokens | undefined } | undefined

    const current = () => {
      const of = keeper.held()
      if (view === undefined || view.of !== of) {
        view = { of, present: presenter(of, () => nonce), dueAt: of?.tokens ? renewAt(of.tokens) : Infinity }
      }
      return view
    }
    const isReady = () => view !== undefined && clock.unsafeCurrentTimeMillis() < current().dueAt

    const prepare = Effect.gen(function* () {
      if (view === undefined) yield* keeper.load
      const due = current()
      if (isReady()) return
      // On failure the old token goes out. It may still be good; if not, `recover` tries again and reports why.
      const renewed = yield* Effect.catchAll(keeper.renew(due.of?.tokens?.access), ({ message }) =>
        Effect.as(Effect.logWarning(`The token could not be renewed ahead of its expiry. ${message}`), false)
      )
      if (!renewed) current().dueAt = clock.unsafeCurrentTimeMillis() + pause
    }).pipe(oneAtATime)

    const justGot = (tokens: Tokens | undefined) =>
      tokens !== undefined &&
      isToken(last?.tokens, tokens.access) &&
      clock.unsafeCurrentTimeMillis() < Math.min(tokens.issuedAt + moment, renewAt(tokens))
        ? last?.how
        : undefined

    const recover: BearerAuth["recover"] = ({ askPerson, attempt, background, headers, rejected, status, url }) =>
      Effect.gen(function* () {
        if (url.origin !== origin) return false
        const demand = demandOf(headers["www-authenticate"])
        if (demand.error === "use_dpop_nonce") {
          nonce = headers["dpop-nonce"] ?? nonce
          // A request that begins its recoveries here had no part in getting its token, however new that is.
          if (attempt === 1) last = undefined
          return nonce !== undefined
        }
        const held = keeper.held()
        const needed = demand.error === "insufficient_scope" ? demand.scopes : []
        const replaced = held?.tokens !== undefined && !isToken(held.tokens, rejected)
        if (replaced && needed.every((scope) => held.target.scopes.includes(scope))) return true
        const remedy = remedyFor({
          status,
          demand,
          asked: rejected && held?.tokens && held.target.scopes,
          justGot: attempt > 1 ? justGot(held?.tokens) : undefined
        })
        if (remedy === "none") return false

        // Discovery comes first, because the server may have moved to another issuer. If it is down, the stored
        // issuer can still be asked.
        const found = yield* Effect.either(discover(env, demand))
        if (remedy === "refresh") {
          const renewed = yield* Effect.catchIf(
            keeper.renew(rejected, Either.getOrUndefined(found)),
            // A refusal for a reason of the server's own leaves the credentials stored, and a sign-in to try.
            ({ code }) => grant.needs !== "nobody" && code !== undefined && code !== unavailable && code !== damaged,
            ({ message }) => Effect.as(Effect.logWarning(`The token could not be refreshed. ${message}`), false)
          )
          if (renewed) {
            last = { how: grant.needs === "nobody" ? "grant" : "refresh", tokens: keeper.held()?.tokens }
            return true
          }
        }
        if (background && grant.needs !== "nobody") return false
        const signIn = keeper.signIn(yield* found, remedy === "step-up" ? demand.scopes : [], rejected)
        const { tokens } = yield* grant.needs === "person" ? askPerson(signIn) : signIn
        last = { how: "grant", tokens }
        return true
      })

    return {
      credential(request) {
        if (request.url.origin !== origin) return none
        return isReady() ? current().present(request) : Effect.flatMap(prepare, () => current().present(request))
      },
      recover,
      observe({ headers }) {
        nonce = headers["dpop-nonce"] ?? nonce
      }
    }
  })
