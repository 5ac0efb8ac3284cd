/** Running an Effect from a callback, with the services of a fiber that is elsewhere. */
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import { overlay } from "../Context/4.js"
import { later } from "../later.js"

export type Runtime = Context.Context<never>

/** The services and settings of a fiber, for other work to run with. The fiber itself forgets them as it ends. */
export type FiberContext = Context.Context<never>

export const current: Effect.Effect<Runtime> = Effect.context()

export const withFiberContext = <A, E = never, R = never>(
  use: (caller: FiberContext) => Effect.Effect<A, E, R>
): Effect.Effect<A, E, R> => Effect.withFiber((fiber) => use(fiber.context))

/** That of the fiber which is running now, if one is. */
export const fiberContextUnsafe = (): FiberContext | undefined => Fiber.getCurrent()?.context

/** The caller's services go over the runtime's own.  */
export const runningAs = (runtime: Runtime, caller: FiberContext | undefined): Runtime =>
  caller ? overlay(runtime, caller) : runtime

/** Starts at once, and can be interrupted. */
export const runFork = <A, E>(runtime: Runtime, effect: Effect.Effect<A, E>): Fiber.Fiber<A, E> =>
  Effect.runForkWith(runtime)(effect)

/** Runs a task in a later turn, as a fiber would be run, without the cost of one. */
export const soon = (_runtime: Runtime, task: () => void): void => later(task)
