import type * as Effect from "effect/Effect"
import { Frame, type TransportError } from "../../McpError.js"
import {
  errorOf,
  hasMethod,
  isId,
  isRequest,
  messagesIn,
  Meta,
  metaOf,
  objectOr,
  parseJson,
  sameId
} from "../protocol/messages.js"
import { isProgress } from "../protocol/results.js"
import type { Envelope, Notification, Request } from "../protocol/types.js"
import type { Session } from "../../Session.js"
import { ServerRequests } from "./ServerRequests.js"
import type { Congestion } from "../runtime/Backlog.js"
import type { Attempt } from "./Attempt.js"
import { streamEnded } from "./resume.js"

/** Sorts what arrives on any stream: replies to their calls, requests to the handler, the rest to the hub. */
export class Dispatcher {
  /** Left by the last `receive`, when a consumer has fallen behind. */
  congestion: Congestion | undefined
  private readonly calls = new Map<string, Attempt>()
  private serverRequests: ServerRequests | undefined

  constructor(
    private readonly session: Session,
    private readonly send: (reply: Envelope) => Effect.Effect<void, Error>
  ) {}

  find(id: unknown): Attempt | undefined {
    return isId(id) ? this.calls.get(String(id)) : undefined
  }

  expect(call: Attempt): void {
    this.calls.set(String(call.request.id), call)
  }

  forget(call: Attempt): void {
    const key = String(call.request.id)
    if (this.calls.get(key) === call) this.calls.delete(key)
  }

  /** The stream that replies were due on is gone. */
  failWaiting(error: TransportError): void {
    for (const call of this.calls.values()) if (call.elsewhere) call.fail(error)
  }

  /** The server that asked has forgotten that it did. */
  abandonAnswers(): void {
    this.serverRequests?.cancelAll()
  }

  /** The call that they were for has been given up on. */
  abandonAnswersFor(call: Attempt): void {
    for (const id of call.questions ?? []) this.serverRequests?.cancel(id)
  }

  /** Takes the text of an event or a line, on `owner`'s stream or a shared one. False for a heartbeat. */
  receive(text: string, owner?: Attempt): boolean {
    this.congestion = undefined
    const value = parseJson(text)
    if (value === undefined) return /^\s*(\[\s*)?\{/.test(text) && (this.broken(text, owner), true)
    const messages = messagesIn(value)
    for (const message of messages) this.route(message, text.length / messages.length, owner)
    return messages.length > 0
  }

  route(message: Envelope, bytes: number, owner: Attempt | undefined): void {
    if (!hasMethod(message)) this.reply(message, owner)
    else if (isRequest(message)) this.request(message, bytes, owner)
    else this.notification(message, bytes, owner)
  }

  private broken(text: string, owner: Attempt | undefined): void {
    const start = text.slice(0, 200)
    const id = /"id"\s*:\s*"?([^",}\s]+)/.exec(start)?.[1]
    const call = /"method"\s*:/.test(start) ? undefined : (owner ?? this.find(id))
    if (call) call.fail(new Frame({ message: "The server's reply is not valid JSON.", delivery: "unknown" }))
    else this.session.hub.signalGap("A message from the server was not valid JSON.")
  }

  private reply(message: Envelope, owner: Attempt | undefined): void {
    const call = owner && sameId(owner.request.id, message.id) ? owner : this.find(message.id)
    if (call) return call.answer(message)
    if (!owner || !errorOf(message)) return
    if (isId(message.id)) owner.strayError = message
    else owner.answer(message)
  }

  private request(request: Request, bytes: number, owner: Attempt | undefined): void {
    const handler = owner?.settings.handler ?? this.session.handler
    if (!handler) return void (this.congestion = this.session.hub.publish(request, bytes))
    if (owner) (owner.questions ??= []).push(request.id)
    const waiting = request.method === "ping" ? [] : owner ? [owner] : [...this.calls.values()]
    ;(this.serverRequests ??= new ServerRequests(this.session, this.send)).start(handler, request, waiting)
  }

  private notification(notification: Notification, bytes: number, owner: Attempt | undefined): void {
    const { method } = notification
    const params = objectOr(notification.params)
    let call = owner
    if (method === "notifications/progress") {
      call = this.awaitingProgress(params.progressToken, owner)
      if (call && isProgress(params)) {
        const { progress } = call.settings
        call.deadline.touch()
        if (params.progress <= call.progressFloor || progress === "unwanted") return
        call.lastProgress = params.progress
        progress?.push(params, bytes)
        if (progress) return void (this.congestion = progress.load >= 1 ? progress : undefined)
      }
    } else if (method === "notifications/cancelled") {
      if (isId(params.requestId) && this.serverRequests?.cancel(params.requestId)) return
      const listening = this.find(params.requestId)
      if (listening?.request.method === "subscriptions/listen") {
        return listening.fail(streamEnded("The server ended the subscription."))
      }
    } else {
      call ??= this.find(metaOf(notification)[Meta.subscriptionId])
      const onAcknowledged = method === "notifications/subscriptions/acknowledged" && call?.settings.onAcknowledged
      if (onAcknowledged) {
        // The timeout is for the acknowledgement: from here on the stream may stay quiet.
        call?.deadline.hold()
        this.session.hub.inform(notification)
        return onAcknowledged(objectOr(params.notifications))
      }
    }
    const onNotification = call?.settings.onNotification
    if (!onNotification) return void (this.congestion = this.session.hub.publish(notification, bytes))
    this.session.hub.inform(notification)
    onNotification(notification)
  }

  /** A token is its call's first id unless the caller chose it, so the search is the rare way. */
  private awaitingProgress(token: unknown, owner: Attempt | undefined): Attempt | undefined {
    const holds = (call: Attempt | undefined) =>
      call && isId(token) && sameId(metaOf(call.request).progressToken, token)
    if (holds(owner)) return owner
    const named = this.find(token)
    if (holds(named)) return named
    for (const call of this.calls.values()) if (holds(call)) return call
    return undefined
  }
}
