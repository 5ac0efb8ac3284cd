import * as Latch from "#compat/Latch"
import type { Lifetime } from "../../runtime/Lifetime.js"
import type { Attempt } from "../Attempt.js"

/** Chooses the call that a question on a shared stream is for, given the one that it was thought to be for. */
export type Guess = (instead?: Attempt) => Attempt | undefined

/**
 * A server's open question, and the one call that waits for it. That call's deadline is paused, and no other's. A
 * question on a call's own stream is that call's. On a shared stream it names none, so there is a guess.
 */
export class Question {
  /** Opens when no call wants the answer any more. */
  readonly unwanted = Latch.makeUnsafe()
  waiter: Attempt | undefined
  private readonly askedAt: number

  constructor(
    private readonly lifetime: Lifetime,
    owner: Attempt | undefined,
    private readonly guess?: Guess
  ) {
    this.askedAt = lifetime.now()
    this.moveTo(owner ?? guess?.())
  }

  /** A call that makes progress is seldom waiting, so a silent one is likelier. */
  waiterProgressed(): void {
    const other = this.guess?.(this.waiter)
    if (other) this.moveTo(other)
  }

  /** A guess that has got its reply may have been wrong, and the question may be no call's at all. */
  waiterEnded(replied: boolean): void {
    this.moveTo(this.guess?.(this.waiter))
    if (!this.waiter && !(this.guess && replied)) Latch.openUnsafe(this.unwanted)
  }

  close(): void {
    this.moveTo(undefined)
  }

  private moveTo(waiter: Attempt | undefined): void {
    this.waiter?.questions?.delete(this)
    this.waiter?.call.deadline.unpause()
    this.waiter = waiter
    if (!waiter) return
    ;(waiter.questions ??= new Set()).add(this)
    waiter.call.deadline.pause(this.lifetime.now() - this.askedAt)
  }
}
