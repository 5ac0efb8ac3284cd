import * as Effect from "effect/Effect"
import { limits } from "../protocol/limits.js"
import type { Congestion } from "./Feed.js"
import type { Deadline } from "./Deadline.js"
import type { Lifetime } from "./Lifetime.js"

/**
 * A stream's wait for a slow reader of ours. That is no fault of the server's, so the deadlines of the calls behind it
 * are paused. A reader that takes nothing for a minute is stuck, perhaps on one of those calls, and they run again.
 */
export class Stall {
  private paused: Array<Deadline> | undefined = []
  private timer: Deadline
  private onOver: (() => void) | undefined

  constructor(
    private readonly lifetime: Lifetime,
    private readonly congestion: Congestion
  ) {
    this.timer = this.watch()
    congestion.onRoom(() => this.end())
  }

  get isOver(): boolean {
    return this.paused === undefined
  }

  add(deadline: Deadline): void {
    if (this.paused?.push(deadline)) deadline.pause()
  }

  /**
   * Pausing holds back nothing that came in one chunk with its call's reply. So once the queue overflows, the reply
   * waits too, and a loop of calls cannot fill it without end. The reply is never lost by that.
   */
  overflow(deadline: Deadline): Effect.Effect<void> {
    if (this.isOver || !this.congestion.overflows) return Effect.void
    return Effect.ignore(
      deadline.wait<void>((resume) => (this.isOver ? resume(Effect.void) : (this.onOver = () => resume(Effect.void))))
    )
  }

  private watch(): Deadline {
    const { load } = this.congestion
    return this.lifetime.timer(limits.stuckReader, () =>
      this.congestion.load < load ? (this.timer = this.watch()) : this.end()
    )
  }

  private end(): void {
    const { paused = [] } = this
    this.paused = undefined
    this.timer.finish()
    for (const deadline of paused) deadline.unpause()
    this.onOver?.()
  }
}
