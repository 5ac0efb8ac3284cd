/** Opens a server's client. With no service of the caller's, it cannot pick up credentials that are meant for another. */
import * as Context from "effect/Context"
import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { McpClient } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { Journal } from "#internal/client/Journal"
import { OpeningWatcher } from "#internal/client/OpeningWatcher"
import type { Source } from "./source.js"

/** `shared` has what every server of the group gets, which is its `CallJournal`. */
export const openIn = (
  source: Source,
  shared: Context.Context<never>,
  scope: Scope.Scope,
  watcher: OpeningWatcher
): Effect.Effect<McpClient, CallError> =>
  Effect.mapInputContext(source.open, (_: Context.Context<never>) =>
    shared.pipe(Context.add(Scope.Scope, scope), Context.add(OpeningWatcher, watcher))
  )

/**
 * The server's part of the journal. Only its client knows whose keys those are, since an account may come from a Layer.
 * So that is built as far as its first message, and then given up: nothing is sent, and no program is started.
 */
export const journalOf = (source: Source, shared: Context.Context<never>): Effect.Effect<Journal, CallError> =>
  Effect.scoped(
    Effect.gen(function* () {
      const found = yield* Deferred.make<Journal>()
      const prepared = (journal: Journal) => Effect.zipRight(Deferred.succeed(found, journal), Effect.never)
      const opening = openIn(source, shared, yield* Effect.scope, { signingIn: () => {}, prepared })
      return yield* Effect.raceFirst(Deferred.await(found), Effect.zipRight(opening, Effect.never))
    })
  )
