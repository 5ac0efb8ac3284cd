import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { InvalidOption, NotifyError, TransportError } from "../../McpError.js"
import { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type * as Wire from "../../Wire.js"
import { Delivery, isHarmless, maySendAgain } from "../protocol/Delivery.js"
import { parseHeaders } from "../protocol/endpoint.js"
import { encode } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { hasMethod, Meta, metaOf, objectOr } from "../protocol/messages.js"
import { isLogLevel } from "../protocol/results.js"
import { describeServer } from "../protocol/revisions.js"
import { isStateless, routingHeaders } from "../protocol/routing.js"
import { excerpt } from "../protocol/text.js"
import type { Envelope, JsonObject, Request } from "../protocol/types.js"
import { type Deadline, within } from "../runtime/Deadline.js"
import { owned } from "../runtime/owned.js"
import { allowanceOf } from "../runtime/settings.js"
import type { Core } from "./Core.js"
import { isSessionToken } from "../session/savedSession.js"
import type { Attempt, RequestSettings } from "./Attempt.js"
import { Dispatcher } from "./Dispatcher.js"
import type { Driver } from "./Driver.js"
import { PendingRequest } from "./PendingRequest.js"
import { retry } from "./retry.js"
import { SessionCheck } from "../session/SessionCheck.js"
import { SessionListener } from "../listener/SessionListener.js"
import { SessionRenewal } from "../session/SessionRenewal.js"
import { follow } from "../listener/StatelessListener.js"
import { ToolHints } from "./ToolHints.js"

/** The request on whose behalf the client sends one of its own. */
export interface Errand {
  readonly request: Request
  readonly headers: Wire.Headers | undefined
  readonly deadline: Deadline
}

const noHeaders = Either.right(undefined)

const ownHeaders = ({ headers }: RequestSettings): Either.Either<Wire.Headers | undefined, InvalidOption> =>
  headers ? parseHeaders(headers) : noHeaders

const isOpening = (method: string): boolean => method === "initialize" || method === "server/discover"

/** A server, at the level of whole envelopes, over any driver. The client and the bridge both stand on it. */
export class Connection {
  readonly dispatcher: Dispatcher
  readonly driver: Driver
  readonly hints = new ToolHints(this)
  readonly listener = new SessionListener(this)
  private renewing: SessionRenewal | undefined
  private checking: SessionCheck | undefined

  private constructor(
    readonly core: Core,
    driver: (dispatcher: Dispatcher) => Driver
  ) {
    this.dispatcher = new Dispatcher(core, (reply) => this.notify(reply, { recovery: "in-session" }))
    this.driver = driver(this.dispatcher)
    core.hub.observe((frame) => this.hints.observe(frame))
    core.reception.connect({
      start: () => this.listener.start(),
      stop: () => this.listener.stop(),
      follow: (params) => follow(this, params)
    })
  }

  static make(core: Core, driver: (dispatcher: Dispatcher) => Driver): Effect.Effect<Connection, never, Scope.Scope> {
    return Effect.flatMap(Effect.serviceOption(ServerRequestHandler), (handler) => {
      core.owner = { handler: Option.getOrUndefined(handler) }
      return owned(
        () => new Connection(core, driver),
        (connection) => Effect.ignoreLogged(connection.close())
      )
    })
  }

  get renewal(): SessionRenewal {
    return (this.renewing ??= new SessionRenewal(this))
  }

  get check(): SessionCheck {
    return (this.checking ??= new SessionCheck(this))
  }

  /** Gives the reply under the request's own id, whatever ids its attempts had. */
  request(request: Request, settings: RequestSettings): Effect.Effect<Envelope, TransportError> {
    let pending: PendingRequest | undefined
    const start = Effect.withFiberRuntime<Envelope, TransportError>((caller) => {
      const { hub, lifetime } = this.core
      const allowance = allowanceOf(this.core.settings, settings)
      if (allowance._tag === "Left") return Effect.fail(allowance.left)
      const headers = ownHeaders(settings)
      if (headers._tag === "Left") return Effect.fail(headers.left)
      if (!settings.background) hub.assumptions++
      const deadline = lifetime.start(request.method, allowance.right, settings.parting)
      pending = new PendingRequest(this, request, headers.right, settings, deadline, caller)
      return pending.run()
    })
    const finish = (exit: Exit.Exit<Envelope, TransportError>) => (pending?.finish(exit), Effect.void)
    return Effect.onExit(start, finish)
  }

  /** A request of the client's own, with the headers and the identity of the one that it is for. */
  sendFor(
    { headers, request }: Errand,
    method: string,
    params: JsonObject,
    settings: RequestSettings
  ): Effect.Effect<Envelope, TransportError> {
    const meta = metaOf(request)
    const identity = [Meta.protocolVersion, Meta.clientInfo, Meta.clientCapabilities].map((key) => [key, meta[key]])
    const stamp = isStateless(request) ? { _meta: Object.fromEntries(identity) } : {}
    const own = { jsonrpc: "2.0", id: this.core.nextRequestId(), method, params: { ...params, ...stamp } }
    return this.request(own, { headers, ...settings })
  }

  /** Sends a notification, or the reply to a server's request. */
  notify(message: Envelope, settings: RequestSettings): Effect.Effect<void, NotifyError> {
    const { core, driver } = this
    const method = hasMethod(message) ? message.method : undefined
    return Effect.gen(this, function* () {
      const body = settings.body ?? (yield* encode(message))
      const allowance = yield* allowanceOf(core.settings, settings)
      const headers = this.headersFor(message, yield* ownHeaders(settings))
      const delivery = new Delivery()
      // A reply or a cancellation means nothing to any session but its own.
      const movable = !settings.recovery && !!method && method !== "notifications/cancelled" && !isStateless(message)
      const safe = settings.safe ?? (method === undefined || isHarmless(method))
      const { generation } = core.known
      const send = (deadline: Deadline) => {
        const resendable = {
          deadline,
          delivery,
          movable,
          generation,
          maySendAgain: () =>
            Effect.succeed(maySendAgain({ delivery: delivery.ofRequest, method: "", safe }) === "yes"),
          attempt: (): Effect.Effect<void, NotifyError> => {
            resendable.generation = core.known.generation
            if (resendable.generation !== generation && (!movable || method === "notifications/initialized"))
              return Effect.void
            delivery.retried()
            this.dispatcher.noticeUnanswered = true
            return driver.notify({ message, body, headers, settings, deadline, delivery })
          }
        }
        const sent = settings.recovery === "once" ? resendable.attempt() : retry(this, resendable)
        return Effect.ensuring(
          Effect.mapError(sent, (error) => delivery.explain(error)),
          Effect.sync(() => core.status.recovered(deadline))
        )
      }
      yield* core.lifetime.run(excerpt(method ?? "A reply", 60), allowance, send, settings.parting)
    })
  }

  headersFor(message: Envelope, own: Wire.Headers | undefined): Wire.Headers | undefined {
    if (!hasMethod(message) || !isStateless(message) || !this.core.http) return own
    const { method } = message
    const params = objectOr(message.params)
    const headers = routingHeaders(method, params, method === "tools/call" ? this.hints.headersOf(params.name) : [])
    return own ? Object.assign(headers, own) : headers
  }

  /** Notes what a request that succeeded has changed, to restore it in a new session or to use in later calls. */
  learn(asked: Pick<Errand, "headers" | "request">, reply: Envelope, askedAt: number): void {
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
        if (!this.core.known.lost) this.listener.restart()
        return
      }
      case "tools/call":
        return void hub.toolRuns++
      case "tools/list":
        return this.hints.learn(asked, result, askedAt)
      case "resources/subscribe":
        return session.transition({ _tag: "Subscribed", uri: String(params.uri) })
      case "resources/unsubscribe":
        return session.transition({ _tag: "Unsubscribed", uri: String(params.uri) })
      case "logging/setLevel":
        if (isLogLevel(params.level)) session.transition({ _tag: "LogLevelSet", logLevel: params.level })
    }
  }

  /** Tells the server that an attempt has been given up, where nothing else does. A handshake is never cancelled. */
  cancel({ caller, generation, request }: Attempt, reason: string): void {
    const { core, driver } = this
    const { known, lifetime } = core
    const streamWasClosed = !driver.sharesOneStream && isStateless(request)
    const sessionEnds = lifetime.closed && !known.kept && known.token !== undefined
    if (isOpening(request.method) || generation !== known.generation || streamWasClosed || sessionEnds) return
    const message = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: request.id, reason } }
    const settings: RequestSettings = { recovery: "once", timeout: limits.errandTimeout, parting: true }
    lifetime.fork(Effect.ignore(this.notify(message, settings)), caller)
  }

  /** Fails what is under way, lets cancellations out, and ends the session. Only the first call does anything. */
  close(): Effect.Effect<void, NotifyError> {
    return Effect.gen(this, function* () {
      const { core, driver } = this
      const { lifetime, settings, status } = core
      if (lifetime.closed) return
      const endAt = lifetime.now() + settings.closeTimeout
      status.close()
      yield* lifetime.close(settings.closeTimeout / 2)
      if (core.known.kept || core.known.lost) return
      yield* lifetime.run(
        "Ending the session",
        within(endAt - lifetime.now()),
        (deadline) => driver.end(deadline),
        true
      )
    })
  }
}
