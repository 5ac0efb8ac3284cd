/** A store of Promises as a journal. It is loaded on first use, and imports nothing of Node. */
import * as Effect from "effect/Effect"
import * as Stored from "#compat/Stored"
import * as CallJournal from "effect-mcp-client/CallJournal"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { keptIn, retentionOf, saidSwapped } from "#internal/journal/storage"
import { invalidOption } from "#internal/protocol/errors"
import type { SwapStore } from "#internal/protocol/SwapStore"
import type { JournalStore } from "../client/types.js"
import { holding } from "../lock.js"
import { type Effectful, later } from "../attempt.js"

type Store = Effectful<JournalStore | SwapStore>

const isSwapStore = (store: Store): store is Effectful<SwapStore> => "swap" in store && typeof store.swap === "function"

const readsOf = (store: Store): Pick<CallJournal.CallJournal, "get" | "keys"> => {
  const keys = store.keys?.bind(store)
  return {
    get: (name) =>
      Effect.map(
        later(() => store.get(name)),
        Stored.of
      ),
    keys: keys && ((prefix) => later(() => keys(prefix)))
  }
}

const lacking = (method: string) =>
  invalidOption(
    `journal must be a path, a store with get and swap, or one with get, set, delete and lock. It has no ${method}.`
  )

type Made = Effect.Effect<CallJournal.CallJournal, InvalidOption>

const swapping = (store: Effectful<SwapStore>, options: CallJournal.Options): Made =>
  Effect.map(Effect.fromResult(retentionOf(options)), (retention) => ({
    ...readsOf(store),
    retention,
    swap: (name, was, next) =>
      Effect.flatMap(
        later(() => store.swap(name, was, next)),
        saidSwapped
      )
  }))

const locking = (store: Effectful<JournalStore>, options: CallJournal.Options): Made => {
  const missing = (["set", "delete", "lock"] as const).find((name) => typeof store[name] !== "function")
  if (missing) return lacking(missing)
  return CallJournal.make(
    {
      ...readsOf(store),
      set: (name, value) => later(() => store.set(name, value)),
      remove: (name) => later(() => store.delete(name)),
      lock: (name) => holding(() => store.lock(name))
    },
    options
  )
}

export const inStore = (store: Store, options: CallJournal.Options): Made => {
  if (typeof store.get !== "function") return lacking("get")
  const made = isSwapStore(store) ? swapping(store, options) : locking(store, options)
  return Effect.map(made, (journal) => keptIn({ store }, journal))
}
