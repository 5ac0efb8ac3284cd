/** What the simulation needs of Effect 3's runtime. */
import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as ExecutionStrategy from "effect/ExecutionStrategy"
import * as Random from "effect/Random"
import * as Scheduler from "effect/Scheduler"
import * as Supervisor from "effect/Supervisor"
import type { Machine } from "./index.js"

export { isDie as hasDies } from "effect/Cause"
export { McpToolkit } from "effect-mcp-client/ai"

export const { parallel, sequential } = ExecutionStrategy

export const start = <A, E>(program: Effect.Effect<A, E>, { millis, nanos, schedule, sleep, slice }: Machine) => {
  const clock: Clock.Clock = {
    [Clock.ClockTypeId]: Clock.ClockTypeId,
    unsafeCurrentTimeMillis: millis,
    unsafeCurrentTimeNanos: nanos,
    currentTimeMillis: Effect.sync(millis),
    currentTimeNanos: Effect.sync(nanos),
    sleep
  }
  const timed = Effect.andThen(Effect.yieldNow(), program)
  return Effect.runFork(timed.pipe(Effect.withClock(clock), Effect.withMaxOpsBeforeYield(slice)), {
    scheduler: Scheduler.make(schedule)
  })
}

export const withSeed = (seed: number) => Effect.withRandom(Random.make(seed))

export const reference = <A>(key: string, defaultValue: () => A) => Context.Reference<A>()(key, { defaultValue })

export const tracking = Effect.map(Supervisor.track, (supervisor) => ({
  tracked: Effect.supervised(supervisor),
  alive: Effect.map(supervisor.value, (fibers) => fibers.length)
}))

export const handle = (toolkit, name: string, args: object) => toolkit.handle(name, args)
