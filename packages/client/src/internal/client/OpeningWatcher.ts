import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Journal } from "./Journal.js"

/** What a group has to know of a client that is still connecting, and so has no members yet. */
export interface OpeningWatcher {
  /** A person is asked to sign in, or that is over. */
  signingIn(asking: boolean): void
  /** The client knows whose keys it has, and has sent nothing. It connects once this Effect is done. */
  prepared(journal: Journal): Effect.Effect<void>
}

export const OpeningWatcher: Context.Tag<OpeningWatcher, OpeningWatcher> = Context.GenericTag(
  "effect-mcp-client/OpeningWatcher"
)
