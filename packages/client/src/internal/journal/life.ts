/** One record says that a process is alive, for all its running calls in a store. Their entries point to it. */
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "#compat/Fiber"
import * as Latch from "#compat/Latch"
import * as Runtime from "#compat/Runtime"
import type { InvalidOption } from "../../McpError.js"
import { objectOr, parseJson } from "../protocol/messages.js"
import { type Holder, isAlive, type Open } from "./entry.js"
import type { Records } from "./Records.js"
import { lifePrefix, times } from "./storage.js"

/** A life that has dropped this many claims takes no more, so that its record stays small. */
const mostDropped = 100

/** The life that new claims join, by store. */
const lives = new WeakMap<object, Life>()

/** It lasts from a first claim until none is held. An entry speaks for itself at first, so quick calls write no record. */
class Life {
  readonly id = crypto.randomUUID()
  claims = 0
  held = 0
  /** Claims that have ended, and whose entries may not say so. */
  readonly dropped: Array<number> = []
  private readonly name = lifePrefix + this.id
  private readonly over = Latch.makeUnsafe()
  private readonly fiber: Fiber.Fiber<void>
  private text: string | undefined

  constructor(
    private readonly records: Records,
    runtime: Runtime.Runtime
  ) {
    this.fiber = Runtime.runFork(runtime, Effect.interruptible(this.live()))
  }

  /** Waits until the record is removed. If that is interrupted, the sweep removes it. */
  end(restore: (wait: Effect.Effect<void>) => Effect.Effect<void>): Effect.Effect<void> {
    Latch.openUnsafe(this.over)
    return Effect.ensuring(
      restore(Fiber.join(this.fiber)),
      Effect.sync(() => Fiber.interruptUnsafe(this.fiber))
    )
  }

  private live(): Effect.Effect<void> {
    return Effect.gen({ self: this }, function* () {
      const pause = Effect.timeoutOption(this.over.await, times.heartbeat)
      if ((yield* pause)._tag === "Some") return
      // The pause runs beside the write, so a slow write does not put off the next.
      while (this.held > 0) yield* Effect.zip(this.beat(), pause, { concurrent: true })
      yield* Effect.ignore(this.write(undefined))
    })
  }

  private beat(): Effect.Effect<void> {
    return Clock.currentTimeMillis.pipe(
      Effect.flatMap((aliveAt) => this.write(JSON.stringify({ version: 1, aliveAt, dropped: this.dropped }))),
      Effect.catch(({ message }) => Effect.logWarning(`${message}. Running keyed calls may be taken for unknown.`))
    )
  }

  private write(next: string | undefined): Effect.Effect<void, InvalidOption> {
    return Effect.map(this.records.replace(this.name, this.text, next), () => void (this.text = next))
  }
}

/**
 * Shows that the process is alive while `use` runs, which says whether its entry has stopped pointing here. The record
 * is for many callers and outlasts any one client, so it is written in `runtime`, on a fiber that belongs to none.
 */
export const whileAlive = (
  records: Records,
  runtime: Runtime.Runtime,
  use: (holder: Holder) => Effect.Effect<boolean>
): Effect.Effect<void> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.gen(function* () {
      const life = lives.get(records.shared) ?? new Life(records, runtime)
      lives.set(records.shared, life)
      life.held++
      const claim = life.claims++
      const exit = yield* Effect.exit(restore(use({ life: life.id, claim })))
      if (!Exit.isSuccess(exit) || !exit.value) life.dropped.push(claim)
      const isOver = --life.held === 0
      if ((isOver || life.dropped.length >= mostDropped) && lives.get(records.shared) === life)
        lives.delete(records.shared)
      if (isOver) yield* life.end(restore)
    })
  )

/** What is known of the process that runs an open call. */
export interface Signs {
  /** The latest sign of life, in the entry or in its process's record. */
  readonly aliveAt: number | undefined
  /** The latest in the record. It changes with each heartbeat, even if the clock has been set back. */
  readonly beat?: number
}

/** An open entry, as it was read. */
interface Stored {
  readonly entry: Open
  readonly name: string
  readonly text: string | undefined
}

/** `now` is a time between the reading of the entry and this. */
export const signsOf = (
  records: Records,
  { entry, name, text }: Stored,
  now: number
): Effect.Effect<Signs, InvalidOption> =>
  Effect.gen(function* () {
    const { aliveAt, holder } = entry
    if (!holder || aliveAt === undefined) return { aliveAt }
    const { aliveAt: beat, dropped } = objectOr(parseJson((yield* records.get(lifePrefix + holder.life)) ?? ""))
    // The record goes with its process's last call, so this one may have ended since its entry was read.
    if (typeof beat !== "number") return (yield* records.get(name)) === text ? { aliveAt } : { aliveAt: now, beat: now }
    return Array.isArray(dropped) && dropped.includes(holder.claim)
      ? { aliveAt }
      : { aliveAt: Math.max(aliveAt, beat), beat }
  })

export const isRunning = (records: Records, stored: Stored): Effect.Effect<boolean, InvalidOption> =>
  Effect.flatMap(Clock.currentTimeMillis, (now) =>
    Effect.map(signsOf(records, stored, now), ({ aliveAt }) => isAlive(aliveAt, now))
  )
