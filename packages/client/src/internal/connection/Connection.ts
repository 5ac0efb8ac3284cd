import * as Effect from "#compat/Effect"
import type * as Exit from "effect/Exit"
import type { CallError, NotifyError, TransportError } from "../../McpError.js"
import type { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type * as Wire from "../../Wire.js"
import { Call } from "../call/Call.js"
import type { Caller } from "../call/Caller.js"
import type { BaseOptions } from "../call/options.js"
import type { Continuity } from "../listener/Continuity.js"
import type { Listened, OpenStream } from "../listener/Listened.js"
import { SessionListener } from "../listener/SessionListener.js"
import { errorWithoutSecrets, resultOf, withDelivery } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { hasMethod, objectOr } from "../protocol/messages.js"
import { marked, turnsAway } from "../protocol/once.js"
import { isLogLevel, lists } from "../protocol/results.js"
import { describeServer } from "../protocol/revisions.js"
import { isStateless, routingHeaders } from "../protocol/routing.js"
import { excerpt } from "../protocol/values/text.js"
import type { Envelope, JsonObject, Notification, Request, RequestId } from "../protocol/types.js"
import { type Deadline, within } from "../runtime/Deadline.js"
import type { Together } from "../session/closeTogether.js"
import { isSessionToken } from "../session/savedSession.js"
import { SessionRenewal } from "../session/SessionRenewal.js"
import type { Position } from "../stream/Position.js"
import { observed } from "../telemetry/observed.js"
import type { Tracing } from "../telemetry/tracing.js"
import type { Core } from "./Core.js"
import { Dispatcher } from "./Dispatcher.js"
import type { Driver } from "./Driver.js"
import { Inquiries } from "./tools/Inquiries.js"
import { MirroredArguments } from "./tools/MirroredArguments.js"
import { sendNotice } from "./notices.js"
import { PendingRequest } from "./PendingRequest.js"
import { type Manner, ordinary, purposes } from "./purposes.js"
import { renewable } from "./renewable.js"
import { ToolHints } from "./tools/ToolHints.js"

/** What the client, or the bridge, on top of a connection tells it. */
export interface Owner extends Tracing {
  readonly isClient?: boolean
  /** Without one, a server's requests wait in the queue with its notifications. */
  readonly handler?: ServerRequestHandler | undefined
  readonly doubtEra?: () => void
  /** The user has signed out, or another has signed in. */
  readonly userEnded?: () => void
  /** Hands over what is still queued, when the connection has closed. */
  readonly flush?: () => Effect.Effect<void>
}

/** Requests by method and params, for a call. */
export interface Sender {
  /** Gives the result. A peer that declines is an `RpcError`. */
  send(
    call: Call,
    method: string,
    params: JsonObject | undefined,
    manner?: Manner
  ): Effect.Effect<JsonObject, CallError>
  notify(call: Call, method: string, params?: JsonObject): Effect.Effect<void, NotifyError>
}

type Reply = Effect.Effect<Envelope, TransportError>

/** `Object.assign`, since V8 is several times slower to add a member to a spread. */
const withProgressToken = (params: JsonObject | undefined, progressToken: RequestId): JsonObject =>
  Object.assign({}, params, {
    _meta: params?._meta ? Object.assign({}, params._meta, { progressToken }) : { progressToken }
  })

/** A server, over any driver. The client and the bridge both stand on it. */
export class Connection implements Sender, Listened {
  readonly dispatcher: Dispatcher
  readonly driver: Driver
  readonly hints: ToolHints
  readonly sessionListener = new SessionListener(this)
  private mirrored: MirroredArguments | undefined
  private renewal: SessionRenewal | undefined
  private inquiring: Inquiries | undefined

  constructor(
    readonly core: Core,
    driver: (dispatcher: Dispatcher) => Driver,
    public owner: Owner
  ) {
    this.hints = new ToolHints(core)
    this.dispatcher = new Dispatcher(core, this)
    this.driver = driver(this.dispatcher)
  }

  get handler(): ServerRequestHandler | undefined {
    return this.owner.handler
  }

  get inquiries(): Inquiries {
    return (this.inquiring ??= new Inquiries(this))
  }

  /** Progress is always asked of a tool, wanted or not, since it is what keeps a long call's deadline alive. */
  send(
    call: Call,
    method: string,
    params: JsonObject | undefined,
    manner = ordinary
  ): Effect.Effect<JsonObject, CallError> {
    return Effect.suspend(() => {
      const id = manner.id ?? this.core.nextRequestId()
      const asks = objectOr(params?._meta).progressToken === undefined && (!!call.progress || method === "tools/call")
      const { key, safe = key === undefined } = call.options
      // A bridge is reached over a channel, and does not say that it is one.
      const own = !safe && method === "tools/call" && !this.core.http ? marked(params) : params
      const request = { jsonrpc: "2.0", id, method, params: asks ? withProgressToken(own, id) : own }
      return observed(this, call.caller.context, request, (params) =>
        Effect.flatMap(
          this.request(call, params === request.params ? request : { ...request, params }, manner, asks),
          (reply) => (reply.error ? this.declined(call, request, reply) : resultOf(reply))
        )
      )
    })
  }

  private declined(call: Call, request: Request, reply: Envelope): Effect.Effect<JsonObject, CallError> {
    const result = resultOf(errorWithoutSecrets(reply, this.secrets(call)))
    if (!turnsAway(reply, request)) return result
    call.delivery.turnedAway()
    return Effect.mapError(result, (error) => withDelivery(error, call.delivery.ofRequest))
  }

  notify(call: Call, method: string, params?: JsonObject): Effect.Effect<void, NotifyError> {
    return observed(this, call.caller.context, { method, params }, (params) =>
      sendNotice(this, call, { jsonrpc: "2.0", method, params }, ordinary)
    )
  }

  /** Gives the reply under the request's own id, whatever ids its attempts had. */
  request(call: Call, request: Request, manner = ordinary, ownsProgress = false): Reply {
    let pending: PendingRequest | undefined
    const start = Effect.suspend(() => {
      if (manner.purpose.signIn !== "quietly") this.core.hub.assumptions++
      pending = new PendingRequest(this, call, request, manner, ownsProgress)
      return pending.run()
    })
    return Effect.onExit(start, (exit: Exit.Exit<Envelope, TransportError>) => (pending?.finish(exit), Effect.void))
  }

  /** A request that is a whole call. */
  exchange(request: Request, options: BaseOptions, manner = ordinary): Reply {
    return Call.run(this.core, request.method, options, (call) => this.request(call, request, manner))
  }

  /** A notification, or the reply to a server's request, that is a whole call. */
  tell(message: Envelope, options: BaseOptions, manner = ordinary): Effect.Effect<void, NotifyError> {
    const what = excerpt(hasMethod(message) ? message.method : "A reply", 60)
    return Call.run(this.core, what, options, (call) => sendNotice(this, call, message, manner))
  }

  answer(reply: Envelope, caller: Caller | undefined): Effect.Effect<void, NotifyError> {
    return this.tell(reply, { headers: caller?.headers }, { purpose: purposes.ofSession })
  }

  private secrets({ caller }: Call): ReadonlyArray<string | undefined> {
    const { http, local } = this.core
    return http?.secrets(caller.headers) ?? local?.secrets ?? []
  }

  headersFor(message: Envelope, own: Wire.Headers | undefined): Wire.Headers | undefined {
    if (!hasMethod(message) || !isStateless(message) || !this.core.http) return own
    const { method } = message
    const params = objectOr(message.params)
    const headers = routingHeaders(method, params, this.mirrored?.of(method, params.name) ?? [])
    return own ? Object.assign(headers, own) : headers
  }

  /** Notes what a request that succeeded has changed, to restore it in a new session or to use in later calls. */
  learn(asked: Pick<PendingRequest, "asker" | "request">, reply: Envelope, askedAt: number): void {
    const { request } = asked
    const { hub, session } = this.core
    const params = objectOr(request.params)
    const result = objectOr(reply.result)
    switch (request.method) {
      case "initialize": {
        if (!isSessionToken(result.protocolVersion)) return
        const server = { ...describeServer(result.protocolVersion, result), era: "session" } as const
        session.transition({ _tag: "Opened", server, handshake: params })
        // A caller that shakes hands again has another session, with another stream. A renewal sees to that itself.
        if (!this.core.known.lost) this.sessionListener.restart()
        return
      }
      case "tools/call":
        return void hub.toolRuns++
      case "tools/list":
        if (isStateless(request)) (this.mirrored ??= new MirroredArguments()).learn(lists.tools, result)
        return this.hints.learn(asked.asker, request, result, askedAt)
      case "events/list":
        return (this.mirrored ??= new MirroredArguments()).learn(lists.events, result)
      case "resources/subscribe":
        return session.transition({ _tag: "Subscribed", uri: String(params.uri) })
      case "resources/unsubscribe":
        return session.transition({ _tag: "Unsubscribed", uri: String(params.uri) })
      case "logging/setLevel":
        if (isLogLevel(params.level)) session.transition({ _tag: "LogLevelSet", logLevel: params.level })
    }
  }

  renewed(deadline: Deadline): Effect.Effect<void, NotifyError> {
    return (this.renewal ??= new SessionRenewal(this.core, renewable(this))).await(deadline)
  }

  openListener(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError> {
    return this.driver.listen(position, deadline)
  }

  subscribe(params: JsonObject, onId: (id: RequestId) => void, takes: (notification: Notification) => boolean): Reply {
    const request = { jsonrpc: "2.0", id: this.core.nextRequestId(), method: "subscriptions/listen", params }
    onId(request.id)
    const untilAcknowledged = { timeout: limits.timeout, maxTimeout: Infinity }
    return this.exchange(request, untilAcknowledged, { purpose: purposes.stream, reader: { takes } })
  }

  checkSession(): Effect.Effect<void> {
    const ping = { jsonrpc: "2.0", id: this.core.nextRequestId(), method: "ping" }
    return Effect.ignore(this.exchange(ping, {}, { purpose: purposes.upkeep }))
  }

  failWaiting(error: TransportError): void {
    this.dispatcher.failWaiting(error)
  }

  doubtEra(): void {
    this.owner.doubtEra?.()
  }

  vouch(continuity: Continuity | undefined): void {
    this.hints.voucher = continuity
  }

  /**
   * Fails what is under way, lets cancellations out, and ends the session. Only the first call does anything. Where it
   * is one of many that close together, its time counts from when the first began.
   */
  close(together?: Together): Effect.Effect<void, NotifyError> {
    return Effect.gen({ self: this }, function* () {
      const { core, driver } = this
      const { lifetime, settings, status } = core
      if (lifetime.closed) return
      together?.allow(settings.closeTimeout)
      const endAt = (together ? lifetime.timeOf(together.since) : lifetime.now()) + settings.closeTimeout
      status.close()
      yield* lifetime.close((endAt - lifetime.now()) / 2)
      if (core.known.kept || core.known.lost || lifetime.now() >= endAt) return
      yield* lifetime.run(
        "Ending the session",
        within(endAt - lifetime.now()),
        (deadline) => driver.end(deadline),
        true
      )
    })
  }

  /** Closes it, hands over what is still queued, and stops all that it started. */
  end(together?: Together): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      yield* Effect.catchCause(this.close(together), Effect.logDebug)
      this.core.hub.end()
      yield* this.owner.flush?.() ?? Effect.void
      yield* this.core.lifetime.end()
    })
  }
}
