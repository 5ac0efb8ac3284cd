import type { DurationInput } from "effect/Duration"
import * as Effect from "effect/Effect"
import type { RuntimeFiber } from "effect/Fiber"
import type { YieldWrap } from "effect/Utils"
import * as Result from "../Result/3.js"

export * from "effect/Effect"
export {
  async as callback,
  catchAll as catch,
  catchAllCause as catchCause,
  catchAllDefect as catchDefect,
  mapInputContext as updateContext,
  whenEffect as when
} from "effect/Effect"

export type Success<T extends Effect.Effect<unknown, unknown, unknown>> = Effect.Effect.Success<T>

export const yieldNow: Effect.Effect<void> = Effect.yieldNow()

export const result = <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<Result.Result<A, E>, never, R> =>
  Effect.match(self, { onSuccess: Result.succeed, onFailure: Result.fail })

export const fromResult = <A, E>(result: Result.Result<A, E>): Effect.Effect<A, E> =>
  result._tag === "Success" ? Effect.succeed(result.success) : Effect.fail(result.failure)

/** A fork can be interrupted, whatever holds for its parent. */
export const forkChild = <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<RuntimeFiber<A, E>, never, R> =>
  Effect.fork(Effect.interruptible(self))

export const forkDetach = <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<RuntimeFiber<A, E>, never, R> =>
  Effect.forkDaemon(Effect.interruptible(self))

export const timeoutOrElse =
  <A2, E2>({ duration, orElse }: { readonly duration: DurationInput; readonly orElse: () => Effect.Effect<A2, E2> }) =>
  <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<A | A2, E | E2, R> =>
    Effect.flatMap(Effect.timeoutOption(self, duration), (done): Effect.Effect<A | A2, E2> =>
      done._tag === "Some" ? Effect.succeed(done.value) : orElse()
    )

/**
 * `forEach` with a concurrency. Effect 3's never ends if it is interrupted just as it begins, and nor would whoever waits
 * for it, such as a scope that closes. So its interruption is not waited for.
 */
export const atOnce = <A, B, E, R>(
  items: Iterable<A>,
  use: (item: A, index: number) => Effect.Effect<B, E, R>,
  concurrency: number | "unbounded" = "unbounded"
): Effect.Effect<Array<B>, E, R> => Effect.disconnect(Effect.forEach(items, use, { concurrency }))

type Step = YieldWrap<Effect.Effect<unknown, unknown, unknown>>

type Generated<Steps extends Step, A> = ReturnType<typeof Effect.gen<Steps, A>>

export function gen<Steps extends Step, A>(body: () => Generator<Steps, A, never>): Generated<Steps, A>
export function gen<Self, Steps extends Step, A>(
  options: { readonly self: Self },
  body: (this: Self) => Generator<Steps, A, never>
): Generated<Steps, A>
export function gen(...args: [Body] | [{ readonly self: unknown }, Body]): Effect.Effect<unknown, unknown, unknown> {
  return args.length === 1 ? Effect.gen(args[0]) : Effect.gen(args[0].self, args[1])
}

type Body = () => Generator<Step, unknown, never>
