import * as Context from "#compat/Context"
import * as Effect from "#compat/Effect"

/** Gives an Effect the services that it was built with. One client may serve many tenants, so its caller's go over them. */
export const lending =
  <R>(built: Context.Context<R>) =>
  <A, E>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E> =>
    Effect.updateContext(effect, (callers: Context.Context<never>) => Context.overlay(built, callers))

/** The same for a callback. What is no function is passed on as it is, to be refused by name. */
export const lentTo = <Args extends Array<unknown>, A, E, R>(
  built: Context.Context<R>,
  callback: ((...args: Args) => Effect.Effect<A, E, R>) | undefined
): ((...args: Args) => Effect.Effect<A, E>) | undefined =>
  typeof callback === "function" ? (...args) => lending(built)(callback(...args)) : callback
