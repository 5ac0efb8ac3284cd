import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Awaitable } from "./client/types.js"
import { attempt } from "./run.js"

/** Waits for a lock of the user's, which gives the function that releases it, and holds it until the scope closes. */
export const holding = (lock: () => Awaitable<() => unknown>): Effect.Effect<void, unknown, Scope.Scope> =>
  Effect.acquireRelease(
    // In a box, so that the wait comes after this step, where it can be interrupted.
    Effect.suspend(() => attempt(() => ({ granted: Promise.resolve(lock()) }))),
    // A wait that was interrupted is still granted its lock, some time later.
    ({ granted }) => Effect.ignore(attempt(() => void granted.then((release) => release()).catch(() => {})))
  ).pipe(
    Effect.flatMap(({ granted }) => attempt(() => granted)),
    Effect.asVoid
  )
