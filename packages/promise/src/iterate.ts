import * as Chunk from "effect/Chunk"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { run } from "./run.js"

/** A Stream as a loop. It pulls only when asked, unlike Effect's own, so leaving the loop loses no item read ahead. */
export const iterate = <A, E>(stream: Stream.Stream<A, E>, signal?: AbortSignal): AsyncIterable<A> => ({
  [Symbol.asyncIterator]: () => {
    const left = new AbortController()
    const scope = Effect.runSync(Scope.make())
    const turn = Effect.unsafeMakeSemaphore(1)
    const done: IteratorResult<A> = { done: true, value: undefined }
    const close = Effect.as(Scope.close(scope, Exit.void), done)
    const leave = () => run(turn.withPermits(1)(close))
    const stop = signal ? AbortSignal.any([left.signal, signal]) : left.signal
    signal?.addEventListener("abort", leave)
    Effect.runSync(
      Scope.addFinalizer(
        scope,
        Effect.sync(() => signal?.removeEventListener("abort", leave))
      )
    )
    let pull: Effect.Effect<Chunk.Chunk<A>, Option.Option<E>> | undefined
    let ahead = Chunk.empty<A>()
    const next = Effect.gen(function* () {
      pull ??= yield* Scope.extend(Stream.toPull(stream), scope)
      while (!Chunk.isNonEmpty(ahead)) ahead = yield* pull
      const value = Chunk.headNonEmpty(ahead)
      ahead = Chunk.drop(ahead, 1)
      return { done: false, value } as const
    })
    const end = (failure: Option.Option<E>) =>
      Option.isNone(failure) ? close : Effect.zipRight(close, Effect.fail(failure.value))
    const step: Effect.Effect<IteratorResult<A>, E> = turn.withPermits(1)(Effect.catchAll(next, end))
    return {
      next: () =>
        run(step, stop).catch((error): IteratorResult<A> | Promise<never> =>
          left.signal.aborted ? done : Promise.reject(error)
        ),
      return: () => (left.abort(), leave())
    }
  }
})
