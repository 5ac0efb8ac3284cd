/** An MCP server of either era, in memory. It stands in for the `Wire`, so all of the client above it is real. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import * as Wire from "effect-mcp-client/Wire"
import * as Server from "./Server.js"
import type * as Types from "./types.js"

export type { Call, Cut, Fault, Options, Prompt, Request, Resource, Response, Run, Tool } from "./types.js"

/** The server's controls. */
export type TestServer = Types.TestServer

export const TestServer: Context.Tag<TestServer, TestServer> = Context.GenericTag("effect-mcp-client/TestServer")

/** An address to give a client. The server answers at any other as well. */
export const url = "http://mcp.test/mcp"

/** The server's controls and the `Wire` that leads to it, for a client or transport that the test builds. */
export const layerWire = (options: Types.Options = {}): Layer.Layer<TestServer | Wire.Wire> =>
  Layer.scopedContext(
    Effect.map(Server.make(options), ({ server, wire }) =>
      Context.make(TestServer, server).pipe(Context.add(Wire.Wire, wire))
    )
  )

/** The server's controls and a real client that has connected to it. It uses a `BearerAuth` if one is provided. */
export const layer = (
  options: Types.Options = {},
  client: Partial<McpClient.Options> = {}
): Layer.Layer<McpClient.McpClient | TestServer | Wire.Wire, CallError> =>
  Layer.provideMerge(McpClient.layer({ url, ...client }), layerWire(options))
