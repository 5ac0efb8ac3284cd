import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { limits } from "../protocol/limits.js"

/** What a producer needs in order to wait for a slow consumer. */
export interface Congestion {
  /** 1 when full; more when producers have gone on past that. */
  readonly load: number
  onRoom(callback: () => void): void
}

/** Items between callbacks that produce them and one fiber that takes them. It never drops: producers pause. */
export class Backlog<A> implements Congestion {
  private items: Array<A> = []
  private bytes = 0
  private ended = false
  private wake: (() => void) | undefined
  private blocked: Array<() => void> | undefined

  get load(): number {
    return Math.max(this.items.length / limits.queuedFrames, this.bytes / limits.queuedBytes)
  }

  push(item: A, bytes: number): void {
    if (this.ended) return
    this.items.push(item)
    this.bytes += bytes
    this.signal()
  }

  onRoom(callback: () => void): void {
    ;(this.blocked ??= []).push(callback)
  }

  /** Nothing more will come. What is here can still be taken. */
  end(): void {
    this.ended = true
    this.signal()
    this.unblock()
  }

  /** Waits for at least one item; gives none only after `end`. */
  take(): Effect.Effect<ReadonlyArray<A>> {
    return Effect.suspend(() =>
      this.items.length > 0 || this.ended
        ? Effect.succeed(this.takeNow())
        : Effect.map(
            Effect.async<void>((resume) => void (this.wake = () => resume(Effect.void))),
            () => this.takeNow()
          )
    )
  }

  stream(): Stream.Stream<A> {
    return Stream.repeatEffectChunkOption(
      Effect.flatMap(this.take(), (items) =>
        items.length > 0 ? Effect.succeed(Chunk.unsafeFromArray(items)) : Effect.fail(Option.none())
      )
    )
  }

  /** Hands each item to a caller's callback, in order. A callback that fails is logged, and costs no other item. */
  drain(use: (item: A) => Effect.Effect<unknown, unknown>): Effect.Effect<void> {
    return Effect.flatMap(this.take(), (items) => {
      if (items.length === 0) return Effect.void
      const each = (item: A) =>
        Effect.catchAllCause(
          Effect.suspend(() => use(item)),
          (cause) => Effect.logWarning("An MCP callback failed", cause)
        )
      return Effect.flatMap(Effect.forEach(items, each, { discard: true }), () => this.drain(use))
    })
  }

  private takeNow(): ReadonlyArray<A> {
    const items = this.items
    this.items = []
    this.bytes = 0
    this.unblock()
    return items
  }

  private signal(): void {
    const wake = this.wake
    this.wake = undefined
    wake?.()
  }

  private unblock(): void {
    const blocked = this.blocked
    this.blocked = undefined
    for (const callback of blocked ?? []) callback()
  }
}
