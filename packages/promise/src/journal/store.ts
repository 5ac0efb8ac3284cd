/** A store of Promises as a journal. It is loaded on first use, and imports nothing of Node. */
import * as Effect from "effect/Effect"
import * as Stored from "#compat/Stored"
import * as CallJournal from "effect-mcp-client/CallJournal"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { keptIn } from "#internal/journal/storage"
import { invalidOption } from "#internal/protocol/errors"
import type { JournalStore } from "../client/types.js"
import { holding } from "../lock.js"
import { type Effectful, later } from "../attempt.js"

export const inStore = (
  store: Effectful<JournalStore>,
  options: CallJournal.Options
): Effect.Effect<CallJournal.CallJournal, InvalidOption> => {
  const lacking = (["get", "set", "delete", "lock"] as const).find((name) => typeof store[name] !== "function")
  if (lacking)
    return invalidOption(`journal must be a path, or a store with get, set, delete and lock. It has no ${lacking}.`)
  const keys = store.keys?.bind(store)
  return CallJournal.make(
    {
      get: (name) =>
        Effect.map(
          later(() => store.get(name)),
          Stored.of
        ),
      set: (name, value) => later(() => store.set(name, value)),
      remove: (name) => later(() => store.delete(name)),
      lock: (name) => holding(() => store.lock(name)),
      keys: keys && ((prefix) => later(() => keys(prefix)))
    },
    options
  ).pipe(Effect.map((journal) => keptIn({ store }, journal)))
}
