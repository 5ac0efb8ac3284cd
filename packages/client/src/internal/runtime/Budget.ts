import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as ScheduleDecision from "effect/ScheduleDecision"
import * as ScheduleIntervals from "effect/ScheduleIntervals"
import type { CallError, TransportError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { retryAfter } from "../protocol/responses.js"

export type Policy = Schedule.Schedule<unknown, TransportError>

/** The delay doubles each time, up to `maxDelay`. Times are in milliseconds. */
interface Backoff {
  readonly times: number
  readonly delay: number
  readonly maxDelay: number
}

export const defaultBudgets: Readonly<Record<"retry" | "resume" | "reconnect", Backoff>> = {
  retry: { times: 5, delay: 100, maxDelay: 5_000 },
  resume: { times: 10, delay: 100, maxDelay: 5_000 },
  reconnect: { times: Infinity, delay: 250, maxDelay: 30_000 }
}

export const backoff = ({ delay, maxDelay, times }: Backoff): Policy =>
  Schedule.recurs(times).pipe(
    // The exponent is bounded, since 0 × Infinity is no number.
    Schedule.addDelay((n) => Math.min(maxDelay, delay * 2 ** Math.min(n, 64))),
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

/** Before the next request of work that a deadline bounds, and no budget. It doubles from `usual`, and obeys `Retry-After`. */
export const outagePause = (cause: CallError, usual: number, failures: number): Effect.Effect<number> =>
  Effect.map(Clock.currentTimeMillis, (now) => {
    const asked = cause._tag === "Refused" ? retryAfter(cause.headers, now) : undefined
    return Math.max(usual, Math.min(usual * 2 ** failures, limits.longestOutagePause), asked ?? 0)
  })
