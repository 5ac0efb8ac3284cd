import { Effect } from "effect"
import { HttpTransport, McpClient, McpTool, Session } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import { TestServer } from "effect-mcp-client/testing"

const program = Effect.gen(function* () {
  const client = yield* McpClient.McpClient
  const tools = yield* client.listTools
  const result = yield* client.callTool("echo", { message: "hi" })
  return { tools: tools.map((tool) => tool.name), content: result.content }
}).pipe(Effect.provide(NodeMcpClient.layer({ url: "http://localhost:3001/mcp" })))

console.log(JSON.stringify(await Effect.runPromise(program)))

export const inferred = (client: McpClient.McpClient) => ({
  ...client,
  echo: McpTool.make("echo").on(client),
  transport: HttpTransport.layer({ url: "http://localhost/mcp" }),
  session: Session.make(),
  server: TestServer.layer(),
  controls: Effect.map(TestServer.TestServer, (server) => ({ ...server }))
})
