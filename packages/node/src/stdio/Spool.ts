import * as Effect from "effect/Effect"
import * as Mailbox from "effect/Mailbox"
import * as Option from "effect/Option"

const whileRunning = 256 * 1024
/** More than a pipe holds, and so room for all that a child can have left in one. */
const afterExit = 16 * 1024 * 1024
/** What an item costs beyond its content, so that many short ones count too. */
const overhead = 32

/** A queue between a pipe and its reader, bounded by size. The writer waits for `room` before it reads on. */
export class Spool<A extends { readonly length: number }> {
  static make<A extends { readonly length: number }>(): Effect.Effect<Spool<A>> {
    return Effect.map(Mailbox.make<A>(), (items) => new Spool(items))
  }

  private held = 0
  private capacity = whileRunning
  private readonly hasRoom = Effect.unsafeMakeLatch(true)
  readonly room: Effect.Effect<void> = this.hasRoom.await

  private constructor(private readonly items: Mailbox.Mailbox<A>) {}

  put(item: A): void {
    if (this.items.unsafeOffer(item)) this.count(item.length + overhead)
  }

  /** Fails with `None` after the last item. */
  take(): Effect.Effect<A, Option.Option<never>> {
    return Effect.mapBoth(this.items.take, {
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
    return this.items.end
  }

  private count(change: number): void {
    this.held += change
    if (this.held < this.capacity) this.hasRoom.unsafeOpen()
    else this.hasRoom.unsafeClose()
  }
}
