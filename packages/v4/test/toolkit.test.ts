import { Effect, Layer } from "effect"
import { Chat, LanguageModel, Tool, Toolkit } from "effect/ai"
import { McpClient, McpServers, McpToolkit } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"
import { expect, it } from "vitest"
import { model, run, toolCall } from "./support.js"

const inputSchema = { type: "object", properties: { q: { type: "string" } } }
const image = { type: "image", data: "iVBORw0KGgoAAAANSUhEUgAAAAEAAAAB", mimeType: "image/png" }

const all = {
  docs: { tools: [{ name: "search", inputSchema, annotations: { readOnlyHint: true } }] },
  shop: {
    era: "session",
    tools: [
      { name: "buy" },
      { name: "refuse", run: () => Effect.fail("Sold out") },
      { name: "photo", run: () => Effect.succeed({ content: [image, { type: "text", text: "x".repeat(99) }] }) }
    ]
  }
} satisfies TestServer.All

/** What a model that makes these calls is offered, and then told. */
const converse = (toolkit: McpToolkit.McpToolkit, ...calls: Array<ReturnType<typeof toolCall>>) =>
  Effect.gen(function* () {
    const requests: Array<LanguageModel.ProviderOptions> = []
    const chat = yield* Chat.empty
    const [response] = yield* Effect.provide(
      Effect.forEach(["Go", []], (prompt) => chat.generateText({ prompt, toolkit })),
      model((request) => (requests.push(request) === 1 ? calls : []))
    )
    const told = requests[1]!.prompt.content.flatMap(({ content, role }) => (role === "tool" ? content : []))
    return { offered: requests[0]!.tools, results: response!.toolResults, told }
  })

const toolkitOf = (options?: McpToolkit.Options) => McpServers.McpServers.use((all) => McpToolkit.make(all, options))

const test = (body: () => Generator, options?: McpServers.Options) => () =>
  run(Effect.provide(Effect.gen(body), TestServer.layerAll(all, options)))

it(
  "offers a group's tools, and gives the application each result whole",
  test(function* () {
    const toolkit = yield* toolkitOf({ filter: (tool) => tool.name !== "buy", maxResultLength: 20 })
    const { offered, results, told } = yield* converse(toolkit, toolCall("shop__photo"))
    expect(offered.map(({ name }) => name).sort()).toEqual(["docs__search", "shop__photo", "shop__refuse"])
    expect(Tool.getJsonSchema(toolkit.tools.docs__search)).toEqual(inputSchema)
    expect(results).toMatchObject([{ result: { content: [image, { text: "x".repeat(99) }] } }])
    expect(told[0].modelOutput).toMatchObject([
      { type: "file", mediaType: "image/png", data: image.data },
      { text: "x".repeat(20) },
      { text: expect.stringContaining("was cut") }
    ])
  })
)

it(
  "reports each failure to the model, and warns it off a call that may have run",
  test(function* () {
    const toolkit = yield* toolkitOf()
    const shop = (yield* TestServer.TestServers).get("shop")
    yield* shop.inject({ on: ({ message }) => message?.params?.name === "buy", cut: "after-run" })
    const calls = [toolCall("shop__buy"), toolCall("shop__refuse"), toolCall("docs__search", "text")]
    const { told } = yield* converse(toolkit, ...calls)
    expect(Object.fromEntries(told.map(({ name, result }) => [name, result]))).toMatchObject({
      shop__buy: { error: expect.stringContaining("Do not repeat the call") },
      shop__refuse: { error: "Sold out", kind: "ToolError" },
      docs__search: { kind: "InvalidOption" }
    })
    expect((yield* shop.runs).filter(({ name }) => name === "buy")).toHaveLength(1)
  })
)

it(
  "goes through search, which a filter must not get round",
  test(
    function* () {
      const call = toolCall("call_tool", { name: "docs__search", arguments: { q: "a" } })
      const { told } = yield* converse(yield* toolkitOf(), call)
      expect(told).toMatchObject([{ result: { output: `{"q":"a"}` } }])
      expect(yield* Effect.flip(toolkitOf({ filter: () => true }))).toMatchObject({ _tag: "InvalidOption" })
    },
    { search: true }
  )
)

it("takes clients by name, and merges with another toolkit", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const { handlers, toolkit } = yield* McpToolkit.make({ docs: client }, { schemas: "openai" })
    const own = Toolkit.make(Tool.make("noop"))
    const { toolResults } = yield* Effect.provide(
      LanguageModel.generateText({ prompt: "Go", toolkit: Toolkit.merge(own, toolkit) }),
      Layer.mergeAll(
        handlers,
        own.toLayer({ noop: () => Effect.void }),
        model(() => [toolCall("docs__search", { q: null })])
      )
    )
    expect(toolResults).toMatchObject([{ encodedResult: { output: "{}" } }])
    for (const wrong of [client, [client]]) {
      expect((yield* Effect.flip(McpToolkit.make(wrong))).message).toContain("clients by name")
    }
  }).pipe(Effect.provide(TestServer.layer(all.docs)), run))
