import * as Effect from "effect/Effect"
import type { Listener, Subscription } from "../../Listener.js"
import { type TransportError, Unanswered } from "../../McpError.js"
import type { JsonObject, Notification } from "../protocol/types.js"
import { Feed } from "../runtime/Feed.js"
import { Hub } from "../listener/Hub.js"
import { tied } from "./Tie.js"

/** How a transport opens the streams on which its server speaks first. */
export interface Streams {
  start(): Effect.Effect<void, TransportError>
  follow(params: JsonObject): Subscription
  /** Ends what `start` began. */
  stop?(): void
}

/** What is behind a `Listener`: the hub that a transport feeds, and that transport's streams. */
export class Reception {
  /** Those of a stand-in stay, whichever transport takes the listener. */
  private readonly standIn: Streams | undefined
  private streams: Streams | undefined

  /** A `Listener` that still has this as its `subscribe` hands out just what the hub does. */
  readonly subscribe: Listener["subscribe"] = Effect.suspend(() =>
    Effect.map(
      Effect.acquireRelease(
        Effect.sync(() => this.hub.attach(new Feed<Notification>())),
        (backlog) => Effect.sync(() => this.hub.leave(backlog))
      ),
      (backlog) => backlog.stream()
    )
  )

  constructor(
    readonly hub = new Hub(),
    standIn?: Streams
  ) {
    this.streams = this.standIn = standIn
  }

  connect(streams: Streams): void {
    this.streams = this.standIn ?? streams
  }

  /** The server has no sessions any more. */
  sessionEnded(): void {
    this.streams?.stop?.()
  }

  listener(provided: boolean): Listener {
    const listener: Listener = {
      start: Effect.sync(() => this.streams?.start() ?? this.deaf()),
      follow: (params) =>
        Effect.sync(() => this.streams?.follow(params) ?? { acknowledged: this.deaf(), stop: Effect.void }),
      subscribe: this.subscribe,
      takePending: Effect.sync(() => this.hub.takeParked().map(({ item }) => item)),
      waitPending: this.hub.waitParked()
    }
    return tied(listener, { provided, reception: this })
  }

  private deaf(): Unanswered {
    const message =
      "No transport has taken this Listener. Provide it to the transport's Layer, and wrap it as { ...listener }."
    this.hub.signalGap(message, { final: true })
    return new Unanswered({ message, delivery: "not-run" })
  }
}
