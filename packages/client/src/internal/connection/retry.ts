import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type { NotifyError, TransportError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { isPassing } from "../protocol/responses.js"
import { Budget } from "../runtime/Budget.js"
import type { Sending } from "./Attempt.js"
import type { Connection } from "./Connection.js"

/** A message that can be attempted more than once. */
export interface Resendable<A, E extends TransportError> extends Pick<Sending, "deadline" | "delivery"> {
  /** It may go to a new session. */
  readonly movable: boolean
  /** The generation of the session that the last attempt was made in. */
  readonly generation: number
  attempt(): Effect.Effect<A, E>
  /** Asks `maySendAgain`, with the evidence that it needs. */
  maySendAgain(): Effect.Effect<boolean>
}

/** The one retry loop. The first attempt has failed with `cause`, or has yet to wait for a new session. */
export const retry = <A, E extends TransportError>(
  { core, renewal }: Connection,
  message: Resendable<A, E>,
  cause?: E
): Effect.Effect<A, E | NotifyError> =>
  Effect.gen(function* () {
    const { lifetime, session, settings, status } = core
    const { deadline, delivery, movable } = message
    const budget = new Budget(settings.retry)
    let renewals = 0
    const backOff = (error: E | NotifyError) =>
      Effect.gen(function* () {
        const lost = error._tag === "SessionLost"
        if (lost && movable && delivery.ofAttempt === "not-run") {
          session.transition({ _tag: "Lost", generation: message.generation })
        }
        const stuck = lost && (!movable || !core.known.handshake || ++renewals > limits.renewals)
        if (!isPassing(error) || stuck || !(yield* message.maySendAgain())) return yield* Effect.fail(error)
        const now = lifetime.now()
        // A wrong address should be told quickly; a server that has answered before gets time to come back.
        const neverReached = !status.everReached && now - deadline.startedAt > limits.firstContact
        const delay = lost && renewals === 1 ? 0 : neverReached ? undefined : yield* budget.next(error)
        if (delay === undefined || now + delay >= deadline.dueAt) return yield* Effect.fail(error)
        if (error._tag === "Io") status.troubled(deadline, error)
        yield* deadline.sleep(delay)
      })
    const again = (error: E | NotifyError | undefined) =>
      Effect.gen(function* () {
        if (movable && core.known.lost) {
          const renewed = yield* Effect.either(renewal.await(deadline))
          // A session that is lost again while it is being set up is one more lost session.
          if (Either.isLeft(renewed))
            return renewed.left._tag === "SessionLost" ? Either.left(renewed.left) : yield* renewed.left
        }
        // The proof may have lapsed during the wait.
        if (error && !(yield* message.maySendAgain())) return yield* Effect.fail(error)
        return yield* Effect.either(message.attempt())
      })
    for (let error: E | NotifyError | undefined = cause; ;) {
      if (error) yield* backOff(error)
      const outcome: Either.Either<A, E | NotifyError> = yield* again(error)
      if (Either.isRight(outcome)) return outcome.right
      error = outcome.left
    }
  }).pipe(Effect.mapError((error) => message.delivery.explain(error)))
