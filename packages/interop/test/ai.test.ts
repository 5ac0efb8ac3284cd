import { Chat, LanguageModel, type Response, Tool, Toolkit } from "@effect/ai"
import { Context, Effect, Layer, Schema, type Scope, Stream } from "effect"
import { McpToolkit } from "effect-mcp-client/ai"
import { NodeMcpClient, NodeMcpServers } from "effect-mcp-client/node"
import { afterAll, beforeAll, expect, it } from "vitest"
import { type Running, startEverything, startOfficial } from "../src/servers/index.js"

let servers: Array<Running>
beforeAll(async () => void (servers = await Promise.all([startOfficial("stateless"), startEverything()])))
afterAll(() => Promise.all(servers.map((server) => server.stop())))

const clients = Effect.suspend(() =>
  Effect.all({ show: NodeMcpClient.make({ url: servers[0]!.url }), all: NodeMcpClient.make({ url: servers[1]!.url }) })
)

/** A model that makes these calls in its first turn, and says "Done" in the next. */
const scripted = (calls: ReadonlyArray<readonly [string, object]>) => {
  const requests: Array<LanguageModel.ProviderOptions> = []
  const parts = calls.map(([name, params], id): Response.ToolCallPartEncoded => ({
    type: "tool-call",
    id: `${id}`,
    name,
    params
  }))
  const model = LanguageModel.make({
    generateText: (request) => Effect.succeed(requests.push(request) === 1 ? parts : [{ type: "text", text: "Done" }]),
    streamText: () => Stream.fromIterable(parts)
  })
  const run = <A, E>(program: Effect.Effect<A, E, LanguageModel.LanguageModel | Scope.Scope>) =>
    Effect.runPromise(Effect.scoped(Effect.provide(program, Layer.effect(LanguageModel.LanguageModel, model))))
  return { requests, run }
}

/** Two turns of a chat: the results as the application got them, and as the model did. */
const converse = async (calls: Parameters<typeof scripted>[0], options?: McpToolkit.Options) => {
  const { requests, run } = scripted(calls)
  const program = Effect.gen(function* () {
    const toolkit = yield* McpToolkit.make(yield* clients, options)
    const chat = yield* Chat.empty
    const first = yield* chat.generateText({ prompt: "Go", toolkit })
    expect((yield* chat.generateText({ prompt: [], toolkit })).text).toBe("Done")
    return first.toolResults.map(({ result }) => result)
  })
  const results = await run(program)
  const told = requests[1]!.prompt.content.flatMap((message) => (message.role === "tool" ? message.content : []))
  return { results, told }
}

it("shows the model each server's tools, with their descriptions and schemas unchanged", async () => {
  const { requests, run } = scripted([])
  const program = Effect.gen(function* () {
    const { all, show } = yield* clients
    yield* LanguageModel.generateText({ prompt: "Go", toolkit: McpToolkit.make({ show, all }) })
    return Object.entries({ show: yield* show.listTools, all: yield* all.listTools })
  })
  const listed = (await run(program)).flatMap(([server, tools]) =>
    tools.map((tool) => [`${server}__${tool.name}`, tool.description, tool.inputSchema])
  )
  const { tools } = requests[0]!
  expect(
    tools.map((tool) => [tool.name, tool.description, Tool.getJsonSchemaFromSchemaAst(tool.parametersSchema.ast)])
  ).toEqual(listed)
  const readOnly = tools.filter(({ annotations }) => Context.get(annotations, Tool.Readonly)).map(({ name }) => name)
  expect(readOnly.filter((name) => name.startsWith("show"))).toEqual(["show__echo"])
})

it("sends each call to its server, and the answer to the model", async () => {
  const { results, told } = await converse([
    ["show__echo", { message: "one" }],
    ["all__get-sum", { a: 2, b: 3 }],
    ["show__add", { a: 1, b: 2 }],
    ["all__get-tiny-image", {}]
  ])
  expect(told).toMatchObject([
    { name: "show__echo", isFailure: false, result: { output: "Echo: one" } },
    { result: { output: expect.stringContaining("5") } },
    { result: { output: { sum: 3 } } },
    { result: { output: expect.stringContaining(`"data":"(binary data left out)"`) } }
  ])
  expect(results[3]).toMatchObject({ content: [{}, { type: "image", data: expect.stringMatching(/^iVBOR/) }, {}] })
})

it("tells the model of isError, bad arguments and a call of unknown fate, and goes on", async () => {
  const { told } = await converse(
    [
      ["show__fail", {}],
      ["show__add", { a: "one" }],
      ["show__wait", {}]
    ],
    { callOptions: ({ name }) => (name === "wait" ? { timeout: 100 } : {}) }
  )
  expect(told).toMatchObject([
    { isFailure: true, result: { kind: "ToolError", error: "It failed" } },
    { isFailure: true, result: { error: expect.stringContaining("number") } },
    { isFailure: true, result: { kind: "Timeout", error: expect.stringContaining("may have run") } }
  ])
})

it("filters, merges with the application's own tools, and streams", async () => {
  const own = Toolkit.make(Tool.make("today", { success: Schema.String }))
  const { run } = scripted([
    ["today", {}],
    ["all__echo", { message: "two" }]
  ])
  const program = Effect.gen(function* () {
    const mcp = yield* McpToolkit.make(yield* clients, { filter: ({ name }, at) => at === "all" && name === "echo" })
    expect(Object.keys(mcp.tools)).toEqual(["all__echo"])
    const handlers = Layer.merge(mcp.handlers, own.toLayer({ today: () => Effect.succeed("Monday") }))
    const toolkit = yield* Effect.provide(Toolkit.merge(own, mcp.toolkit), handlers)
    return [...(yield* Stream.runCollect(LanguageModel.streamText({ prompt: "Go", toolkit })))]
  })
  const results = (await run(program)).flatMap((part) => (part.type === "tool-result" ? [part.encodedResult] : []))
  expect(results).toEqual(["Monday", { output: "Echo: two" }])
})

it("offers and tells by the same rules as the adapters", async () => {
  const tools = [
    { name: "find", inputSchema: { properties: { limit: { type: "integer" } } } },
    { name: "old", inputSchema: { properties: [] } },
    { name: "long", inputSchema: {} },
    { name: "app", inputSchema: {}, _meta: { ui: { visibility: ["app"] } } }
  ]
  const results = {
    find: (args) => ({ content: [{ type: "text", text: "Found" }], structuredContent: { args } }),
    old: () => ({ content: [], toolResult: "An answer" }),
    long: () => ({ content: [], structuredContent: { long: "x".repeat(99) } })
  }
  const own = { listTools: Effect.succeed(tools), callTool: (name, args) => Effect.succeed(results[name](args)) }
  const { requests, run } = scripted([
    ["own__find", { limit: null }],
    ["own__old", {}],
    ["own__long", {}]
  ])
  const toolkit = McpToolkit.make({ own }, { schemas: "openai", maxResultLength: 20 })
  const { toolResults } = await run(LanguageModel.generateText({ prompt: "Go", toolkit }))
  const offered = requests[0]!.tools.map((tool) => Tool.getJsonSchemaFromSchemaAst(tool.parametersSchema.ast))
  expect(offered).toMatchObject([{ required: ["limit"], additionalProperties: false }, { properties: {} }, {}])
  expect(toolResults.map(({ encodedResult }) => encodedResult)).toEqual([
    { output: { args: {} }, text: "Found" },
    { output: "An answer" },
    { output: expect.stringMatching(/^\{"long":"x{11}\n\[The result was cut/) }
  ])
})

it("gives callOptions the tool behind call_tool", async () => {
  const { run } = scripted([["call_tool", { name: "show__wait" }]])
  const program = Effect.gen(function* () {
    const group = yield* NodeMcpServers.make({ mcpServers: { show: { url: servers[0]!.url } } }, { search: true })
    const callOptions = ({ name }, server) => (server === "show" && name === "wait" ? { timeout: 100 } : {})
    return yield* LanguageModel.generateText({ prompt: "Go", toolkit: McpToolkit.make(group, { callOptions }) })
  })
  expect((await run(program)).toolResults).toMatchObject([{ result: { kind: "Timeout" } }])
})

it("says so when the clients have no names", async () => {
  const program = Effect.gen(function* () {
    const { show } = yield* clients
    return yield* Effect.forEach([show, [show]], (given) => Effect.flip(McpToolkit.make(given as never)))
  })
  const refusal = { _tag: "InvalidOption", message: expect.stringContaining("{ files: client }") }
  expect(await scripted([]).run(program)).toMatchObject([refusal, refusal])
})
