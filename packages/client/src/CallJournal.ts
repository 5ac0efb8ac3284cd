/** Where calls that have a `key` are written down, so that no key runs twice, whatever becomes of the process. */
import type * as Duration from "#compat/Duration"
import * as Effect from "#compat/Effect"
import * as Layer from "#compat/Layer"
import * as Stored from "#compat/Stored"
import type { Scope } from "effect/Scope"
import { CallJournal } from "./internal/client/Journal.js"
import { keptIn, retentionOf, saidSwapped } from "./internal/journal/storage.js"
import { swapUnderLock } from "./internal/journal/swapUnderLock.js"
import { invalidOption } from "./internal/protocol/errors.js"
import type { SwapStore } from "./internal/protocol/SwapStore.js"
import type { InvalidOption } from "./McpError.js"

export { CallJournal, type SwapStore }

export interface Options {
  /** How long a finished call is remembered. A call whose fate is unknown stays until it is settled. 30 days. */
  readonly retention?: Duration.Input | undefined
}

/** A `KeyValueStore` with a lock. Names have letters, digits and `-` only. */
export interface Store {
  get(name: string): Effect.Effect<Stored.Text, unknown>
  /** The value must be durable by the time that this succeeds. */
  set(name: string, value: string): Effect.Effect<unknown, unknown>
  remove(name: string): Effect.Effect<unknown, unknown>
  /** Waits for the named lock and holds it until the scope closes. A holder that dies must lose it, after 5 seconds or more. */
  lock(name: string): Effect.Effect<unknown, unknown, Scope>
  /** The names that begin with `prefix`. Without it, unknown calls cannot be listed, and expired ones are not removed. */
  readonly keys?: CallJournal["keys"]
}

const awaited = <A>(step: () => A | PromiseLike<A>): Effect.Effect<A, unknown> =>
  Effect.tryPromise({ try: async () => step(), catch: (cause) => cause })

const isSwapStore = (store: Store | SwapStore): store is SwapStore =>
  "swap" in store && typeof store.swap === "function"

const stepsOf = (store: Store | SwapStore): Omit<CallJournal, "retention"> | undefined => {
  if (!isSwapStore(store)) {
    return typeof store.lock === "function"
      ? { get: (name) => store.get(name), swap: swapUnderLock(store), keys: store.keys?.bind(store) }
      : undefined
  }
  const keys = store.keys?.bind(store)
  return {
    get: (name) =>
      Effect.map(
        awaited(() => store.get(name)),
        Stored.of
      ),
    swap: (name, was, next) =>
      Effect.flatMap(
        awaited(() => store.swap(name, was, next)),
        saidSwapped
      ),
    keys: keys && ((prefix) => awaited(() => keys(prefix)))
  }
}

/**
 * A journal in a store that several machines share, such as one of `effect-mcp-client/stores`. For a folder, use
 * `NodeCallJournal`.
 */
export const make = (store: Store | SwapStore, options: Options = {}): Effect.Effect<CallJournal, InvalidOption> => {
  const steps = stepsOf(store)
  return steps
    ? Effect.map(Effect.fromResult(retentionOf(options)), (retention) => keptIn({ store }, { retention, ...steps }))
    : invalidOption("A journal's store needs a lock or a swap, or two processes could both send one call.")
}

export const layer = (store: Store | SwapStore, options?: Options): Layer.Layer<CallJournal, InvalidOption> =>
  Layer.effect(CallJournal, make(store, options))
