/** Running an Effect from a callback, with the services of a fiber that is elsewhere. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberRef from "effect/FiberRef"
import * as FiberRefs from "effect/FiberRefs"
import * as Option from "effect/Option"
import * as Runtimes from "effect/Runtime"

export type Runtime = Runtimes.Runtime<never>

/** The services and settings of a fiber, for other work to run with. */
export type FiberContext = Fiber.RuntimeFiber<unknown, unknown>

export const current: Effect.Effect<Runtime> = Effect.runtime()

export const withFiberContext = <A, E = never, R = never>(
  use: (caller: FiberContext) => Effect.Effect<A, E, R>
): Effect.Effect<A, E, R> => Effect.withFiberRuntime<A, E, R>(use)

/** That of the fiber which is running now, if one is. */
export const fiberContextUnsafe = (): FiberContext | undefined => Option.getOrUndefined(Fiber.getCurrentFiber())

/** The caller's services go over the runtime's own. */
export const runningAs = (runtime: Runtime, caller: FiberContext | undefined): Runtime =>
  caller
    ? Runtimes.make({
        context: Context.merge(runtime.context, caller.currentContext),
        fiberRefs: caller.getFiberRefs(),
        runtimeFlags: runtime.runtimeFlags
      })
    : runtime

/** Starts at once, and can be interrupted. */
export const runFork = <A, E>(runtime: Runtime, effect: Effect.Effect<A, E>): Fiber.RuntimeFiber<A, E> =>
  Runtimes.runFork(runtime, Effect.interruptible(effect))

/** Runs a task in a later turn, as a fiber would be run, without the cost of one. */
export const soon = (runtime: Runtime, task: () => void): void =>
  FiberRefs.getOrDefault(runtime.fiberRefs, FiberRef.currentScheduler).scheduleTask(task, 0)
