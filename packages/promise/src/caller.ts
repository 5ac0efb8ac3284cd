/**
 * Who made a call, as `AsyncLocalStorage` sees it. A callback may be started from a socket that any other caller opened,
 * so each call carries its own context, and callbacks are run inside it.
 */
import * as Context from "effect/Context"
import * as Fiber from "effect/Fiber"

export interface Caller {
  runInAsyncScope<A>(callback: () => A): A
}

/** Node, Bun, Deno and workerd with `nodejs_compat` give it without an import, which a browser could not resolve. */
const hooks = globalThis.process?.getBuiltinModule?.("node:async_hooks")

/** Where there is no `AsyncLocalStorage`, there is no context to keep. */
const anyone: Caller = { runInAsyncScope: (callback) => callback() }

/** The context of the code that is running now. */
export const thisCaller = (): Caller => (hooks ? new hooks.AsyncResource("effect-mcp-client") : anyone)

export const CurrentCaller: Context.Reference<Caller | undefined> = Context.Reference<Caller | undefined>(
  "effect-mcp-client-promise/Caller",
  { defaultValue: () => undefined }
)

/** The caller on whose behalf the current fiber runs. */
export const fibersCaller = (): Caller | undefined => Fiber.getCurrent()?.getRef(CurrentCaller)
