/** What is known of a session, and the only ways in which that changes. Pure. */
import * as Result from "#compat/Result"
import { NoSessionYet, type TransportError, Unsupported } from "../../McpError.js"
import { describeServer } from "../protocol/revisions.js"
import type { ConnectionState, JsonObject, LogLevel, SavedSession, ServerDescription } from "../protocol/types.js"

export type State = ConnectionState<TransportError>

export interface Known {
  readonly state: State
  /** A connection has taken the `Session`, and has not closed. */
  readonly claimed: boolean
  /** Set where a session outlives a connection, and so can be saved. */
  readonly origin: string | undefined
  /** The session id, exactly as the server wrote it. */
  readonly token: string | undefined
  /** Sent as `MCP-Protocol-Version`. */
  readonly protocolVersion: string | undefined
  /** Known once the handshake, or discovery, is done. */
  readonly server: ServerDescription | undefined
  /** The params of `initialize`, to say again when the session is lost. */
  readonly handshake: JsonObject | undefined
  /** Counts lost sessions. A cursor, or a server's request, belongs to one generation. */
  readonly generation: number
  /** A new handshake is due. */
  readonly lost: boolean
  /** Closing leaves the session open at the server. */
  readonly kept: boolean
  readonly subscriptions: ReadonlyArray<string>
  readonly logLevel: LogLevel | undefined
}

/** Later releases may add to these, so pass on any that you do not know. */
export type Transition =
  /** A connection has taken this `Session`, and starts from nothing. */
  | { readonly _tag: "Claimed" }
  /** The transport is known. Without an origin, a session ends with its connection. */
  | { readonly _tag: "Located"; readonly origin: string | undefined }
  | { readonly _tag: "Attached"; readonly saved: SavedSession }
  /** The server issued a session id, or there is none any more. */
  | { readonly _tag: "Issued"; readonly token: string | undefined }
  | { readonly _tag: "Versioned"; readonly protocolVersion: string | undefined }
  /** The server has described itself. Only the session era has a handshake. */
  | { readonly _tag: "Opened"; readonly server: ServerDescription; readonly handshake: JsonObject | undefined }
  /** The server has forgotten the session of that generation. */
  | { readonly _tag: "Lost"; readonly generation: number }
  /** A new session has taken the place of the lost one. */
  | { readonly _tag: "Renewed" }
  | { readonly _tag: "Subscribed" | "Unsubscribed"; readonly uri: string }
  | { readonly _tag: "LogLevelSet"; readonly logLevel: LogLevel }
  /** It has been saved for another client, and so outlives this one. */
  | { readonly _tag: "Detached" }
  | { readonly _tag: "StateChanged"; readonly state: State }

export const nothingKnown: Known = {
  state: { _tag: "Connected" },
  claimed: false,
  origin: undefined,
  token: undefined,
  protocolVersion: undefined,
  server: undefined,
  handshake: undefined,
  generation: 0,
  lost: false,
  kept: false,
  subscriptions: [],
  logLevel: undefined
}

const changeOf = (known: Known, transition: Transition): Partial<Known> => {
  const { generation, subscriptions } = known
  switch (transition._tag) {
    case "Claimed":
      return { ...nothingKnown, claimed: true }
    case "Located":
      return transition.origin === undefined ? { origin: undefined, token: undefined } : { origin: transition.origin }
    case "Attached": {
      const { logLevel, protocolVersion, sessionId: token, subscriptions } = transition.saved
      const server = describeServer(protocolVersion, { ...transition.saved })
      return { token, protocolVersion, server, subscriptions: [...new Set(subscriptions)], logLevel }
    }
    case "Issued":
      return { token: transition.token }
    case "Versioned":
      return { protocolVersion: transition.protocolVersion }
    case "Opened": {
      const { handshake, server } = transition
      if (server.era === "session") return { server, handshake, protocolVersion: server.protocolVersion }
      // Whatever session there was has gone with the server's old era.
      const after = known.handshake ? generation + 1 : generation
      return {
        server,
        handshake: undefined,
        token: undefined,
        protocolVersion: undefined,
        lost: false,
        generation: after
      }
    }
    case "Lost":
      // Word of an older generation is old news, and without a handshake there is nothing to renew.
      return transition.generation === generation && known.handshake ? { generation: generation + 1, lost: true } : {}
    case "Renewed":
      return { lost: false }
    case "Subscribed":
      return subscriptions.includes(transition.uri) ? {} : { subscriptions: [...subscriptions, transition.uri] }
    case "Unsubscribed":
      return { subscriptions: subscriptions.filter((uri) => uri !== transition.uri) }
    case "LogLevelSet":
      return { logLevel: transition.logLevel }
    case "Detached":
      return { kept: true }
    case "StateChanged":
      return { state: transition.state, claimed: known.claimed && transition.state._tag !== "Closed" }
  }
}

export const after = (known: Known, transition: Transition): Known => ({ ...known, ...changeOf(known, transition) })

export const savedFrom = (known: Known): Result.Result<SavedSession, NoSessionYet | Unsupported> => {
  const { logLevel, origin, server, subscriptions, token: sessionId } = known
  if (!server)
    return Result.fail(new NoSessionYet({ message: "There is no session to save yet.", delivery: "not-run" }))
  if (origin === undefined) {
    const message = "On this transport a session ends with its connection, so it cannot be saved."
    return Result.fail(new Unsupported({ message, delivery: "not-run" }))
  }
  const { capabilities, info: serverInfo, instructions, protocolVersion } = server
  return Result.succeed({
    version: 1,
    origin,
    sessionId,
    protocolVersion,
    capabilities,
    serverInfo,
    instructions,
    subscriptions: [...subscriptions],
    logLevel
  })
}
