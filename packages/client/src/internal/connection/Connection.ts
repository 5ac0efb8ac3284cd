import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import type { InvalidOption, NotifyError, TransportError } from "../../McpError.js"
import { parseHeaders } from "../protocol/endpoint.js"
import { limits } from "../protocol/limits.js"
import { hasMethod, Meta, metaOf, objectOr } from "../protocol/messages.js"
import { isLogLevel } from "../protocol/results.js"
import { isHarmless } from "../protocol/retry.js"
import { describeServer } from "../protocol/revisions.js"
import { declaredRevision, routingHeaders } from "../protocol/routing.js"
import { isSessionToken } from "../protocol/savedSession.js"
import { excerpt } from "../protocol/text.js"
import type { Envelope, JsonObject, Request } from "../protocol/types.js"
import { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type { Session } from "../../Session.js"
import type * as Wire from "../../Wire.js"
import type { Attempt, CallSettings } from "./Attempt.js"
import { ToolHints } from "./ToolHints.js"
import { within } from "../runtime/Deadline.js"
import type { Driver } from "./Driver.js"
import { encode, resultOf } from "../protocol/errors.js"
import { Dispatcher } from "./Dispatcher.js"
import { owned } from "../runtime/owned.js"
import { allPages } from "./pages.js"
import { retry } from "./retry.js"
import { SessionRenewal } from "./SessionRenewal.js"
import { PendingRequest } from "./PendingRequest.js"
import { allowanceOf } from "../runtime/settings.js"
import { SessionListener } from "./SessionListener.js"

const noHeaders = Either.right(undefined)

const ownHeaders = ({ headers }: CallSettings): Either.Either<Wire.Headers | undefined, InvalidOption> =>
  headers ? parseHeaders(headers) : noHeaders

const closeQuietly = (connection: Connection): Effect.Effect<void> => Effect.ignoreLogged(connection.close())

/** A server, at the level of whole envelopes, over any driver. The client and the bridge both stand on it. */
export class Connection {
  readonly dispatcher: Dispatcher
  readonly driver: Driver
  readonly hints = new ToolHints()
  readonly renewal = new SessionRenewal(this)
  readonly listener = new SessionListener(this)
  private cancelling: Set<Fiber.RuntimeFiber<void>> | undefined
  private listing: Fiber.RuntimeFiber<void> | undefined

  private constructor(
    readonly session: Session,
    driver: (dispatcher: Dispatcher) => Driver
  ) {
    this.dispatcher = new Dispatcher(session, (reply) => this.notify(reply, { recovery: "in-session" }))
    this.driver = driver(this.dispatcher)
    session.hub.observe((frame) => this.hints.observe(frame))
  }

  static make(
    session: Session,
    driver: (dispatcher: Dispatcher) => Driver
  ): Effect.Effect<Connection, never, Scope.Scope> {
    return Effect.flatMap(Effect.serviceOption(ServerRequestHandler), (handler) => {
      session.handler = Option.getOrUndefined(handler)
      return owned(() => new Connection(session, driver), closeQuietly)
    })
  }

  /** Gives the reply under the request's own id, whatever ids its attempts had. */
  request(request: Request, settings: CallSettings): Effect.Effect<Envelope, TransportError> {
    let sending: PendingRequest | undefined
    const start = Effect.withFiberRuntime<Envelope, TransportError>((caller) => {
      const allowance = allowanceOf(this.session.settings, settings)
      if ("_tag" in allowance) return Effect.fail(allowance)
      const headers = ownHeaders(settings)
      if (Either.isLeft(headers)) return Effect.fail(headers.left)
      sending = new PendingRequest(
        this,
        request,
        headers.right,
        settings,
        this.session.lifetime.start(request.method, allowance),
        caller
      )
      return sending.run()
    })
    const finish = (exit: Exit.Exit<Envelope, TransportError>) => (sending?.finish(exit), Effect.void)
    return Effect.onExit(start, finish)
  }

  /** Sends a notification, or the reply to a server's request. */
  notify(message: Envelope, settings: CallSettings): Effect.Effect<void, NotifyError> {
    const { driver, session } = this
    const method = hasMethod(message) ? message.method : "A reply"
    return Effect.gen(this, function* () {
      const body = settings.body ?? encode(message)
      const allowance = allowanceOf(session.settings, settings)
      if (typeof body !== "string") return yield* body
      if ("_tag" in allowance) return yield* allowance
      const headers = this.headersFor(message, yield* ownHeaders(settings))
      // A reply or a cancellation means nothing to any session but its own.
      const movable = !settings.recovery && hasMethod(message) && method !== "notifications/cancelled"
      const firstGeneration = session.generation
      yield* session.lifetime.run(excerpt(method, 60), allowance, (deadline) => {
        const resendable = {
          session,
          deadline,
          mayHaveRun: false,
          generation: firstGeneration,
          renewed: movable ? this.renewal.await(deadline) : undefined,
          isSafe: () => Effect.succeed(settings.safe ?? (isHarmless(method) || !hasMethod(message))),
          attempt: (): Effect.Effect<void, NotifyError> => {
            resendable.generation = session.generation
            const outdated =
              session.generation !== firstGeneration && (!movable || method === "notifications/initialized")
            return outdated ? Effect.void : driver.notify(message, body, headers, deadline)
          }
        }
        const sent = settings.recovery === "once" ? resendable.attempt() : retry(resendable)
        return Effect.ensuring(
          sent,
          Effect.sync(() => session.status.recovered(deadline))
        )
      })
    })
  }

  headersFor(message: Envelope, own: Wire.Headers | undefined): Wire.Headers | undefined {
    if (this.driver.sharesOneStream || !hasMethod(message) || declaredRevision(message) === undefined) return own
    const { method } = message
    const params = objectOr(message.params)
    const headers = routingHeaders(method, params, method === "tools/call" ? this.hints.headersOf(params.name) : [])
    return own ? Object.assign(headers, own) : headers
  }

  /** Notes what a request that succeeded has changed, to restore it in a new session or to use in later calls. */
  learn(request: Request, reply: Envelope): void {
    const { session } = this
    const params = objectOr(request.params)
    const result = objectOr(reply.result)
    switch (request.method) {
      case "initialize":
        if (!isSessionToken(result.protocolVersion)) return
        session.handshake = params
        session.protocolVersion = result.protocolVersion
        session.server = describeServer(result.protocolVersion, result)
        // A caller that shakes hands again has another session, with another stream. A renewal sees to that itself.
        if (!session.lost) this.listener.restart()
        return
      case "tools/list":
        return this.hints.learn(result, declaredRevision(request) !== undefined)
      case "resources/subscribe":
        return void (session.subscriptions ??= new Set()).add(String(params.uri))
      case "resources/unsubscribe":
        return void session.subscriptions?.delete(String(params.uri))
      case "logging/setLevel":
        if (isLogLevel(params.level)) session.logLevel = params.level
    }
  }

  /** Lists the tools on behalf of `request`, once for all that need it. If that fails, they go on without. */
  refreshHints(request: Request, headers: Wire.Headers | undefined): Effect.Effect<void> {
    const { session } = this
    const meta = metaOf(request)
    const identity = [Meta.protocolVersion, Meta.clientInfo, Meta.clientCapabilities].map((key) => [key, meta[key]])
    const stamp = declaredRevision(request) === undefined ? {} : { _meta: Object.fromEntries(identity) }
    const settings: CallSettings = { headers, recovery: "once", timeout: limits.errandTimeout }
    const page = (params: JsonObject) =>
      Effect.flatMap(
        this.request(
          { jsonrpc: "2.0", id: session.nextRequestId(), method: "tools/list", params: { ...params, ...stamp } },
          settings
        ),
        resultOf
      )
    if (!this.listing || this.listing.unsafePoll()) {
      this.listing = session.lifetime.fork(Effect.ignore(allPages("tools/list", page)))
    }
    return Effect.asVoid(Fiber.await(this.listing))
  }

  /** Stateless HTTP needs nothing more: its stream has been closed. A handshake is never cancelled. */
  cancel({ caller, generation, request }: Attempt, reason: string): void {
    const { driver, session } = this
    if (request.method === "initialize" || request.method === "server/discover" || generation !== session.generation)
      return
    if (!driver.sharesOneStream && declaredRevision(request) !== undefined) return
    const message = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: request.id, reason } }
    const sent = session.lifetime.run(
      "A cancellation",
      within(session.lifetime.closed ? session.settings.closeTimeout : limits.errandTimeout),
      (deadline) => driver.notify(message, JSON.stringify(message), undefined, deadline),
      true
    )
    const fiber = session.lifetime.fork(Effect.ignore(sent), caller)
    ;(this.cancelling ??= new Set()).add(fiber)
    fiber.addObserver(() => this.cancelling?.delete(fiber))
  }

  /** Fails what is under way, lets cancellations out, and ends the session. Only the first call does anything. */
  close(): Effect.Effect<void, NotifyError> {
    return Effect.suspend(() => {
      const { lifetime, settings, status } = this.session
      if (lifetime.closed) return Effect.void
      const endAt = lifetime.now() + settings.closeTimeout
      status.close()
      lifetime.close(settings.closeTimeout / 2)
      const end = Effect.suspend(() =>
        this.session.kept || this.session.lost
          ? Effect.void
          : lifetime.run(
              "Ending the session",
              within(endAt - lifetime.now()),
              (deadline) => this.driver.end(deadline),
              true
            )
      )
      return Effect.asVoid(Effect.zipRight(Fiber.awaitAll([...(this.cancelling ?? [])]), end))
    })
  }
}
