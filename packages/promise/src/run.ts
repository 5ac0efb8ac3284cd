/** Between Promises and Effects, both ways. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as FiberRef from "effect/FiberRef"
import * as FiberRefs from "effect/FiberRefs"
import * as HashSet from "effect/HashSet"
import * as Logger from "effect/Logger"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import * as Scheduler from "effect/Scheduler"
import { promised, promiseOf } from "#internal/runtime/promised"
import { type Caller, callerRef, fibersCaller, thisCaller } from "./caller.js"
import type { Awaitable } from "./client/types.js"

/** Warnings go to stderr: the program's stdout may be a protocol of its own. */
const logger = Logger.make(({ cause, message }) =>
  console.warn("effect-mcp-client:", ...[message].flat(), ...(Cause.isEmpty(cause) ? [] : [Cause.squash(cause)]))
)

/** The default scheduler makes a queue for each fiber, and a call is a fiber. This has them share one. */
const scheduler = Scheduler.make(
  (task, priority) => Scheduler.defaultScheduler.scheduleTask(task, priority),
  (fiber) => fiber.currentOpCount > 2048 && 0
)

const runtime: Runtime.Runtime<never> = Runtime.defaultRuntime.pipe(
  // Nothing outside the bundle could read its count of fibers.
  Runtime.disableRuntimeFlag(RuntimeFlags.RuntimeMetrics),
  Runtime.setFiberRef(FiberRef.currentLoggers, HashSet.make(logger)),
  Runtime.setFiberRef(FiberRef.currentScheduler, scheduler)
)

const forkAsCaller = <A, E>(effect: Effect.Effect<A, E>) => {
  const value = thisCaller()
  return Runtime.runFork(runtime, effect, {
    updateRefs: (refs, fiberId) => FiberRefs.updateAs(refs, { fiberId, fiberRef: callerRef, value })
  })
}

type Interruptible = Pick<Fiber.RuntimeFiber<unknown>, "unsafeInterruptAsFork">

const underSignal = new WeakMap<AbortSignal, { readonly fibers: Set<Interruptible>; readonly abort: () => void }>()

/** One listener serves all the calls under a signal, since adding a listener costs a walk through the others. */
const watch = (signal: AbortSignal, fiber: Interruptible): (() => void) => {
  const fibers = underSignal.get(signal)?.fibers ?? new Set()
  const abort =
    underSignal.get(signal)?.abort ?? (() => fibers.forEach((one) => one.unsafeInterruptAsFork(FiberId.none)))
  if (fibers.add(fiber).size === 1) {
    underSignal.set(signal, { fibers, abort })
    signal.addEventListener("abort", abort)
  }
  // A callback that ran at once may have aborted it already.
  if (signal.aborted) abort()
  return () => void (fibers.delete(fiber) && fibers.size === 0 && signal.removeEventListener("abort", abort))
}

type Wrap = <A, E>(effect: Effect.Effect<A, E>) => Effect.Effect<A, E>

let nextWrap: Wrap | undefined

/** Wraps the Effect that `start` runs at once. What that Effect's callbacks run in their turn is left as it is. */
export const around = <A>(wrap: Wrap, start: () => A): A => {
  nextWrap = wrap
  try {
    return start()
  } finally {
    nextWrap = undefined
  }
}

const wrapped: Wrap = (effect) => {
  const wrap = nextWrap
  nextWrap = undefined
  return wrap ? wrap(effect) : effect
}

/** Rejects with the error itself, or with the signal's reason. */
export const run = <A, E>(effect: Effect.Effect<A, E>, signal?: AbortSignal): Promise<A> =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const fiber = forkAsCaller(wrapped(effect))
    const unwatch = signal && watch(signal, fiber)
    fiber.addObserver((exit) => {
      unwatch?.()
      if (exit._tag === "Success") resolve(exit.value)
      else reject(signal?.aborted ? signal.reason : Cause.squash(exit.cause))
    })
  })

const isPromiseLike = <A>(value: Awaitable<A>): value is PromiseLike<A> =>
  typeof value === "object" && value !== null && "then" in value

/**
 * Calls a callback that may be async or may throw, in its caller's context. One that returns at once gives a finished
 * Effect, which is cheap. Outside a fiber, name the caller.
 */
export const attempt = <A>(
  callback: () => Awaitable<A>,
  caller: Caller | undefined = fibersCaller()
): Effect.Effect<A, unknown> => {
  try {
    const value = caller ? caller.runInAsyncScope(callback) : callback()
    if (!isPromiseLike(value)) return Effect.succeed(value)
    return promised<A, unknown>(Promise.resolve(value).then(Exit.succeed, Exit.fail))
  } catch (error) {
    return Effect.fail(error)
  }
}

/** Maps the outcome of an `attempt`, and leaves it as cheap to wait for. */
export const mapAttempt = <B, E>(
  attempted: Effect.Effect<unknown, unknown>,
  map: (exit: Exit.Exit<unknown, unknown>) => Exit.Exit<B, E>
): Effect.Effect<B, E> => {
  const promise = promiseOf(attempted)
  return promise
    ? promised(promise.then(map))
    : Exit.isExit(attempted)
      ? map(attempted)
      : Effect.flatMap(Effect.exit(attempted), map)
}

/** Runs a feature whose code is loaded on first use, so that `connect` pays nothing for it. */
export const runLoaded = <Module, A, E>(
  load: () => Promise<Module>,
  use: (loaded: Module) => Effect.Effect<A, E>,
  signal?: AbortSignal
): Promise<A> => run(Effect.flatMap(Effect.promise(load), use), signal)
