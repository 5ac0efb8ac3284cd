/** What one connection knows: the session that the server issued, the revision agreed, and how things stand. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { parseSettings, type TransportOptions } from "./internal/runtime/settings.js"
import type { Known, State, Transition } from "./internal/session/SessionState.js"
import { sessionOf } from "./internal/session/store.js"
import type { InvalidOption, NoSessionYet, Unsupported } from "./McpError.js"
import type { SavedSession } from "./Protocol.js"

export type { Known, State, Transition }

export interface Session {
  /** What is known now. Each request reads it. */
  known(): Known
  /** The only way in which that changes. It must not throw. */
  transition(transition: Transition): void
  readonly state: State
  /** The session as JSON, for the `session` option of a later client. */
  save(): Effect.Effect<SavedSession, NoSessionYet | Unsupported>
  /** Saves the session too. After it, closing the client leaves the session open on the server. */
  detach(): Effect.Effect<SavedSession, NoSessionYet | Unsupported>
}

export const Session: Context.Tag<Session, Session> = Context.GenericTag("effect-mcp-client/Session")

/**
 * A transport makes its own unless it is provided with one, which then serves no other until that one has closed.
 * `options` stand wherever the transport's own are silent.
 */
export const make = (options: TransportOptions = {}): Effect.Effect<Session, InvalidOption, Scope.Scope> =>
  Effect.zipWith(parseSettings(options), Effect.scope, (_, scope) =>
    sessionOf({ provided: true, home: { scope, options } })
  )

export const layer = (options?: TransportOptions): Layer.Layer<Session, InvalidOption> =>
  Layer.scoped(Session, make(options))
