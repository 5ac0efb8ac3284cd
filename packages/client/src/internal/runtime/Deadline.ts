import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import { Io, Timeout } from "../../McpError.js"
import type { Delivery } from "../protocol/types.js"
import type { Lifetime } from "./Lifetime.js"

/** The time ran out, or the client was closed. */
export type Expiry = Timeout | Io

export interface Allowance {
  /** Milliseconds without a sign of life. */
  readonly idle: number
  /** Milliseconds in all. */
  readonly total: number
}

export const unlimited: Allowance = { idle: Infinity, total: Infinity }

export const within = (millis: number): Allowance => ({ idle: millis, total: millis })

export type Resume<A, E> = (outcome: Effect.Effect<A, E>) => void

const format = (millis: number) => Duration.format(Duration.millis(millis))

/**
 * The time that one operation has, and the connection that it holds. Every wait of the operation goes through `wait`
 * or `guard`. That gives what `Effect.timeout` and a scope would, without their fibers.
 */
export class Deadline {
  /** What a caller would be told if the operation ended now. */
  delivery: Delivery = "not-run"
  /** It goes on while the client closes. */
  parting = false
  failure: Expiry | undefined
  private idleAt: number
  private totalAt: number
  private holds = 0
  private waiting: Resume<never, Expiry> | undefined
  private held: { abort(): void } | undefined

  constructor(
    private readonly lifetime: Lifetime,
    private readonly what: string,
    private readonly allowance: Allowance,
    readonly startedAt: number
  ) {
    this.idleAt = startedAt + allowance.idle
    this.totalAt = startedAt + allowance.total
  }

  get dueAt(): number {
    return this.holds > 0 || this.lifetime.askingPerson ? this.totalAt : Math.min(this.idleAt, this.totalAt)
  }

  /** There was a sign of life. */
  touch(): void {
    this.idleAt = this.lifetime.now() + this.allowance.idle
  }

  endBy(time: number): void {
    this.totalAt = Math.min(this.totalAt, time)
    this.lifetime.wakeBy(this.totalAt)
  }

  /** Stops the idle clock until `release`. */
  hold(): void {
    this.holds++
  }

  /** `hold` for good, for a connection that nothing waits on. It then keeps no fiber alive, nor any alarm set. */
  rest(): void {
    this.hold()
    this.waiting = undefined
    this.lifetime.sweep()
  }

  release(): void {
    this.holds--
    this.touch()
    this.lifetime.wakeBy(this.dueAt)
  }

  holding<A, E>(wait: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return Effect.acquireUseRelease(
      Effect.sync(() => this.hold()),
      () => wait,
      () => Effect.sync(() => this.release())
    )
  }

  /** Takes charge of a connection, and frees the one before it. */
  own(connection: { abort(): void }): void {
    this.held?.abort()
    this.held = connection
  }

  disown(): void {
    this.held = undefined
  }

  wait<A, E = never>(register: (resume: Resume<A, E>) => void): Effect.Effect<A, E | Expiry> {
    return Effect.async<A, E | Expiry>((resume) => {
      if (this.failure) return resume(Effect.fail(this.failure))
      this.waiting = resume
      register(resume)
    })
  }

  /** Runs an Effect that knows nothing of deadlines. It takes a fiber, so a call that goes well avoids it. */
  guard<A, E>(effect: Effect.Effect<A, E>): Effect.Effect<A, E | Expiry> {
    if (Exit.isExit(effect)) return effect
    return Effect.acquireUseRelease(
      Effect.forkDaemon(Effect.interruptible(effect)),
      (fiber) => this.wait<A, E>((resume) => fiber.addObserver(resume)),
      (fiber) => Effect.sync(() => fiber.unsafePoll() ?? fiber.unsafeInterruptAsFork(FiberId.none))
    )
  }

  sleep(millis: number): Effect.Effect<void, Expiry> {
    return millis > 0 ? this.guard(Effect.sleep(Duration.millis(millis))) : Effect.void
  }

  expire(now: number): void {
    const { idle, total } = this.allowance
    const message =
      now >= this.totalAt && total !== idle
        ? `${this.what} did not end within ${format(total)} in all. Raise maxTimeout if it needs longer.`
        : `${this.what} got no answer or progress for ${format(idle)}. Raise the timeout if it needs longer.`
    this.fail(new Timeout({ message, delivery: this.delivery }))
  }

  close(): void {
    const message = `${this.what} cannot go on: the client is closed.`
    this.fail(new Io({ message, reason: "closed", delivery: this.delivery }))
  }

  private fail(failure: Expiry): void {
    this.failure = failure
    this.waiting?.(Effect.fail(failure))
    this.finish()
  }

  finish(): void {
    this.lifetime.forget(this)
    this.held?.abort()
    this.held = this.waiting = undefined
  }
}
