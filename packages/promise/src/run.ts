/** Between Promises and Effects, both ways. */
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as FiberId from "effect/FiberId"
import * as FiberRef from "effect/FiberRef"
import * as FiberRefs from "effect/FiberRefs"
import * as HashSet from "effect/HashSet"
import * as Logger from "effect/Logger"
import * as Runtime from "effect/Runtime"
import * as RuntimeFlags from "effect/RuntimeFlags"
import * as Scheduler from "effect/Scheduler"
import { setMaxListeners } from "node:events"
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

export const runtime: Runtime.Runtime<never> = Runtime.defaultRuntime.pipe(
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

/** Rejects with the error itself, or with the signal's reason. */
export const run = <A, E>(effect: Effect.Effect<A, E>, signal?: AbortSignal): Promise<A> =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const fiber = forkAsCaller(effect)
    const abort = signal && (() => fiber.unsafeInterruptAsFork(FiberId.none))
    // Node takes more than ten listeners for a leak, but one signal may well stand over that many calls.
    if (signal instanceof EventTarget) setMaxListeners(0, signal)
    if (abort) signal.addEventListener("abort", abort)
    fiber.addObserver((exit) => {
      if (abort) signal.removeEventListener("abort", abort)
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
    const settled = Promise.resolve(value).then(Effect.succeed, Effect.fail)
    return Effect.async((resume) => void settled.then(resume))
  } catch (error) {
    return Effect.fail(error)
  }
}
