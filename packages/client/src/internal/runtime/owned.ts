import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"

/** `acquireRelease` for a plain value. That one would keep a copy of the fiber's state for as long as the scope lives. */
export const owned = <A>(
  make: () => A,
  release: (value: A, ending: Exit.Exit<unknown, unknown>) => Effect.Effect<unknown>
): Effect.Effect<A, never, Scope.Scope> =>
  Effect.uninterruptible(
    Effect.flatMap(Effect.scope, (scope) => {
      const value = make()
      return Effect.as(
        Scope.addFinalizerExit(scope, (ending) => release(value, ending)),
        value
      )
    })
  )
