import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js"
import { randomUUID } from "node:crypto"
import { z } from "zod"
import { listen, type Running } from "./listen.js"
import { toListener } from "./official.js"

/**
 * Starts `@modelcontextprotocol/sdk` 1.x with an `echo` tool, for one session. server-everything is built on the same
 * SDK and always replies with a stream, so this one can reply with JSON instead.
 */
export const startSdk = async (replies: "json" | "sse"): Promise<Running> => {
  const mcp = new McpServer({ name: "sdk-1", version: "1.0.0" })
  mcp.registerTool("echo", { inputSchema: { message: z.string() } }, ({ message }) => ({
    content: [{ type: "text", text: `Echo: ${message}` }]
  }))
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    enableJsonResponse: replies === "json"
  })
  await mcp.connect(transport)
  const server = await listen(toListener((request) => transport.handleRequest(request)))
  return {
    url: server.url,
    stop: async () => {
      await server.stop()
      await mcp.close()
    }
  }
}
