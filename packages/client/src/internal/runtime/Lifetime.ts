import type * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Runtime from "effect/Runtime"
import { type Allowance, Deadline } from "./Deadline.js"

/** The fiber that made a call. What the call causes runs with that fiber's context. */
export type Caller = Pick<Fiber.RuntimeFiber<unknown, unknown>, "currentContext" | "getFiberRefs">

/** The deadlines and background fibers of one connection. One fiber sleeps until the earliest deadline. */
export class Lifetime {
  closed = false
  private readonly deadlines = new Set<Deadline>()
  private readonly fibers = new Set<Fiber.RuntimeFiber<unknown, unknown>>()
  private alarm: Fiber.RuntimeFiber<void> | undefined
  private alarmAt = Infinity
  private questions = 0
  private ended = false

  constructor(
    private readonly runtime: Runtime.Runtime<never>,
    private readonly clock: Clock.Clock
  ) {}

  now(): number {
    return this.clock.unsafeCurrentTimeMillis()
  }

  /** Starts at once, from a callback too, and is interrupted with the scope. Without a caller it runs as `connect`. */
  fork<A, E>(effect: Effect.Effect<A, E>, caller?: Caller): Fiber.RuntimeFiber<A, E> {
    const { context, runtimeFlags } = this.runtime
    const runtime = caller
      ? Runtime.make({
          context: Context.merge(context, caller.currentContext),
          fiberRefs: caller.getFiberRefs(),
          runtimeFlags
        })
      : this.runtime
    const fiber = Runtime.runFork(runtime, this.ended ? Effect.interrupt : Effect.interruptible(effect))
    this.fibers.add(fiber)
    fiber.addObserver(() => this.fibers.delete(fiber))
    return fiber
  }

  /** The caller must `finish` it. */
  start(what: string, allowance: Allowance, parting = false): Deadline {
    const deadline = new Deadline(this, what, allowance, this.now())
    deadline.parting = parting
    if (this.ended || (this.closed && !parting)) deadline.close()
    else {
      this.deadlines.add(deadline)
      this.wakeBy(deadline.dueAt)
    }
    return deadline
  }

  run<A, E, R>(
    what: string,
    allowance: Allowance,
    use: (deadline: Deadline) => Effect.Effect<A, E, R>,
    parting = false
  ): Effect.Effect<A, E, R> {
    return Effect.acquireUseRelease(
      Effect.sync(() => this.start(what, allowance, parting)),
      use,
      (deadline) => Effect.sync(() => deadline.finish())
    )
  }

  forget(deadline: Deadline): void {
    this.deadlines.delete(deadline)
  }

  get askingPerson(): boolean {
    return this.questions > 0
  }

  /** Stops every idle clock, of later operations too: they will need the same answer. */
  askPerson<A, E, R>(wait: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> {
    return Effect.acquireUseRelease(
      Effect.sync(() => this.questions++),
      () => wait,
      () =>
        Effect.sync(() => {
          this.questions--
          for (const deadline of this.deadlines) deadline.touch()
          this.sweep()
        })
    )
  }

  wakeBy(time: number): void {
    if (time >= this.alarmAt || this.ended) return
    this.disarm()
    this.alarmAt = time
    const ring = () => {
      this.alarm = undefined
      this.alarmAt = Infinity
      this.sweep()
    }
    this.alarm = this.fork(Effect.map(this.clock.sleep(Duration.millis(Math.max(1, time - this.now()))), ring))
  }

  /** Expires what is due, and sets the alarm for the next, if there is one. */
  sweep(): void {
    const now = this.now()
    let next = Infinity
    for (const deadline of this.deadlines) {
      if (deadline.dueAt <= now) deadline.expire(now)
      else next = Math.min(next, deadline.dueAt)
    }
    if (next === Infinity) this.disarm()
    else this.wakeBy(next)
  }

  private disarm(): void {
    this.alarm?.unsafeInterruptAsFork(FiberId.none)
    this.alarm = undefined
    this.alarmAt = Infinity
  }

  /** Fails every operation but the parting ones, which get `grace` milliseconds. */
  close(grace: number): void {
    this.closed = true
    for (const deadline of this.deadlines) {
      if (deadline.parting) deadline.endBy(this.now() + grace)
      else deadline.close()
    }
  }

  end(): Effect.Effect<void> {
    this.closed = this.ended = true
    for (const deadline of this.deadlines) deadline.close()
    return Fiber.interruptAll([...this.fibers])
  }
}
