import * as Effect from "effect/Effect"
import { type NotifyError, SessionLost, type TransportError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { errorOf } from "../protocol/messages.js"
import { takesNoNotifications } from "../protocol/quirks.js"
import { excerpt } from "../protocol/text.js"
import type { JsonObject } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import { SingleFlight } from "../runtime/SingleFlight.js"
import type { Connection } from "../connection/Connection.js"

const lost = (message: string, delivery: "not-run" | "unknown" = "not-run") => new SessionLost({ message, delivery })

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
      return lost(`The session was lost, and a new one could not be opened. ${error.message}`)
  }
}

/** Replaces a lost session, once for everything that waits. */
export class SessionRenewal {
  private readonly flight: SingleFlight<void, NotifyError>
  /** A handshake is given up when a call times out on it, but each gets twice as long as the last, so a slow one ends. */
  private patience = 0

  constructor(private readonly connection: Connection) {
    this.flight = new SingleFlight(connection.core.lifetime)
  }

  await(deadline: Deadline): Effect.Effect<void, NotifyError> {
    return Effect.suspend(() => {
      if (!this.connection.core.known.lost) return Effect.void
      const renewed = this.flight.join(deadline, (whileAwaited) => {
        const renewing = Effect.mapError(this.renew(), forWaiter)
        return Effect.onInterrupt(whileAwaited(renewing), () => this.connection.driver.hangUp)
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
    const { core, dispatcher } = connection
    const say = (method: string, params: JsonObject | undefined) =>
      connection.request({ jsonrpc: "2.0", id: core.nextRequestId(), method, params }, { recovery: "in-session" })
    const restore = (method: string, params: JsonObject) =>
      Effect.tap(say(method, params), (reply) => {
        const error = errorOf(reply)
        return error
          ? Effect.logWarning(`The new MCP session declined ${method}: ${excerpt(error.message)}`)
          : Effect.void
      })
    return Effect.gen(this, function* () {
      const { generation, handshake, logLevel, subscriptions } = core.known
      if (!core.known.lost) return
      core.status.troubled(core.session, lost("The server no longer knows the session."))
      dispatcher.failWaiting(lost("The session was lost before the reply came.", "unknown"))
      dispatcher.abandonAnswers()
      const error = errorOf(yield* say("initialize", handshake))
      if (error)
        return yield* lost(`The session was lost, and the server declined a new one: ${excerpt(error.message)}`)
      const initialized = { jsonrpc: "2.0", method: "notifications/initialized" }
      yield* connection.notify(initialized, { recovery: "in-session", timeout: limits.errandTimeout }).pipe(
        Effect.catchIf(
          (error) => takesNoNotifications(error) || error._tag === "Timeout",
          () => Effect.void
        )
      )
      if (logLevel) yield* restore("logging/setLevel", { level: logLevel })
      yield* Effect.forEach(subscriptions, (uri) => restore("resources/subscribe", { uri }), {
        concurrency: 8,
        discard: true
      })
      if (generation !== core.known.generation) return yield* lost("The new session was lost at once.")
      this.patience = 0
      core.session.transition({ _tag: "Renewed" })
      core.status.recovered(core.session)
      connection.listener.restart()
      core.hub.signalGap("The session was lost and a new one opened.")
    })
  }
}
