import { Effect } from "effect"
import { McpClient } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"

const program = Effect.gen(function* () {
  const client = yield* McpClient.McpClient
  const tools = yield* client.listTools
  const result = yield* client.callTool("echo", { message: "hi" })
  return { tools: tools.map((tool) => tool.name), content: result.content }
}).pipe(Effect.provide(NodeMcpClient.layer({ url: "http://localhost:3001/mcp" })))

console.log(JSON.stringify(await Effect.runPromise(program)))
