/** Opens a server's client. With no service of the caller's, it cannot pick up credentials that are meant for another. */
import * as Context from "#compat/Context"
import * as Deferred from "#compat/Deferred"
import * as Effect from "#compat/Effect"
import * as Scope from "effect/Scope"
import type { McpClient } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import { OpeningWatcher, type Prepared } from "#internal/client/OpeningWatcher"
import type { Source } from "./source.js"

/** `shared` has what every server of the group gets, which is its `CallJournal` and a test's wire. */
export const openIn = (
  name: string,
  source: Source,
  shared: Context.Context<never>,
  scope: Scope.Scope,
  watcher: Omit<OpeningWatcher, "takeName">
): Effect.Effect<McpClient, CallError> =>
  Effect.updateContext(source.open, (current: Context.Context<never>) => {
    const names = [name]
    return Context.only(current, shared).pipe(
      Context.add(Scope.Scope, scope),
      Context.add(OpeningWatcher, { ...watcher, allows: source.allows, takeName: () => names.pop() })
    )
  })

/**
 * Only a server's client knows whose it is, since an account or a token may come from a Layer. So for `use`, that is
 * built as far as its first message, and then given up: nothing is sent, and no program is started.
 */
export const withoutConnecting = <A>(
  name: string,
  source: Source,
  shared: Context.Context<never>,
  use: (client: Prepared) => Effect.Effect<A, CallError>
): Effect.Effect<A, CallError> =>
  Effect.scoped(
    Effect.gen(function* () {
      const found = yield* Deferred.make<A, CallError>()
      const prepared = (client: Prepared) => Effect.andThen(Deferred.complete(found, use(client)), Effect.never)
      const opening = openIn(name, source, shared, yield* Effect.scope, { signingIn: () => {}, prepared })
      return yield* Effect.raceFirst(Deferred.await(found), Effect.andThen(opening, Effect.never))
    })
  )
