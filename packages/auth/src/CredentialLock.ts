/** Lets one holder at a time spend a refresh token or sign in, among all who share a credential store. */
import * as Context from "#compat/Context"
import * as Effect from "#compat/Effect"
import * as Layer from "#compat/Layer"
import * as RcMap from "effect/RcMap"
import type * as Scope from "effect/Scope"
import * as Semaphore from "#compat/Semaphore"
import type { Authorization } from "effect-mcp-client/McpError"

export interface CredentialLock {
  /**
   * Waits for the named lock and holds it until the scope closes. The wait must be interruptible, and a holder that
   * dies must lose the lock. A name has letters, digits, `.`, `-` and `_` only.
   */
  acquire(name: string): Effect.Effect<void, Authorization, Scope.Scope>
}

export const CredentialLock: Context.Service<CredentialLock, CredentialLock> = Context.Service(
  "effect-mcp-client/CredentialLock"
)

const take = (semaphore: Semaphore.Semaphore): Effect.Effect<void, never, Scope.Scope> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.andThen(
      restore(semaphore.take(1)),
      Effect.addFinalizer(() => semaphore.release(1))
    )
  )

/** For a store that only this process uses. */
export const layerMemory: Layer.Layer<CredentialLock> = Layer.effect(
  CredentialLock,
  Effect.gen(function* () {
    const locks = yield* RcMap.make({ lookup: (_name: string) => Semaphore.make(1) })
    // Fibers that ask an `RcMap` for a new key together can each get an entry of their own, and so a lock of their own.
    const oneAtATime = (yield* Semaphore.make(1)).withPermits(1)
    return { acquire: (name) => Effect.flatMap(oneAtATime(RcMap.get(locks, name)), take) }
  })
)
