import * as Effect from "effect/Effect"

/**
 * `Effect.forEach` with a concurrency. That one never ends if it is interrupted just as it begins, and nor would whoever
 * waits for it, such as a scope that closes. So its interruption is not waited for.
 */
export const atOnce = <A, B, E, R>(
  items: Iterable<A>,
  use: (item: A, index: number) => Effect.Effect<B, E, R>,
  concurrency: number | "unbounded" = "unbounded"
): Effect.Effect<Array<B>, E, R> => Effect.disconnect(Effect.forEach(items, use, { concurrency }))
