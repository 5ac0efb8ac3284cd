import { Clock } from "effect/Clock"
import * as Effect from "effect/Effect"

export * from "effect/Clock"

export const current: Effect.Effect<Clock> = Clock

export const provide = <A, E, R>(self: Effect.Effect<A, E, R>, clock: Clock): Effect.Effect<A, E, R> =>
  Effect.provideService(self, Clock, clock)

export const currentTimeMillisUnsafe = (clock: Clock): number => clock.currentTimeMillisUnsafe()

export const currentTimeNanosUnsafe = (clock: Clock): bigint => clock.currentTimeNanosUnsafe()

export const monotonicTimeNanosUnsafe = (clock: Clock): bigint => clock.monotonicTimeNanosUnsafe()
