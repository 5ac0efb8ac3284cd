/** Between the facade's Promises and Effect 4. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import { constVoid } from "effect/Function"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as Facade from "#promise"
import { AsyncLocalStorage } from "node:async_hooks"
import { onHost } from "./host.js"
import type { McpError } from "./McpClient.js"

/** The facade's own belong to the Effect 3 inside it, and cannot be yielded in Effect 4. */
export const errorOf = (error: Facade.McpError): McpError =>
  Object.assign(new Data.Error({ message: error.message }), { name: error._tag }, error)

/** Interruption aborts the signal. A rejection that is not the client's own error is a defect. */
export const attempt = <A>(start: (signal: AbortSignal) => Promise<A>): Effect.Effect<A, McpError> =>
  Effect.context<never>().pipe(
    Effect.flatMap((context) =>
      Effect.tryPromise({ try: (signal) => onHost(context, () => start(signal)), catch: (error) => error })
    ),
    Effect.catch((error) => (Facade.isMcpError(error) ? Effect.fail(errorOf(error)) : Effect.die(error)))
  )

/** Runs a callback's Effect for the facade, until the signal given here or else that of its owner aborts. */
export type Run = <A>(effect: Effect.Effect<A, unknown>, signal?: AbortSignal) => Promise<A>

/** The facade calls a handler in the async context of the call that brought the question. This names that call's fiber. */
export const callers = new AsyncLocalStorage<Context.Context<never>>()

/** Callbacks see the services, the logger and the span of the fiber that handed them in, under those of their caller. */
export const runner: Effect.Effect<(owner: AbortSignal) => Run> = Effect.map(
  Effect.context<never>(),
  (context) =>
    (owner) =>
    (effect, signal = owner) =>
      Effect.runPromiseWith(Context.merge(context, callers.getStore() ?? Context.empty()))(effect, { signal })
)

/** Opening can be interrupted, and what opens in spite of that is closed. The signal aborts on closing too. */
export const acquire = <A extends { close(): Promise<void> }>(
  open: (signal: AbortSignal) => Promise<A>
): Effect.Effect<A, McpError, Scope.Scope> =>
  Effect.uninterruptibleMask((restore) =>
    Effect.flatMap(Effect.context<never>(), (context) => {
      const controller = new AbortController()
      const opening = onHost(context, () => open(controller.signal))
      const settled = opening.catch(constVoid)
      const release = Effect.promise(async () => {
        controller.abort()
        const opened = await settled
        await onHost(context, () => opened?.close())
      })
      return Effect.andThen(
        Effect.addFinalizer(() => release),
        Effect.onInterrupt(restore(attempt(() => opening)), () => release)
      )
    })
  )

/** Each step runs as a call does, so what the loop sends, logs and waits for is the reader's. */
export const failingStreamOf = <A>(iterable: AsyncIterable<A>): Stream.Stream<A, McpError> =>
  Effect.acquireRelease(
    Effect.sync(() => iterable[Symbol.asyncIterator]()),
    (iterator) => Effect.orDie(attempt(async () => iterator.return?.()))
  ).pipe(
    Effect.map((iterator) =>
      Stream.fromEffectRepeat(
        Effect.flatMap(
          attempt(() => iterator.next()),
          (result) => (result.done ? Cause.done() : Effect.succeed(result.value))
        )
      )
    ),
    Stream.unwrap
  )

/** For an iterable that ends, and never fails. */
export const streamOf = <A>(iterable: AsyncIterable<A>): Stream.Stream<A> => Stream.orDie(failingStreamOf(iterable))

/** Each run of it goes on where the last one stopped. Leaving the iterable's own loop would close the subscription. */
export const resumableStreamOf = <A>(iterable: AsyncIterable<A>): Stream.Stream<A> => {
  const iterator = iterable[Symbol.asyncIterator]()
  // It outlives a run that is interrupted, so that what it brings is not lost.
  let pending: Promise<IteratorResult<A>> | undefined
  const next = Effect.flatMap(
    Effect.promise(() => (pending ??= iterator.next())),
    (result) => {
      if (result.done) return Cause.done()
      pending = undefined
      return Effect.succeed(result.value)
    }
  )
  return Stream.fromEffectRepeat(next)
}
