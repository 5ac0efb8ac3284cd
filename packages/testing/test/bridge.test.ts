import {
  Cause,
  describe,
  Effect,
  expect,
  Fiber,
  it,
  Latch,
  Layer,
  Logger,
  loggingTo,
  Queue,
  Stream,
  TestClock
} from "#test/effect"
import * as Bridge from "effect-mcp-client/Bridge"
import * as HttpTransport from "effect-mcp-client/HttpTransport"
import type { Era, JsonObject, Revision } from "effect-mcp-client/Protocol"
import { TestServer } from "effect-mcp-client/testing"

/** The turns are the scheduler's, by which Effect 4 wakes the reader of a Queue. */
const settle = Effect.repeatN(Effect.yieldNowWith?.(0) ?? Effect.yieldNow, 300)
const pass = (time: number) => Effect.andThen(TestClock.adjust(time), settle)
const minutes = 60_000

const capabilities = { elicitation: {} }
const form = { message: "Name?", requestedSchema: { type: "object", properties: {} } }
const initialize = { protocolVersion: "2025-06-18", capabilities, clientInfo: { name: "host", version: "1" } }
const stamp = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": capabilities
}

const tools: ReadonlyArray<TestServer.Tool> = [
  { name: "echo" },
  { name: "hang", run: () => Effect.never },
  { name: "slow", run: () => Effect.as(Effect.sleep(5 * minutes), "done") },
  {
    name: "ask",
    run: ({ tag }, call) =>
      Effect.gen(function* () {
        const answer = yield* call.ask("elicitation/create", { ...form, message: tag ?? form.message })
        yield* call.progress({ progress: 1 })
        return JSON.stringify([tag, answer.content])
      })
  },
  { name: "sample", run: (_, call) => Effect.as(call.ask("sampling/createMessage", { messages: [] }), "sampled") }
]

interface Setup {
  readonly server?: TestServer.Options
  readonly timeout?: number
  readonly protocolVersion?: Revision
  /** Leaves the handshake to the test. */
  readonly unopened?: boolean
}

/** A bridge to an in-memory server, and a host that writes and reads its messages by hand. */
const start = (hostEra: Era, era: Era, setup: Setup = {}) =>
  Effect.gen(function* () {
    const transport = HttpTransport.layer({ url: TestServer.url, timeout: setup.timeout })
    const context = yield* Layer.build(
      transport.pipe(
        Layer.provideMerge(TestServer.layerWire({ era, tools, ...setup.server })),
        Layer.provide(loggingTo(Logger.make(() => {})))
      )
    )
    const input = yield* Queue.unbounded<string, Cause.Done>()
    const reading = yield* Latch.make(true)
    const written: Array<string> = []
    const bridge = yield* Bridge.run({
      incoming: Stream.fromQueue(input),
      send: (text) => reading.whenOpen(Effect.sync(() => void written.push(text))),
      protocolVersion: setup.protocolVersion
    }).pipe(Effect.provide(context), Effect.forkScoped)
    const say = (...messages: ReadonlyArray<unknown>) =>
      Effect.andThen(
        Effect.sync(() =>
          messages.forEach((one) => Queue.offerUnsafe(input, typeof one === "string" ? one : JSON.stringify(one)))
        ),
        settle
      )
    const request = (id: unknown, method: string, params: JsonObject = {}, meta?: JsonObject) => ({
      jsonrpc: "2.0",
      id,
      method,
      params: { ...params, _meta: hostEra === "stateless" ? { ...stamp, ...meta } : meta }
    })
    /** What the host has been sent since it last looked. */
    const take = () => written.splice(0).map((text) => JSON.parse(text))
    if (!setup.unopened) {
      yield* hostEra === "session"
        ? say(request("open", "initialize", initialize), { jsonrpc: "2.0", method: "notifications/initialized" })
        : say(request("open", "server/discover"))
      yield* settle
      expect(take()).toMatchObject([{ id: "open", result: { capabilities: {} } }])
    }
    const server = yield* Effect.provide(TestServer.TestServer, context)
    return {
      bridge,
      input,
      reading,
      server,
      say,
      request,
      take,
      /** Without the changes that are announced for a call whose stream was not read to its end. */
      replies: () => take().filter(({ method }) => !method?.endsWith("list_changed")),
      call: (id: unknown, name: string, more: JsonObject = {}, meta?: JsonObject) =>
        request(id, "tools/call", { name, ...more }, meta),
      states: Effect.map(server.runs, (runs) => runs.map(({ state }) => state)),
      methods: Effect.map(server.requests, (all) => all.map(({ method, verb }) => method ?? verb))
    }
  })

const cancel = (requestId: unknown) => ({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } })
const textOf = (text: string) => ({ result: { content: [{ text }] } })
const accepted = (name: string) => ({ action: "accept", content: { name } })

const eras: ReadonlyArray<Era> = ["session", "stateless"]

describe.each(eras.flatMap((host) => eras.map((server) => [host, server] as const)))(
  "a %s host and a %s server",
  (hostEra, era) => {
    it.scoped("each request gets one reply under its own id, unless it is cancelled", () =>
      Effect.gen(function* () {
        const { call, say, states, take } = yield* start(hostEra, era)
        yield* say(call(0, "hang"), call("0", "echo"), call(7, "echo"), call(7, "echo"))
        expect(
          take()
            .map(({ id }) => id)
            .sort()
        ).toEqual(["0", 7, 7])
        yield* say(cancel(0), cancel("unknown"))
        expect(take().map(({ method }) => method)).toEqual(
          hostEra === "session" && era === "session"
            ? ["tools", "prompts", "resources"].map((list) => `notifications/${list}/list_changed`)
            : []
        )
        expect((yield* states).sort()).toEqual(["cancelled", "done", "done", "done"])
      })
    )

    it.scoped("a refusal passes as it is, and a fault says whether the call may have run", () =>
      Effect.gen(function* () {
        const { call, replies: take, say, server, states } = yield* start(hostEra, era)
        yield* say(call(1, "missing"))
        expect(take()).toEqual([{ jsonrpc: "2.0", id: 1, error: { code: -32602, message: "Unknown tool: missing" } }])
        yield* server.inject({ on: "tools/call", cut: "after-run" })
        yield* say(call(2, "echo"))
        yield* pass(1000)
        expect(take()).toMatchObject([{ id: 2, error: { data: { reason: "Io", delivery: "unknown" } } }])
        yield* server.inject({ on: "tools/call", cut: "connect", times: Infinity })
        yield* say(call(3, "echo"))
        for (let n = 0; n < 8; n++) yield* pass(3000)
        expect(take()).toMatchObject([{ id: 3, error: { message: expect.stringMatching(/did not run\.$/) } }])
        expect(yield* states).toEqual(["done"])
      })
    )

    it.scoped("a silent tool has as long as the host likes, unless a timeout is set", () =>
      Effect.gen(function* () {
        const [patient, strict] = [yield* start(hostEra, era), yield* start(hostEra, era, { timeout: minutes })]
        for (const { call, say } of [patient, strict]) yield* say(call(1, "slow"))
        yield* pass(minutes)
        yield* pass(4 * minutes)
        expect(patient.take()).toMatchObject([textOf("done")])
        expect(strict.replies()).toMatchObject([{ error: { data: { reason: "Timeout", delivery: "unknown" } } }])
      })
    )

    it.scoped("the deadline stands still while the host is asked", () =>
      Effect.gen(function* () {
        const { call, say, take } = yield* start(hostEra, era, { timeout: minutes })
        yield* say(call(1, "ask"))
        const [question] = take()
        yield* pass(5 * minutes)
        if (hostEra === "session") yield* say({ jsonrpc: "2.0", id: question.id, result: accepted("Ada") })
        else {
          const { inputRequests, requestState } = question.result
          const inputResponses = Object.fromEntries(Object.keys(inputRequests).map((key) => [key, accepted("Ada")]))
          yield* say(call(2, "ask", { requestState, inputResponses }))
        }
        expect(take()).toMatchObject([textOf('[null,{"name":"Ada"}]')])
      })
    )

    it.scoped("a gap becomes a change to whatever the host listens to", () =>
      Effect.gen(function* () {
        const { request, say, server, take } = yield* start(hostEra, era)
        const notifications = { toolsListChanged: true, resourceSubscriptions: ["a://b"] }
        yield* say(
          hostEra === "session"
            ? request(1, "resources/subscribe", { uri: "a://b" })
            : request(1, "subscriptions/listen", { notifications })
        )
        expect(take()).toMatchObject([hostEra === "session" ? { result: {} } : { params: { notifications } }])
        yield* server.restart
        for (let n = 0; n < 4; n++) yield* pass(1000)
        const told = take()
        const lists = hostEra === "session" ? ["tools", "prompts", "resources"] : ["tools"]
        expect(new Set(told.map(({ method }) => method))).toEqual(
          new Set([...lists.map((list) => `notifications/${list}/list_changed`), "notifications/resources/updated"])
        )
        yield* server.notify("notifications/resources/updated", { uri: "a://b" })
        yield* settle
        const tag = hostEra === "stateless" && { _meta: { "io.modelcontextprotocol/subscriptionId": 1 } }
        expect(take()).toMatchObject([{ params: { uri: "a://b", ...tag } }])
      })
    )

    it.scoped("at the end of input, open calls get a second, and nothing is left open", () =>
      Effect.gen(function* () {
        const { bridge, call, input, methods, say, server, take } = yield* start(hostEra, era)
        yield* server.inject({ on: "tools/call", delay: 900 })
        yield* say(call(1, "echo"), call(2, "hang"))
        yield* Queue.end(input)
        yield* settle
        yield* pass(900)
        yield* pass(100)
        expect(yield* Fiber.poll(bridge)).toMatchObject({ value: { _tag: "Success" } })
        expect(take()).toMatchObject([textOf("{}"), { id: 2, error: { data: { delivery: "unknown" } } }])
        expect((yield* methods).includes("DELETE")).toBe(era === "session")
        expect(yield* server.connections).toBe(0)
      })
    )
  }
)

describe("JSON-RPC with the host", () => {
  it.scoped("what is not a message is refused, and the rest goes on", () =>
    Effect.gen(function* () {
      const { call, say, take } = yield* start("session", "session")
      yield* say(
        "{oops",
        " ",
        "[]",
        "4",
        { id: 5 },
        { id: null, method: "ping" },
        { id: 9, result: {} },
        call(6, "echo")
      )
      expect(take().map(({ error, id }) => [id, error?.code])).toEqual([
        [null, -32700],
        [null, -32600],
        [null, -32600],
        [5, -32600],
        [null, -32600],
        [6, undefined]
      ])
    })
  )

  it.scoped("a batch gets one batch, without its notifications and what was cancelled", () =>
    Effect.gen(function* () {
      const { call, say, take } = yield* start("session", "stateless")
      yield* say([call(1, "echo"), call(2, "hang"), 3, cancel("none")], [cancel("none")])
      expect(take()).toEqual([])
      yield* say(cancel(2))
      expect(take()).toMatchObject([[{ id: null, error: { code: -32600 } }, { id: 1 }]])
    })
  )

  it.scoped("unknown members pass both ways, and a loose reply is made strict", () =>
    Effect.gen(function* () {
      const { say, server, take } = yield* start("session", "session")
      yield* server.inject({ on: "x/y", respond: { json: { id: "8", result: null, error: null, back: 2 } } })
      const message = { jsonrpc: "2.0", id: 8, method: "x/y", forth: 1 }
      yield* say(message)
      expect((yield* server.requests).at(-1)?.message).toEqual(message)
      expect(take()).toEqual([{ jsonrpc: "2.0", id: 8, result: {}, back: 2 }])
    })
  )

  it.scoped("a reply too deep to write becomes an error", () =>
    Effect.gen(function* () {
      const { request, say, server, take } = yield* start("session", "session")
      const body = `{"jsonrpc":"2.0","id":1,"result":{"deep":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`
      yield* server.inject({ on: "x/y", respond: { headers: { "content-type": "application/json" }, body } })
      yield* say(request(1, "x/y"))
      expect(take()).toMatchObject([{ id: 1, error: { data: { reason: "Body", delivery: "answered" } } }])
    })
  )

  it.scoped("a host that does not read slows the server's stream, and loses nothing", () =>
    Effect.gen(function* () {
      const { reading, request, say, server, take } = yield* start("session", "session")
      let sent = 0
      const event = (message: object) => `data: ${JSON.stringify({ jsonrpc: "2.0", ...message })}\n\n`
      const hundred = () => Array.from({ length: 100 }, () => event({ method: "n", params: { n: sent++ } })).join("")
      const body = Stream.concat(
        Stream.take(Stream.fromEffectRepeat(Effect.sync(hundred)), 100),
        Stream.make(event({ id: 1, result: {} }))
      )
      yield* server.inject({ on: "x/y", respond: { headers: { "content-type": "text/event-stream" }, body } })
      yield* reading.close
      yield* say(request(1, "x/y"))
      yield* Effect.repeatN(settle, 5)
      expect(sent).toBeLessThan(5000)
      yield* reading.open
      yield* Effect.repeatN(settle, 5)
      expect(take().map(({ params }) => params?.n)).toEqual([...Array(10_000).keys(), undefined])
    })
  )
})

describe("opening", () => {
  const initialized = { jsonrpc: "2.0", method: "notifications/initialized" }

  it.scoped("requests wait until the server has taken the handshake and its notification", () =>
    Effect.gen(function* () {
      const faults = ["initialize", "notifications/initialized"].map((on) => ({ on, delay: 1000 }))
      const { call, methods, request, say, take } = yield* start("session", "session", {
        unopened: true,
        server: { faults }
      })
      yield* say(request(0, "ping"), request(1, "initialize", initialize), initialized, call(2, "echo"))
      yield* pass(1000)
      expect(yield* methods).toEqual(["initialize", "notifications/initialized"])
      yield* pass(1000)
      expect(take()).toMatchObject([{ id: 0, result: {} }, { id: 1 }, textOf("{}")])
    })
  )

  it.scoped("a host that probes and then shakes hands hears the second session", () =>
    Effect.gen(function* () {
      const { say, server, take } = yield* start("stateless", "session")
      yield* say({ jsonrpc: "2.0", id: 1, method: "initialize", params: initialize }, initialized)
      expect(take()[0]).toMatchObject({ id: 1, result: { protocolVersion: "2025-06-18" } })
      yield* server.notify("notifications/tools/list_changed")
      yield* settle
      expect(take()).toMatchObject([{ method: "notifications/tools/list_changed" }])
      const streams = (yield* server.requests).filter(({ verb }) => verb === "GET")
      expect(new Set(streams.map(({ headers }) => headers["mcp-session-id"])).size).toBe(2)
    })
  )

  it.scoped("a stateless host needs no discovery, and a failed opening is tried again", () =>
    Effect.gen(function* () {
      const server = { faults: [{ respond: { status: 401 }, times: 2 }] }
      const { call, methods, say, take } = yield* start("stateless", "session", { unopened: true, server })
      yield* say(call(1, "echo"), call(2, "echo"), call(3, "echo"))
      expect(take()).toMatchObject([{ error: { data: { reason: "Refused" } } }, textOf("{}"), textOf("{}")])
      expect((yield* methods).filter((method) => method === "initialize")).toHaveLength(2)
    })
  )

  it.scoped("a refused handshake passes as it is", () =>
    Effect.gen(function* () {
      const refusal = { jsonrpc: "2.0", id: 1, error: { code: 7, message: "No", data: [1] } }
      const server = { faults: [{ on: "initialize", respond: { json: refusal } }] }
      const { request, say, take } = yield* start("session", "session", { unopened: true, server })
      yield* say(request(1, "initialize", initialize))
      expect(take()).toEqual([refusal])
    })
  )

  it.scoped("a pinned revision is the only one tried", () =>
    Effect.gen(function* () {
      const modern = yield* start("session", "stateless", { protocolVersion: "2026-07-28" })
      expect(yield* modern.methods).not.toContain("initialize")
      const old = yield* start("stateless", "session", { protocolVersion: "2025-03-26" })
      expect((yield* old.server.requests)[0]?.message).toMatchObject({ params: { protocolVersion: "2025-03-26" } })
    })
  )
})

describe("a session host and a stateless server", () => {
  it.scoped("a cancelled call withdraws its question, and a declined question says who declined", () =>
    Effect.gen(function* () {
      const { call, say, take } = yield* start("session", "stateless")
      yield* say(call(1, "ask"), call(2, "ask"))
      const [first, second] = take()
      yield* say(cancel(1))
      expect(take()).toMatchObject([cancel(first.id)])
      yield* say({ jsonrpc: "2.0", id: second.id, error: { code: -32601, message: "No forms" } })
      expect(take()).toMatchObject([{ id: 2, error: { message: expect.stringMatching(/host declined: No forms/) } }])
    })
  )

  it.scoped("what only the later revision allows is reshaped or refused", () =>
    Effect.gen(function* () {
      const run = () => Effect.succeed({ content: [], structuredContent: [1] })
      const server = { tools: [{ name: "list", outputSchema: { type: "array" }, run }] }
      const { call, request, say, take } = yield* start("session", "stateless", { server })
      for (const one of [request(1, "tools/list"), call(2, "list"), request(3, "tasks/list")]) yield* say(one)
      const [listed, called, tasks] = take()
      expect(listed.result.tools).toEqual([{ name: "list", inputSchema: { type: "object" } }])
      expect(called.result).toEqual({ content: [{ type: "text", text: "[1]" }], _meta: expect.anything() })
      expect(tasks.error.message).toMatch(/cannot be translated/)
    })
  )
})

describe("a stateless host and a session server", () => {
  const answering = (round: { result: JsonObject }, name: string) => ({
    requestState: round.result.requestState,
    inputResponses: { "input-1": accepted(name) }
  })

  it.scoped("each call is parked with its own question, runs once, and reports under the new round's token", () =>
    Effect.gen(function* () {
      const { call, say, states, take } = yield* start("stateless", "session")
      yield* say(...["a", "b"].map((tag) => call(tag, "ask", { arguments: { tag } }, { progressToken: "old" })))
      const [a, b] = take()
      for (const { id, result } of [a, b]) expect(result.inputRequests["input-1"].params.message).toBe(id)
      yield* say(call("a", "ask", answering(b, "Bo"), { progressToken: "new" }))
      expect(take()).toMatchObject([{ params: { progressToken: "new" } }, textOf('["b",{"name":"Bo"}]')])
      expect(yield* states).toEqual(["running", "done"])
    })
  )

  it.scoped("a state is good once, for its own call, and an unanswered question comes again", () =>
    Effect.gen(function* () {
      const { call, say, states, take } = yield* start("stateless", "session")
      yield* say(call(1, "ask"))
      const [first] = take()
      yield* say(call(2, "echo", answering(first, "x")), call(3, "ask", { requestState: "guess" }))
      expect(take()).toMatchObject([{ error: { code: -32602 } }, { error: { code: -32602 } }])
      yield* say(call(4, "ask", { requestState: first.result.requestState }))
      expect(take()).toMatchObject([{ result: { inputRequests: first.result.inputRequests } }])
      yield* say(call(5, "ask", answering(first, "x")))
      expect(take()).toMatchObject([{ error: { code: -32602 } }])
      expect(yield* states).toEqual(["running"])
    })
  )

  it.scoped("parked calls are bounded in number and in time", () =>
    Effect.gen(function* () {
      const { call, say, states, take } = yield* start("stateless", "session")
      yield* say(...Array.from({ length: 128 }, (_, id) => call(id, "ask")))
      const rounds = take()
      expect(rounds.filter(({ result }) => result.requestState)).toHaveLength(128)
      yield* say(call("one more", "ask"))
      expect(yield* states).toEqual(["cancelled", ...Array(128).fill("running")])
      expect(take()).toMatchObject([{ result: { resultType: "input_required" } }])
      yield* pass(10 * minutes)
      expect(yield* states).not.toContain("running")
      yield* say(call(1, "ask", answering(rounds[9], "late")))
      expect(take()).toMatchObject([{ error: { message: expect.stringContaining("expired") } }])
    })
  )

  it.scoped("a question that the host did not declare is declined for it", () =>
    Effect.gen(function* () {
      const { call, say, take } = yield* start("stateless", "session")
      yield* say(call(1, "sample"))
      expect(take()).toMatchObject([{ error: { message: expect.stringContaining("cannot be asked sampling") } }])
    })
  )

  it.scoped("a resource stays subscribed while any subscription wants it, and only they hear of it", () =>
    Effect.gen(function* () {
      const { input, methods, request, say, server, take } = yield* start("stateless", "session")
      const listen = (id: number, uri: string) =>
        request(id, "subscriptions/listen", { notifications: { resourceSubscriptions: [uri] } })
      yield* say(listen(1, "a://b"), listen(2, "a://b"), listen(3, "a://c"))
      yield* say(cancel(1))
      take()
      yield* server.notify("notifications/resources/updated", { uri: "a://b" })
      yield* server.notify("notifications/tools/list_changed")
      yield* settle
      expect(take()).toMatchObject([{ params: { _meta: { "io.modelcontextprotocol/subscriptionId": 2 } } }])
      yield* say(cancel(2))
      expect((yield* methods).filter((method) => method === "resources/unsubscribe")).toHaveLength(1)
      yield* Effect.andThen(Queue.end(input), settle)
      expect(take()).toMatchObject([{ id: 3, result: { resultType: "complete" } }])
    })
  )

  it.scoped("a revision that the bridge does not know is refused as the specification has it", () =>
    Effect.gen(function* () {
      const { call, say, take } = yield* start("stateless", "session")
      yield* say(call(1, "echo", {}, { "io.modelcontextprotocol/protocolVersion": "2099-01-01" }))
      expect(take()).toMatchObject([{ error: { code: -32022, data: { supported: ["2026-07-28"] } } }])
    })
  )
})
