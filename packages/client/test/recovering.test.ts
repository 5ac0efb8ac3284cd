import { describe, Effect, expect, it, Schedule, TestClock } from "#test/effect"
import {
  breaks,
  during,
  echo,
  ends,
  eras,
  event,
  gap,
  hear,
  progressOf,
  replyTo,
  resumes,
  settle,
  stays,
  text,
  withClient
} from "./support.js"

const readOnly = { ...echo, name: "look", annotations: { readOnlyHint: true } }
const idempotent = { ...echo, name: "put", annotations: { idempotentHint: true } }

describe.each(eras)("retries in the %s era", (era) => {
  const options = { era, tools: [echo, readOnly, idempotent] }

  for (const fault of [
    { cut: "connect" },
    { respond: { status: 429 } },
    { respond: { status: 503, headers: { "retry-after": "0" } } }
  ]) {
    it.effect(
      `any call goes again after ${JSON.stringify(fault)}`,
      withClient(options, function* ({ client, server }) {
        yield* server.inject({ on: "tools/call", times: 2, ...fault })
        expect(yield* during("1 second", client.callTool("echo"))).toMatchObject(text("ok"))
        expect(yield* server.runs).toHaveLength(1)
      })
    )
  }

  for (const fault of [
    { cut: "after-run" },
    { respond: { status: 502 } },
    { respond: { status: 503 } },
    { respond: ends() }
  ]) {
    it.effect(
      `only a safe call goes again after ${fault.cut ?? fault.respond.status ?? "an empty stream"}`,
      withClient(options, function* ({ client, seen, server }) {
        const outcome = (effect) =>
          Effect.andThen(
            server.inject({ on: "POST", ...fault }),
            during("1 second", Effect.match(effect, { onSuccess: () => "ok", onFailure: (e) => e.delivery }))
          )
        const calls = [
          client.callTool("echo"),
          client.request("vendor/do"),
          client.callTool("look", {}, { safe: false }),
          client.callTool("look"),
          client.callTool("put"),
          client.callTool("echo", {}, { safe: true }),
          client.listPrompts
        ]
        expect(yield* Effect.forEach(calls, outcome)).toEqual(["unknown", "unknown", "unknown", "ok", "ok", "ok", "ok"])
        expect(new Set((yield* seen("tools/call")).map(({ message }) => message.id)).size).toBe(8)
      })
    )
  }

  it.effect(
    "a hint does not outlive a change of the list",
    withClient(options, function* ({ client, server }) {
      yield* hear(client)
      yield* client.listTools
      yield* server.setTools([{ ...echo, name: "look" }])
      yield* settle
      yield* server.inject({ on: "tools/call", cut: "after-run" })
      expect((yield* during("1 second", Effect.flip(client.callTool("look")))).delivery).toBe("unknown")
    })
  )

  it.effect(
    "a list that hangs does not hide why a call failed",
    withClient(options, function* ({ client, server }) {
      yield* server.inject({ on: "tools/call", respond: { status: 502 } }, { on: "tools/list", delay: "1 hour" })
      const error = yield* during("1 second", Effect.flip(client.callTool("echo", {}, { timeout: 1000 })))
      expect(error).toMatchObject({ status: 502, delivery: "unknown" })
    })
  )

  it.effect(
    "Retry-After is obeyed, as seconds or as a date, unless it outlasts the deadline",
    withClient(options, function* ({ client, seen, server }) {
      const busy = (headers) => ({ on: "tools/call", respond: { status: 429, headers } })
      yield* server.inject(
        busy({ "retry-after": "7" }),
        busy({ date: "Wed, 21 Oct 2026 07:28:00 GMT", "retry-after": "Wed, 21 Oct 2026 07:28:03 GMT" })
      )
      yield* during("10 seconds", client.callTool("echo"))
      expect((yield* seen("tools/call")).map(({ at }) => at)).toEqual([0, 7000, 10_000])
      yield* server.inject(busy({ "retry-after": "600" }))
      expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ status: 429, delivery: "not-run" })
    })
  )

  it.effect(
    "the budget is the caller's, and an attempt that may have run is not forgotten",
    withClient({ ...options, client: { retry: Schedule.recurs(2) } }, function* ({ client, seen, server }) {
      yield* server.inject(
        { on: "tools/call", cut: "after-run" },
        { on: "tools/call", times: Infinity, cut: "connect" }
      )
      expect(yield* Effect.flip(client.callTool("echo", {}, { safe: true }))).toMatchObject({
        _tag: "Io",
        delivery: "unknown"
      })
      expect(yield* seen("tools/call")).toHaveLength(3)
    })
  )
})

describe("a call's broken stream", () => {
  const reports = (client, options = {}) => {
    const got = []
    const onProgress = ({ progress }) => Effect.succeed(got.push(progress))
    return Effect.map(
      during("40 seconds", Effect.merge(client.callTool("echo", {}, { onProgress, ...options }))),
      (end) => [...got, end._tag ?? "ok"]
    )
  }
  /** The call's stream and then each resumed one, as functions of the call. */
  const script = (server, first, ...later) => {
    let call
    return server.inject(
      { on: "tools/call", respond: (r) => first((call = r)) },
      ...later.map((next) => ({ on: resumes, respond: () => next(call) }))
    )
  }
  const options = { client: { listen: false } }

  it.effect(
    "resumes from the last whole event, dropping what is replayed",
    withClient(options, function* ({ client, seen, server }) {
      yield* script(
        server,
        (r) => breaks(event(progressOf(r, 1), "a"), event(progressOf(r, 2), "b").slice(0, 30)),
        () => breaks(),
        (r) => ends(event(progressOf(r, 1), "a"), event(progressOf(r, 2), "b"), event(replyTo(r), "c"))
      )
      expect(yield* reports(client)).toEqual([1, 2, "ok"])
      expect((yield* seen("GET")).map(({ headers }) => headers["last-event-id"])).toEqual(["a", "a"])
    })
  )

  for (const priming of ["id: p\nretry: 7000\ndata:\n\n", "retry: 7000\r\nid: p\r\n\r\n"]) {
    it.effect(
      `waits for retry after ${JSON.stringify(priming)}`,
      withClient(options, function* ({ client, seen, server }) {
        yield* script(
          server,
          () => ends(priming),
          (r) => ends(event(replyTo(r)))
        )
        expect([yield* reports(client), (yield* seen("GET"))[0].at]).toEqual([["ok"], 7000])
      })
    )
  }

  it.effect(
    "is reported after an event without an id, but not after a heartbeat",
    withClient(options, function* ({ client, server }) {
      yield* script(server, (r) => breaks(event(progressOf(r, 1), "a"), event(progressOf(r, 2))))
      expect(yield* reports(client)).toEqual([1, 2, "StreamEnded"])
      yield* script(
        server,
        (r) => breaks(event(progressOf(r, 1), "a"), "data: ping\n\n"),
        (r) => ends(event(replyTo(r)))
      )
      expect(yield* reports(client)).toEqual([1, "ok"])
    })
  )

  it.effect(
    "runs out of budget, or out of time, and then stops",
    withClient(options, function* ({ client, seen, server }) {
      yield* server.inject({
        on: (r) => r.method === "tools/call" || resumes(r),
        times: Infinity,
        respond: ends("id: p\ndata:\n\n")
      })
      expect([yield* reports(client), (yield* seen("GET")).length]).toEqual([["ResumeExhausted"], 10])
      expect(yield* reports(client, { timeout: 1000 })).toEqual(["Timeout"])
      expect((yield* seen("GET")).at(-1).at).toBeLessThan(41_000)
    })
  )

  for (const [status, _tag] of [
    [404, "SessionLost"],
    [405, "StreamEnded"]
  ]) {
    it.effect(
      `a ${status} to the resume is ${_tag}, and never not-run`,
      withClient(options, function* ({ client, seen, server }) {
        yield* script(
          server,
          () => breaks("id: p\ndata:\n\n"),
          () => ({ status })
        )
        expect(yield* during("1 second", Effect.flip(client.callTool("echo")))).toMatchObject({
          _tag,
          delivery: "unknown"
        })
        expect(yield* seen("tools/call")).toHaveLength(1)
      })
    )
  }

  it.effect(
    "in the stateless era a safe call starts over, without repeating progress",
    withClient({ era: "stateless" }, function* ({ client, seen, server }) {
      const heard = yield* hear(client)
      yield* server.inject(
        { on: "tools/call", respond: (r) => breaks(event(progressOf(r, 1), "a")) },
        { on: "tools/call", respond: (r) => stays(event(progressOf(r, 1)), event(progressOf(r, 2)), event(replyTo(r))) }
      )
      expect([yield* reports(client, { safe: true }), yield* seen("GET"), heard]).toEqual([[1, 2, "ok"], [], [gap]])
    })
  )
})

describe("a lost session", () => {
  it.effect(
    "costs one handshake for all calls, and its settings are restored",
    withClient({}, function* ({ client, seen, server }) {
      const heard = yield* hear(client)
      yield* Effect.all([
        client.setLogLevel("error"),
        client.subscribeResource("a:1"),
        client.subscribeResource("a:2"),
        client.unsubscribeResource("a:1")
      ])
      yield* server.expireSessions
      yield* Effect.all(
        Array.from({ length: 20 }, () => client.callTool("echo")),
        { concurrency: "unbounded" }
      )
      yield* settle
      expect([(yield* seen("initialize")).length, (yield* server.runs).length, heard]).toEqual([2, 20, [gap]])
      expect((yield* seen("resources/subscribe")).map(({ message }) => message.params.uri)).toEqual([
        "a:1",
        "a:2",
        "a:2"
      ])
      expect(yield* seen("logging/setLevel")).toHaveLength(2)
    })
  )

  const error =
    (message, code = -32000) =>
    (r) => ({ jsonrpc: "2.0", id: r.message.id, error: { code, message } })
  const anonymous = (message, code?) => (r) => ({ ...error(message, code)(r), id: null })
  for (const [status, body, renews] of [
    [404, "", true],
    [400, anonymous("Bad Request: No valid session ID provided"), true],
    [400, anonymous("Bad Request: Server not initialized"), true],
    [401, "Unauthorized: Session not found", true],
    [409, "The session has expired", true],
    [409, "Session is not active", true],
    [410, "", true],
    [400, '{"error":"session_not_found"}', true],
    [400, anonymous("No session found for this id"), true],
    [400, anonymous("Invalid session ID", -32602), true],
    [400, error("Browser session 7 not found", -32602), false],
    [404, error("No resource at session://7", -32602), false],
    [400, error("Invalid params", -32602), false],
    [404, error("Method not found", -32601), false],
    [200, error("Session not found"), false],
    [500, "Session not found", false]
  ]) {
    it.effect(
      `${status} ${typeof body === "string" ? body : body({ message: {} }).error.message} ${renews ? "is" : "is not"} one`,
      withClient({}, function* ({ client, seen, server }) {
        yield* server.inject({
          on: "tools/call",
          respond: (r) => (typeof body === "string" ? { status, body } : { status, json: body(r) })
        })
        expect([yield* Effect.isSuccess(client.callTool("echo")), (yield* seen("initialize")).length]).toEqual([
          renews,
          renews ? 2 : 1
        ])
      })
    )
  }

  it.effect(
    "is told from an expired sign-in where a challenge comes with it",
    withClient({}, function* ({ client, server }) {
      const renews = (body) =>
        Effect.andThen(
          server.inject({
            on: "tools/call",
            respond: { status: 401, headers: { "www-authenticate": "Bearer" }, body }
          }),
          Effect.isSuccess(client.callTool("echo"))
        )
      expect([yield* renews("Session not found"), yield* renews("Your session has expired")]).toEqual([true, false])
    })
  )

  it.effect(
    "is renewed a bounded number of times for one call",
    withClient({}, function* ({ client, seen, server }) {
      yield* server.inject({ on: "tools/call", times: Infinity, respond: { status: 404 } })
      expect(yield* during("10 seconds", Effect.flip(client.callTool("echo")))).toMatchObject({
        _tag: "SessionLost",
        delivery: "not-run"
      })
      expect(yield* seen("initialize")).toHaveLength(3)
    })
  )

  it.effect(
    "is tried again by the next call when renewing failed",
    withClient({ client: { listen: false } }, function* ({ client, server }) {
      yield* server.expireSessions
      yield* server.inject({ on: "initialize", times: Infinity, cut: "after-run" })
      expect(yield* during("10 seconds", Effect.flip(client.callTool("echo")))).toMatchObject({
        _tag: "Io",
        delivery: "not-run"
      })
      expect((yield* client.state.get)._tag).toBe("Reconnecting")
      yield* server.clearFaults
      expect([yield* client.callTool("echo"), yield* client.state.get]).toEqual([text("ok"), { _tag: "Connected" }])
    })
  )

  it.effect(
    "is renewed for the others when the call that found it is interrupted",
    withClient({ client: { listen: false } }, function* ({ client, seen, server }) {
      yield* server.expireSessions
      yield* server.inject({ on: "initialize", delay: "2 seconds" })
      yield* Effect.forkChild(Effect.timeout(client.callTool("echo"), "1 second"))
      yield* TestClock.adjust(500)
      expect(yield* during("2 seconds", client.callTool("echo"))).toEqual(text("ok"))
      expect([(yield* seen("initialize")).length, (yield* server.runs).length]).toEqual([2, 1])
    })
  )
})
