/**
 * What every command that talks to a server shares: take `server` and `flags`, `resolve` them, then use
 * `transport` for the bare services or `connect` for a client.
 */
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as BearerAuth from "effect-mcp-client/BearerAuth"
import * as HttpTransport from "effect-mcp-client/HttpTransport"
import * as McpClient from "effect-mcp-client/McpClient"
import { type CallError, type InvalidOption, Io } from "effect-mcp-client/McpError"
import { NodeWire } from "effect-mcp-client/node"
import * as StdioTransport from "effect-mcp-client/StdioTransport"
import type { Wire } from "effect-mcp-client/Wire"
import { besideApiKey, oauthLayer } from "./auth.js"
import type { HttpTarget, Target } from "./target.js"
import { version } from "../version.js"

export { type Flags, flags, server } from "./flags.js"
export { resolve, type Target } from "./target.js"

const authLayer = (target: HttpTarget): Layer.Layer<never, InvalidOption, Wire> => {
  const { credentials } = target
  if (credentials._tag === "OAuth") {
    return Layer.provide(besideApiKey(target), oauthLayer(credentials, process.stdin.isTTY === true))
  }
  return credentials._tag === "Token" ? BearerAuth.layer(credentials.token) : Layer.empty
}

/** `ClientTransport`, `BridgePeer`, `Listener` and `Session`, with sign-in. It sends nothing. */
export const transport = (
  target: Target,
  overrides: Omit<HttpTransport.Options, "url"> = {}
): Layer.Layer<HttpTransport.Services, HttpTransport.SetupError, CommandExecutor> =>
  target._tag === "Stdio"
    ? StdioTransport.layer({ ...target.options, ...overrides })
    : HttpTransport.layer({ ...target.options, ...overrides }).pipe(
        Layer.provide(authLayer(target)),
        Layer.provide(NodeWire.layer(target.options))
      )

/** A port that expects TLS hangs up on the first plain request. Once one has been answered, that is not the cause. */
const withTlsHint = (error: CallError, target: Target): CallError => {
  const plain = target._tag === "Http" && /^http:/i.test(String(target.options.url))
  if (!plain || error._tag !== "Io" || error.reason !== "broken") return error
  const { code, delivery, message, reason } = error
  return new Io({ code, delivery, reason, message: `${message} If this port expects TLS, write https:// before it.` })
}

/** A client on a transport that is provided. */
export const clientOf = (
  target: Target,
  options: McpClient.ClientOptions = {}
): Effect.Effect<McpClient.McpClient, CallError, HttpTransport.Services> =>
  Effect.mapError(
    McpClient.makeTransport({
      clientInfo: { name: "emcp", version },
      protocolVersion: target.protocolVersion,
      ...options
    }),
    (error) => withTlsHint(error, target)
  )

export const connect = (
  target: Target,
  options?: McpClient.ClientOptions
): Effect.Effect<McpClient.McpClient, CallError, CommandExecutor | Scope.Scope> =>
  Effect.flatMap(Layer.build(transport(target)), (services) => Effect.provide(clientOf(target, options), services))
