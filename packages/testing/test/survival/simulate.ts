import { Duration, Effect, type Exit, Fiber } from "#test/effect"
import { setImmediate } from "node:timers/promises"
import { start } from "./effect/index.js"
import { withItsPromises } from "./promises.js"

const mostTasks = 2_000_000
const horizon = Duration.toMillis("3 hours")

/**
 * Runs a program in virtual time, which jumps to the next sleeper whenever no fiber can run. `TestClock` spends real
 * milliseconds on each sleeper, and cannot tell that a program is stuck. Fibers are switched every `slice` operations.
 */
export const simulate = async <A, E>(program: Effect.Effect<A, E>, slice: number): Promise<Exit.Exit<A, E>> => {
  let now = 0
  const sleepers = new Set<{ readonly until: number; readonly wake: () => void }>()
  const tasks: Array<() => void> = []
  // The program begins in the loop below, which sees the Promises that it makes.
  const fiber = start(program, {
    millis: () => now,
    nanos: () => BigInt(Math.round(now * 1e6)),
    sleep: (duration) =>
      Effect.callback((resume) => {
        const sleeper = { until: now + Duration.toMillis(duration), wake: () => resume(Effect.void) }
        sleepers.add(sleeper)
        return Effect.sync(() => sleepers.delete(sleeper))
      }),
    schedule: (task) => void tasks.push(task),
    slice
  })

  let count = 0
  const drain = () => {
    for (let task; (task = tasks.shift()); task()) {
      if (++count > mostTasks) throw new Error(`The program spins at ${now} ms`)
    }
  }
  // The test runner needs a turn now and then.
  await setImmediate()
  for (;;) {
    while (tasks.length > 0) await withItsPromises(drain)
    const exit = Fiber.pollUnsafe(fiber)
    if (exit) return exit
    const [next] = [...sleepers].sort((a, b) => a.until - b.until)
    if (!next || next.until > horizon) throw new Error(`The program is stuck at ${now} ms`)
    sleepers.delete(next)
    now = next.until
    tasks.push(next.wake)
  }
}
