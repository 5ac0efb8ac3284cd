import * as Effect from "effect/Effect"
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

/** `forEach` with a concurrency. */
export const atOnce = <A, B, E, R>(
  items: Iterable<A>,
  use: (item: A, index: number) => Effect.Effect<B, E, R>,
  concurrency: number | "unbounded" = "unbounded"
): Effect.Effect<Array<B>, E, R> => Effect.forEach(items, use, { concurrency })
