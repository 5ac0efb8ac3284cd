import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Schedule from "#compat/Schedule"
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
  // The exponent is bounded, since 0 × Infinity is no number.
  Schedule.jitteredDelays(times, (n) => Math.min(maxDelay, delay * 2 ** Math.min(n, 64)))

/** A `Schedule` being spent. It gives each delay and does not sleep it, since the server may ask for a longer one. */
export class Budget {
  spent = 0
  private step: Schedule.Step<TransportError> | undefined

  constructor(private readonly policy: Policy) {}

  reset(): void {
    this.spent = 0
    this.step = undefined
  }

  /** Milliseconds to wait after `cause`, `Retry-After` included; `undefined` once the budget has run out. */
  next(cause: TransportError): Effect.Effect<number | undefined> {
    return Effect.gen({ self: this }, function* () {
      // The wall clock, since a Schedule and `Retry-After` may both name a date.
      const now = yield* Clock.currentTimeMillis
      this.step ??= yield* Schedule.steps(this.policy)
      const delay = yield* this.step(now, cause)
      if (delay === undefined) return undefined
      this.spent++
      const asked = cause._tag === "Refused" ? retryAfter(cause.headers, now) : undefined
      return Math.max(delay, asked ?? 0)
    })
  }
}

/** Before the next request of work that a deadline bounds, and no budget. It doubles from `usual`, and obeys `Retry-After`. */
export const outagePause = (cause: CallError, usual: number, failures: number): Effect.Effect<number> =>
  Effect.map(Clock.currentTimeMillis, (now) => {
    const asked = cause._tag === "Refused" ? retryAfter(cause.headers, now) : undefined
    return Math.max(usual, Math.min(usual * 2 ** failures, limits.longestOutagePause), asked ?? 0)
  })
