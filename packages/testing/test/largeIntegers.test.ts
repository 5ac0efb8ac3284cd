import { Effect, expect, it } from "#test/effect"
import { McpClient } from "effect-mcp-client/McpClient"
import { TestServer } from "effect-mcp-client/testing"

const digits = "1234567890123456789"
const inputSchema = { type: "object", properties: { id: { type: "integer", "x-mcp-header": "Id" } } }
const tools: ReadonlyArray<TestServer.Tool> = [
  { name: "get", inputSchema, run: (args) => Effect.succeed({ content: [], structuredContent: args }) }
]

for (const era of ["session", "stateless"] as const) {
  it.effect(`a large integer goes to a ${era} test server and back`, () =>
    Effect.gen(function* () {
      const client = yield* McpClient
      yield* client.listTools
      const { structuredContent } = yield* client.callTool("get", { id: BigInt(digits) })
      expect(structuredContent).toMatchObject({ id: { digits } })
      const requests = yield* (yield* TestServer.TestServer).requests
      const call = requests.find(({ method }) => method === "tools/call")
      expect(call?.headers["mcp-param-id"]).toBe(era === "stateless" ? digits : undefined)
    }).pipe(Effect.provide(TestServer.layer({ era, tools })))
  )
}
