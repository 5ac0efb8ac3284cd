/** An Effect as a Promise. */
import * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Fiber from "#compat/Fiber"
import * as Logger from "effect/Logger"
import * as Scheduler from "effect/Scheduler"
import { CurrentCaller, thisCaller } from "./caller.js"

/** Warnings go to stderr: the program's stdout may be a protocol of its own. */
const logger = Logger.make(({ cause, message }) =>
  console.warn("effect-mcp-client:", ...[message].flat(), ...(cause.reasons.length > 0 ? [Cause.squash(cause)] : []))
)

/** Fibers take their turns as Promises do. The default waits for `setImmediate`, which a test's fake timers hold back. */
const scheduler = new Scheduler.MixedScheduler("async", (task) => {
  let isWanted = true
  void Promise.resolve().then(() => isWanted && task())
  return () => void (isWanted = false)
})

const settings = Context.make(Logger.CurrentLoggers, new Set([logger])).pipe(
  Context.add(Scheduler.Scheduler, scheduler)
)

/** For work on behalf of the code that is running now. */
export const asThisCaller = (): Context.Context<never> => Context.add(settings, CurrentCaller, thisCaller())

type Interruptible = Fiber.Fiber<unknown, unknown>

const underSignal = new WeakMap<AbortSignal, { readonly fibers: Set<Interruptible>; readonly abort: () => void }>()

/** One listener serves all the calls under a signal, since adding a listener costs a walk through the others. */
const watch = (signal: AbortSignal, fiber: Interruptible): (() => void) => {
  const fibers = underSignal.get(signal)?.fibers ?? new Set()
  const abort = underSignal.get(signal)?.abort ?? (() => fibers.forEach(Fiber.interruptUnsafe))
  if (fibers.add(fiber).size === 1) {
    underSignal.set(signal, { fibers, abort })
    signal.addEventListener("abort", abort)
  }
  // A callback that ran at once may have aborted it already.
  if (signal.aborted) abort()
  return () => void (fibers.delete(fiber) && fibers.size === 0 && signal.removeEventListener("abort", abort))
}

/** Rejects with the error itself, or with the signal's reason. */
export const run = <A, E>(effect: Effect.Effect<A, E>, signal?: AbortSignal): Promise<A> =>
  new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const fiber = Effect.runForkWith(asThisCaller())(effect)
    const unwatch = signal && watch(signal, fiber)
    fiber.addObserver((exit) => {
      unwatch?.()
      if (exit._tag === "Success") resolve(exit.value)
      else reject(signal?.aborted ? signal.reason : Cause.squash(exit.cause))
    })
  })

/** Runs a feature whose code is loaded on first use, so that `connect` pays nothing for it. */
export const runLoaded = <Module, A, E>(
  load: () => Promise<Module>,
  use: (loaded: Module) => Effect.Effect<A, E>,
  signal?: AbortSignal
): Promise<A> => run(Effect.flatMap(Effect.promise(load), use), signal)
