import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"

export * from "effect/Schedule"

/** The milliseconds to wait after `input`, or `undefined` once the Schedule has ended. */
export type Step<Input> = (now: number, input: Input) => Effect.Effect<number | undefined>

/** Begins the Schedule afresh. */
export const steps = <Input>(schedule: Schedule.Schedule<unknown, Input>): Effect.Effect<Step<Input>> =>
  Effect.map(
    Schedule.toStep(schedule),
    (step) => (now, input) =>
      Effect.match(step(now, input), { onSuccess: ([, delay]) => Duration.toMillis(delay), onFailure: () => undefined })
  )

/** Waits about `delay(0)` milliseconds, then `delay(1)`, and so on, `times` times. */
export const jitteredDelays = (times: number, delay: (count: number) => number): Schedule.Schedule<unknown> =>
  Schedule.jittered(Schedule.addDelay(Schedule.recurs(times), ({ attempt }) => Effect.succeed(delay(attempt - 1))))
