import * as Effect from "effect/Effect"
import { gap } from "../protocol/messages.js"
import type { Gap, Notification } from "../protocol/types.js"
import { Feed, type Congestion, type Entry } from "../runtime/Feed.js"

export interface Subscriber extends Congestion {
  push(frame: Notification, bytes: number): void
  end(): void
}

export type Observer = (frame: Notification) => void

/** Where what a server volunteers goes: to every subscriber, or with none, into one bounded queue. */
export class Hub {
  /** Counts the times that someone went on as if the listener were open: sent a request, or stopped waiting for it. */
  assumptions = 0
  /** Counts the results of tools. What a tool set off may still be on its way, on the listener. */
  toolRuns = 0
  private subscribers: ReadonlyArray<Subscriber> = []
  private observers: ReadonlyArray<Observer> = []
  private parked: Feed<Notification> | undefined
  private dropped = 0
  private pending: Effect.Latch | undefined
  private ended = false

  get hasSubscribers(): boolean {
    return this.subscribers.length > 0
  }

  /** A subscriber is behind, so streams may be paused with notifications still in them. */
  get congested(): boolean {
    return this.subscribers.some(({ load }) => load > 0.5)
  }

  /** Gives the subscriber that is furthest behind, if one is full. */
  publish(frame: Notification, bytes: number): Congestion | undefined {
    this.inform(frame)
    if (this.subscribers.length === 0) this.park(frame, bytes)
    let slowest: Congestion | undefined
    for (const subscriber of this.subscribers) {
      subscriber.push(frame, bytes)
      if (subscriber.load >= (slowest?.load ?? 1)) slowest = subscriber
    }
    return slowest
  }

  inform(frame: Notification): void {
    for (const observe of this.observers) observe(frame)
  }

  signalGap(reason: string, details?: Omit<Gap["params"], "reason">): void {
    this.publish(gap(reason, details), 0)
  }

  /** Sees each frame before any subscriber does, and is not one itself. Gives the way to stop. */
  observe(observer: Observer): () => void {
    this.observers = [...this.observers, observer]
    return () => void (this.observers = this.observers.filter((other) => other !== observer))
  }

  /** The first subscriber gets what was parked. */
  attach<S extends Subscriber>(subscriber: S): S {
    for (const { bytes, item } of this.takeParked()) subscriber.push(item, bytes)
    if (this.ended) subscriber.end()
    else this.subscribers = [...this.subscribers, subscriber]
    return subscriber
  }

  detach(subscriber: Subscriber): void {
    this.subscribers = this.subscribers.filter((other) => other !== subscriber)
    subscriber.end()
  }

  /** What the last subscriber leaves unread is parked for the next. After the end there is no next, so it stays. */
  leave(subscriber: Feed<Notification>): void {
    const isLast = !this.ended && this.subscribers.every((other) => other === subscriber)
    if (isLast) for (const { bytes, item } of subscriber.clear()) this.park(item, bytes)
    this.detach(subscriber)
  }

  takeParked(): Array<Entry<Notification>> {
    const { dropped } = this
    const entries = this.parked?.clear() ?? []
    this.dropped = 0
    if (!this.ended) this.pending?.unsafeClose()
    if (dropped === 0) return entries
    return [{ item: gap("Nobody was reading, so the oldest were dropped.", { dropped }), bytes: 0 }, ...entries]
  }

  waitParked(): Effect.Effect<void> {
    return Effect.suspend(() => (this.pending ??= Effect.unsafeMakeLatch(this.ended || !!this.parked?.size)).await)
  }

  /** A connection takes it, perhaps after another has ended it. */
  open(): void {
    if (!this.ended) return
    this.takeParked()
    this.pending = undefined
    this.ended = false
  }

  end(): void {
    if (this.congested)
      this.signalGap("The client was closed while a slow reader held its streams back.", { final: true })
    this.ended = true
    for (const subscriber of this.subscribers) this.detach(subscriber)
    this.pending?.unsafeOpen()
  }

  private park(frame: Notification, bytes: number): void {
    const parked = (this.parked ??= new Feed())
    parked.push(frame, bytes)
    for (; parked.load > 1 && parked.size > 1; this.dropped++) parked.shift()
    this.pending?.unsafeOpen()
  }
}
