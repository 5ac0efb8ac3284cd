/** The pool as Promises. */
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import * as McpClientPool from "effect-mcp-client/McpClientPool"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { failedTo, invalidOption } from "#internal/protocol/errors"
import { misconfigured } from "../client/misuse.js"
import { open } from "../client/open.js"
import { PromiseClient } from "../client/PromiseClient.js"
import type { Options } from "../client/types.js"
import type { Platform } from "../Platform.js"
import { signOut } from "../oauth/signIn.js"
import { attempt } from "../attempt.js"
import { run } from "../run.js"
import { closing, opened } from "./facade.js"
import type { ClientPool, PoolKey, PoolOptions } from "./types.js"

/** One set of options may serve every account, so the pool's own has the last word. */
const forAccount = (options: Options, account: string): Effect.Effect<Options, InvalidOption> => {
  if (!options.oauth) return Effect.succeed(options)
  const own = options.oauth === true ? {} : options.oauth
  return own.account && own.account !== account
    ? Effect.fail(invalidOption("`oauth.account` is not the pool's, so its users could share a sign-in. Leave it out"))
    : Effect.succeed({ ...options, oauth: { ...own, account } })
}

export const clientPool = (
  platform: Platform,
  { options, ...bounds }: PoolOptions
): Effect.Effect<ClientPool, InvalidOption> => {
  const optionsOf = (key: PoolKey) =>
    Effect.suspend(() => attempt(() => options?.(key))).pipe(
      Effect.mapError(failedTo("get the account's options")),
      Effect.flatMap((given = {}) => forAccount(given, key.account))
    )
  const connect = (key: PoolKey) =>
    Effect.flatMap(optionsOf(key), (given) => misconfigured(key.url, given) ?? open(platform, key.url, given))
  return opened(Scope.make(), McpClientPool.make({ ...bounds, connect }), (pool, scope) => ({
    // The scope is this one use's, so that closing the client there does not close it for others.
    use: (key, work) =>
      run(
        pool.use(key, (client) =>
          Effect.acquireUseRelease(
            Effect.map(Scope.make(), (own) => new PromiseClient(client, own)),
            (lent) => attempt(() => work(lent)),
            (lent) => Effect.promise(() => lent.close())
          )
        )
      ),
    drop: (key) => run(pool.drop(key)),
    // In this order, so that no client made meanwhile outlasts the sign-out.
    signOut: async (key) => {
      const given = await run(optionsOf(key))
      const outcome = given.oauth ? signOut(platform, key.url, given) : Promise.resolve("not-signed-in" as const)
      return outcome.finally(() => run(pool.drop(key)))
    },
    get size() {
      return Effect.runSync(pool.size)
    },
    ...closing(scope)
  }))
}
