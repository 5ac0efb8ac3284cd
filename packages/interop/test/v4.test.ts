// Here `effect` is Effect 4: see vitest.workspace.ts.
import { Cause, Context, Deferred, Effect, Exit, Fiber, Schedule, Schema, type Scope, Stream } from "effect"
import { McpClient, type Protocol } from "effect-mcp-client/v4"
import { describe, expect, it, onTestFinished } from "vitest"
import { type Era, listen, noteUri, officialStdio, startOfficial } from "../src/servers/index.js"
import { startTasks } from "../src/servers/tasks.js"

const textOf = ({ content }: Protocol.CallToolResult) => content.map((block) => block.text).join("")
const run = <A, E>(effect: Effect.Effect<A, E, Scope.Scope>) => Effect.runPromise(Effect.scoped(effect))
const eventually = <A>(read: () => A) => expect.poll(read, { timeout: 30_000, interval: 10 })
const Name = Context.Reference("Name", { defaultValue: () => "nobody" })

const serve = async (era: Era) => {
  const server = await startOfficial(era)
  onTestFinished(server.stop)
  return server
}

describe.for(["session", "stateless"] as const)("in the %s era", (era) => {
  it("offers tools, resources and prompts through a Layer, which ends the session", async () => {
    const { seen, url } = await serve(era)
    const program = Effect.gen(function* () {
      const client = yield* McpClient.McpClient
      expect([client.server.era, yield* client.state]).toEqual([era, { _tag: "Connected" }])
      expect((yield* client.listTools).map(({ name }) => name)).toContain("echo")
      expect(textOf(yield* client.callTool("echo", { message: "hi" }))).toBe("Echo: hi")
      expect(yield* client.startTool("fail")).toMatchObject({ _tag: "Done", result: { isError: true } })
      expect(yield* client.listResources).toMatchObject([{ uri: noteUri }])
      expect(yield* client.listResourceTemplates).toMatchObject([{ name: "planet" }])
      expect(yield* McpClient.fresh(client.readResource(noteUri))).toMatchObject({ contents: [{ text: "blank" }] })
      expect(yield* client.listPrompts).toMatchObject([{ name: "greet" }])
      expect((yield* client.getPrompt("greet", { language: "Greek" })).messages).toHaveLength(1)
      const argument = { name: "language", value: "G" }
      expect((yield* client.complete({ ref: { type: "ref/prompt", name: "greet" }, argument })).values).toEqual([
        "Greek"
      ])
      return client
    })
    const client = await run(Effect.provide(program, McpClient.layer({ url, timeout: "30 seconds" })))
    expect(await run(client.state)).toEqual({ _tag: "Closed" })
    expect(await run(Effect.flip(client.callTool("echo")))).toMatchObject({ _tag: "Io", reason: "closed" })
    expect(seen.some(({ verb }) => verb === "DELETE")).toBe(era === "session")
  })

  it("runs callbacks with the services of the fiber that gave them", async () => {
    const { url } = await serve(era)
    const heard: Array<string> = []
    const note = (what: unknown) => Effect.map(Effect.service(Name), (name) => heard.push(`${name} ${what}`))
    const program = Effect.gen(function* () {
      const client = yield* McpClient.make({
        url,
        onStateChange: ({ _tag }) => note(_tag),
        onElicit: () => Effect.map(Effect.service(Name), (name) => ({ action: "accept", content: { name } }))
      })
      const counting = client.callTool("count", { to: 2 }, { onProgress: ({ progress }) => note(progress) })
      yield* Effect.provideService(counting, Name, "caller")
      const ask = Effect.map(client.callTool("ask-form"), (result) => JSON.parse(textOf(result)).content.name)
      return [yield* ask, yield* Effect.provideService(ask, Name, "caller")]
    })
    expect(await run(Effect.provideService(program, Name, "owner"))).toEqual(["owner", "caller"])
    await eventually(() => heard).toEqual(["owner Connected", "caller 1", "caller 2", "owner Closed"])
  })

  it("cancels at the server a call that is interrupted", async () => {
    const { url } = await serve(era)
    const program = Effect.gen(function* () {
      const client = yield* McpClient.make({ url })
      const waits = Effect.map(client.callTool("waits"), textOf)
      const until = (text: string) =>
        Effect.repeat(waits, { until: (now) => now.includes(text), schedule: Schedule.spaced(10) })
      const fiber = yield* Effect.forkChild(client.callTool("wait"))
      yield* until(`"waiting":1`)
      yield* Fiber.interrupt(fiber)
      expect(Exit.hasInterrupts(yield* Fiber.await(fiber))).toBe(true)
      return yield* until(`"cancelled":1`)
    })
    expect(JSON.parse(await run(program))).toEqual({ waiting: 0, cancelled: 1 })
  })

  it("interrupts a handler whose answer is no longer wanted", async () => {
    const { url } = await serve(era)
    let interrupted = false
    const program = Effect.gen(function* () {
      const asked = yield* Deferred.make<void>()
      const onElicit = () =>
        Effect.andThen(Deferred.succeed(asked, undefined), Effect.never).pipe(
          Effect.onInterrupt(() => Effect.sync(() => void (interrupted = true)))
        )
      const client = yield* McpClient.make({ url, onElicit })
      yield* Effect.race(client.callTool("ask-form"), Deferred.await(asked))
    })
    await run(program)
    await eventually(() => interrupted).toBe(true)
  })

  it("gives notifications and the live tool list as Streams", async () => {
    const { url } = await serve(era)
    const program = Effect.gen(function* () {
      const client = yield* McpClient.make({ url })
      const live = yield* client.liveTools
      expect(yield* Stream.runCollect(Stream.take(live.changes, 1))).toEqual([yield* live.get])
      const notifications = yield* client.subscribe
      yield* client.subscribeResource(noteUri)
      yield* client.callTool("write-note", { note: "new" })
      return yield* Stream.runCollect(Stream.take(notifications, 1))
    })
    expect(await run(program)).toMatchObject([{ method: "notifications/resources/updated", params: { uri: noteUri } }])
  })
})

it("ends a subscription with its scope, though it was never read", async () => {
  const { url } = await serve("session")
  const program = Effect.gen(function* () {
    const client = yield* McpClient.make({ url })
    yield* Effect.scoped(client.subscribe)
    yield* client.callTool("log")
    // Only what had no subscriber is kept for the next one.
    return yield* Stream.runCollect(Stream.take(client.notifications, 3))
  })
  expect((await run(program)).map(({ params }) => params?.level)).toEqual(["debug", "info", "error"])
})

it("goes on with a subscription where its last run stopped, until the scope has closed", async () => {
  const { url } = await serve("session")
  const program = Effect.gen(function* () {
    const client = yield* McpClient.make({ url })
    const levels = Stream.map(yield* client.subscribe, ({ params }) => params?.level)
    yield* Fiber.interrupt(yield* Effect.forkChild(Stream.runDrain(levels), { startImmediately: true }))
    yield* client.callTool("log")
    expect(yield* Stream.runCollect(Stream.take(levels, 1))).toEqual(["debug"])
    expect(yield* Stream.runCollect(Stream.take(levels, 2))).toEqual(["info", "error"])
    return levels
  })
  const rest = Stream.runCollect(await run(program))
  expect([await run(rest), await run(rest)]).toEqual([[], []])
})

describe("tasks", () => {
  const serveTasks = async () => {
    const server = await startTasks()
    onTestFinished(server.stop)
    return server
  }
  const start = (client: McpClient.McpClient, name: string) =>
    Effect.flatMap(client.startTool(name), (started) =>
      started._tag === "Task" ? Effect.succeed(started.handle) : Effect.die("The server made no task")
    )

  it("are awaited, read and cancelled by their handles", async () => {
    const { url } = await serveTasks()
    const statuses: Array<string> = []
    const program = Effect.gen(function* () {
      const onElicit = () => Effect.succeed({ action: "accept", content: { name: "four" } })
      const client = yield* McpClient.make({ url, onElicit })
      const onTask = ({ status }: Protocol.Task) => Effect.sync(() => statuses.push(status))
      expect(textOf(yield* client.awaitTask(yield* start(client, "greet"), { onTask }))).toBe("Hello, four")
      expect(statuses.slice(-3)).toContain("input_required")

      const handle = yield* start(client, "job")
      const late = yield* Effect.flip(client.awaitTask(handle, { maxTimeout: "20 millis" }))
      expect(late).toMatchObject({ _tag: "Timeout", delivery: "unknown" })
      expect(yield* client.getTask(handle)).toMatchObject({ handle, status: "working" })
      yield* client.cancelTask(handle)
      expect(yield* Effect.flip(client.awaitTask(handle))).toMatchObject({ _tag: "Unanswered" })
    })
    await run(program)
  })

  it("are cancelled by an interruption, though the client closes at once", async () => {
    const { url } = await serveTasks()
    const interrupted = Effect.gen(function* () {
      const client = yield* McpClient.make({ url })
      const created = yield* Deferred.make<Protocol.TaskHandle>()
      const call = client.callTool("job", {}, { onTask: ({ handle }) => Deferred.succeed(created, handle) })
      return yield* Effect.raceFirst(call, Deferred.await(created))
    })
    const handle = await run(interrupted)
    const task = await run(Effect.flatMap(McpClient.make({ url }), (client) => client.getTask(handle)))
    expect(task.status).toBe("cancelled")
  })
})

it("fails with tagged errors of Effect 4", async () => {
  const { url } = await serve("stateless")
  const program = Effect.gen(function* () {
    const client = yield* McpClient.make({ url })
    const code = client.request("no/such").pipe(Effect.catchTag("RpcError", (error) => Effect.succeed(error.code)))
    expect(yield* code).toBe(-32601)
    const error = yield* Effect.flip(client.callTool("wait", {}, { timeout: "50 millis" }))
    expect(error).toBeInstanceOf(Error)
    expect(error).toMatchObject({ _tag: "Timeout", name: "Timeout", message: expect.stringContaining("tools/call") })
    const yielded = Effect.gen(function* () {
      return yield* error
    })
    expect(yield* Effect.flip(yielded)).toBe(error)
    expect(Cause.pretty(Cause.fail(error))).toContain(error.message)
    expect(yield* Effect.flip(client.callTool("echo", {}, { timeout: "soon" }))).toMatchObject({
      _tag: "InvalidOption"
    })
    expect(yield* Effect.flip(McpClient.make({ url: "localhost" }))).toMatchObject({ _tag: "Url", delivery: "not-run" })
  })
  await run(program)
})

it("types a tool with Effect 4's Schema, here over stdio", async () => {
  const program = Effect.gen(function* () {
    const client = yield* McpClient.make({ ...officialStdio("stateless"), timeout: "1 minute" })
    const add = client.tool("add", {
      parameters: Schema.toStandardSchemaV1(Schema.Struct({ a: Schema.Number, b: Schema.Number })),
      result: Schema.toStandardSchemaV1(Schema.Struct({ sum: Schema.Number }))
    })
    return [yield* add({ a: 1, b: 2 }), (yield* Effect.flip(client.tool("fail")()))._tag]
  })
  expect(await run(program)).toEqual([{ sum: 3 }, "ToolError"])
})

it("drops the connection when connecting is interrupted", async () => {
  const events: Array<string> = []
  const silent = await listen((_, response) => (events.push("asked"), response.on("close", () => events.push("left"))))
  onTestFinished(silent.stop)
  const fiber = Effect.runFork(Effect.scoped(McpClient.make({ url: silent.url })))
  await eventually(() => events).toEqual(["asked"])
  await run(Fiber.interrupt(fiber))
  await eventually(() => events).toEqual(["asked", "left"])
})
