import * as Effect from "effect/Effect"
import type { Fiber } from "effect/Fiber"
import type { Scope } from "effect/Scope"
import { later } from "../later.js"

export * from "effect/Effect"

/** The fiber goes on in a later turn, as on Effect 3, and never within the socket's callback that resumes it. */
export const callback = <A, E = never>(
  register: (resume: (outcome: Effect.Effect<A, E>) => void) => void | Effect.Effect<void>
): Effect.Effect<A, E> =>
  Effect.callback<A, E>((resume) => {
    let waits = false
    const cancel = register((outcome) => (waits ? later(() => resume(outcome)) : resume(outcome)))
    waits = true
    return cancel
  })

/**
 * Effect 4's own turns each wait for `setImmediate`, and its `TestClock` allows only two or three before it moves. With
 * these a call gets as far as its next sleep first, however many fibers that takes.
 */
export const yieldNow: Effect.Effect<void> = Effect.callback<void>((resume) => later(() => resume(Effect.void)))

const now = { startImmediately: true }

export const forkChild = <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<Fiber<A, E>, never, R> =>
  Effect.forkChild(Effect.andThen(yieldNow, self), now)

export const forkDetach = <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<Fiber<A, E>, never, R> =>
  Effect.forkDetach(Effect.andThen(yieldNow, self), now)

export const forkScoped = <A, E, R>(self: Effect.Effect<A, E, R>): Effect.Effect<Fiber<A, E>, never, R | Scope> =>
  Effect.forkScoped(Effect.andThen(yieldNow, self), now)

/** `forEach` with a concurrency. */
export const atOnce = <A, B, E, R>(
  items: Iterable<A>,
  use: (item: A, index: number) => Effect.Effect<B, E, R>,
  concurrency: number | "unbounded" = "unbounded"
): Effect.Effect<Array<B>, E, R> => Effect.forEach(items, use, { concurrency })
