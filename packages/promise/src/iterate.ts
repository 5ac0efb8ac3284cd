import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Pull from "effect/Pull"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import * as Stream from "effect/Stream"
import { run } from "./run.js"

/** A Stream as a loop. It pulls only when asked, unlike Effect's own, so leaving the loop loses no item read ahead. */
export const iterate = <A, E>(stream: Stream.Stream<A, E>, signal?: AbortSignal): AsyncIterable<A> => ({
  [Symbol.asyncIterator]: () => {
    const left = new AbortController()
    const scope = Effect.runSync(Scope.make())
    const turn = Semaphore.makeUnsafe(1)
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
    let pull: Pull.Pull<ReadonlyArray<A>, E> | undefined
    let ahead: Iterator<A> = [].values()
    const next = Effect.gen(function* () {
      pull ??= yield* Scope.provide(Stream.toPull(stream), scope)
      for (;;) {
        const step = ahead.next()
        if (!step.done) return step
        ahead = (yield* pull).values()
      }
    })
    const step: Effect.Effect<IteratorResult<A>, E> = turn.withPermits(1)(
      Pull.matchEffect(next, {
        onSuccess: Effect.succeed,
        onDone: () => close,
        onFailure: (cause) => Effect.andThen(close, Effect.failCause(cause))
      })
    )
    return {
      next: () =>
        run(step, stop).catch((error): IteratorResult<A> | Promise<never> =>
          left.signal.aborted ? done : Promise.reject(error)
        ),
      return: () => (left.abort(), leave())
    }
  }
})
