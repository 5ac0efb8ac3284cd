/**
 * Who made a call, as `AsyncLocalStorage` sees it. Fibers take turns on one queue, so the context in which a fiber
 * happens to wake may be any other caller's. Each fiber therefore carries its own, and callbacks are run inside it.
 */
import * as Fiber from "effect/Fiber"
import * as FiberRef from "effect/FiberRef"

export interface Caller {
  runInAsyncScope<A>(callback: () => A): A
}

/** Node, Bun, Deno and workerd with `nodejs_compat` give it without an import, which a browser could not resolve. */
const hooks = globalThis.process?.getBuiltinModule?.("node:async_hooks")

/** Where there is no `AsyncLocalStorage`, there is no context to keep. */
const anyone: Caller = { runInAsyncScope: (callback) => callback() }

/** The context of the code that is running now. */
export const thisCaller = (): Caller => (hooks ? new hooks.AsyncResource("effect-mcp-client") : anyone)

/** Waiting for a fiber that another caller started must not make this one that caller. */
export const callerRef: FiberRef.FiberRef<Caller | undefined> = FiberRef.unsafeMake<Caller | undefined>(undefined, {
  join: (parent) => parent
})

/** The caller on whose behalf the current fiber runs. */
export const fibersCaller = (): Caller | undefined => {
  const fiber = Fiber.getCurrentFiber()
  return fiber._tag === "Some" ? fiber.value.getFiberRef(callerRef) : undefined
}
