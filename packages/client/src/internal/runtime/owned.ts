import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"

/** `acquireRelease` for a plain value. That one would keep a copy of the fiber's state for as long as the scope lives. */
export const owned = <A>(
  make: () => A,
  release: (value: A) => Effect.Effect<unknown>
): Effect.Effect<A, never, Scope.Scope> =>
  Effect.uninterruptible(
    Effect.scopeWith((scope) => {
      const value = make()
      return Effect.as(
        Scope.addFinalizerExit(scope, () => release(value)),
        value
      )
    })
  )
