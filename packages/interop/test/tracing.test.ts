import * as Resource from "@effect/opentelemetry/Resource"
import * as Tracer from "@effect/opentelemetry/Tracer"
import { SpanKind, SpanStatusCode } from "@opentelemetry/api"
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base"
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server"
import { Effect, Fiber, Layer } from "effect"
import { McpClient } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import { expect, it, onTestFinished } from "vitest"
import { listen, startOfficial } from "../src/servers/index.js"
import { toListener } from "../src/servers/official.js"

const trace = async <A, E>(
  options: NodeMcpClient.Options,
  use: (client: McpClient.McpClient) => Effect.Effect<A, E>
) => {
  const exporter = new InMemorySpanExporter()
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] })
  const tracing = Tracer.layer.pipe(
    Layer.provide([Layer.succeed(Tracer.OtelTracerProvider, provider), Resource.layer({ serviceName: "test" })])
  )
  const value = await Effect.flatMap(McpClient.McpClient, use).pipe(
    Effect.provide(NodeMcpClient.layer(options)),
    Effect.provide(tracing),
    Effect.runPromise
  )
  await provider.forceFlush()
  const spans = exporter.getFinishedSpans()
  const text = JSON.stringify(spans.map(({ attributes, events, name, status }) => [attributes, events, name, status]))
  return { value, spans, text, named: (name: string) => spans.find((span) => span.name === name)! }
}

const official = async (era: "stateless" | "session") => {
  const server = await startOfficial(era)
  onTestFinished(server.stop)
  return server
}

it.for(["stateless", "session"] as const)("makes the conventions' spans in the %s era", async (era) => {
  const { port, url } = await official(era)
  const { named } = await trace({ url }, (client) =>
    Effect.all([
      Effect.withSpan(client.callTool("echo", { message: "hi" }), "parent"),
      client.callTool("fail"),
      Effect.flip(client.getPrompt("missing")),
      client.readResource("demo://note")
    ])
  )
  const echo = named("tools/call echo")
  expect(echo.kind).toBe(SpanKind.CLIENT)
  expect(echo.status.code).toBe(SpanStatusCode.OK)
  expect(echo.parentSpanContext?.spanId).toBe(named("parent").spanContext().spanId)
  expect(echo.attributes).toEqual({
    "mcp.method.name": "tools/call",
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "echo",
    "jsonrpc.request.id": expect.stringMatching(/^\d+$/),
    "mcp.protocol.version": era === "session" ? "2025-11-25" : "2026-07-28",
    "network.protocol.name": "http",
    "network.transport": "tcp",
    "server.address": "127.0.0.1",
    "server.port": port
  })
  const failed = { code: SpanStatusCode.ERROR }
  expect(named("tools/call fail")).toMatchObject({ status: failed, attributes: { "error.type": "tool_error" } })
  expect(named("prompts/get missing")).toMatchObject({
    status: failed,
    attributes: { "gen_ai.prompt.name": "missing", "error.type": "-32602", "rpc.response.status_code": "-32602" }
  })
  expect(named("resources/read").attributes["mcp.resource.uri"]).toBe("demo://note")
  expect(named(era === "session" ? "notifications/initialized" : "server/discover").kind).toBe(SpanKind.CLIENT)
})

it("names its span to the server in _meta, unless the caller names another", async () => {
  const handler = createMcpHandler(() => {
    const mcp = new McpServer({ name: "traced", version: "1.0.0" })
    mcp.registerTool("parent", {}, ({ mcpReq }) => ({
      content: [],
      structuredContent: { is: mcpReq._meta?.traceparent }
    }))
    return mcp
  })
  const { stop, url } = await listen(toListener(handler.fetch))
  onTestFinished(() => stop().then(handler.close))
  const own = `00-${"1".repeat(32)}-${"2".repeat(16)}-01`
  const { named, value } = await trace({ url }, (client) =>
    Effect.all([client.callTool("parent"), client.callTool("parent", {}, { meta: { traceparent: own } })])
  )
  const { spanId, traceId } = named("tools/call parent").spanContext()
  expect(value.map((result) => result.structuredContent)).toEqual([{ is: `00-${traceId}-${spanId}-01` }, { is: own }])
})

it.for(["Timeout", "cancelled"])("gives a call that ends as %s the status ERROR", async (type) => {
  let started = false
  const handler = createMcpHandler(() => {
    const mcp = new McpServer({ name: "traced", version: "1.0.0" })
    mcp.registerTool("hang", {}, () => new Promise(() => (started = true)))
    return mcp
  })
  const { stop, url } = await listen(toListener(handler.fetch))
  onTestFinished(() => stop().then(handler.close))
  const { named } = await trace({ url }, (client) =>
    Effect.gen(function* () {
      if (type === "Timeout") return yield* Effect.flip(client.callTool("hang", {}, { timeout: 200 }))
      const call = yield* Effect.fork(client.callTool("hang"))
      while (!started) yield* Effect.sleep(10)
      yield* Fiber.interrupt(call)
    })
  )
  expect(named("tools/call hang")).toMatchObject({
    status: { code: SpanStatusCode.ERROR },
    attributes: { "error.type": type }
  })
})

const withSecrets = (client: McpClient.McpClient) =>
  Effect.all([
    client.callTool("echo", { message: "secret-argument" }),
    Effect.flip(client.readResource("demo://user:secret-password@gone/x?key=secret-query"))
  ])

it("keeps arguments, results, credentials, queries and the session id out of spans", async () => {
  const { seen, url } = await official("session")
  const options = { url: `${url}?key=secret-key`, headers: { authorization: "Bearer secret-token" } }
  const { named, text, value } = await trace(options, withSecrets)
  expect(value[1].message, "the server repeats what it was sent").toContain("secret-query")
  expect(named("resources/read").attributes["mcp.resource.uri"]).toBe("demo://gone/x")
  expect(text).not.toContain("secret")
  expect(text).not.toContain(seen.at(-1)?.headers["mcp-session-id"] ?? "")
})

it("records arguments, results and messages when asked to", async () => {
  const { url } = await official("stateless")
  const { named, value } = await trace({ url, traceContent: true }, withSecrets)
  expect(named("tools/call echo").attributes).toMatchObject({
    "gen_ai.tool.call.arguments": '{"message":"secret-argument"}',
    "gen_ai.tool.call.result": expect.stringContaining("Echo: secret-argument")
  })
  expect(named("resources/read").status.message).toBe(value[1].message)
})
