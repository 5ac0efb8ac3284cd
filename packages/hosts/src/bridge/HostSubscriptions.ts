import * as Effect from "effect/Effect"
import type { CallError } from "effect-mcp-client/McpError"
import { limits } from "#internal/protocol/limits"
import { gap, isGap, Meta, metaOf } from "#internal/protocol/messages"
import type { JsonObject, Notification, RequestId } from "#internal/protocol/types"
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

interface Open {
  readonly id: RequestId
  readonly source: Source
  agreed?: JsonObject
  /** Nothing may go ahead of the acknowledgement. */
  readonly early: Array<Notification>
}

/** A stateless host's `subscriptions/listen` requests. They outlive the streams and sessions that feed them. */
export class HostSubscriptions {
  private readonly open = new Set<Open>()
  private readonly closed = Effect.unsafeMakeLatch()

  constructor(private readonly host: Downstream) {}

  serve(id: RequestId, source: Source): Reply {
    const open: Open = { id, source, early: [] }
    const acknowledge = (agreed: JsonObject) => {
      open.agreed = agreed
      this.send(open, notice("notifications/subscriptions/acknowledged", { notifications: agreed }))
      for (const notification of open.early.splice(0)) this.offer(open, notification)
      return this.closed.await
    }
    const ended = success(id, { resultType: "complete", _meta: { [Meta.subscriptionId]: id } })
    return Effect.acquireUseRelease(
      Effect.sync(() => this.open.add(open)),
      () => Effect.as(Effect.flatMap(source.acknowledged, acknowledge), ended),
      () => Effect.sync(() => this.open.delete(open))
    )
  }

  hear(notification: Notification): void {
    for (const open of this.open) this.offer(open, notification)
  }

  close(): void {
    this.closed.unsafeOpen()
  }

  private offer(open: Open, notification: Notification): void {
    const { agreed, early, source } = open
    if (!agreed) {
      // Past the bound, one gap stands for them all.
      if (early.push(notification) > limits.queuedFrames) early.splice(0, Infinity, gap("Too many came early."))
    } else if (isGap(notification)) for (const change of everyChange(agreed)) this.send(open, change)
    else if (source.wants(notification, agreed)) this.send(open, notification)
  }

  private send({ id }: Open, notification: Notification): void {
    const _meta = { ...metaOf(notification), [Meta.subscriptionId]: id }
    this.host.tell({ ...notification, params: { ...notification.params, _meta } })
  }
}
