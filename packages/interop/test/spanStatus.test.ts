/** A span has the status ERROR if it has an `error.type`, and otherwise none, however its call is made. */
import { SpanStatusCode } from "@opentelemetry/api"
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base"
import { createServer } from "node:http"
import { once } from "node:events"
import { json } from "node:stream/consumers"
import { sdkClient } from "effect-mcp-client/adapters"
import { connect, connectAll } from "effect-mcp-client/promise"
import { describe, expect, it, onTestFinished, vi } from "vitest"

const tasks = "io.modelcontextprotocol/tasks"
const times = { createdAt: "2026-01-01T00:00:00Z", lastUpdatedAt: "2026-01-01T00:00:00Z", ttlMs: null }
const task = (taskId, more) => ({ result: { taskId, ...times, pollIntervalMs: 1, ...more } })
const toolError = { content: [{ type: "text", text: "secret" }], isError: true }
const rpcError = { code: -32602, message: "secret" }

const replies = {
  works: { result: { content: [] } },
  fails: { result: toolError },
  declines: { error: rpcError },
  hangs: undefined,
  failsLater: task("failsLater", { resultType: "task", status: "working" }),
  declinesLater: task("declinesLater", { resultType: "task", status: "working" })
}

const answer = ({ method, params }) =>
  ({
    "server/discover": {
      result: { supportedVersions: ["2026-07-28"], capabilities: { tools: {}, extensions: { [tasks]: {} } } }
    },
    "tools/list": {
      result: { tools: Object.keys(replies).map((name) => ({ name, inputSchema: { type: "object" } })) }
    },
    "tools/call": replies[params?.name],
    "tasks/get": task(
      params?.taskId,
      params?.taskId === "failsLater"
        ? { status: "completed", result: toolError }
        : { status: "failed", error: rpcError }
    )
  })[method]

const setUp = async () => {
  const called = []
  const server = createServer(async (request, response) => {
    const message = await json(request)
    if (message.method === "tools/call") called.push(message)
    const reply = answer(message)
    if (!reply) return
    response.writeHead(200, { "content-type": "application/json" })
    response.end(JSON.stringify({ jsonrpc: "2.0", id: message.id, ...reply }))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  const exporter = new InMemorySpanExporter()
  const tracer = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).getTracer("test")
  const named = (wanted) =>
    vi.waitUntil(() => exporter.getFinishedSpans().find(({ name }) => name === wanted), { timeout: 10_000 })
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, tracer, called, named }
}

const closing = (source) => (onTestFinished(() => source.close()), source)

const ways = {
  client: async (url, options) => {
    const client = closing(await connect(url, options))
    return (name, options) => client.callTool(name, {}, options)
  },
  group: async (url, options) => {
    const group = closing(await connectAll({ mcpServers: { a: { url } } }, options))
    return (name, options) => group.callTool(`a__${name}`, {}, options)
  },
  adapter: async (url, options) => {
    const adapter = sdkClient(closing(await connect(url, options)))
    await adapter.listTools()
    return (name, options) => adapter.callTool({ name, arguments: {} }, undefined, options)
  }
}

const outcomeOf = ({ attributes, status }) => [attributes["error.type"], status]
const failed = (method) => ({ code: SpanStatusCode.ERROR, message: `${method} failed` })

describe.each(Object.keys(ways))("through a %s", (way) => {
  it.each([
    ["works", undefined, { code: SpanStatusCode.UNSET }],
    ["fails", "tool_error", failed("tools/call")],
    ["declines", "-32602", failed("tools/call")],
    ["hangs", "Timeout", failed("tools/call")]
  ])("a tool that %s", async (name, ...outcome) => {
    const { named, tracer, url } = await setUp()
    const call = await ways[way](url, { tracer })
    await call("works")
    await call(name, name === "hangs" ? { timeout: 500 } : {}).catch(() => {})
    expect(outcomeOf(await named(`tools/call ${name}`))).toEqual(outcome)
  })

  it("a cancelled call", async () => {
    const { called, named, tracer, url } = await setUp()
    const controller = new AbortController()
    const call = (await ways[way](url, { tracer }))("hangs", { signal: controller.signal }).catch(() => {})
    await vi.waitUntil(() => called.length, { timeout: 10_000 })
    controller.abort()
    await call
    expect(outcomeOf(await named("tools/call hangs"))).toEqual(["cancelled", failed("tools/call")])
  })
})

it.each([
  ["failsLater", "tool_error"],
  ["declinesLater", "-32602"]
])("marks the poll that finds that a task %s", async (name, type) => {
  const { named, tracer, url } = await setUp()
  await (await ways.client(url, { tracer }))(name).catch(() => {})
  expect(outcomeOf(await named("tasks/get"))).toEqual([type, failed("tasks/get")])
})

it("records the server's message, and no result of a tool that failed, with traceContent", async () => {
  const { named, tracer, url } = await setUp()
  const call = await ways.client(url, { tracer, traceContent: true })
  await Promise.allSettled([call("fails"), call("declines")])
  expect((await named("tools/call fails")).attributes).not.toHaveProperty(["gen_ai.tool.call.result"])
  expect((await named("tools/call declines")).status.message).toBe("secret")
})
