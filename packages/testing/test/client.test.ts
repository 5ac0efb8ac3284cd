import { describe, Effect, expect, Fiber, it, Layer, Stream, TestClock, Option } from "#test/effect"
import { BearerAuth, McpClient, McpError } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

const both = Effect.all([McpClient.McpClient, TestServer.TestServer])
const text = (text: string) => ({ content: [{ type: "text", text }] })
const first = <A>(stream: Stream.Stream<A>) => Effect.map(Stream.runHead(stream), Option.getOrThrow)

describe.each([
  { era: "session", json: false },
  { era: "session", json: true },
  { era: "stateless", json: false },
  { era: "stateless", json: true }
] as const)("the real client, $era era, json $json", (mode) => {
  it.effect("reads every page of tools, resources and prompts", () =>
    Effect.gen(function* () {
      const [client, server] = yield* both
      expect(client.server.era).toBe(mode.era)
      expect((yield* client.listTools).map(({ name }) => name)).toEqual(["a", "b", "c"])
      expect((yield* server.requests).filter(({ method }) => method === "tools/list")).toHaveLength(2)
      expect(yield* client.listResources).toEqual([{ uri: "note:1", name: "note" }])
      expect((yield* client.readResource("note:1")).contents).toEqual([{ uri: "note:1", text: "hi" }])
      expect(yield* Effect.flip(client.readResource("note:2"))).toMatchObject({
        code: mode.era === "session" ? -32002 : -32602
      })
      expect(yield* client.listPrompts).toEqual([{ name: "greet" }])
      expect((yield* client.getPrompt("greet", { who: "you" })).messages[0]?.content).toMatchObject({ text: "Hi you" })
    }).pipe(
      Effect.provide(
        TestServer.layer({
          ...mode,
          pageSize: 2,
          tools: [{ name: "a" }, { name: "b" }, { name: "c" }],
          resources: [{ uri: "note:1", name: "note", text: "hi" }],
          prompts: [{ name: "greet", get: ({ who }) => `Hi ${who}` }]
        })
      )
    )
  )

  it.scoped("hears a tool's progress and logs, and answers its questions", () => {
    const run: TestServer.Tool["run"] = (_, call) =>
      Effect.gen(function* () {
        const one = yield* call.ask("elicitation/create", { message: "one", requestedSchema: {} })
        const two = yield* call.ask("elicitation/create", { message: "two", requestedSchema: {} })
        yield* call.progress({ progress: 1 })
        yield* call.log("debug", "quiet")
        yield* call.log("error", "loud")
        return JSON.stringify([one.content, two.content])
      })
    const layer = TestServer.layer(
      { ...mode, tools: [{ name: "talk", run }] },
      { onElicit: ({ message }) => Effect.succeed({ action: "accept", content: { message } }) }
    )
    return Effect.gen(function* () {
      const [client, server] = yield* both
      const notifications = yield* client.subscribe
      const progress: Array<number> = []
      yield* client.setLogLevel("warning")
      const result = yield* client.callTool(
        "talk",
        {},
        { onProgress: (p) => Effect.succeed(progress.push(p.progress)) }
      )
      expect(result).toMatchObject(text('[{"message":"one"},{"message":"two"}]'))
      expect(progress).toEqual([1])
      expect(yield* first(notifications)).toMatchObject({ params: { data: "loud" } })
      expect((yield* server.runs).map(({ state }) => state)).toEqual(
        mode.era === "session" ? ["done"] : ["asked", "asked", "done"]
      )
    }).pipe(Effect.provide(layer))
  })

  it.effect("tells a tool's failure, refusal and defect apart", () =>
    Effect.gen(function* () {
      const [client] = yield* both
      expect(yield* client.callTool("fail")).toMatchObject({ ...text("no stock"), isError: true })
      expect(yield* Effect.flip(client.callTool("decline"))).toMatchObject({ _tag: "RpcError", code: 7 })
      expect((yield* Effect.flip(client.callTool("die"))).message).toContain("a bug")
    }).pipe(
      Effect.provide(
        TestServer.layer({
          ...mode,
          tools: [
            { name: "fail", run: () => Effect.fail(new Error("no stock")) },
            { name: "decline", run: () => new McpError.RpcError({ code: 7, message: "no", delivery: "answered" }) },
            { name: "die", run: () => Effect.die(new Error("a bug")) }
          ]
        })
      )
    )
  )

  it.scoped("is told of a new tool list", () =>
    Effect.gen(function* () {
      const [client, server] = yield* both
      const notifications = yield* client.subscribe
      yield* server.setTools([{ name: "new" }])
      expect(yield* first(notifications)).toMatchObject({ method: "notifications/tools/list_changed" })
      expect(yield* client.listTools).toMatchObject([{ name: "new" }])
    }).pipe(Effect.provide(TestServer.layer(mode)))
  )

  it.effect("sends a provided token, and waits out a 429 on the TestClock", () =>
    Effect.gen(function* () {
      const [client, server] = yield* both
      yield* server.inject({ on: "tools/call", respond: { status: 429, headers: { "retry-after": "30" } } })
      const call = yield* Effect.forkChild(client.callTool("echo", { n: 1 }))
      yield* TestClock.adjust("30 seconds")
      expect(yield* Fiber.join(call)).toMatchObject(text('{"n":1}'))
      const calls = (yield* server.requests).filter(({ method }) => method === "tools/call")
      expect(calls.map(({ at }) => at)).toEqual([0, 30_000])
    }).pipe(
      Effect.provide(
        TestServer.layer({ ...mode, token: "t", tools: [{ name: "echo" }] }).pipe(Layer.provide(BearerAuth.layer("t")))
      )
    )
  )
})
