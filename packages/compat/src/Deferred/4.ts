import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import { later } from "../later.js"

export * from "effect/Deferred"

const nextTurn = Effect.callback<void>((resume) => later(() => resume(Effect.void)))

/** The waiter goes on in a later turn than the one that completes it. */
const wait = <A, E>(deferred: Deferred.Deferred<A, E>): Effect.Effect<A, E> =>
  Effect.suspend(() =>
    Deferred.isDoneUnsafe(deferred)
      ? Deferred.await(deferred)
      : Effect.flatMap(Effect.exit(Deferred.await(deferred)), (exit) => Effect.andThen(nextTurn, exit))
  )

export { wait as await }
