import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { InvalidOption, SessionId, Url } from "../../McpError.js"
import { parseSession } from "../session/savedSession.js"
import type { SavedSession } from "../protocol/types.js"
import type { Wire } from "../../Wire.js"
import { DetectingDriver } from "./DetectingDriver.js"
import { HttpLink, type HttpOptions } from "./HttpLink.js"
import { Connection } from "../connection/Connection.js"

export interface HttpConnectionOptions extends HttpOptions {
  /** A session that the server has already issued: its id, or all that `save` gave. */
  readonly session?: string | SavedSession | undefined
}

export type SetupError = Url | InvalidOption | SessionId

export const httpConnection = (
  options: HttpConnectionOptions
): Effect.Effect<readonly [Connection, HttpLink], SetupError, Wire | Scope.Scope> =>
  Effect.gen(function* () {
    const link = yield* HttpLink.make(options)
    const { core, path } = link
    const { origin } = path.endpoint
    core.session.transition({ _tag: "Located", origin })
    if (options.session !== undefined) {
      const saved = yield* parseSession(options.session, origin)
      core.shareIds()
      core.session.transition(
        typeof saved === "string" ? { _tag: "Issued", token: saved } : { _tag: "Attached", saved }
      )
    }
    return [yield* Connection.make(core, (dispatcher) => new DetectingDriver(link, dispatcher)), link]
  })
