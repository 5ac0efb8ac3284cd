import * as Effect from "effect/Effect"
import type { CallError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { gap, isGap, Meta, metaOf } from "../protocol/messages.js"
import type { JsonObject, Notification, RequestId } from "../protocol/types.js"
import type { Downstream } from "./Downstream.js"
import { notice, success } from "./envelopes.js"
import type { Reply } from "./Route.js"
import { everyChange } from "./translate.js"

/** Where a subscription's notifications come from. */
export interface Source {
  /** Gives the part of the filter that will be honoured. */
  readonly acknowledged: Effect.Effect<JsonObject, CallError>
  readonly wants: (notification: Notification, agreed: JsonObject) => boolean
}

interface Feed {
  readonly id: RequestId
  readonly source: Source
  agreed?: JsonObject
  /** Nothing may go ahead of the acknowledgement. */
  readonly early: Array<Notification>
}

/** A stateless host's `subscriptions/listen` requests. They outlive the streams and sessions that feed them. */
export class Feeds {
  private readonly open = new Set<Feed>()
  private readonly closed = Effect.unsafeMakeLatch()

  constructor(private readonly host: Downstream) {}

  serve(id: RequestId, source: Source): Reply {
    const feed: Feed = { id, source, early: [] }
    const acknowledge = (agreed: JsonObject) => {
      feed.agreed = agreed
      this.send(feed, notice("notifications/subscriptions/acknowledged", { notifications: agreed }))
      for (const notification of feed.early.splice(0)) this.offer(feed, notification)
      return this.closed.await
    }
    const ended = success(id, { resultType: "complete", _meta: { [Meta.subscriptionId]: id } })
    return Effect.acquireUseRelease(
      Effect.sync(() => this.open.add(feed)),
      () => Effect.as(Effect.flatMap(source.acknowledged, acknowledge), ended),
      () => Effect.sync(() => this.open.delete(feed))
    )
  }

  hear(notification: Notification): void {
    for (const feed of this.open) this.offer(feed, notification)
  }

  close(): void {
    this.closed.unsafeOpen()
  }

  private offer(feed: Feed, notification: Notification): void {
    const { agreed, early, source } = feed
    if (!agreed) {
      // Past the bound, one gap stands for them all.
      if (early.push(notification) > limits.queuedFrames) early.splice(0, Infinity, gap("Too many came early."))
    } else if (isGap(notification)) for (const change of everyChange(agreed)) this.send(feed, change)
    else if (source.wants(notification, agreed)) this.send(feed, notification)
  }

  private send({ id }: Feed, notification: Notification): void {
    const _meta = { ...metaOf(notification), [Meta.subscriptionId]: id }
    this.host.tell({ ...notification, params: { ...notification.params, _meta } })
  }
}
