import { Effect, Schema } from "effect"
import { McpClient, McpServers, McpToolkit } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"

const program = Effect.gen(function* () {
  const client = yield* McpClient.McpClient
  const tools = yield* client.listTools
  const result = yield* client.callTool("echo", { message: "hi" }, { timeout: "30 seconds" })
  yield* client.request("no/such").pipe(Effect.catchTag("RpcError", ({ code }) => Effect.succeed(code.toFixed())))
  return { tools: tools.map((tool) => tool.name), content: result.content }
}).pipe(
  Effect.provide(McpClient.layer({ url: "http://localhost:3001/mcp" })),
  Effect.catchTag("Timeout", ({ delivery }) => Effect.die(delivery))
)

console.log(JSON.stringify(await Effect.runPromise(program)))

export const inferred = (client: McpClient.McpClient) => ({
  ...client,
  caught: Effect.catchTag(client.ping, "Timeout", () => Effect.void),
  make: (...args: Parameters<typeof McpClient.make>) => args[0]
})

export const toolkit = McpServers.McpServers.use((servers) => McpToolkit.make(servers)).pipe(
  Effect.provide(TestServer.layerAll({ docs: { faults: [{ cut: "connect", delay: "1 second" }] } }))
)

export const requests = TestServer.TestServer.use((server) => server.requests)

const Order = Schema.Struct({ cents: Schema.FiniteFromString })

export const typed = (client: McpClient.McpClient) => [
  client.tool("pay", { parameters: Order })({ cents: 5 }),
  client.tool("pay", { parameters: Schema.toStandardSchemaV1(Order) })({ cents: "5" })
]
