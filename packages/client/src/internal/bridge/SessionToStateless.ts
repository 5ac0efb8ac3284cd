import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { Requester } from "../client/Requester.js"
import { type Identity, stampOf } from "../client/negotiate.js"
import { Subscriptions } from "../client/Subscriptions.js"
import type { CallError } from "../../McpError.js"
import { Code, objectOr } from "../protocol/messages.js"
import { isLogLevel } from "../protocol/results.js"
import { excerpt } from "../protocol/text.js"
import type { JsonObject, Notification, Request } from "../protocol/types.js"
import { declined, success, tasksDiffer } from "./envelopes.js"
import { type Answer, type Ends, patienceFor, type Reply, type Route } from "./Route.js"
import { tellSessionHost } from "./SessionToSession.js"
import { sessionQuestion, sessionResult } from "./translate.js"

/** A stateless server asks for roots each time, and has no request open that progress could be about. */
const meaningless = new Set(["notifications/roots/list_changed", "notifications/progress"])

/** The bridge is the host's session, and a client of the server like any other. */
export class SessionToStateless implements Route {
  private readonly requester: Requester
  private readonly subscriptions: Subscriptions
  private listening: Scope.CloseableScope | undefined

  constructor(
    private readonly ends: Ends,
    identity: Identity
  ) {
    const handler = { capabilities: identity.capabilities, handle: (request: Request) => this.answer(request) }
    this.requester = new Requester(ends.transport, ends.session, handler, stampOf(identity))
    this.subscriptions = new Subscriptions(this.requester, ends.listener, true)
  }

  request({ id, method, params }: Request): Reply {
    return Effect.map(this.perform(method, objectOr(params)), (result) => success(id, result))
  }

  notify({ method, params }: Notification): Effect.Effect<void, CallError> {
    if (method === "notifications/initialized") return this.listening ? Effect.void : this.listen()
    return meaningless.has(method) ? Effect.void : this.ends.transport.notify(method, this.requester.stamped(params))
  }

  hear(notification: Notification): void {
    tellSessionHost(this.ends, notification)
  }

  /** A refusal becomes the call's error, where it would otherwise pass for the server's. */
  answer(request: Request): Answer {
    return Effect.mapError(this.ends.host.ask(sessionQuestion(request)), ({ code, data, message }) =>
      declined(code, `The server needs ${excerpt(request.method, 60)}, which the host declined: ${message}`, data)
    )
  }

  close(): void {
    const { lifetime, subscriptions } = this.ends.session
    if (this.listening) lifetime.fork(Scope.close(this.listening, Exit.void))
    for (const uri of [...(subscriptions ?? [])]) lifetime.fork(this.subscriptions.unsubscribe(uri))
  }

  private listen(): Effect.Effect<void> {
    return Effect.flatMap(Scope.make(), (scope) =>
      Effect.flatten(Scope.extend(this.subscriptions.join(), (this.listening = scope)))
    )
  }

  private perform(method: string, params: JsonObject): Effect.Effect<JsonObject, CallError> {
    const { session } = this.ends
    const { level, uri } = params
    switch (method) {
      case "ping":
        return Effect.as(this.requester.call("server/discover", undefined), {})
      case "logging/setLevel":
        if (!isLogLevel(level)) return declined(Code.invalidParams, "params.level is not a log level.")
        session.logLevel = level
        return Effect.succeed({})
      case "resources/subscribe":
      case "resources/unsubscribe":
        if (typeof uri !== "string") return declined(Code.invalidParams, "params.uri is not a string.")
        return Effect.as(this.subscriptions[method === "resources/subscribe" ? "subscribe" : "unsubscribe"](uri), {})
      default:
        if (method.startsWith("tasks/")) return tasksDiffer()
        return Effect.map(this.requester.call(method, params, patienceFor(session, method)), (result) =>
          sessionResult(method, result)
        )
    }
  }
}
