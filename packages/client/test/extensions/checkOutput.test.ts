import { Effect, expect, it } from "#test/effect"
import { McpClient, type Protocol } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { count } from "../features/script.js"

const outputSchema = {
  type: "object",
  properties: { days: { type: "array", items: { $ref: "#/$defs/day" } } },
  required: ["days"],
  $defs: { day: { type: "object", properties: { celsius: { type: "number" } } } }
}

/** Its result is its arguments. */
const tool = (outputSchema: Protocol.JsonObject): TestServer.Tool => ({
  name: "forecast",
  outputSchema,
  run: (args) => Effect.succeed({ content: [], ...args })
})

const call = (result: Protocol.JsonObject) =>
  Effect.flatMap(McpClient.McpClient, (client) => client.callTool("forecast", result))
const wrong = { structuredContent: { days: [{ celsius: "warm" }] } }

it.effect("passes what fits and what is an error, with one list for all, and notices a new schema", () =>
  Effect.gen(function* () {
    for (const result of [
      { structuredContent: { days: [{ celsius: 3 }] } },
      { structuredContent: { days: [] } },
      { isError: true }
    ]) {
      expect(yield* call(result)).toMatchObject(result)
    }
    expect(yield* count("tools/list")).toBe(1)
    yield* (yield* TestServer.TestServer).setTools([tool({ type: "object" })])
    expect(yield* call(wrong)).toMatchObject(wrong)
  }).pipe(Effect.provide(TestServer.layer({ tools: [tool(outputSchema)] }, { checkOutput: true })))
)

it.effect.each([
  { result: wrong, schema: outputSchema, says: "days.0.celsius" },
  { result: {}, schema: outputSchema, says: "no structuredContent" },
  { result: wrong, schema: { $ref: "https://mcp.test/schema" }, says: "unusable" }
])("fails with the result, and says $says", ({ result, says, schema }) =>
  Effect.gen(function* () {
    const message = expect.stringContaining(says)
    expect(yield* Effect.flip(call(result))).toMatchObject({
      _tag: "InvalidResult",
      delivery: "answered",
      result,
      message
    })
    expect(yield* count("tools/call")).toBe(1)
  }).pipe(Effect.provide(TestServer.layer({ tools: [tool(schema)] }, { checkOutput: true })))
)

it.effect("checks nothing unless asked", () =>
  Effect.gen(function* () {
    expect(yield* call(wrong)).toMatchObject(wrong)
    expect(yield* count("tools/list")).toBe(0)
  }).pipe(Effect.provide(TestServer.layer({ tools: [tool(outputSchema)] })))
)
