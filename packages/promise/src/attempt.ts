/** A user's callback as an Effect. */
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { promised, promiseOf } from "#internal/runtime/promised"
import { type Caller, fibersCaller } from "./caller.js"
import type { Awaitable } from "./client/types.js"

/** What a callback may give: on `/v4` that includes an Effect. */
export type Given<A> = Awaitable<A> | Effect.Effect<A, unknown>

/** Options whose callbacks, and whose stores' methods, may also give an Effect. */
export type Effectful<T> = T extends (...args: infer Args) => infer A
  ? (...args: Args) => Given<Awaited<A>>
  : T extends string | URL | ReadonlyArray<unknown>
    ? T
    : { [Name in keyof T]: Effectful<T[Name]> }

const isPromiseLike = <A>(value: Awaitable<A>): value is PromiseLike<A> =>
  typeof value === "object" && value !== null && "then" in value

/**
 * Calls a callback that may be async or may throw, in its caller's context. One that returns at once gives a finished
 * Effect, which is cheap. Outside a fiber, name the caller.
 */
export const attempt = <A>(
  callback: () => Given<A>,
  caller: Caller | undefined = fibersCaller()
): Effect.Effect<A, unknown> => {
  try {
    const value = caller ? caller.runInAsyncScope(callback) : callback()
    if (Effect.isEffect(value)) return value
    if (!isPromiseLike(value)) return Effect.succeed(value)
    return promised<A, unknown>(Promise.resolve(value).then(Exit.succeed, Exit.fail))
  } catch (error) {
    return Effect.fail(error)
  }
}

/** Maps the outcome of an `attempt`, and leaves it as cheap to wait for. */
export const mapAttempt = <B, E>(
  attempted: Effect.Effect<unknown, unknown>,
  map: (exit: Exit.Exit<unknown, unknown>) => Exit.Exit<B, E>
): Effect.Effect<B, E> => {
  const promise = promiseOf(attempted)
  return promise
    ? promised(promise.then(map))
    : Exit.isExit(attempted)
      ? map(attempted)
      : Effect.flatMap(Effect.exit(attempted), map)
}

/** An `attempt` that is made when the Effect runs. */
export const later = <A>(callback: () => Given<A>): Effect.Effect<A, unknown> => Effect.suspend(() => attempt(callback))
