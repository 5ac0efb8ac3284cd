import {
  Cause,
  Config,
  ConfigProvider,
  Effect,
  Exit,
  Fiber,
  Layer,
  Logger,
  Option,
  Redacted,
  Schedule,
  Tracer
} from "effect"
import { TestClock } from "effect/testing"
import { McpClient } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"
import { describe, expect, it } from "vitest"
import { run, textOf } from "./support.js"

const tools: Array<TestServer.Tool> = [
  { name: "echo" },
  { name: "hang", run: () => Effect.never },
  { name: "fail", run: () => Effect.fail("secret") }
]

const calls = Effect.gen(function* () {
  const server = yield* TestServer.TestServer
  return (yield* server.requests).filter(({ method }) => method === "tools/call")
})

describe.for(["session", "stateless"] as const)("in the %s era", (era) => {
  const test = <E>(
    body: (client: McpClient.McpClient) => Effect.Effect<unknown, E, TestServer.TestServer>,
    options = {}
  ) =>
    McpClient.McpClient.use(body).pipe(
      Effect.provide(TestServer.layer({ era, tools }, options)),
      Effect.provide(TestClock.layer())
    )

  it("makes each call a span under its own caller's, and sends the trace", async () => {
    const spans: Array<Tracer.NativeSpan> = []
    const tracer = Tracer.make({ span: (options) => spans[spans.push(new Tracer.NativeSpan(options)) - 1]! })
    const sent = await run(
      test((client) =>
        Effect.all(
          [
            Effect.withSpan(client.callTool("echo"), "first"),
            Effect.withSpan(client.callTool("fail"), "second"),
            Effect.withSpan(client.liveTools, "third")
          ],
          { concurrency: 3 }
        ).pipe(Effect.andThen(calls), Effect.withTracer(tracer))
      )
    )
    const under = (name: string) => spans.find(({ parent }) => Option.getOrUndefined(parent)?.name === name)!
    const [echo, fail] = [under("first"), under("second")]
    expect([echo.name, fail.name, under("third").name]).toEqual(["tools/call echo", "tools/call fail", "tools/list"])
    expect(echo).toMatchObject({ kind: "client", status: { exit: Exit.void } })
    expect(echo.attributes.get("gen_ai.tool.name")).toBe("echo")
    expect(fail.status).toMatchObject({ exit: Exit.fail("tools/call failed") })
    expect(sent.map(({ message }) => message.params._meta.traceparent).sort()).toEqual(
      [echo, fail].map(({ spanId, traceId }) => `00-${traceId}-${spanId}-01`).sort()
    )
  })

  it("fails the span of a call that is declined, times out or is interrupted", async () => {
    const spans: Array<Tracer.NativeSpan> = []
    const tracer = Tracer.make({ span: (options) => spans[spans.push(new Tracer.NativeSpan(options)) - 1]! })
    await run(
      test((client) =>
        Effect.gen(function* () {
          yield* Effect.flip(client.callTool("missing"))
          const late = yield* Effect.forkChild(Effect.flip(client.callTool("hang", {}, { timeout: "1 second" })))
          const unwanted = yield* Effect.forkChild(client.callTool("hang"))
          yield* TestClock.adjust("1 second")
          yield* Effect.andThen(Fiber.join(late), Fiber.interrupt(unwanted))
        }).pipe(Effect.withTracer(tracer))
      )
    )
    const ended = spans.filter(({ name }) => name.startsWith("tools/call"))
    expect(ended.map(({ attributes }) => attributes.get("error.type"))).toEqual(["-32602", "Timeout", "cancelled"])
    expect(ended).toMatchObject(Array(3).fill({ status: { exit: Exit.fail("tools/call failed") } }))
  })

  it("sends no trace where nobody traces", async () => {
    const untraced = (client: McpClient.McpClient) => {
      const call = client.callTool("echo")
      return Effect.all([call, Effect.withSpan(Effect.withTracerEnabled(call, false), "off")])
    }
    const sent = await run(test((client) => Effect.andThen(untraced(client), calls)))
    expect(sent.map(({ message }) => message.params._meta?.traceparent)).toEqual([undefined, undefined])
  })

  it("times out by the TestClock, and cancels the tool", () =>
    run(
      test((client) =>
        Effect.gen(function* () {
          const fiber = yield* Effect.forkChild(Effect.flip(client.callTool("hang", {}, { timeout: "10 minutes" })))
          yield* TestClock.adjust("599 seconds")
          expect(fiber.pollUnsafe()).toBeUndefined()
          yield* TestClock.adjust("1 second")
          expect(yield* Fiber.join(fiber)).toMatchObject({ _tag: "Timeout", delivery: "unknown" })
          yield* TestClock.adjust(1)
          expect(yield* (yield* TestServer.TestServer).runs).toMatchObject([{ state: "cancelled" }])
        })
      )
    ))

  it("spends a Schedule afresh for each call, and shows it the errors", () => {
    const seen: Array<string> = []
    const retry = Schedule.spaced("7 seconds").pipe(
      Schedule.while(({ attempt, input }) => (seen.push(input._tag), attempt <= 2))
    )
    const body = (client: McpClient.McpClient) =>
      Effect.gen(function* () {
        yield* (yield* TestServer.TestServer).inject({ on: "tools/call", cut: "connect", times: 5 })
        const both = Effect.all([Effect.flip(client.callTool("echo")), client.callTool("echo")])
        const fiber = yield* Effect.forkChild(both)
        yield* TestClock.adjust("1 minute")
        const [error, result] = yield* Fiber.join(fiber)
        expect([error.delivery, textOf(result)]).toEqual(["not-run", "{}"])
        expect((yield* calls).map(({ at }) => at / 1000)).toEqual([0, 7, 14, 14, 21, 28])
        expect(seen).toEqual(Array(5).fill("Io"))
      })
    return run(test(body, { retry }))
  })

  it("gives warnings to the caller's Logger", async () => {
    const logged: Array<unknown> = []
    const logger = Logger.make(({ cause, logLevel }) => logged.push([logLevel, Cause.squash(cause)]))
    const options = { onStateChange: () => Effect.fail("a"), onNotification: () => Effect.fail("b") }
    const body = () =>
      TestServer.TestServer.use((server) =>
        Effect.all([server.awaitListener, server.setTools([]), TestClock.adjust(1), TestClock.adjust(1)])
      )
    await run(Effect.provide(test(body, options), Logger.layer([logger])))
    expect(logged).toContainEqual(["Warn", "a"])
    expect(logged).toContainEqual(["Warn", "b"])
  })
})

it("stops resuming a stream when the Schedule says so", async () => {
  const slow: TestServer.Tool = { name: "slow", run: (_, call) => Effect.as(call.progress({ progress: 1 }), "done") }
  const outcome = (resume: Schedule.Schedule<unknown>) =>
    McpClient.McpClient.use((client) => client.callTool("slow", {}, { onProgress: () => Effect.void })).pipe(
      Effect.match({ onSuccess: textOf, onFailure: ({ _tag }) => _tag }),
      Effect.provide(
        TestServer.layer(
          {
            era: "session",
            tools: [slow],
            faults: [
              { on: "tools/call", cut: { afterEvents: 1 } },
              { on: "GET", cut: "connect", times: 2 }
            ]
          },
          { resume, listen: false }
        )
      ),
      run
    )
  expect([await outcome(Schedule.recurs(1)), await outcome(Schedule.recurs(5))]).toEqual(["ResumeExhausted", "done"])
})

it("reads its options from configuration", async () => {
  const client = McpClient.layerConfig({ url: Config.String("URL"), headers: { "x-team": Config.String("TEAM") } })
  const withSettings = (settings: object) =>
    McpClient.McpClient.use((client) => Effect.andThen(client.callTool("echo"), calls)).pipe(
      Effect.provide(Layer.provideMerge(client, TestServer.layerWire({ tools }))),
      Effect.provide(ConfigProvider.layer(ConfigProvider.fromUnknown(settings)))
    )
  const [sent] = await run(withSettings({ URL: "http://docs.test/mcp", TEAM: "blue" }))
  expect([sent.url.host, sent.headers["x-team"]]).toEqual(["docs.test", "blue"])
  expect(await run(Effect.flip(withSettings({})))).toMatchObject({ _tag: "ConfigError" })
})

it("sends what a Redacted holds, as a token or a header", async () => {
  const config = { url: Config.String("URL"), auth: { token: Config.Redacted("TOKEN") } }
  const layer = McpClient.layerConfig(config, { headers: { "x-key": Redacted.make("key"), "x-team": "blue" } })
  const headers = { "x-user": Redacted.make("ada") }
  const [sent] = await McpClient.McpClient.use((client) =>
    Effect.andThen(client.callTool("echo", {}, { headers }), calls)
  ).pipe(
    Effect.provide(Layer.provideMerge(layer, TestServer.layerWire({ tools }))),
    Effect.provide(ConfigProvider.layer(ConfigProvider.fromUnknown({ URL: "http://docs.test/mcp", TOKEN: "token" }))),
    run
  )
  expect(sent.headers).toMatchObject({
    authorization: "Bearer token",
    "x-key": "key",
    "x-team": "blue",
    "x-user": "ada"
  })
})
