import type { McpClient } from "effect-mcp-client"
import { sdkTransport } from "effect-mcp-client/adapters"
import { type Client, type Command, connect } from "effect-mcp-client/promise"

interface Search {
  query: string
}

declare const search: Search
declare const client: Client
declare const effectClient: McpClient.McpClient
declare const target: string | Command

await client.callTool("search", search)
await client.startTool("search", search)
effectClient.callTool("search", search)
// @ts-expect-error The arguments are an object.
await client.callTool("search", "query")

await connect(target, { timeout: 1, headers: {} })
sdkTransport(target, { timeout: 1, headers: {} })
// @ts-expect-error A command has no headers.
await connect({ command: "server" }, { headers: {} })
// @ts-expect-error Questions go to the client that has the transport.
sdkTransport("http://localhost", { onElicit: () => ({ action: "cancel" }) })
