import type * as Cause from "#compat/Cause"
import * as Effect from "effect/Effect"
import * as Latch from "#compat/Latch"
import * as Option from "effect/Option"
import * as Queue from "#compat/Queue"

const whileRunning = 256 * 1024
/** More than a pipe holds, and so room for all that a child can have left in one. */
const afterExit = 16 * 1024 * 1024
/** What an item costs beyond its content, so that many short ones count too. */
const overhead = 32

/** A queue between a pipe and its reader, bounded by size. The writer waits for `room` before it reads on. */
export class Spool<A extends { readonly length: number }> {
  static make<A extends { readonly length: number }>(): Effect.Effect<Spool<A>> {
    return Effect.map(Queue.unbounded<A, Cause.Done>(), (items) => new Spool(items))
  }

  private held = 0
  private capacity = whileRunning
  private readonly hasRoom = Latch.makeUnsafe(true)
  readonly room: Effect.Effect<void> = this.hasRoom.await

  private constructor(private readonly items: Queue.Queue<A, Cause.Done>) {}

  put(item: A): void {
    if (Queue.offerUnsafe(this.items, item)) this.count(item.length + overhead)
  }

  /** Fails with `None` after the last item. */
  take(): Effect.Effect<A, Option.Option<never>> {
    return Effect.mapBoth(Queue.take(this.items), {
      onFailure: () => Option.none(),
      onSuccess: (item) => (this.count(-item.length - overhead), item)
    })
  }

  /** Lets the pipe be emptied without waiting for the reader. */
  widen(): void {
    this.capacity = afterExit
    this.count(0)
  }

  end(): Effect.Effect<unknown> {
    return Queue.end(this.items)
  }

  private count(change: number): void {
    this.held += change
    if (this.held < this.capacity) Latch.openUnsafe(this.hasRoom)
    else Latch.closeUnsafe(this.hasRoom)
  }
}
