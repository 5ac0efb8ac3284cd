/** The pool as Promises. */
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import * as McpClientPool from "effect-mcp-client/McpClientPool"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { failedTo } from "#internal/protocol/errors"
import { misconfigured } from "../client/misuse.js"
import { open } from "../client/open.js"
import { PromiseClient } from "../client/PromiseClient.js"
import type { Options } from "../client/types.js"
import type { Platform } from "../Platform.js"
import { signOut } from "../oauth/signIn.js"
import { attempt, run } from "../run.js"
import { closing, opened } from "./facade.js"
import type { ClientPool, PoolKey, PoolOptions } from "./types.js"

const forAccount = (options: Options, account: string): Options =>
  options.oauth ? { ...options, oauth: { account, ...(options.oauth === true ? {} : options.oauth) } } : options

export const clientPool = (
  platform: Platform,
  { options, ...bounds }: PoolOptions
): Effect.Effect<ClientPool, InvalidOption> => {
  const optionsOf = (key: PoolKey) =>
    Effect.mapBoth(
      Effect.suspend(() => attempt(() => options?.(key))),
      { onSuccess: (given = {}) => forAccount(given, key.account), onFailure: failedTo("get the account's options") }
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
