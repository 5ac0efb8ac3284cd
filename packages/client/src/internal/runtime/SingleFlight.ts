import * as Effect from "effect/Effect"
import * as Exit from "#compat/Exit"
import type * as Fiber from "#compat/Fiber"
import * as Latch from "#compat/Latch"
import * as Runtime from "#compat/Runtime"
import type { Deadline, Expiry } from "./Deadline.js"
import type { Lifetime } from "./Lifetime.js"

/** Marks the part of the work that is interrupted once nobody waits for it. */
export type WhileAwaited = <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>

type Work<A, E> = (whileAwaited: WhileAwaited) => Effect.Effect<A, E>

interface Flight<A, E> {
  readonly fiber: Fiber.Fiber<A, E>
  readonly startedAt: number
  readonly deserted: Latch.Latch
  waiters: number
}

/** Work that is done once for all who need it, as the first of them, in a fiber that none of them owns. */
export class SingleFlight<A, E = never> {
  private flight: Flight<A, E> | undefined

  constructor(private readonly lifetime: Lifetime) {}

  /** How long the work has been going on, if it is. */
  get age(): number | undefined {
    return this.flight && this.lifetime.now() - this.flight.startedAt
  }

  /** Joins the work that is under way, or starts `work`. If that is given up meanwhile, it is started again. */
  join(deadline: Deadline, work: Work<A, E>): Effect.Effect<A, E | Expiry> {
    const board = Runtime.withFiberContext<Flight<A, E>>((caller) => {
      const flight = this.flight ?? this.start(work, caller)
      flight.waiters++
      Latch.closeUnsafe(flight.deserted)
      return Effect.succeed(flight)
    })
    const landed = Effect.acquireUseRelease(
      board,
      ({ fiber }) =>
        deadline.wait<Exit.Exit<A, E>>((resume) => fiber.addObserver((exit) => resume(Effect.succeed(exit)))),
      (flight) => Effect.sync(() => --flight.waiters === 0 && Latch.openUnsafe(flight.deserted))
    )
    return Effect.suspend(
      (): Effect.Effect<A, E | Expiry> =>
        deadline.failure ??
        Effect.flatMap(landed, (exit) => (Exit.hasInterrupts(exit) ? this.join(deadline, work) : exit))
    )
  }

  /** Gives up the work that is under way, whoever waits for it. */
  giveUp(): void {
    Latch.openUnsafe(this.flight?.deserted)
  }

  private start(work: Work<A, E>, caller: Runtime.FiberContext): Flight<A, E> {
    const deserted = Latch.makeUnsafe()
    const ended = Effect.interruptible(Effect.andThen(deserted.await, Effect.interrupt))
    const startedAt = this.lifetime.now()
    const fiber = this.lifetime.fork(
      Effect.suspend(() => work((effect) => Effect.raceFirst(effect, ended))),
      caller
    )
    const flight = (this.flight = { fiber, startedAt, deserted, waiters: 0 })
    fiber.addObserver(() => (this.flight = undefined))
    return flight
  }
}
