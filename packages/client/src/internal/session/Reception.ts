import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { Listener, Subscription } from "../../Listener.js"
import type { TransportError } from "../../McpError.js"
import type { JsonObject, Notification } from "../protocol/types.js"
import type { NotificationHub } from "./NotificationHub.js"

export interface Streams {
  start(): Effect.Effect<void, TransportError>
  follow(params: JsonObject): Subscription
}

/** The `Listener` service. Getters keep an idle session small. */
export class Reception implements Listener {
  constructor(
    private readonly hub: NotificationHub,
    private readonly streams: Streams
  ) {}

  get start(): Effect.Effect<Effect.Effect<void, TransportError>> {
    return Effect.sync(() => this.streams.start())
  }

  follow(params: JsonObject): Effect.Effect<Subscription> {
    return Effect.sync(() => this.streams.follow(params))
  }

  get subscribe(): Effect.Effect<Stream.Stream<Notification>, never, Scope.Scope> {
    const subscriber = Effect.acquireRelease(
      Effect.sync(() => this.hub.subscribe()),
      (backlog) => Effect.sync(() => this.hub.unsubscribe(backlog))
    )
    return Effect.map(subscriber, (backlog) => backlog.stream())
  }

  get takePending(): Effect.Effect<ReadonlyArray<Notification>> {
    return Effect.sync(() => this.hub.takeParked())
  }

  get waitPending(): Effect.Effect<void> {
    return this.hub.waitParked()
  }
}
