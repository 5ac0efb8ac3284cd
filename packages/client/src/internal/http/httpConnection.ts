import * as Effect from "#compat/Effect"
import type * as Scope from "effect/Scope"
import type { InvalidOption, SessionId, Url } from "../../McpError.js"
import type { Wire } from "../../Wire.js"
import { open, type Opened, type Provided } from "../connection/compose.js"
import type { SavedSession } from "../protocol/types.js"
import { parseSession } from "../session/savedSession.js"
import { DetectingDriver } from "./DetectingDriver.js"
import { HttpLink, type HttpOptions } from "./HttpLink.js"
import { endingWithSignIn } from "./signOut.js"

export interface HttpConnectionOptions extends HttpOptions {
  /** A session that the server has already issued: its id, or all that `save` gave. */
  readonly session?: string | SavedSession | undefined
}

export type SetupError = Url | InvalidOption | SessionId

export const httpConnection = (
  options: HttpConnectionOptions,
  given: Provided
): Effect.Effect<readonly [Opened, HttpLink], SetupError, Wire | Scope.Scope> =>
  Effect.gen(function* () {
    const link = yield* HttpLink.make(options, given)
    const { core, path } = link
    const { origin } = path.endpoint
    const saved =
      options.session === undefined ? undefined : yield* Effect.fromResult(parseSession(options.session, origin))
    const opened = yield* open(core, given, (dispatcher) => new DetectingDriver(link, dispatcher))
    yield* endingWithSignIn(link, opened.connection)
    core.session.transition({ _tag: "Located", origin })
    if (saved !== undefined) {
      core.shareIds()
      core.session.transition(
        typeof saved === "string" ? { _tag: "Issued", token: saved } : { _tag: "Attached", saved }
      )
    }
    return [opened, link]
  })
