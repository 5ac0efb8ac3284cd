/** Samples are written at a fixed date and opened soon after it, so that nothing in them expires as the years pass. */
import { Clock, Duration, Effect, Layer } from "effect"

const recordedAt = Date.UTC(2026, 0, 1)

/** A clock that starts that long after the samples' date, and runs at the real pace. */
export const clockAfter = (delay: Duration.DurationInput): Layer.Layer<never> =>
  Layer.suspend(() => {
    const real = Clock.make()
    const shift = recordedAt + Duration.toMillis(delay) - Date.now()
    const millis = () => real.unsafeCurrentTimeMillis() + shift
    const nanos = () => real.unsafeCurrentTimeNanos() + BigInt(shift) * 1_000_000n
    return Layer.setClock<Clock.Clock>({
      [Clock.ClockTypeId]: Clock.ClockTypeId,
      unsafeCurrentTimeMillis: millis,
      currentTimeMillis: Effect.sync(millis),
      unsafeCurrentTimeNanos: nanos,
      currentTimeNanos: Effect.sync(nanos),
      sleep: (duration) => real.sleep(duration)
    })
  })
