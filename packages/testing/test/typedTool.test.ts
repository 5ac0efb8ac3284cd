import { Effect, expect, it, Schema } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

const mirror = Effect.provide(
  TestServer.layer({
    tools: [{ name: "mirror", run: (args) => Effect.succeed({ content: [], structuredContent: args }) }]
  })
)

const sent = Effect.flatMap(TestServer.TestServer, ({ runs }) => Effect.map(runs, (all) => all.map(({ args }) => args)))

const Count = Schema.Struct({ count: Schema.NumberFromString })

/** Takes a positive count, and gives its double. */
const doubled = {
  "~standard": {
    version: 1,
    vendor: "test",
    validate: async ({ count }) =>
      count > 0 ? { value: { count: count * 2 } } : { issues: [{ message: "must be positive", path: ["count"] }] }
  }
} as const

it.effect("an Effect Schema encodes the arguments and decodes the result", () =>
  Effect.gen(function* () {
    const tool = (yield* McpClient.McpClient).tool("mirror", { parameters: Count, result: Count })
    expect(yield* tool({ count: 3 })).toEqual({ count: 3 })
    const error = yield* Effect.flip(tool({ count: "3" }))
    expect(error).toMatchObject({ delivery: "not-run", message: expect.stringContaining("count") })
    expect(yield* sent).toEqual([{ count: "3" }])
  }).pipe(mirror)
)

it.effect("a Standard Schema checks the arguments and the result", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const message = expect.stringContaining("must be positive")
    const checked = client.tool("mirror", { parameters: doubled })
    expect(yield* Effect.flip(checked({ count: 0 }))).toMatchObject({ delivery: "not-run", message })
    expect(yield* sent).toEqual([])
    yield* checked({ count: 1 })
    expect(yield* sent).toEqual([{ count: 2 }])

    const decoded = client.tool("mirror", { result: doubled })
    expect(yield* decoded({ count: 4 })).toEqual({ count: 8 })
    expect(yield* Effect.flip(decoded({ count: 0 }))).toMatchObject({ delivery: "answered", message })
  }).pipe(mirror)
)
