import { Context, Effect, Fiber, Stream } from "effect"
import { TestClock } from "effect/testing"
import { McpClient } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"
import { describe, expect, it } from "vitest"
import { run, textOf } from "./support.js"

const Name = Context.Reference("Name", { defaultValue: () => "nobody" })

const form = { message: "Sure?", requestedSchema: { type: "object", properties: {} } }

const tools: Array<TestServer.Tool> = [
  { name: "whose", run: () => Effect.service(Name) },
  { name: "slow", run: () => Effect.delay(Effect.succeed("late"), "30 seconds") },
  {
    name: "ask",
    run: (_, call) => Effect.map(call.ask("elicitation/create", form), ({ action }) => action)
  },
  { name: "fails", run: () => Effect.fail(new Error("No stock")) },
  { name: "declines", run: () => Effect.fail({ _tag: "RpcError", code: -32050, message: "No" }) },
  { name: "dies", run: () => Effect.die(new Error("A bug")) }
]

describe.for(["session", "stateless"] as const)("in the %s era", (era) => {
  const test = (body: (client: McpClient.McpClient, server: TestServer.TestServer) => Generator) => () =>
    Effect.gen(function* () {
      yield* body(yield* McpClient.McpClient, yield* TestServer.TestServer)
    }).pipe(
      Effect.provide(TestServer.layer({ era, tools }, { onElicit: () => Effect.succeed({ action: "decline" }) })),
      Effect.provideService(Name, "the test"),
      Effect.provide(TestClock.layer()),
      run
    )

  it(
    "runs tools with the test's services, and lets them ask",
    test(function* (client, server) {
      expect(textOf(yield* client.callTool("whose"))).toBe("the test")
      expect(textOf(yield* client.callTool("ask"))).toBe("decline")
      const states = (yield* server.runs).map(({ state }) => state)
      expect(states).toEqual(era === "session" ? ["done", "done"] : ["done", "asked", "done"])
    })
  )

  it(
    "tells a tool's failure from its refusal and its defect",
    test(function* (client) {
      expect(yield* client.callTool("fails")).toMatchObject({ isError: true, content: [{ text: "No stock" }] })
      expect(yield* Effect.flip(client.callTool("declines"))).toMatchObject({ _tag: "RpcError", code: -32050 })
      expect(yield* Effect.flip(client.callTool("dies"))).toMatchObject({ message: expect.stringContaining("A bug") })
    })
  )

  it(
    "delays by the TestClock",
    test(function* (client, server) {
      yield* server.inject({ on: "tools/call", delay: "10 seconds" })
      const fiber = yield* Effect.forkChild(client.callTool("slow"))
      yield* TestClock.adjust("39 seconds")
      expect(fiber.pollUnsafe()).toBeUndefined()
      yield* TestClock.adjust("1 second")
      expect(textOf(yield* Fiber.join(fiber))).toBe("late")
    })
  )

  it(
    "loses a reply, and the tool has run once",
    test(function* (client, server) {
      yield* server.inject({ on: "tools/call", cut: "after-run" })
      expect(yield* Effect.flip(client.callTool("whose"))).toMatchObject({ delivery: "unknown" })
      expect(yield* server.runs).toHaveLength(1)
    })
  )

  it(
    "responds with a Stream",
    test(function* (client, server) {
      const body = (id: unknown) => Stream.make(`{"jsonrpc":"2.0","id":${id},`, `"result":{"content":[],"by":"fault"}}`)
      const headers = { "content-type": "application/json" }
      yield* server.inject({ on: "tools/call", respond: ({ message }) => ({ headers, body: body(message?.id) }) })
      expect(yield* client.callTool("whose")).toMatchObject({ by: "fault" })
    })
  )
})
