/** The root's `TestServer`, but its client and its group take the options of `/v4`. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { CallError, InvalidOption } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { type All, layerAllWire, layerWire, type Options, type TestServer, TestServers, url } from "#testing/TestServer"
import * as McpClient from "../McpClient.js"
import * as McpServers from "../McpServers.js"

export * from "#testing/TestServer"

/** The server's controls and a real client that has connected to it. */
export const layer = <RE = never, RS = never>(
  options: Options = {},
  client: McpClient.ClientOptions<RE, RS, CallError, Wire> & { readonly url?: string | URL } = {}
): Layer.Layer<McpClient.McpClient | TestServer | Wire, CallError, RE | RS> =>
  Layer.provideMerge(McpClient.layer<RE, RS, CallError, Wire>({ url, ...client }), layerWire(options))

/** Several servers' controls, and a real `McpServers` over them. */
export const layerAll = <RA = never, RF = never, RE = never, RS = never>(
  servers: All,
  options?: McpServers.Options<RA, RF, RE, RS>
): Layer.Layer<McpServers.McpServers | TestServers | Wire, InvalidOption, RA | RF | RE | RS> =>
  Layer.provideMerge(
    Layer.unwrap(Effect.map(TestServers, ({ config }) => McpServers.layer(config, options))),
    layerAllWire(servers)
  )
