import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import { type Identity, negotiate, probe } from "../client/negotiate.js"
import { version } from "../runtime/version.js"
import type { CallError } from "../../McpError.js"
import { errorOf, Meta, metaOf, objectOr } from "../protocol/messages.js"
import { afterProbe, eraOf, isImplementation } from "../protocol/revisions.js"
import { declaredRevision } from "../protocol/routing.js"
import type { Notification, Request, ServerDescription } from "../protocol/types.js"
import { success } from "./envelopes.js"
import type { Ends, Reply, Route } from "./Route.js"
import { SessionToSession } from "./SessionToSession.js"
import { SessionToStateless } from "./SessionToStateless.js"
import { StatelessToSession } from "./StatelessToSession.js"
import { StatelessToStateless } from "./StatelessToStateless.js"
import { initializeResult, withoutTasks } from "./translate.js"

const identityOf = (clientInfo: unknown, capabilities: unknown): Identity => ({
  clientInfo: isImplementation(clientInfo) ? clientInfo : { name: "effect-mcp-client", version },
  capabilities: withoutTasks(objectOr(capabilities))
})

/** Finds the route from how the host opens and what the server makes of it, and keeps the opening in order. */
export class Router {
  route: Route
  private opened = false
  /** Ends with the last of the steps that what follows them must wait for. */
  private opening: Deferred.Deferred<void> | undefined
  private readonly notifications = Effect.unsafeMakeSemaphore(1)

  constructor(
    private readonly ends: Ends,
    private readonly pinned: string | undefined
  ) {
    this.route = new SessionToSession(ends)
  }

  request(request: Request): Reply {
    if (request.method === "initialize") return this.first(() => this.initialize(request))
    if (this.opened) return this.inTurn(() => this.route.request(request))
    if (declaredRevision(request) !== undefined) {
      const opened = this.first(() => (this.opened ? Effect.void : this.discover(request)))
      return Effect.flatMap(opened, () => this.route.request(request))
    }
    // A host may ping before its handshake, when there is no session to send that in.
    return this.inTurn(() =>
      !this.opened && request.method === "ping" ? Effect.succeed(success(request.id, {})) : this.route.request(request)
    )
  }

  /** Notifications keep their order among themselves. Only `initialized` holds requests back. */
  notify(notification: Notification): Effect.Effect<void, CallError> {
    const send = () => this.route.notify(notification)
    return notification.method === "notifications/initialized"
      ? this.first(send)
      : this.inTurn(() => this.notifications.withPermits(1)(send()))
  }

  private inTurn<A>(step: () => Effect.Effect<A, CallError>): Effect.Effect<A, CallError> {
    return this.opening ? Effect.flatMap(Deferred.await(this.opening), step) : Effect.suspend(step)
  }

  /** Runs in its turn, and before anything that the host sends after it. */
  private first<A>(step: () => Effect.Effect<A, CallError>): Effect.Effect<A, CallError> {
    const earlier = this.opening
    const run = this.inTurn(step)
    const done = (this.opening = Deferred.unsafeMake<void>(FiberId.none))
    const release = Effect.sync(() => {
      if (this.opening === done) this.opening = undefined
      Deferred.unsafeDone(done, Exit.void)
    })
    // A step that is cancelled while it waits must not let others past the one before it.
    const after = earlier ? Effect.zipRight(Deferred.await(earlier), release) : release
    return Effect.onExit(run, () => Effect.sync(() => this.ends.session.lifetime.fork(after)))
  }

  private use(route: Route): void {
    this.route.close()
    this.route = route
  }

  /** The host's own handshake goes first: a server that takes it needs no translation, and no probe. */
  private initialize(request: Request): Reply {
    const { ends, pinned } = this
    const params = objectOr(request.params)
    const identity = identityOf(params.clientInfo, params.capabilities)
    const translated = (server: ServerDescription) => {
      ends.session.server = server
      this.use(new SessionToStateless(ends, identity))
      return success(request.id, initializeResult(server, params.protocolVersion))
    }
    const orElse = (outcome: Reply): Reply =>
      pinned
        ? outcome
        : Effect.matchEffect(probe(ends.transport, identity), {
            onSuccess: (found) => ("era" in found ? Effect.succeed(translated(found)) : outcome),
            onFailure: () => outcome
          })
    this.use(new SessionToSession(ends))
    const reply =
      pinned && eraOf(pinned) === "stateless"
        ? Effect.map(negotiate(ends.transport, identity, pinned), translated)
        : Effect.matchEffect(
            ends.peer.send(pinned ? { ...request, params: { ...params, protocolVersion: pinned } } : request),
            {
              onSuccess: (answer) => (errorOf(answer) ? orElse(Effect.succeed(answer)) : Effect.succeed(answer)),
              onFailure: (error) =>
                error._tag === "Refused" && afterProbe(error) !== "give-up" ? orElse(error) : Effect.fail(error)
            }
          )
    return Effect.tap(reply, (answer) => void (this.opened = !errorOf(answer)))
  }

  private discover(request: Request): Effect.Effect<void, CallError> {
    const { ends } = this
    const meta = metaOf(request)
    const identity = identityOf(meta[Meta.clientInfo], meta[Meta.clientCapabilities])
    // A session's server may speak before the handshake is through, and that is nothing to pass to this host.
    this.use(new StatelessToStateless(ends))
    return negotiate(ends.transport, identity, this.pinned).pipe(
      Effect.map((server) => {
        if (server.era === "session") this.use(new StatelessToSession(ends, server))
      }),
      // The host may know a later revision than the bridge does, so the server gets the last word.
      Effect.catchTag("Unsupported", (error) => (this.pinned ? Effect.fail(error) : Effect.void)),
      Effect.map(() => void (this.opened = true))
    )
  }
}
