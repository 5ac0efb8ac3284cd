import type { Clock } from "effect/Clock"

export * from "effect/Clock"
export { currentTimeNanos as monotonicTimeNanos } from "effect/Clock"
export { clock as current, withClock as provide } from "effect/Effect"

export const currentTimeMillisUnsafe = (clock: Clock): number => clock.unsafeCurrentTimeMillis()

export const currentTimeNanosUnsafe = (clock: Clock): bigint => clock.unsafeCurrentTimeNanos()

/** Effect 3's nanoseconds begin at the wall's time, and do not follow its jumps. */
export const monotonicTimeNanosUnsafe = currentTimeNanosUnsafe
