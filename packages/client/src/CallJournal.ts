/** Where calls that have a `key` are written down, so that no key runs twice, whatever becomes of the process. */
import type * as Duration from "#compat/Duration"
import * as Effect from "#compat/Effect"
import * as Layer from "#compat/Layer"
import type * as Stored from "#compat/Stored"
import type { Scope } from "effect/Scope"
import { CallJournal } from "./internal/client/Journal.js"
import { keptIn, retentionOf } from "./internal/journal/storage.js"
import { swapUnderLock } from "./internal/journal/swapUnderLock.js"
import { invalidOption } from "./internal/protocol/errors.js"
import type { InvalidOption } from "./McpError.js"

export { CallJournal }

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

/** A journal in a store that several machines share. For a folder, use `NodeCallJournal`. */
export const make = (store: Store, options: Options = {}): Effect.Effect<CallJournal, InvalidOption> =>
  typeof store.lock === "function"
    ? Effect.map(Effect.fromResult(retentionOf(options)), (retention) =>
        keptIn(
          { store },
          {
            retention,
            get: (name) => store.get(name),
            swap: swapUnderLock(store),
            keys: store.keys?.bind(store)
          }
        )
      )
    : invalidOption("A journal's store needs a lock, or two processes could both send one call.")

export const layer = (store: Store, options?: Options): Layer.Layer<CallJournal, InvalidOption> =>
  Layer.effect(CallJournal, make(store, options))
