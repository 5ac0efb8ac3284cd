import * as Effect from "effect/Effect"
import * as Latch from "#compat/Latch"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type { Gap, Notification } from "../protocol/types.js"
import { type Congestion, type Entry, Feed } from "../runtime/Feed.js"
import { gapFor, type Loss } from "./gaps.js"

export interface Subscriber<A = Notification> extends Congestion {
  push(item: A, bytes: number): void
  end(): void
}

/** Which server an item is from, where a hub has several. */
export interface Origins<A> {
  of(item: A): string
  /** A gap as an item from that server. */
  mark(gap: Gap, origin: string): A
  /** Those that can still send. */
  all(): Iterable<string>
}

export const oneOrigin: Origins<Notification> = { of: () => "", mark: (gap) => gap, all: () => [""] }

/** Where what servers volunteer goes: to the feed of every subscriber, or with none, into one that drops. */
export class Hub<A = Notification> {
  /** Counts the times that someone went on as if the listener were open: sent a request, or stopped waiting for it. */
  assumptions = 0
  /** Counts the results of tools. What a tool set off may still be on its way, on the listener. */
  toolRuns = 0
  private subscribers: ReadonlyArray<Subscriber<A>> = []
  private observers: ReadonlyArray<(item: A) => void> = []
  private parked: Feed<A> | undefined
  private pending: Latch.Latch | undefined
  private ended = false

  constructor(readonly origins: Origins<A>) {}

  get hasSubscribers(): boolean {
    return this.subscribers.length > 0
  }

  /** A subscriber is behind, so streams may be paused with notifications still in them. */
  get congested(): boolean {
    return this.subscribers.some(({ load }) => load > 0.5)
  }

  /** The subscriber that is furthest behind. */
  get slowest(): Congestion | undefined {
    let slowest: Congestion | undefined
    for (const subscriber of this.subscribers) if (!slowest || subscriber.load > slowest.load) slowest = subscriber
    return slowest
  }

  /** Gives the subscriber to wait for, if one is full. `informed`: the observers have seen the item already. */
  publish(item: A, bytes: number, informed = false): Congestion | undefined {
    if (!informed) this.inform(item)
    if (this.subscribers.length === 0) this.park(item, bytes)
    for (const subscriber of this.subscribers) subscriber.push(item, bytes)
    const { slowest } = this
    return slowest && slowest.load >= 1 ? slowest : undefined
  }

  /** Tells every reader of a loss. */
  lose(loss: Loss, origin = ""): void {
    this.publish(this.origins.mark(gapFor(loss), origin), 0)
  }

  inform(item: A): void {
    for (const observe of this.observers) observe(item)
  }

  /** Sees each item before any subscriber does, and is not one itself. Gives the way to stop. */
  observe(observer: (item: A) => void): () => void {
    this.observers = [...this.observers, observer]
    return () => void (this.observers = this.observers.filter((other) => other !== observer))
  }

  /** A feed that holds nobody up. When it is full, it drops its oldest items and gives a gap. */
  droppingFeed(capacity?: number): Feed<A> {
    const { origins } = this
    return new Feed(
      {
        originOf: origins.of,
        gap: (origin, dropped) => origins.mark(gapFor({ _tag: "Overflow", dropped }), origin)
      },
      capacity
    )
  }

  /** Everything from now on, and what was parked if it is the first. */
  get subscribe(): Effect.Effect<Stream.Stream<A>, never, Scope.Scope> {
    const joined = Effect.acquireRelease(
      Effect.sync(() => this.attach(new Feed<A>())),
      (feed) => Effect.sync(() => this.leave(feed))
    )
    return Effect.map(joined, (feed) => feed.stream())
  }

  /** The first subscriber gets what was parked. */
  attach<S extends Subscriber<A>>(subscriber: S): S {
    for (const { bytes, item } of this.takeParked()) subscriber.push(item, bytes)
    if (this.ended) subscriber.end()
    else this.subscribers = [...this.subscribers, subscriber]
    return subscriber
  }

  detach(subscriber: Subscriber<A>): void {
    this.subscribers = this.subscribers.filter((other) => other !== subscriber)
    subscriber.end()
  }

  takeParked(): Array<Entry<A>> {
    if (!this.ended && this.pending) Latch.closeUnsafe(this.pending)
    return this.parked?.clear() ?? []
  }

  waitParked(): Effect.Effect<void> {
    return Effect.suspend(() => (this.pending ??= Latch.makeUnsafe(this.ended || !!this.parked?.size)).await)
  }

  end(): void {
    if (this.congested) for (const origin of this.origins.all()) this.lose({ _tag: "ClosedWhileHeldBack" }, origin)
    this.ended = true
    for (const subscriber of this.subscribers) this.detach(subscriber)
    Latch.openUnsafe(this.pending)
  }

  /** What the last subscriber leaves unread is parked for the next. After the end there is no next, so it stays. */
  private leave(feed: Feed<A>): void {
    const isLast = !this.ended && this.subscribers.every((other) => other === feed)
    if (isLast) for (const { bytes, item } of feed.clear()) this.park(item, bytes)
    this.detach(feed)
  }

  private park(item: A, bytes: number): void {
    ;(this.parked ??= this.droppingFeed()).push(item, bytes)
    Latch.openUnsafe(this.pending)
  }
}

/** A subscriber that hands each item on at once, and is as far behind as what stands behind it. */
export const forwarding = <A>(push: Subscriber<A>["push"], behind: () => Congestion | undefined): Subscriber<A> => ({
  push,
  end: () => {},
  get load() {
    return behind()?.load ?? 0
  },
  get overflows() {
    return behind()?.overflows === true
  },
  onRoom: (callback) => {
    const congestion = behind()
    if (congestion) congestion.onRoom(callback)
    else callback()
  }
})
