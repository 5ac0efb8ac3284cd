import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { limits } from "../protocol/limits.js"
import type { Lifetime } from "./Lifetime.js"

/** What a producer needs in order to wait for a slow consumer. */
export interface Congestion {
  /** 1 when full; more when producers have gone on past that. */
  readonly load: number
  onRoom(callback: () => void): void
}

type Use<A> = (item: A) => Effect.Effect<unknown, unknown>

const attempt = <A>(use: Use<A>, item: A): Effect.Effect<unknown, unknown> => {
  try {
    return use(item) ?? Effect.void
  } catch (defect) {
    return Effect.die(defect)
  }
}

/** A callback that fails is logged, and costs no other item. One that has already succeeded needs no running. */
const each = <A>(items: IterableIterator<A>, use: Use<A>): Effect.Effect<void> => {
  for (const item of items) {
    const effect = attempt(use, item)
    if (Exit.isExit(effect) && effect._tag === "Success") continue
    const logged = Effect.catchAllCause(effect, (cause) => Effect.logWarning("An MCP callback failed", cause))
    return Effect.flatMap(logged, () => each(items, use))
  }
  return Effect.void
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

  /** Hands each item to a caller's callback, in order, until the end. */
  drain(use: Use<A>): Effect.Effect<void> {
    return Effect.flatMap(this.take(), (items) =>
      items.length === 0 ? Effect.void : Effect.flatMap(each(items.values(), use), () => this.drain(use))
    )
  }

  /** `drain` for a backlog that is mostly empty: it has a fiber only while there are items. */
  drainOnDemand(lifetime: Lifetime, use: Use<A>): void {
    const next = (): Effect.Effect<void> => {
      if (this.items.length > 0) return Effect.flatMap(each(this.takeNow().values(), use), next)
      this.wake = start
      return Effect.void
    }
    // The yield lets the rest of a chunk arrive, and keeps the caller's code out of the wire's callback.
    const start = () => void lifetime.fork(Effect.flatMap(Effect.yieldNow(), next))
    if (this.items.length > 0) start()
    else this.wake = start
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
