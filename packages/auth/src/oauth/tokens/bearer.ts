/** The `BearerAuth` in front of a keeper. */
import * as Clock from "#compat/Clock"
import * as Effect from "#compat/Effect"
import * as Semaphore from "#compat/Semaphore"
import type { BearerAuth, Credential } from "effect-mcp-client/BearerAuth"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import type { Grant } from "../grants/grant.js"
import { proofFor, prover } from "../server/dpop.js"
import type { Env } from "../server/env.js"
import type { Keeper } from "./keeper.js"
import type { Ledger } from "./ledger.js"
import { watch } from "./news.js"
import type { SignIn } from "./records.js"
import { makeRecover } from "./recover.js"
import { isToken } from "./standing.js"
import type { Vault } from "./vault.js"
import { renewAt } from "./verdict.js"

type Present = (request: Pick<Wire.Request, "method" | "url">) => Effect.Effect<Credential | undefined, Authorization>

const none = Effect.succeed(undefined)

/** How long to leave a token be after its early renewal came to nothing. */
const pause = 30_000

const presenter = (signIn: SignIn | undefined, nonce: () => string | undefined): Present => {
  if (signIn?.tokens === undefined) return () => none
  const { access: token, scheme } = signIn.tokens
  const key = signIn.target.dpopKey
  if (scheme === "Bearer" || key === undefined) {
    const credential = Effect.succeed({ token })
    return () => credential
  }
  let handle: Effect.Success<ReturnType<typeof prover>> | undefined
  return (request) =>
    Effect.gen(function* () {
      handle ??= yield* prover(key, nonce)
      return { token, scheme, headers: yield* proofFor(handle, token, request) }
    })
}

/** Each look at the store gives new objects. Some servers renew a token by extending its life. */
const sameTokens = (one: SignIn | undefined, other: SignIn | undefined): boolean =>
  isToken(one?.tokens, other?.tokens?.access) && one?.tokens?.issuedAt === other?.tokens?.issuedAt

export const makeBearer = (
  env: Env,
  vault: Vault,
  ledger: Ledger,
  keeper: Keeper,
  grant: Grant
): Effect.Effect<BearerAuth> =>
  Effect.gen(function* () {
    const { origin } = env.settings.url
    const { clean } = env.secrets
    const clock = yield* Clock.current
    const oneAtATime = (yield* Semaphore.make(1)).withPermits(1)
    const recover = makeRecover(env, ledger, keeper, grant, clock)
    let nonce: string | undefined
    let view: { of: SignIn | undefined; readonly present: Present; dueAt: number } | undefined

    const current = () => {
      const of = ledger.held()
      if (view === undefined || (view.of !== of && !sameTokens(view.of, of))) {
        view = { of, present: presenter(of, () => nonce), dueAt: of?.tokens ? renewAt(of.tokens) : Infinity }
      }
      view.of = of
      return view
    }
    const isDue = () => Clock.currentTimeMillisUnsafe(clock) >= current().dueAt

    const prepare = Effect.gen(function* () {
      if (!ledger.isCurrent()) yield* ledger.catchUp
      if (!isDue()) return
      // On failure the old token goes out. It may still be good; if not, `recover` tries again and reports why.
      const renewed = yield* Effect.catch(keeper.renew(ledger.held()?.tokens?.access), (error) =>
        Effect.as(
          Effect.logWarning(`The token could not be renewed ahead of its expiry. ${clean(error).message}`),
          false
        )
      )
      if (!renewed && isDue()) current().dueAt = Clock.currentTimeMillisUnsafe(clock) + pause
    }).pipe(oneAtATime)

    const id = Effect.gen(function* () {
      if (!ledger.isCurrent()) yield* ledger.catchUp
      const held = ledger.held()
      return held?.tokens ? held.id : yield* grant.id ?? none
    })

    return {
      account: env.settings.account,
      signIn: { id: Effect.mapError(id, clean), watch: (onChange) => watch(vault.key, onChange) },
      serves: (other) => other === origin,
      credential(request) {
        if (request.url.origin !== origin) return none
        if (ledger.isCurrent() && !isDue()) return current().present(request)
        return Effect.flatMap(Effect.mapError(prepare, clean), () => current().present(request))
      },
      recover(challenge) {
        if (challenge.url.origin !== origin) return Effect.succeed(false)
        nonce = challenge.headers["dpop-nonce"] ?? nonce
        return Effect.mapError(recover(challenge, nonce !== undefined), clean)
      },
      observe({ headers }) {
        nonce = headers["dpop-nonce"] ?? nonce
      }
    }
  })
