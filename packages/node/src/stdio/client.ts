/** A client of a child process. Loaded only by a program that starts one. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import * as StdioTransport from "../StdioTransport.js"

export const make = (
  options: StdioTransport.Options & McpClient.ClientOptions
): Effect.Effect<McpClient.McpClient, CallError, Scope.Scope> =>
  StdioTransport.layer(options).pipe(
    Layer.build,
    Effect.flatMap((transport) => Effect.provide(McpClient.makeTransport(options), transport))
  )
