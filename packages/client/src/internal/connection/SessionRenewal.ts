import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import { type NotifyError, SessionLost, type TransportError } from "../../McpError.js"
import { errorOf } from "../protocol/messages.js"
import { takesNoNotifications } from "../protocol/revisions.js"
import { excerpt } from "../protocol/text.js"
import type { JsonObject } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import { withDelivery } from "../protocol/errors.js"
import type { Connection } from "./Connection.js"

const lost = (message: string, delivery: "not-run" | "unknown") => new SessionLost({ message, delivery })

/** The handshake's troubles as those of a message that waited for it, and so never left. */
const forWaiter = (error: TransportError): NotifyError => {
  switch (error._tag) {
    case "Authorization":
    case "Io":
    case "Refused":
    case "SessionLost":
    case "Timeout":
      return withDelivery(error, "not-run")
    default:
      return lost(`The session was lost, and a new one could not be opened. ${error.message}`, "not-run")
  }
}

/** Replaces a lost session, once for everything that waits, in a fiber that none of them owns. */
export class SessionRenewal {
  private running: Fiber.RuntimeFiber<void, NotifyError> | undefined

  constructor(private readonly connection: Connection) {}

  await(deadline: Deadline): Effect.Effect<void, NotifyError> {
    return deadline.wait<void, NotifyError>((resume) => {
      if (this.connection.session.lost) (this.running ?? this.start()).addObserver(resume)
      else resume(Effect.void)
    })
  }

  private start(): Fiber.RuntimeFiber<void, NotifyError> {
    const { lifetime, status } = this.connection.session
    status.troubled(this, lost("The server no longer knows the session.", "not-run"))
    const fiber = (this.running = lifetime.fork(Effect.mapError(this.renew(), forWaiter)))
    fiber.addObserver((exit) => {
      this.running = undefined
      if (exit._tag === "Success") status.recovered(this)
    })
    return fiber
  }

  private renew(): Effect.Effect<void, TransportError> {
    const { connection } = this
    const { session } = connection
    const say = (method: string, params: JsonObject | undefined) =>
      connection.request({ jsonrpc: "2.0", id: session.nextRequestId(), method, params }, { recovery: "in-session" })
    const restore = (method: string, params: JsonObject) =>
      Effect.tap(say(method, params), (reply) => {
        const error = errorOf(reply)
        return error
          ? Effect.logWarning(`The new MCP session declined ${method}: ${excerpt(error.message)}`)
          : Effect.void
      })
    return Effect.gen(function* () {
      const { generation } = session
      connection.dispatcher.failWaiting(lost("The session was lost before the reply came.", "unknown"))
      connection.dispatcher.abandonAnswers()
      const error = errorOf(yield* say("initialize", session.handshake))
      if (error)
        return yield* lost(
          `The session was lost, and the server declined a new one: ${excerpt(error.message)}`,
          "not-run"
        )
      yield* connection
        .notify({ jsonrpc: "2.0", method: "notifications/initialized" }, { recovery: "in-session" })
        .pipe(Effect.catchIf(takesNoNotifications, () => Effect.void))
      if (session.logLevel) yield* restore("logging/setLevel", { level: session.logLevel })
      const uris = [...(session.subscriptions ?? [])]
      yield* Effect.forEach(uris, (uri) => restore("resources/subscribe", { uri }), { concurrency: 8, discard: true })
      if (generation !== session.generation) return yield* lost("The new session was lost at once.", "not-run")
      session.lost = false
      connection.listener.restart()
      session.hub.signalGap("The session was lost and a new one opened.")
    })
  }
}
