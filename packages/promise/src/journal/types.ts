import type * as Duration from "effect/Duration"
import type { SwapStore } from "#internal/protocol/SwapStore"
import type { Effectful } from "../attempt.js"
import type { JournalStore } from "../client/types.js"

export interface JournalOptions {
  /** Where calls that have a `key` are written down: the path of a folder, or a store. */
  readonly journal?: string | URL | Effectful<JournalStore | SwapStore> | undefined
  /** How long the journal remembers a finished call. 30 days. */
  readonly journalRetention?: Duration.Input | undefined
}
