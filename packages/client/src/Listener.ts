/** Keeps open the streams on which a server speaks first, and hands out what they and the calls bring. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { objectOr } from "./internal/protocol/messages.js"
import { Hub } from "./internal/listener/Hub.js"
import { Reception } from "./internal/session/Reception.js"
import { tieOf } from "./internal/session/Tie.js"
import type { CallError, TransportError } from "./McpError.js"
import type { JsonObject, Notification, RequestId } from "./Protocol.js"
import { Session } from "./Session.js"

export interface Subscription {
  /** The part of the filter that the server agreed to; or why the subscription was given up before that. */
  readonly acknowledged: Effect.Effect<JsonObject, CallError>
  readonly stop: Effect.Effect<void>
  /** The `subscriptionId` that its notifications carry now. Each reopening has a new one. */
  readonly currentId?: (() => RequestId | undefined) | undefined
  /** Moves to other params with nothing missed, and gives the filter agreed. If that fails, the old ones stand. */
  readonly change?: ((params: JsonObject) => Effect.Effect<JsonObject, CallError>) | undefined
}

export interface Listener {
  /**
   * Session era: opens the listener in the background and keeps it open, unless it is. Gives an Effect that waits
   * for how the first attempt goes.
   */
  readonly start: Effect.Effect<Effect.Effect<void, TransportError>>
  /** Stateless era: keeps a `subscriptions/listen` with these params open until it is stopped. */
  follow(params: JsonObject): Effect.Effect<Subscription>
  /**
   * Everything volunteered from now on; the first subscriber also gets what was parked. A slow one slows the server.
   * The client's subscribers, its cache and its live lists all hear what this gives, and nothing else.
   */
  readonly subscribe: Effect.Effect<Stream.Stream<Notification>, never, Scope.Scope>
  /** Takes what was parked for want of a subscriber, after a gap if some of it was dropped. */
  readonly takePending: Effect.Effect<ReadonlyArray<Notification>>
  /** Waits until `takePending` may have something. */
  readonly waitPending: Effect.Effect<void>
}

export const Listener: Context.Tag<Listener, Listener> = Context.GenericTag("effect-mcp-client/Listener")

const standIn = (source: Stream.Stream<Notification>, session: Session): Effect.Effect<Listener> =>
  Effect.gen(function* () {
    const { core, home } = tieOf(session) ?? {}
    const hub = core?.hub ?? new Hub()
    const hearing = Stream.runForEach(source, (frame) => Effect.sync(() => hub.publish(frame, 0)))
    if (core) core.lifetime.fork(hearing)
    else {
      const scope = home?.scope ?? (yield* Scope.make())
      yield* Scope.addFinalizer(
        scope,
        Effect.sync(() => hub.end())
      )
      yield* Effect.forkIn(Effect.interruptible(hearing), scope)
    }
    return new Reception(hub, {
      start: () => Effect.void,
      follow: (params) => ({ acknowledged: Effect.succeed(objectOr(params.notifications)), stop: Effect.void })
    }).listener(true)
  })

/** A listener for the one transport that it is provided to. To change a member, wrap it as `{ ...listener }`. */
export function make(): Effect.Effect<Listener>
/** A stand-in, which opens no stream and hears `source` in place of a server. */
export function make(source: Stream.Stream<Notification>): Effect.Effect<Listener, never, Session>
export function make(source?: Stream.Stream<Notification>): Effect.Effect<Listener, never, Session> {
  return source
    ? Effect.flatMap(Session, (session) => standIn(source, session))
    : Effect.sync(() => new Reception().listener(true))
}

export function layer(): Layer.Layer<Listener>
export function layer(source: Stream.Stream<Notification>): Layer.Layer<Listener, never, Session>
export function layer(source?: Stream.Stream<Notification>): Layer.Layer<Listener, never, Session> {
  return Layer.effect(Listener, source ? make(source) : make())
}
