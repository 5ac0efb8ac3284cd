import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as ScheduleDecision from "effect/ScheduleDecision"
import * as ScheduleIntervals from "effect/ScheduleIntervals"
import type { TransportError } from "../../McpError.js"
import { retryAfter } from "../protocol/responses.js"

export type Policy = Schedule.Schedule<unknown, TransportError>

export const backoff = (first: number, longest: number, times: number): Policy =>
  Schedule.recurs(times).pipe(
    Schedule.addDelay((n) => Math.min(longest, first * 2 ** n)),
    Schedule.jittered
  )

/** A `Schedule` being spent. It gives each delay and does not sleep it, since the server may ask for a longer one. */
export class Budget {
  spent = 0
  private state: unknown

  constructor(private readonly policy: Policy) {
    this.state = policy.initial
  }

  reset(): void {
    this.spent = 0
    this.state = this.policy.initial
  }

  /** Milliseconds to wait after `cause`, `Retry-After` included; `undefined` once the budget has run out. */
  next(cause: TransportError): Effect.Effect<number | undefined> {
    return Effect.gen(this, function* () {
      // The wall clock, since a Schedule and `Retry-After` may both name a date.
      const now = yield* Clock.currentTimeMillis
      const [state, , decision] = yield* this.policy.step(now, cause, this.state)
      if (ScheduleDecision.isDone(decision)) return undefined
      this.state = state
      this.spent++
      const asked = cause._tag === "Refused" ? retryAfter(cause.headers, now) : undefined
      return Math.max(ScheduleIntervals.start(decision.intervals) - now, asked ?? 0)
    })
  }
}
