/** What the simulation needs of Effect 4's runtime. */
import { Clock } from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Scheduler } from "effect/Scheduler"
import * as Stream from "effect/Stream"
import { Supervisor } from "effect/Supervisor"
import type { Machine } from "./index.js"

export { hasDies } from "effect/Cause"
export { withSeed } from "effect/Random"
export * as McpToolkit from "../../../../v4/src/McpToolkit.js"

export const [parallel, sequential] = ["parallel", "sequential"] as const

const mostOperations = 200_000_000

export const start = <A, E>(program: Effect.Effect<A, E>, { millis, nanos, schedule, sleep, slice }: Machine) => {
  const clock: Clock = {
    currentTimeMillisUnsafe: millis,
    currentTimeNanosUnsafe: nanos,
    monotonicTimeNanosUnsafe: nanos,
    currentTimeMillis: Effect.sync(millis),
    currentTimeNanos: Effect.sync(nanos),
    monotonicTimeNanos: Effect.sync(nanos),
    sleep
  }
  let operations = 0
  const scheduler: Scheduler = {
    executionMode: "async",
    // Fibers that spin by microtasks must come to the scheduler in the end, where their tasks are counted.
    shouldYield: (fiber) => ++operations > mostOperations || fiber.currentOpCount >= slice,
    makeDispatcher: () => ({ scheduleTask: schedule, flush: () => {} })
  }
  return Effect.runFork(Effect.provideService(Effect.andThen(Effect.yieldNow, program), Clock, clock), { scheduler })
}

export const reference = <A>(key: string, defaultValue: () => A) => Context.Reference(key, { defaultValue })

/** `Effect.withSupervisor` would run in a fiber of its own, and end what that forked. */
export const tracking = Effect.sync(() => {
  const fibers = new Set<unknown>()
  const supervisor: Supervisor = {
    onStart: (fiber) => fibers.add(fiber),
    onEnd: (fiber) => fibers.delete(fiber),
    onBlock: () => {},
    onUnblock: () => {}
  }
  return { tracked: Effect.provideService(Supervisor, supervisor), alive: Effect.sync(() => fibers.size) }
})

export const handle = (toolkit, name: string, args: object) =>
  toolkit.handle(name, args).pipe(Effect.flatMap(Stream.runLast), Effect.map(Option.getOrThrow))
