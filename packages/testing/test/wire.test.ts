import { describe, Effect, expect, Fiber, it, Stream, TestClock } from "#test/effect"
import * as Wire from "effect-mcp-client/Wire"
import { TestServer } from "effect-mcp-client/testing"

const settle = Effect.repeatN(Effect.yieldNow, 30)

/** Starts an exchange and records all that its receiver hears. */
const exchange = (method: Wire.Request["method"], headers: Wire.Headers, message?: object) =>
  Effect.gen(function* () {
    const chunks: Array<Uint8Array> = []
    const heard = {
      head: undefined as Wire.Head | undefined,
      end: undefined as string | undefined,
      chunks,
      text: () => Buffer.concat(chunks).toString(),
      ids: () => [...heard.text().matchAll(/^id: (.*)\n/gm)].map((match) => match[1]!),
      messages: () => [...heard.text().matchAll(/^(?:data: )?(\{.*\})$/gm)].map((match) => JSON.parse(match[1]!))
    }
    const control = (yield* Wire.Wire).exchange(
      {
        method,
        url: new URL(TestServer.url),
        headers: { accept: "application/json, text/event-stream", "content-type": "application/json", ...headers },
        body: message && JSON.stringify({ jsonrpc: "2.0", ...message })
      },
      {
        onHead: (head) => (heard.head = head),
        onChunk: (chunk) => chunks.push(chunk),
        onEnd: () => (heard.end = "clean"),
        onError: (error) => (heard.end = error.delivery)
      }
    )
    yield* settle
    return Object.assign(heard, control)
  })

const meta = (version = "2026-07-28") => ({
  "io.modelcontextprotocol/protocolVersion": version,
  "io.modelcontextprotocol/clientCapabilities": {},
  progressToken: 1
})

const stateless = (method: string, params: Record<string, unknown> = {}, headers: Wire.Headers = {}) =>
  exchange(
    "POST",
    {
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      ...(params.name ? { "mcp-name": String(params.name) } : {}),
      ...headers
    },
    { id: 1, method, params: { _meta: meta(), ...params } }
  )

const handshake = exchange("POST", {}, { id: 0, method: "initialize", params: { protocolVersion: "2025-11-25" } }).pipe(
  Effect.map(({ head }) => ({ "mcp-session-id": head!.headers["mcp-session-id"]! }))
)

const tools: ReadonlyArray<TestServer.Tool> = [
  { name: "echo" },
  { name: "hang", run: () => Effect.never },
  { name: "ask", run: (_, call) => Effect.as(call.ask("elicitation/create"), "asked") },
  {
    name: "count",
    run: (_, call) => Effect.forEach([1, 2, 3], (progress) => call.progress({ progress })).pipe(Effect.as("done"))
  },
  {
    name: "route",
    inputSchema: {
      type: "object",
      properties: { to: { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } } }
    }
  }
]

const test = (name: string, options: TestServer.Options, body: (server: TestServer.TestServer) => Generator) =>
  it.effect(name, () =>
    Effect.flatMap(TestServer.TestServer, (server) => Effect.gen(() => body(server) as never)).pipe(
      Effect.provide(TestServer.layerWire({ tools, ...options }))
    )
  )

describe("the stateless era", () => {
  const route = (region: unknown) => ({ name: "route", arguments: { to: { region } } })
  const future = { "mcp-protocol-version": "2030-01-01" }

  for (const [what, request, status, code] of [
    ["a request without _meta", stateless("tools/list", { _meta: {} }), 400, -32602],
    ["a version header that differs from the body", stateless("tools/list", {}, future), 400, -32020],
    ["an unknown version", stateless("tools/list", { _meta: meta("2030-01-01") }, future), 400, -32022],
    ["a wrong Mcp-Method", stateless("tools/list", {}, { "mcp-method": "ping" }), 400, -32020],
    ["a wrong Mcp-Name", stateless("tools/call", { name: "echo" }, { "mcp-name": "hang" }), 400, -32020],
    ["a missing Mcp-Param", stateless("tools/call", route("eu")), 400, -32020],
    ["an Mcp-Param for null", stateless("tools/call", route(null), { "mcp-param-region": "null" }), 400, -32020],
    ["an unencoded Mcp-Param", stateless("tools/call", route("é"), { "mcp-param-region": "é" }), 400, -32020],
    ["a question that the client cannot answer", stateless("tools/call", { name: "ask" }), 400, -32021],
    ["a method of the session era", stateless("ping"), 404, -32601]
  ] as const) {
    test(`refuses ${what}`, {}, function* () {
      const reply = yield* request
      expect([reply.head?.status, reply.messages()[0].error.code]).toEqual([status, code])
    })
  }

  test("accepts an encoded Mcp-Param", {}, function* () {
    const reply = yield* stateless("tools/call", route("é"), { "mcp-param-region": "=?base64?w6k=?=" })
    expect(reply.messages()[0].result.resultType).toBe("complete")
  })

  test("has no GET", {}, function* () {
    expect((yield* exchange("GET", {})).head?.status).toBe(405)
  })

  test("pushes only what a listener asked for, after the acknowledgement", {}, function* (server) {
    const waiting = yield* Effect.forkChild(server.awaitListener)
    const listener = yield* stateless("subscriptions/listen", { notifications: { resourceSubscriptions: ["a:"] } })
    yield* Fiber.join(waiting)
    yield* server.setTools([])
    yield* server.notify("notifications/resources/updated", { uri: "b:" })
    yield* server.notify("notifications/resources/updated", { uri: "a:" })
    expect(listener.messages()).toMatchObject([
      { method: "notifications/subscriptions/acknowledged" },
      { params: { uri: "a:", _meta: { "io.modelcontextprotocol/subscriptionId": 1 } } }
    ])
  })

  test("takes an abort as cancellation", {}, function* (server) {
    const call = yield* stateless("tools/call", { name: "hang" })
    call.abort()
    yield* settle
    expect(yield* server.runs).toMatchObject([{ state: "cancelled" }])
    expect([call.end, yield* server.connections]).toEqual([undefined, 0])
  })
})

describe("the session era", () => {
  const call = (name: string) => ({ id: 1, method: "tools/call", params: { name, _meta: { progressToken: 1 } } })

  test("replays a cut stream from the last event id", { era: "session" }, function* (server) {
    const session = yield* handshake
    yield* server.inject({ cut: { afterEvents: 2 } })
    const first = yield* exchange("POST", session, call("count"))
    expect([first.end, first.messages().length]).toEqual(["unknown", 2])
    const rest = yield* exchange("GET", { ...session, "last-event-id": first.ids().at(-1)! })
    expect(rest.messages()).toMatchObject([{ params: { progress: 3 } }, { id: 1 }])
    expect(rest.end).toBe("clean")
  })

  test("gives no ids without replay", { era: "session", replay: false }, function* () {
    const reply = yield* exchange("POST", yield* handshake, call("count"))
    expect([reply.ids(), reply.messages().length]).toEqual([[], 4])
  })

  test("keeps a tool running without its connection, until it is cancelled", { era: "session" }, function* (server) {
    const session = yield* handshake
    yield* exchange("POST", session, call("hang"))
    yield* server.disconnect
    yield* settle
    expect(yield* server.runs).toMatchObject([{ state: "running" }])
    yield* exchange("POST", session, { method: "notifications/cancelled", params: { requestId: 1 } })
    expect(yield* server.runs).toMatchObject([{ state: "cancelled" }])
  })

  test("refuses a missing session, a reused id and an expired session", { era: "session" }, function* (server) {
    const session = yield* handshake
    const status = (headers: Wire.Headers) => Effect.map(exchange("POST", headers, call("echo")), (r) => r.head?.status)
    expect([yield* status({}), yield* status(session), yield* status(session)]).toEqual([400, 200, 400])
    const listener = yield* exchange("GET", session)
    yield* server.expireSessions
    expect([yield* status(session), listener.end]).toEqual([404, "clean"])
  })
})

describe("faults", () => {
  const echo = stateless("tools/call", { name: "echo", arguments: { text: "héllo" } })

  for (const [cut, end, runs, status] of [
    ["connect", "not-run", 0, undefined],
    ["before-run", "unknown", 0, undefined],
    ["after-run", "unknown", 1, undefined],
    [{ afterBytes: 5 }, "unknown", 1, 200],
    [{ afterEvents: 0, cleanly: true }, "clean", 1, 200]
  ] as const) {
    test(`cut ${JSON.stringify(cut)}`, { faults: [{ cut }] }, function* (server) {
      const reply = yield* echo
      expect([reply.end, (yield* server.runs).length, reply.head?.status]).toEqual([end, runs, status])
      expect(reply.messages()).toEqual([])
    })
  }

  test("a gateway answers for a server that did the work", {}, function* (server) {
    yield* server.inject({ cut: "after-run", respond: { status: 502 } })
    const reply = yield* echo
    expect([reply.head?.status, reply.text(), reply.end]).toEqual([502, "", "clean"])
    expect(yield* server.runs).toMatchObject([{ state: "done" }])
  })

  test("an endless stream that is cut after running breaks at once", { faults: [{ cut: "after-run" }] }, function* () {
    expect((yield* stateless("subscriptions/listen")).end).toBe("unknown")
  })

  test("meet only the requests they name, as often as they say", {}, function* (server) {
    yield* server.inject({ on: "tools/call", times: 2, respond: { status: 429, headers: { "Retry-After": "1" } } })
    const replies = yield* Effect.all([stateless("tools/list"), echo, echo, echo])
    expect(replies.map(({ head }) => head?.status)).toEqual([200, 429, 429, 200])
    expect(replies[1].head?.headers).toEqual({ "retry-after": "1" })
  })

  test("a delay waits on the Clock", { faults: [{ delay: "1 hour" }] }, function* () {
    const reply = yield* echo
    yield* TestClock.adjust("59 minutes")
    expect(reply.head).toBeUndefined()
    yield* Effect.andThen(TestClock.adjust("1 minute"), settle)
    expect(reply.end).toBe("clean")
  })

  test("chunks take their sizes in turn", { faults: [{ chunks: [1, 3] }] }, function* () {
    const reply = yield* echo
    expect(reply.chunks.slice(0, 4).map(({ length }) => length)).toEqual([1, 3, 1, 3])
    expect(reply.messages()[0].result.content[0].text).toBe('{"text":"héllo"}')
  })

  test("a token is required until it changes", { token: "old" }, function* (server) {
    const status = Effect.map(stateless("tools/list", {}, { authorization: "Bearer old" }), ({ head }) => head?.status)
    expect(yield* status).toBe(200)
    yield* server.requireToken("new")
    expect(yield* status).toBe(401)
  })

  test("a scripted body is pulled only while the client reads", {}, function* (server) {
    let pulled = 0
    const body = Stream.fromEffectRepeat(Effect.as(Effect.yieldNow, "x")).pipe(
      Stream.tap(() => Effect.succeed(pulled++))
    )
    yield* server.inject({ respond: { body } })
    const reply = yield* echo
    reply.pause()
    const heard = reply.chunks.length
    yield* settle
    expect(reply.chunks.length).toBe(heard)
    expect(pulled).toBeLessThanOrEqual(heard + 1)
    reply.resume()
    yield* settle
    expect(reply.chunks.length).toBeGreaterThan(heard)
    reply.abort()
    yield* settle
    const last = pulled
    yield* settle
    expect(pulled).toBe(last)
  })
})
