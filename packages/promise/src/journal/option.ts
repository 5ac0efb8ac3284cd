/** The `journal` option. It imports nothing of Node. */
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { CallJournal } from "#internal/client/Journal"
import type { Effectful } from "../attempt.js"
import type { JournalStore } from "../client/types.js"
import type { Platform } from "../Platform.js"

export interface JournalOptions {
  /** Where calls that have a `key` are written down: the path of a folder, or a store. */
  readonly journal?: string | URL | Effectful<JournalStore> | undefined
  /** How long the journal remembers a finished call. 30 days. */
  readonly journalRetention?: Duration.Input | undefined
}

/** Gives the client that `connecting` makes its journal. `inFolder` is what a path means on this platform. */
export const withJournal = <A, E, R>(
  connecting: Effect.Effect<A, E, R>,
  { journal, journalRetention: retention }: JournalOptions,
  inFolder: Platform["journalIn"]
): Effect.Effect<A, E | InvalidOption, R> => {
  if (journal === undefined || journal === null) return connecting
  const made =
    typeof journal === "string" || journal instanceof URL
      ? inFolder(journal, { retention })
      : Effect.flatMap(
          Effect.promise(() => import("./store.js")),
          ({ inStore }) => inStore(journal, { retention })
        )
  return Effect.provideServiceEffect(connecting, CallJournal, made)
}
