import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import { type Given, later } from "./attempt.js"

type Release = () => unknown

const releasing = (release: Release) => Effect.ignore(later(release))

/** Waits for a lock of the user's, which gives the function that releases it, and holds it until the scope closes. */
export const holding = (lock: () => Given<Release>): Effect.Effect<void, unknown, Scope.Scope> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.gen(function* () {
      const waiting = yield* Effect.forkDetach(later(lock), { startImmediately: true })
      // A wait that was interrupted is still granted its lock, some time later.
      const released = Effect.flatMap(Fiber.join(waiting), releasing)
      yield* Effect.addFinalizer(() =>
        waiting.pollUnsafe() ? Effect.ignore(released) : Effect.forkDetach(Effect.ignore(released))
      )
      yield* restore(Fiber.join(waiting))
    })
  )
