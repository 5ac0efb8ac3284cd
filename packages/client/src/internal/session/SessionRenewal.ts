import * as Effect from "#compat/Effect"
import type { NotifyError, TransportError } from "../../McpError.js"
import type { Session } from "../../Session.js"
import { errorOf } from "../protocol/messages.js"
import { takesNoNotifications } from "../protocol/quirks.js"
import { excerpt } from "../protocol/values/text.js"
import type { Envelope, JsonObject } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import { SingleFlight } from "../runtime/SingleFlight.js"
import { sessionLost } from "./lose.js"
import type { Status } from "./Status.js"

/** What replacing a session takes of its connection. No message of these is moved to yet another session. */
export interface Renewable {
  /** Ends what waited for the old session: replies that were due on its stream, and answers to its questions. */
  abandon(): void
  initialize(params: JsonObject | undefined): Effect.Effect<Envelope, TransportError>
  readonly initialized: Effect.Effect<void, NotifyError>
  /** Asks for the log level and the subscriptions again. */
  readonly restore: Effect.Effect<void, TransportError>
  /** Opens the listener afresh, and announces the gap. */
  renewed(): void
  /** Gives up a handshake, where the session is a connection. */
  readonly hangUp: Effect.Effect<void>
}

interface Parts {
  readonly session: Session
  readonly status: Status
  readonly lifetime: Lifetime
}

/** The handshake's troubles as those of a message that waited for it. */
const forWaiter = (error: TransportError): NotifyError => {
  switch (error._tag) {
    case "Authorization":
    case "Io":
    case "Refused":
    case "SessionLost":
    case "Timeout":
      return error
    default:
      return sessionLost(`The session was lost, and a new one could not be opened. ${error.message}`)
  }
}

/** Replaces a lost session, once for everything that waits. */
export class SessionRenewal {
  private readonly flight: SingleFlight<void, NotifyError>
  /** A handshake is given up when a call times out on it, but each gets twice as long as the last, so a slow one ends. */
  private patience = 0

  constructor(
    private readonly parts: Parts,
    private readonly connection: Renewable
  ) {
    this.flight = new SingleFlight(parts.lifetime)
  }

  await(deadline: Deadline): Effect.Effect<void, NotifyError> {
    return Effect.suspend(() => {
      if (!this.parts.session.known().lost) return Effect.void
      const renewed = this.flight.join(deadline, (whileAwaited) => {
        const renewing = Effect.mapError(this.renew(), forWaiter)
        return Effect.onInterrupt(whileAwaited(renewing), () => this.connection.hangUp)
      })
      return Effect.tapError(renewed, () => Effect.sync(() => deadline.failure?._tag === "Timeout" && this.timedOut()))
    })
  }

  private timedOut(): void {
    const age = this.flight.age ?? 0
    if (age < this.patience) return
    this.patience = 2 * age
    this.flight.giveUp()
  }

  private renew(): Effect.Effect<void, TransportError> {
    const { connection } = this
    const { session, status } = this.parts
    return Effect.gen({ self: this }, function* () {
      const { generation, handshake, lost } = session.known()
      if (!lost) return
      status.troubled(session, sessionLost("The server no longer knows the session."))
      connection.abandon()
      const error = errorOf(yield* connection.initialize(handshake))
      if (error) {
        return yield* sessionLost(`The session was lost, and the server declined a new one: ${excerpt(error.message)}`)
      }
      yield* Effect.catchIf(
        connection.initialized,
        (error) => takesNoNotifications(error) || error._tag === "Timeout",
        () => Effect.void
      )
      yield* connection.restore
      if (generation !== session.known().generation) return yield* sessionLost("The new session was lost at once.")
      this.patience = 0
      session.transition({ _tag: "Renewed" })
      status.recovered(session)
      connection.renewed()
    })
  }
}
