import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import type { Subscription } from "../../Listener.js"
import type { CallError, TransportError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { errorOf } from "../protocol/messages.js"
import { Position } from "../protocol/Position.js"
import { isPassing } from "../protocol/retry.js"
import type { JsonObject, RequestId } from "../protocol/types.js"
import { unlimited } from "../runtime/Deadline.js"
import { Budget } from "../runtime/Budget.js"
import { resultOf } from "../protocol/errors.js"
import type { Connection } from "./Connection.js"
import { reconnect, streamEnded } from "./resume.js"

/** Keeps one `subscriptions/listen` open. The stateless era has no cursor, so each reopening is a gap. */
export const subscribe = (connection: Connection, params: JsonObject): Subscription => {
  const { session } = connection
  const { hub, lifetime, settings, status } = session
  const acknowledged = Deferred.unsafeMake<JsonObject, CallError>(FiberId.none)
  const position = new Position()
  let id: RequestId | undefined
  let openedAt: number | undefined
  let worked = false
  let missed = false
  const onAcknowledged = (filter: JsonObject) => {
    openedAt = lifetime.now()
    worked = true
    status.recovered(position)
    Deferred.unsafeDone(acknowledged, Exit.succeed(filter))
    if (missed) hub.signalGap("The subscription's stream was down.")
    missed = false
  }
  const listen = Effect.suspend(() =>
    connection.request(
      { jsonrpc: "2.0", id: (id = session.nextRequestId()), method: "subscriptions/listen", params },
      { recovery: "once", timeout: limits.timeout, maxTimeout: Infinity, background: true, onAcknowledged }
    )
  )
  const read: Effect.Effect<void, TransportError> = Effect.flatMap(listen, (reply) =>
    errorOf(reply) && !worked
      ? Effect.catchAll(Effect.asVoid(resultOf(reply)), (error) => Effect.asVoid(Deferred.fail(acknowledged, error)))
      : streamEnded("The server ended the subscription.")
  )
  const decide = (cause: TransportError): Effect.Effect<void, TransportError> => {
    if (!worked && !isPassing(cause) && cause._tag !== "Timeout") return Effect.fail(cause)
    position.progressed = openedAt !== undefined && lifetime.now() - openedAt >= limits.steadyStream
    openedAt = undefined
    missed = true
    return Effect.sync(() => status.troubled(position, cause))
  }
  const stopped = (error: TransportError) => {
    if (worked && !lifetime.closed) hub.signalGap(`The subscription has stopped. ${error.message}`, { final: true })
    return Deferred.fail(acknowledged, error)
  }
  const keep = Effect.catchAll(read, (cause) =>
    lifetime.run("The subscription", unlimited, (deadline) =>
      reconnect({ lifetime, deadline, position, budget: new Budget(settings.reconnect), read, decide }, cause)
    )
  )
  const fiber = lifetime.fork(Effect.catchAll(keep, stopped))
  fiber.addObserver(() => {
    status.recovered(position)
    Deferred.unsafeDone(acknowledged, Exit.fail(streamEnded("The subscription was stopped.")))
  })
  return {
    acknowledged: Deferred.await(acknowledged),
    stop: Effect.asVoid(Fiber.interrupt(fiber)),
    currentId: () => id
  }
}
