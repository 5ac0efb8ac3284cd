/** How the user is sent to the authorization server's page, and how its answer comes back. */
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"

export interface Callback {
  /** Where the authorization server is to send the user back. */
  readonly redirectUri: string
  /** Shows the page, and gives the whole URL that the user was sent back to. */
  visit(page: URL): Effect.Effect<string | URL, unknown>
}

export interface UserAgent {
  /** Gets ready for one sign-in. Using the `registered` redirect URI again saves registering a new client. */
  listen(registered: string | undefined): Effect.Effect<Callback, unknown, Scope.Scope>
}

export const UserAgent: Context.Service<UserAgent, UserAgent> = Context.Service("effect-mcp-client/UserAgent")

/** A fixed redirect URI and a way to visit the page: a popup, a web view, or a prompt to paste the address. */
export const layer = (callback: Callback): Layer.Layer<UserAgent> =>
  Layer.succeed(UserAgent, { listen: () => Effect.succeed(callback) })
