import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as ScheduleDecision from "effect/ScheduleDecision"
import * as ScheduleIntervals from "effect/ScheduleIntervals"

export * from "effect/Schedule"

/** The milliseconds to wait after `input`, or `undefined` once the Schedule has ended. */
export type Step<Input> = (now: number, input: Input) => Effect.Effect<number | undefined>

/** Begins the Schedule afresh. */
export const steps = <Input>(schedule: Schedule.Schedule<unknown, Input>): Effect.Effect<Step<Input>> =>
  Effect.sync(() => {
    let state: unknown = schedule.initial
    return (now, input) =>
      Effect.map(schedule.step(now, input, state), ([next, , decision]) => {
        if (ScheduleDecision.isDone(decision)) return undefined
        state = next
        return Math.max(0, ScheduleIntervals.start(decision.intervals) - now)
      })
  })

/** Waits about `delay(0)` milliseconds, then `delay(1)`, and so on, `times` times. */
export const jitteredDelays = (times: number, delay: (count: number) => number): Schedule.Schedule<unknown> =>
  Schedule.jittered(Schedule.addDelay(Schedule.recurs(times), delay))
