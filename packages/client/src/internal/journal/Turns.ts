import * as Effect from "effect/Effect"
import * as Latch from "#compat/Latch"

/** Runs so many effects at once, and the rest in order. A `Semaphore` would wake every waiter for each turn. */
export class Turns {
  private readonly waiting = new Set<Latch.Latch>()

  constructor(private free: number) {}

  take<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.acquireUseRelease(
      Effect.sync(() => this.join()),
      (turn) => turn.whenOpen(effect),
      (turn) => Effect.sync(() => this.leave(turn))
    )
  }

  private join(): Latch.Latch {
    const turn = Latch.makeUnsafe(this.free > 0)
    if (this.free > 0) this.free--
    else this.waiting.add(turn)
    return turn
  }

  private leave(turn: Latch.Latch): void {
    if (this.waiting.delete(turn)) return
    const [next] = this.waiting
    if (!next) return void this.free++
    this.waiting.delete(next)
    Latch.openUnsafe(next)
  }
}
