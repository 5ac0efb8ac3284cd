import * as Effect from "effect/Effect"
import { limits } from "../protocol/limits.js"
import { gap } from "../protocol/messages.js"
import type { Notification } from "../protocol/types.js"
import { Backlog, type Congestion } from "../runtime/Backlog.js"

export interface Subscriber extends Congestion {
  push(frame: Notification, bytes: number): void
  end(): void
}

/** Where what a server volunteers goes: to every subscriber, or with none, into one bounded queue. */
export class NotificationHub {
  private subscribers: ReadonlyArray<Subscriber> = []
  private observers: ReadonlyArray<(frame: Notification) => void> = []
  private parked: Array<{ readonly frame: Notification; readonly bytes: number }> = []
  private parkedBytes = 0
  private dropped = 0
  private waiting: Set<() => void> | undefined
  private ended = false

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

  signalGap(reason: string, details?: { readonly final: true }): void {
    this.publish(gap(reason, details), 0)
  }

  /** Sees each frame before any subscriber does, and is not one itself. */
  observe(observer: (frame: Notification) => void): void {
    this.observers = [...this.observers, observer]
  }

  unobserve(observer: (frame: Notification) => void): void {
    this.observers = this.observers.filter((other) => other !== observer)
  }

  subscribe(): Backlog<Notification> {
    return this.attach(new Backlog<Notification>())
  }

  /** The first subscriber gets what was parked. */
  attach<S extends Subscriber>(subscriber: S): S {
    for (const frame of this.takeParked()) subscriber.push(frame, 0)
    if (this.ended) subscriber.end()
    else this.subscribers = [...this.subscribers, subscriber]
    return subscriber
  }

  unsubscribe(subscriber: Subscriber): void {
    this.subscribers = this.subscribers.filter((other) => other !== subscriber)
    subscriber.end()
  }

  takeParked(): Array<Notification> {
    const frames = this.parked.map(({ frame }) => frame)
    if (this.dropped > 0)
      frames.unshift(gap("Nobody was reading, so the oldest were dropped.", { dropped: this.dropped }))
    this.parked = []
    this.parkedBytes = this.dropped = 0
    return frames
  }

  waitParked(): Effect.Effect<void> {
    return Effect.async<void>((resume) => {
      if (this.parked.length > 0 || this.ended) return resume(Effect.void)
      const wake = () => resume(Effect.void)
      ;(this.waiting ??= new Set()).add(wake)
      return Effect.sync(() => void this.waiting?.delete(wake))
    })
  }

  end(): void {
    this.ended = true
    for (const subscriber of this.subscribers) this.unsubscribe(subscriber)
    this.wakeAll()
  }

  private park(frame: Notification, bytes: number): void {
    this.parked.push({ frame, bytes })
    this.parkedBytes += bytes
    while (
      this.parked.length > limits.queuedFrames ||
      (this.parkedBytes > limits.queuedBytes && this.parked.length > 1)
    ) {
      this.parkedBytes -= this.parked.shift()?.bytes ?? 0
      this.dropped++
    }
    this.wakeAll()
  }

  private wakeAll(): void {
    const waiting = this.waiting
    this.waiting = undefined
    for (const wake of waiting ?? []) wake()
  }
}
