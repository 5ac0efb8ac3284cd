import { Effect, expect, Fiber, histograms, it, withMetricLabels } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { paramsOf, pass, sent, settle } from "./script.js"

const tools: Array<TestServer.Tool> = [
  { name: "slow", run: () => Effect.delay(Effect.succeed("done"), 1_500) },
  { name: "broken", run: () => Effect.fail("no") },
  { name: "echo" }
]

/** The registry is the process's, so each test has a host of its own. */
const at = (host: string) => TestServer.layer({ tools }, { url: `https://${host}/mcp?key=secret` })

const series = (name: string, host?: string) =>
  histograms(name).filter(({ labels }) => !host || labels["server.address"] === host)

const calls = (host: string) =>
  series("mcp.client.operation.duration", host).filter(({ labels }) => labels["mcp.method.name"] === "tools/call")

it.effect("times operations and the session in seconds, under the conventions' names", () =>
  Effect.gen(function* () {
    yield* Effect.gen(function* () {
      const client = yield* McpClient.McpClient
      const both = yield* Effect.forkChild(
        Effect.all([client.callTool("slow"), client.callTool("slow")], { concurrency: 2 })
      )
      yield* Effect.andThen(pass(1_500), Fiber.join(both))
    }).pipe(Effect.provide(at("timed.test")))
    const server = {
      "mcp.protocol.version": "2026-07-28",
      "network.protocol.name": "http",
      "network.transport": "tcp",
      "server.address": "timed.test",
      "server.port": "443",
      unit: "s"
    }
    const call = {
      "mcp.method.name": "tools/call",
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": "slow"
    }
    expect(calls("timed.test")).toEqual([{ labels: { ...server, ...call }, count: 2, sum: 3 }])
    expect(series("mcp.client.session.duration", "timed.test")).toEqual([{ labels: server, count: 1, sum: 1.5 }])
  })
)

it.effect("tells failures apart, and takes the application's own labels", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    yield* client.callTool("broken")
    yield* Effect.flip(client.callTool("missing"))
    yield* (yield* TestServer.TestServer).inject({ respond: { status: 403 } })
    yield* Effect.flip(client.callTool("echo"))
    yield* Fiber.interrupt(yield* Effect.tap(Effect.forkChild(client.callTool("slow")), settle))
    yield* withMetricLabels(client.callTool("echo"), { team: "search" })
    const found = calls("failing.test").map(({ labels }) => `${labels["error.type"] ?? labels.team}`)
    expect(found.sort()).toEqual(["-32602", "403", "cancelled", "search", "tool_error"])
  }).pipe(Effect.provide(at("failing.test")))
)

it.effect("sends a traceparent only where there is a trace", () =>
  Effect.gen(function* () {
    const call = (yield* McpClient.McpClient).callTool("echo")
    const span = yield* Effect.withSpan(Effect.andThen(call, Effect.currentSpan), "parent")
    yield* call
    yield* call.pipe(Effect.withTracerEnabled(false), Effect.withSpan("parent"))
    expect((yield* sent("tools/call")).map((request) => paramsOf(request)._meta?.traceparent)).toEqual([
      expect.stringMatching(new RegExp(`^00-${span.traceId}-[0-9a-f]{16}-01$`)),
      undefined,
      undefined
    ])
  }).pipe(Effect.provide(at("traced.test")))
)

// Last, since it fills the process's bounds.
it.effect("bounds the names and the series", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    for (let n = 0; n < 300; n++) yield* Effect.ignore(client.callTool(`invented-${n}`))
    expect(calls("bounded.test").length).toBeLessThanOrEqual(257)
    expect(calls("bounded.test").find(({ labels }) => labels["gen_ai.tool.name"] === "_OTHER")?.count).toBeGreaterThan(
      40
    )
    for (let n = 0; n < 2_000; n++) yield* client.notify(`notifications/${n}`)
    const all = series("mcp.client.operation.duration")
    expect(all).toHaveLength(2_001)
    expect(all.find(({ labels }) => labels["otel.metric.overflow"])?.count).toBeGreaterThan(250)
  }).pipe(Effect.provide(at("bounded.test")))
)
