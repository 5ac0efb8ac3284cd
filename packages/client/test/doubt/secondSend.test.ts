import { describe, Effect, expect, Fiber, it, TestClock } from "#test/effect"
import { during, echo, eras, replyTo, settle, text, withClient } from "../support.js"

const safe = { ...echo, name: "pay", annotations: { idempotentHint: true } }
const unsafe = { ...echo, name: "pay" }
const listing = (tool, more = {}) => ({
  on: "tools/list",
  respond: (r) => ({ json: replyTo(r, { tools: [{ inputSchema: {}, ...tool }], ...more }) })
})

/** Calls the tool over a connection that breaks once it has run, and gives how often it ran. */
const runsWhenCut = ({ client, server }, ...faults) =>
  Effect.gen(function* () {
    const before = (yield* server.runs).length
    yield* server.inject({ on: "tools/call", cut: "after-run" }, ...faults)
    yield* during("30 seconds", Effect.ignore(client.callTool("pay")))
    return (yield* server.runs).length - before
  })

describe.each(eras)("a tool's hint, in the %s era", (era) => {
  const deaf = { era, tools: [unsafe], client: { listen: false } }

  it.effect(
    "counts within its ttlMs, and not after",
    withClient(deaf, function* (tools) {
      yield* tools.server.inject(listing(safe, { ttlMs: 45_000 }))
      yield* tools.client.listTools
      expect([yield* runsWhenCut(tools), (yield* tools.seen("tools/list")).length]).toEqual([2, 1])
      yield* TestClock.adjust("20 seconds")
      expect(yield* runsWhenCut(tools)).toBe(1)
    })
  )

  it.effect(
    "is made current by listing again, even through an outage",
    withClient({ ...deaf, tools: [safe] }, function* (tools) {
      yield* tools.client.listTools
      expect(yield* runsWhenCut(tools, { on: "tools/list", cut: "connect", times: 3 })).toBe(2)
    })
  )

  it.effect(
    "is vouched for by a listener that has not broken",
    withClient({ era, tools: [unsafe] }, function* (tools) {
      const { client, server } = tools
      yield* client.subscribe
      yield* server.inject(listing(safe))
      yield* client.listTools
      expect(yield* runsWhenCut(tools)).toBe(2)
      yield* server.inject({
        on: ({ method, verb }) => verb === "GET" || method === "subscriptions/listen",
        delay: "1 hour"
      })
      yield* server.disconnect
      expect(yield* runsWhenCut(tools)).toBe(1)
    })
  )

  it.effect(
    "is not vouched for by a server that announces no changes",
    withClient(
      { era, tools: [unsafe], capabilities: { tools: {}, prompts: { listChanged: true } } },
      function* (tools) {
        yield* tools.client.subscribe
        yield* tools.server.inject(listing(safe))
        yield* tools.client.listTools
        expect(yield* runsWhenCut(tools)).toBe(1)
      }
    )
  )

  it.effect(
    "must still hold when the wait before the second send is over",
    withClient({ era, tools: [safe] }, function* ({ client, server }) {
      yield* Effect.andThen(client.subscribe, client.listTools)
      yield* server.inject({
        on: "tools/call",
        cut: "after-run",
        respond: { status: 502, headers: { "retry-after": "5" } }
      })
      const call = yield* Effect.forkChild(Effect.flip(client.callTool("pay")))
      yield* Effect.andThen(TestClock.adjust("2 seconds"), server.setTools([unsafe]))
      expect([(yield* during("5 seconds", Fiber.join(call))).delivery, (yield* server.runs).length]).toEqual([
        "unknown",
        1
      ])
    })
  )

  it.effect(
    "is not granted by a list that is newer than the run",
    withClient(deaf, function* (tools) {
      yield* tools.client.listTools
      expect(yield* runsWhenCut(tools, listing(safe))).toBe(1)
    })
  )

  it.effect(
    "does not count for a call with other headers than its list had",
    withClient(deaf, function* ({ client, server }) {
      yield* server.inject(listing(safe, { ttlMs: 45_000 }), { on: "tools/call", cut: "after-run" })
      yield* client.listTools
      yield* during("30 seconds", Effect.ignore(client.callTool("pay", {}, { headers: { tenant: "other" } })))
      expect(yield* server.runs).toHaveLength(1)
    })
  )

  it.effect(
    "counts for nothing with trustHints: false",
    withClient({ era, tools: [safe], client: { trustHints: false } }, function* (tools) {
      expect([yield* runsWhenCut(tools), yield* tools.seen("tools/list")]).toEqual([1, []])
      yield* tools.server.inject({ on: "tools/call", cut: "after-run" })
      expect(yield* during("1 second", tools.client.callTool("pay", {}, { safe: true }))).toMatchObject(text("ok"))
    })
  )
})

const refusal =
  (status, message, own = true) =>
  (r) => ({
    status,
    json: { jsonrpc: "2.0", id: own ? r.message.id : null, error: { code: -32000, message } }
  })

describe("an error that speaks of a session", () => {
  const options = { client: { listen: false } }

  for (const status of [200, 400, 404, 410, 503]) {
    it.effect(
      `under ${status} and the call's own id is the tool's own, while the session lives`,
      withClient(options, function* ({ client, seen, server }) {
        yield* server.inject({
          on: "tools/call",
          cut: "after-run",
          respond: refusal(status, "Paid. Browser session not found")
        })
        expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ _tag: "RpcError", delivery: "answered" })
        expect([(yield* server.runs).length, (yield* seen("initialize")).length]).toEqual([1, 1])
      })
    )
  }

  it.effect(
    "is the tool's own too if the session then proves gone in other words",
    withClient(options, function* ({ client, server }) {
      yield* server.inject(
        { on: "tools/call", cut: "after-run", respond: refusal(404, "Paid, and the session is closed") },
        { on: "tools/list", respond: { status: 404 } }
      )
      expect((yield* Effect.flip(client.callTool("echo"))).message).toContain("Paid")
      expect([yield* client.callTool("echo"), (yield* server.runs).length]).toEqual([text("ok"), 2])
    })
  )

  for (const [status, own, sentAgain] of [
    [404, true, true],
    [400, true, true],
    [200, true, false],
    [200, false, false],
    [503, true, false],
    [503, false, false]
  ]) {
    it.effect(
      `that any request gets under ${status}, ${own ? "with" : "without"} its id, is a lost session`,
      withClient(options, function* ({ client, seen, server }) {
        const inFirstSession = ({ headers }) => headers["mcp-session-id"] === "test-session-1"
        yield* server.inject({
          on: inFirstSession,
          times: Infinity,
          respond: refusal(status, "Server not initialized", own)
        })
        const first = yield* during(
          "1 second",
          Effect.all(Array(5).fill(Effect.merge(client.callTool("echo"))), { concurrency: 5 })
        )
        expect(first.map((one) => one.delivery)).toEqual(Array(5).fill(sentAgain ? undefined : "unknown"))
        expect([yield* client.callTool("echo"), (yield* seen("initialize")).length]).toEqual([text("ok"), 2])
      })
    )
  }

  it.effect(
    "costs a read nothing",
    withClient(options, function* ({ client, server }) {
      const inFirstSession = ({ headers }) => headers["mcp-session-id"] === "test-session-1"
      yield* server.inject({ on: inFirstSession, times: Infinity, respond: refusal(200, "Session expired") })
      expect(yield* client.listPrompts).toEqual([])
    })
  )
})

const toolsOwn = (r, data) =>
  JSON.stringify({ jsonrpc: "2.0", error: { code: 1, message: "No such session", data }, id: r.message.id })

describe.each([
  ["past the part that is read", "application/json", (r) => toolsOwn(r, "x".repeat(20_000))],
  ["in an event", "text/event-stream", (r) => `event: message\ndata: ${toolsOwn(r)}\n\n`]
])("a 404 with the call's id %s", (_, type, body) =>
  it.effect(
    "is not sent again",
    withClient({}, function* ({ client, seen, server }) {
      const respond = (r) => ({ status: 404, headers: { "content-type": type }, body: body(r) })
      yield* server.inject({ on: "tools/call", times: Infinity, respond })
      const error = yield* during("10 seconds", Effect.flip(client.callTool("echo", {}, { safe: false })))
      expect(error.delivery).not.toBe("not-run")
      expect(yield* seen("tools/call")).toHaveLength(1)
    })
  )
)

it.effect(
  "a session id that is sent twice is sent back once",
  withClient({ client: { listen: false } }, function* ({ client, seen, server }) {
    yield* server.expireSessions
    const respond = (r) => ({
      headers: { "mcp-session-id": "twice, twice" },
      json: replyTo(r, { protocolVersion: "2025-11-25" })
    })
    yield* server.inject({ on: "initialize", respond })
    yield* during("1 second", Effect.ignore(client.ping))
    expect((yield* seen("notifications/initialized"))[1].headers["mcp-session-id"]).toBe("twice")
  })
)

it.effect(
  "a server that loses every session at once is asked for new ones ever more slowly",
  withClient({}, function* ({ seen, server }) {
    yield* settle
    yield* server.inject({
      on: ({ method, verb }) => verb === "GET" || method === "ping",
      times: Infinity,
      respond: { status: 404 }
    })
    yield* server.disconnect
    yield* TestClock.adjust("2 minutes")
    expect((yield* seen("initialize")).length).toBeLessThan(20)
  })
)
