import * as Effect from "effect/Effect"
import { callback } from "../Effect/4.js"

/** Effect 4's own runs its waiters within `openUnsafe`. This one has them go on in a later turn. */
class Latch {
  readonly waiters = new Set<() => void>()

  constructor(public isOpen: boolean) {}

  get await(): Effect.Effect<void> {
    return callback<void>((resume) => {
      if (this.isOpen) return resume(Effect.void)
      const wake = () => resume(Effect.void)
      this.waiters.add(wake)
      return Effect.sync(() => void this.waiters.delete(wake))
    })
  }

  get open(): Effect.Effect<void> {
    return Effect.sync(() => openUnsafe(this))
  }

  /** Lets those go on that wait now, and stays closed. */
  get release(): Effect.Effect<void> {
    return Effect.sync(() => release(this))
  }

  get close(): Effect.Effect<void> {
    return Effect.sync(() => closeUnsafe(this))
  }

  whenOpen<A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return Effect.andThen(this.await, effect)
  }
}

export type { Latch }

export const makeUnsafe = (open = false): Latch => new Latch(open)

export const make = (open = false): Effect.Effect<Latch> => Effect.sync(() => new Latch(open))

export const openUnsafe = (latch: Latch | undefined): void => {
  if (!latch) return
  latch.isOpen = true
  release(latch)
}

const release = ({ waiters }: Latch): void => {
  for (const wake of waiters) wake()
  waiters.clear()
}

export const closeUnsafe = (latch: Latch): void => void (latch.isOpen = false)
