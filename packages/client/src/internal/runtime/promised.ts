/** An Effect that only waits for a Promise, marked so that a deadline can wait for it without a fiber. */
import * as Effect from "#compat/Effect"
import * as Exit from "effect/Exit"

type Promised<A, E> = Effect.Effect<A, E> & { readonly outcome?: Promise<Exit.Exit<A, E>> }

/** The Promise must not reject. */
export const promised = <A, E>(outcome: Promise<Exit.Exit<A, E>>): Effect.Effect<A, E> =>
  Object.assign(
    Effect.callback<A, E>((resume) => void outcome.then(resume)),
    { outcome }
  )

export const promiseOf = <A, E>({ outcome }: Promised<A, E>): Promise<Exit.Exit<A, E>> | undefined => outcome
