import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { yieldNow } from "../Effect/4.js"

export * from "effect/Deferred"

/** The waiter goes on in a later turn than the one that completes it. */
const wait = <A, E>(deferred: Deferred.Deferred<A, E>): Effect.Effect<A, E> =>
  Effect.suspend(() =>
    Deferred.isDoneUnsafe(deferred)
      ? Deferred.await(deferred)
      : Effect.flatMap(Effect.exit(Deferred.await(deferred)), (exit) => Effect.andThen(yieldNow, exit))
  )

export { wait as await }
