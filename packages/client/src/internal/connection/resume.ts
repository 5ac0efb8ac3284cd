import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { ResumeExhausted, StreamEnded, type TransportError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import type { Position } from "../protocol/Position.js"
import type { Budget } from "../runtime/Budget.js"
import type { Deadline, Expiry } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"

export const streamEnded = (message: string): StreamEnded => new StreamEnded({ message, delivery: "unknown" })

/** Why a stream that broke with `cause` cannot go on from where it was. */
export const unresumable = (position: Position, cause: TransportError): StreamEnded =>
  streamEnded(
    `${cause.message} It cannot be resumed: ${
      position.cursor === undefined ? "the server gave no event id" : "its last event had no id of its own"
    }.`
  )

export interface Reconnection<E extends TransportError> {
  readonly lifetime: Lifetime
  readonly deadline: Deadline
  readonly position: Position
  readonly budget: Budget
  /** One connection. It succeeds when the loop has nothing more to do. */
  readonly read: Effect.Effect<void, E>
  /** Fails to give up. */
  decide(cause: E): Effect.Effect<void, E | StreamEnded>
}

/** The one loop behind every stream that reconnects. It starts from the first break. */
export const reconnect = <E extends TransportError>(
  { budget, deadline, decide, lifetime, position, read }: Reconnection<E>,
  firstCause: E
): Effect.Effect<void, E | Expiry | ResumeExhausted | StreamEnded> =>
  Effect.gen(function* () {
    for (let cause = firstCause; ;) {
      if (deadline.failure) return yield* deadline.failure
      yield* decide(cause)
      if (position.progressed) budget.reset()
      position.progressed = false
      const delay = yield* budget.next(cause, lifetime.now())
      if (delay === undefined) {
        const { cursor, delivered } = position
        const message = `Gave up on a stream after ${budget.spent} reconnections, with ${delivered} events delivered. ${cause.message}`
        return yield* new ResumeExhausted({ message, attempts: budget.spent, delivered, cursor, delivery: "unknown" })
      }
      yield* deadline.sleep(Math.max(delay, Math.min(position.retry ?? 0, limits.serverPause)))
      const outcome = yield* Effect.either(read)
      if (Either.isRight(outcome)) return
      cause = outcome.left
    }
  })

/** Counts a connection that stayed up as progress: proxies cut quiet streams, and that must not use up the budget. */
export const creditSteadiness = (lifetime: Lifetime, position: Position, openedAt: number): void => {
  position.progressed ||= lifetime.now() - openedAt >= limits.steadyStream
}
