/** The `journal` option. It imports nothing of Node. */
import * as Effect from "effect/Effect"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { CallJournal } from "#internal/client/Journal"
import type { JournalOptions } from "./types.js"
import type { Platform } from "../Platform.js"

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
