import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { TransportError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { mayResend } from "../protocol/retry.js"
import type { Session } from "../../Session.js"
import { Budget } from "../runtime/Budget.js"
import type { Deadline, Expiry } from "../runtime/Deadline.js"
import { withDelivery } from "../protocol/errors.js"

/** A message that can be attempted more than once. */
export interface Resendable<A, E extends TransportError> {
  readonly session: Session
  readonly deadline: Deadline
  /** An earlier attempt may have taken effect. */
  mayHaveRun: boolean
  attempt(): Effect.Effect<A, E>
  isSafe(): Effect.Effect<boolean>
  /** Waits for a session to send it in; `undefined` for a message that must stay in the one it began in. */
  readonly renewed: Effect.Effect<void, E> | undefined
  /** The generation of the session that the last attempt was made in. */
  readonly generation: number
}

/** The one retry loop. The first attempt has failed with `cause`, or has yet to wait for a new session. */
export const retry = <A, E extends TransportError>(
  message: Resendable<A, E>,
  cause?: E
): Effect.Effect<A, E | Expiry> =>
  Effect.gen(function* () {
    const { deadline, renewed, session } = message
    const { lifetime, settings, status } = session
    const budget = new Budget(settings.retry)
    let movedOnce = false
    for (let error = cause; ;) {
      if (error) {
        const verdict = mayResend(error)
        const lost = error._tag === "SessionLost"
        if (lost && renewed && error.delivery === "not-run") session.lose(message.generation)
        if (verdict === "no" || (lost && (!renewed || session.handshake === undefined)))
          return yield* Effect.fail(error)
        if (verdict === "if-safe") {
          message.mayHaveRun = true
          if (!(yield* message.isSafe())) return yield* Effect.fail(error)
        }
        const now = lifetime.now()
        // A wrong address should be told quickly; a server that has answered before gets time to come back.
        const neverReached = !session.reached && now - deadline.startedAt > limits.firstContact
        const delay = lost && !movedOnce ? 0 : neverReached ? undefined : yield* budget.next(error, now)
        if (delay === undefined || now + delay >= deadline.dueAt) return yield* Effect.fail(error)
        movedOnce ||= lost
        if (error._tag === "Io") status.troubled(deadline, error)
        deadline.delivery = "not-run"
        yield* deadline.sleep(delay)
      }
      if (renewed && session.lost) {
        const renewal = yield* Effect.either(renewed)
        // A session that is lost again while it is being set up is one more lost session.
        if (Either.isLeft(renewal) && renewal.left._tag !== "SessionLost") return yield* Effect.fail(renewal.left)
        if (Either.isLeft(renewal)) {
          error = renewal.left
          continue
        }
      }
      const outcome = yield* Effect.either(message.attempt())
      if (Either.isRight(outcome)) return outcome.right
      error = outcome.left
    }
  }).pipe(
    Effect.mapError((error) =>
      message.mayHaveRun && error.delivery === "not-run" ? withDelivery(error, "unknown") : error
    )
  )
