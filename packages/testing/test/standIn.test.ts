// A program's own Layers, tested as they are under `TestServer.layerWire`.
import { Effect, expect, it, Layer, quietly, TestClock } from "#test/effect"
import { FetchWire, McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { vi } from "vitest"

const { url } = TestServer
const server = Effect.provide(TestServer.layerWire({ era: "session", tools: [{ name: "echo" }] }))

it.effect("FetchWire.layer leads to the test server", () =>
  Effect.gen(function* () {
    const fetch = vi.spyOn(globalThis, "fetch").mockRejectedValue(new Error("This test has no network"))
    yield* Effect.addFinalizer(() => Effect.sync(() => fetch.mockRestore()))
    const call = Effect.flatMap(McpClient.McpClient, (client) => client.callTool("echo", { n: 1 }))
    const result = yield* Effect.provide(call, Layer.provide(McpClient.layer({ url }), FetchWire.layer))
    expect(result.content).toEqual([{ type: "text", text: '{"n":1}' }])
    expect(yield* (yield* TestServer.TestServer).runs).toHaveLength(1)
    expect(fetch).not.toHaveBeenCalled()
  }).pipe(Effect.scoped, server)
)

it.effect("an Effect that onStateChange gives is run, even after one has failed, and past the closing", () =>
  Effect.gen(function* () {
    const [told, ran] = [[], []]
    const onStateChange = ({ _tag }) => {
      told.push(_tag)
      return Effect.sleep(10).pipe(
        Effect.map(() => ran.push(_tag)),
        Effect.andThen(Effect.fail("a fault of the program's"))
      )
    }
    const { awaitListener, inject, restart, clearFaults } = yield* TestServer.TestServer
    yield* Effect.gen(function* () {
      yield* (yield* McpClient.make({ url, onStateChange })).subscribe
      yield* Effect.all([awaitListener, TestClock.adjust(10), inject({ cut: "connect", times: Infinity }), restart])
      yield* Effect.all([TestClock.adjust("5 seconds"), clearFaults, TestClock.adjust("1 minute")])
    }).pipe(Effect.scoped)
    yield* TestClock.adjust(10)
    expect(told.slice(-3)).toEqual(["Reconnecting", "Connected", "Closed"])
    expect(ran).toEqual(told)
  }).pipe(server, quietly)
)
