import * as Effect from "#compat/Effect"
import type { Notification } from "#internal/protocol/types"
import type { Feed } from "#internal/runtime/Feed"
import type { Downstream } from "../bridge/Downstream.js"

/** The notifications that one host has no room for yet. A host that stops reading holds up no other, since the feed drops. */
export class Backlog {
  private pushed = 0
  private waitsForRoom = false
  /** Each is resumed once this many items have left the feed. */
  private readonly waiting = new Set<{ readonly count: number; readonly resume: () => void }>()

  constructor(
    private readonly host: Downstream,
    private readonly feed: Feed<Notification>,
    private readonly translate: (notification: Notification) => Notification
  ) {}

  /** With no fiber in between, which a result could overtake. */
  readonly push = (notification: Notification, bytes: number): void => {
    this.pushed++
    this.feed.push(notification, bytes)
    if (!this.waitsForRoom) this.handOver()
  }

  /** A host may leave with its result, so what came before that has to go first. */
  readonly caughtUp: Effect.Effect<void> = Effect.callback((resume) => {
    if (this.feed.size === 0) return resume(Effect.void)
    const waiter = { count: this.pushed, resume: () => resume(Effect.void) }
    this.waiting.add(waiter)
    return Effect.sync(() => this.waiting.delete(waiter))
  })

  private handOver(): void {
    const { feed, host, waiting } = this
    for (let entry; host.outbox.load < 1 && (entry = feed.shift());) host.tell(this.translate(entry.item))
    for (const waiter of waiting) if (waiter.count <= this.pushed - feed.size && waiting.delete(waiter)) waiter.resume()
    this.waitsForRoom = feed.size > 0
    if (this.waitsForRoom) host.outbox.onRoom(() => this.handOver())
  }
}
