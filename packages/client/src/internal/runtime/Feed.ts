import * as Effect from "#compat/Effect"
import * as Option from "effect/Option"
import * as Stream from "#compat/Stream"
import { limits } from "../protocol/limits.js"

/** What a producer needs in order to wait for a slow consumer. */
export interface Congestion {
  /** 1 when full; more when producers have gone on past that. */
  readonly load: number
  /** It holds all the memory that it may. */
  readonly overflows?: boolean
  /** Calls back once the load is down to a half. */
  onRoom(callback: () => void): void
}

/** What a small parsed message takes beyond its text. */
const frameOverhead = 512

export interface Entry<A> {
  readonly item: A
  readonly bytes: number
}

/** How a feed that drops tells its reader. */
export interface Dropping<A> {
  /** Items of one origin share a gap. */
  originOf(item: A): string
  gap(origin: string, dropped: number): A
}

/**
 * What one reader has yet to take, bounded in count and in bytes. When it is full its producers wait, by `load` and
 * `onRoom`. One that must hold nobody up drops its oldest items instead, and gives a gap in their place. An item stays
 * until it is asked for, so all that a reader has not seen is counted here, and can be handed on.
 */
export class Feed<A> implements Congestion {
  private entries: Array<Entry<A> | undefined> = []
  private head = 0
  private bytes = 0
  private ended = false
  private wake: (() => void) | undefined
  private blocked: Array<() => void> | undefined
  /** How many items of each origin have been dropped since the reader was last told. */
  private dropped: Map<string, number> | undefined

  constructor(
    private readonly dropping?: Dropping<A>,
    private readonly capacity: number = limits.queuedFrames
  ) {}

  get size(): number {
    return this.entries.length - this.head
  }

  get load(): number {
    return this.ended || this.dropping ? 0 : this.fullness
  }

  private get fullness(): number {
    return Math.max(this.size / this.capacity, this.bytes / limits.queuedBytes)
  }

  get overflows(): boolean {
    return this.bytes + this.size * frameOverhead >= 2 * limits.queuedBytes
  }

  push(item: A, bytes: number): void {
    if (this.ended) return
    this.entries.push({ item, bytes })
    this.bytes += bytes
    if (this.dropping) this.makeRoom(this.dropping)
    this.signal()
  }

  onRoom(callback: () => void): void {
    ;(this.blocked ??= []).push(callback)
    this.unblock()
  }

  /** Nothing more will come. What is here can still be taken. */
  end(): void {
    this.ended = true
    this.signal()
    this.unblock()
  }

  shift(): Entry<A> | undefined {
    return this.nextGap() ?? this.oldest()
  }

  private nextGap(): Entry<A> | undefined {
    const [first] = this.dropped ?? []
    if (!first || !this.dropping) return undefined
    this.dropped?.delete(first[0])
    return { item: this.dropping.gap(...first), bytes: 0 }
  }

  /** The newest item stays, however large it is. */
  private makeRoom(dropping: Dropping<A>): void {
    for (let entry; this.fullness > 1 && this.size > 1 && (entry = this.oldest());) {
      const origin = dropping.originOf(entry.item)
      const dropped = (this.dropped ??= new Map())
      dropped.set(origin, (dropped.get(origin) ?? 0) + 1)
    }
  }

  private oldest(): Entry<A> | undefined {
    const entry = this.entries[this.head]
    if (!entry) return undefined
    this.entries[this.head++] = undefined
    if (this.size === 0 || this.head >= 4 * this.capacity) {
      this.entries = this.entries.slice(this.head)
      this.head = 0
    }
    this.bytes = this.size === 0 ? 0 : this.bytes - entry.bytes
    this.unblock()
    return entry
  }

  /** Takes all that is here now. */
  clear(): Array<Entry<A>> {
    const entries: Array<Entry<A>> = []
    for (let entry = this.shift(); entry; entry = this.shift()) entries.push(entry)
    return entries
  }

  /** Waits for an item; gives none only after `end`. */
  take(): Effect.Effect<A, Option.Option<never>> {
    return Effect.suspend(() => {
      const entry = this.shift()
      if (entry) return Effect.succeed(entry.item)
      if (this.ended) return Effect.fail(Option.none())
      const woken = Effect.callback<void>((resume) => {
        if (this.size > 0 || this.ended) resume(Effect.void)
        else this.wake = () => resume(Effect.void)
      })
      return Effect.flatMap(woken, () => this.take())
    })
  }

  /** One item to a chunk, so that a run which stops early takes no more than it has seen. */
  stream(): Stream.Stream<A> {
    return Stream.fromBatches(Effect.map(this.take(), (item) => [item]))
  }

  protected signal(): void {
    const wake = this.wake
    this.wake = undefined
    wake?.()
  }

  private unblock(): void {
    const { blocked } = this
    if (!blocked || this.load > 0.5) return
    this.blocked = undefined
    for (const callback of blocked) callback()
  }
}

/** Waits while a consumer is behind. */
export const roomIn = (congestion: Congestion | undefined): Effect.Effect<void> =>
  congestion && congestion.load >= 1
    ? Effect.callback((resume) => congestion.onRoom(() => resume(Effect.void)))
    : Effect.void
