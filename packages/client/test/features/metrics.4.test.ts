import { Effect, expect, histograms, it, Metric } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

it.effect("measures into the registry that the application provides, and no other", () =>
  Effect.gen(function* () {
    const call = Effect.flatMap(McpClient.McpClient, (client) => client.callTool("echo"))
    const layer = TestServer.layer({ tools: [{ name: "echo" }] }, { url: "https://own.test/mcp" })
    for (const registry of [new Map(), new Map()]) {
      const measured = Effect.andThen(Effect.provide(call, layer), Metric.snapshot)
      const all = yield* Effect.provideService(measured, Metric.MetricRegistry, registry)
      expect(all.filter(({ attributes }) => attributes["mcp.method.name"] === "tools/call")).toMatchObject([
        { id: "mcp.client.operation.duration", state: { count: 1 } }
      ])
      expect(all.filter(({ id }) => id === "mcp.client.session.duration")).toMatchObject([{ state: { count: 1 } }])
    }
    for (const name of ["mcp.client.operation.duration", "mcp.client.session.duration"]) {
      expect(histograms(name).filter(({ labels }) => labels["server.address"] === "own.test")).toEqual([])
    }
  })
)
