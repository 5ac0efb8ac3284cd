/** Keeps open the streams on which a server speaks first, and hands out what they and the calls bring. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { Reception } from "./internal/session/Reception.js"
import type { CallError, TransportError } from "./McpError.js"
import { objectOr } from "./internal/protocol/messages.js"
import type { JsonObject, Notification, RequestId } from "./internal/protocol/types.js"
import { Session } from "./Session.js"

export interface Subscription {
  /** The part of the filter that the server agreed to; or why the subscription was given up before that. */
  readonly acknowledged: Effect.Effect<JsonObject, CallError>
  readonly stop: Effect.Effect<void>
  /** The `subscriptionId` that its notifications carry now. Each reopening has a new one. */
  readonly currentId?: (() => RequestId | undefined) | undefined
}

export interface Listener {
  /**
   * Session era: opens the GET stream in the background and keeps it open, unless it is. Gives an Effect that waits
   * for how the first attempt goes.
   */
  readonly start: Effect.Effect<Effect.Effect<void, TransportError>>
  /** Stateless era: keeps a `subscriptions/listen` with these params open until it is stopped. */
  follow(params: JsonObject): Effect.Effect<Subscription>
  /** Everything volunteered from now on; the first subscriber also gets what was parked. A slow one slows the server. */
  readonly subscribe: Effect.Effect<Stream.Stream<Notification>, never, Scope.Scope>
  /** Takes what was parked for want of a subscriber, after a gap if some of it was dropped. */
  readonly takePending: Effect.Effect<ReadonlyArray<Notification>>
  /** Waits until `takePending` may have something. */
  readonly waitPending: Effect.Effect<void>
}

export const Listener: Context.Tag<Listener, Listener> = Context.GenericTag("effect-mcp-client/Listener")

/** Every transport provides a listener. This one is a stand-in that hears `source` in place of a server. */
export const make = (source: Stream.Stream<Notification>): Effect.Effect<Listener, never, Session> =>
  Effect.map(Session, ({ hub, lifetime }) => {
    lifetime.fork(Stream.runForEach(source, (frame) => Effect.sync(() => hub.publish(frame, 0))))
    return new Reception(hub, {
      start: () => Effect.void,
      follow: (params) => ({ acknowledged: Effect.succeed(objectOr(params.notifications)), stop: Effect.void })
    })
  })

export const layer = (source: Stream.Stream<Notification>): Layer.Layer<Listener, never, Session> =>
  Layer.effect(Listener, make(source))
