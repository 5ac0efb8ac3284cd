import {
  Context,
  Deferred,
  describe,
  Effect,
  expect,
  Fiber,
  it,
  Option,
  Schedule,
  Stream,
  TestClock
} from "#test/effect"
import { BridgePeer, ClientTransport, HttpTransport, ServerRequestHandler } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { inspect } from "node:util"
import {
  breaks,
  during,
  ends,
  event,
  form,
  initialize,
  log,
  replyTo,
  settle,
  stays,
  text,
  withServer,
  withTransport
} from "./support.js"

const call = (id, name = "echo") => ({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: {} } })
const json = JSON.stringify
const all = (stream) => Effect.map(Stream.runCollect(stream), (items) => [...items])
const tagOf = (effect) => Effect.map(Effect.flip(effect), ({ _tag }) => _tag)
const asks = { name: "asks", run: (_, c) => c.ask("elicitation/create", form).pipe(Effect.map(json)) }

describe("building", () => {
  it.effect(
    "sends nothing, and keeps its config",
    withTransport({ shake: false, config: { timeout: 5 } }, function* ({ server, transport }) {
      expect(yield* server.requests).toEqual([])
      expect(transport.config).toEqual({ url: TestServer.url, timeout: 5 })
      expect([yield* transport.nextRequestId, yield* transport.nextRequestId]).toEqual([1, 2])
    })
  )

  it.effect(
    "names its scheme",
    withServer({}, function* () {
      const urls = ["http://a.test", " HTTPS://a.test/ ", "unix:/tmp/a.sock", "vsock:3:80"]
      const made = yield* Effect.forEach(urls, (url) => HttpTransport.make({ url }))
      expect(made.map(({ scheme }) => scheme)).toEqual(["http", "https", "unix", "vsock"])
    })
  )

  const config = { url: `${TestServer.url}?key=marker-query`, headers: { "x-key": "marker-header" } }
  it.effect(
    "prints without secrets",
    withTransport({ config }, function* ({ transport }) {
      const token = Option.getOrThrow(yield* transport.sessionToken)
      for (const printed of [inspect(transport), String(transport), json(transport)]) {
        expect(printed).toContain(TestServer.url)
        expect(printed).not.toMatch(new RegExp(`marker|${token}`))
      }
    })
  )
})

describe("the session", () => {
  it.effect(
    "is shared by concurrent requests",
    withTransport({}, function* ({ seen, transport }) {
      yield* Effect.forEach([1, 2, 3], (id) => transport.postEnvelope(call(id)), { concurrency: 3 })
      const token = Option.getOrThrow(yield* transport.sessionToken)
      expect((yield* seen("tools/call")).map(({ headers }) => headers["mcp-session-id"])).toEqual([token, token, token])
    })
  )

  it.effect(
    "can be given, and is an id only as 16 hex digits",
    withServer({}, function* ({ seen }) {
      const hex = yield* HttpTransport.make({ url: TestServer.url, session: "00ff00ff00ff00AB" })
      const other = yield* HttpTransport.make({ url: TestServer.url, session: "Any-Token" })
      expect(yield* hex.sessionId).toEqual(Option.some("00ff00ff00ff00AB"))
      expect([yield* other.sessionId, yield* other.sessionToken]).toEqual([Option.none(), Option.some("Any-Token")])
      expect(yield* tagOf(other.postEnvelope(call(1)))).toBe("SessionLost")
      expect((yield* seen("tools/call"))[0].headers["mcp-session-id"]).toBe("Any-Token")
      expect(yield* tagOf(HttpTransport.make({ url: TestServer.url, session: "a\nb" }))).toBe("SessionId")
    })
  )

  it.effect(
    "is needed by whatever requires it",
    withTransport({ shake: false }, function* ({ server, transport }) {
      const options = { requireSession: true }
      const needy = [
        transport.delete,
        transport.listen,
        transport.post("{}", options),
        transport.postStreaming("{}", options),
        all(transport.openStream(options)),
        all(transport.resumable(options))
      ]
      expect(new Set(yield* Effect.forEach(needy, tagOf))).toEqual(new Set(["NoSessionYet"]))
      expect(yield* server.requests).toEqual([])
    })
  )

  it.effect(
    "ends with delete, once",
    withTransport({}, function* ({ transport }) {
      expect((yield* transport.delete).status).toBe(200)
      expect(yield* tagOf(transport.delete)).toBe("NoSessionYet")
    })
  )

  it.effect(
    "carries the version that is set, but never on initialize",
    withTransport({ shake: false, json: true }, function* ({ server, transport }) {
      yield* transport.setProtocolVersion("2025-06-18")
      yield* transport.post(json(initialize))
      yield* transport.postEnvelope(call(1))
      yield* transport.clearProtocolVersion
      yield* transport.postEnvelope(call(2))
      expect((yield* server.requests).map(({ headers }) => headers["mcp-protocol-version"])).toEqual([
        undefined,
        "2025-06-18",
        undefined
      ])
    })
  )
})

describe("bodies", () => {
  it.effect(
    "post reads a whole response and refuses a stream",
    withTransport({}, function* ({ server, transport }) {
      yield* server.inject({ respond: { json: { a: 1 } } })
      expect(yield* transport.post(json(call(1)))).toMatchObject({ status: 200, body: '{"a":1}' })
      expect(yield* Effect.flip(transport.post(json(call(2, "forever"))))).toMatchObject({
        _tag: "MediaType",
        mediaType: "text/event-stream"
      })
      expect(yield* server.connections).toBe(0)
    })
  )

  it.effect(
    "postStreaming takes either shape",
    withTransport({}, function* ({ server, transport }) {
      yield* server.inject({ respond: { json: {} } })
      expect(yield* transport.postStreaming(json(call(1)))).toMatchObject({ _tag: "Complete", body: "{}" })
      const { events } = yield* transport.postStreaming(json(call(2)))
      expect((yield* all(events)).map(({ data }) => JSON.parse(data).id)).toEqual([2])
    })
  )
})

describe("envelopes", () => {
  it.effect(
    "keep their id and unknown members, and a declined one is a value",
    withTransport({}, function* ({ seen, transport }) {
      const reply = yield* transport.postEnvelope({ jsonrpc: "2.0", id: "mine", method: "no/such", extra: 1 })
      expect(Option.getOrThrow(reply)).toMatchObject({ id: "mine", error: { code: -32601 } })
      expect((yield* seen("no/such"))[0].message).toMatchObject({ id: "mine", extra: 1 })
    })
  )

  it.effect(
    "take a bare 202 for success",
    withTransport({}, function* ({ server, transport }) {
      const notification = { jsonrpc: "2.0", method: "notifications/initialized" }
      expect(yield* transport.postEnvelope(notification)).toEqual(Option.none())
      expect(yield* transport.send(json(notification))).toEqual(Option.none())
      expect(yield* transport.notifyEnvelope(notification)).toBeUndefined()
      yield* server.inject({ respond: { status: 202 } })
      expect(yield* transport.postEnvelope(call(1))).toEqual(Option.none())
    })
  )

  it.effect(
    "fail when they cannot be encoded, or the answer is no object",
    withTransport({}, function* ({ server, transport }) {
      const params: Record<string, unknown> = {}
      params.self = params
      expect(yield* Effect.flip(transport.notifyEnvelope({ method: "a", params }))).toMatchObject({
        _tag: "Body",
        delivery: "not-run"
      })
      yield* server.inject({ respond: { json: 17 } })
      expect(yield* tagOf(transport.postEnvelope(call(1)))).toBe("NotAMessage")
    })
  )

  it.effect(
    "take headers for one request alone",
    withTransport({}, function* ({ seen, transport }) {
      yield* transport.postEnvelopeWith(call(1), { "X-Once": "yes" })
      yield* transport.postEnvelope(call(2))
      expect((yield* seen("tools/call")).map(({ headers }) => headers["x-once"])).toEqual(["yes", undefined])
    })
  )

  it.effect(
    "send pumps the matching reply out of a stream, with a callback and a timeout",
    withTransport({}, function* ({ server, transport }) {
      const got = []
      yield* server.inject({ respond: (r) => stays(event(log("a")), event({ id: 99, result: {} }), event(replyTo(r))) })
      const reply = yield* transport.send(json(call(7)), { onNotification: ({ params }) => got.push(params.data) })
      expect([Option.getOrThrow(reply).id, got, yield* transport.takePending]).toEqual([7, ["a"], []])
      expect(yield* during(50, tagOf(transport.send(json(call(8, "forever")), { timeout: 50 })))).toBe("Timeout")
    })
  )
})

describe("what the server volunteers", () => {
  it.effect(
    "lands in one queue, mid-call or on the listener",
    withTransport({}, function* ({ server, transport }) {
      yield* transport.listen
      const waiting = yield* Effect.forkChild(transport.waitPending)
      yield* settle
      expect(yield* Fiber.poll(waiting)).toEqual(Option.none())
      yield* server.notify("notifications/message", log("standing").params)
      yield* Fiber.join(waiting)
      yield* server.inject({ respond: (r) => ends(event(log("mid-call")), event(replyTo(r))) })
      yield* transport.postEnvelope(call(1))
      expect((yield* transport.takePending).map(({ params }) => params.data)).toEqual(["standing", "mid-call"])
      expect(yield* transport.takePending).toEqual([])
    })
  )

  it.effect(
    "listen reports a failure to open, and spawnListener takes a 405 quietly",
    withTransport({}, function* ({ seen, server, transport }) {
      yield* server.inject({ on: "GET", times: Infinity, respond: { status: 405 } })
      expect(yield* Effect.flip(transport.listen)).toMatchObject({ _tag: "Refused", status: 405 })
      yield* settle
      yield* transport.spawnListener
      yield* TestClock.adjust("1 hour")
      expect([(yield* seen("GET")).length, yield* transport.takePending]).toEqual([2, []])
    })
  )

  it.effect(
    "a request is parked when there is no handler",
    withTransport({ tools: [asks] }, function* ({ transport }) {
      const calling = yield* Effect.forkChild(transport.postEnvelope(call(1, "asks")))
      yield* transport.waitPending
      const [request] = yield* transport.takePending
      yield* transport.notifyEnvelope({ jsonrpc: "2.0", id: request.id, result: { action: "decline" } })
      expect(Option.getOrThrow(yield* Fiber.join(calling)).result).toEqual(text('{"action":"decline"}'))
    })
  )

  const gate = Deferred.makeUnsafe()
  const layer = ServerRequestHandler.layer({ onElicit: () => Deferred.await(gate) })
  it.effect(
    "a request is answered by the handler without stalling its stream",
    withTransport({ layer }, function* ({ seen, server, transport }) {
      const request = { jsonrpc: "2.0", id: "q", method: "elicitation/create", params: form }
      yield* server.inject({ respond: (r) => ends(event(request), event(replyTo(r))) })
      expect(Option.getOrThrow(yield* transport.postEnvelope(call(1))).id).toBe(1)
      yield* Deferred.succeed(gate, { action: "cancel" })
      yield* settle
      expect((yield* seen("POST"))[0].message).toEqual({ jsonrpc: "2.0", id: "q", result: { action: "cancel" } })
    })
  )
})

describe("streams", () => {
  const data = (stream) => Effect.map(all(stream), (events) => events.map((one) => one.data))
  const cursors = (requests) => requests.map(({ headers }) => headers["last-event-id"])

  it.effect(
    "openStream starts from a cursor and does not reconnect",
    withTransport({}, function* ({ seen, server, transport }) {
      yield* server.inject(
        { respond: breaks("id: 8\ndata: a\n\n") },
        { respond: { json: {} } },
        { respond: { status: 404 } }
      )
      expect(yield* tagOf(all(transport.openStream({ cursor: "7" })))).toBe("Io")
      expect(cursors(yield* seen("GET"))).toEqual(["7"])
      expect([yield* tagOf(all(transport.openStream())), yield* tagOf(all(transport.openStream()))]).toEqual([
        "MediaType",
        "Refused"
      ])
    })
  )

  it.effect(
    "a read timeout ends a silent stream, and a comment is not silence",
    withTransport({}, function* ({ server, transport }) {
      const beats = Stream.take(Stream.as(Stream.fromSchedule(Schedule.spaced(800)), ": beat\n"), 3)
      yield* server.inject({ respond: { ...stays(), body: Stream.concat(beats, Stream.never) } })
      const reading = yield* Effect.forkChild(tagOf(all(transport.openStream({ readTimeout: 1000 }))))
      yield* TestClock.adjust(3300)
      expect(yield* Fiber.poll(reading)).toEqual(Option.none())
      expect(yield* during(200, Fiber.join(reading))).toBe("Timeout")
    })
  )

  it.effect(
    "openListen posts the request with its routing headers",
    withTransport({ era: "stateless", shake: false }, function* ({ server, transport }) {
      const _meta = {
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {}
      }
      const body = json({ jsonrpc: "2.0", id: 1, method: "subscriptions/listen", params: { _meta, notifications: {} } })
      expect((yield* data(Stream.take(transport.openListen(body, { headers: { "x-route": "a" } }), 1)))[0]).toContain(
        "acknowledged"
      )
      expect((yield* server.requests)[0].headers).toMatchObject({
        "mcp-method": "subscriptions/listen",
        "x-route": "a"
      })
      expect(yield* server.connections).toBe(0)
    })
  )

  it.effect(
    "resumable opens nothing until pulled, and resumes from the last whole event",
    withTransport({}, function* ({ seen, server, transport }) {
      yield* server.inject(
        { respond: breaks("id: é/1\ndata: a\n\nid: 2\ndata: to") },
        { respond: breaks() },
        { respond: ends("id: é/1\ndata: a\n\nid: 2\ndata: b\n\n") }
      )
      const stream = transport.resumable()
      yield* settle
      expect(yield* seen("GET")).toEqual([])
      expect(yield* during("5 seconds", data(stream))).toEqual(["a", "b"])
      expect(cursors(yield* seen("GET"))).toEqual([undefined, "Ã©/1", "Ã©/1"])
    })
  )

  it.effect(
    "resumable reports a break after an event without an id",
    withTransport({}, function* ({ seen, server, transport }) {
      yield* server.inject({ respond: breaks("id: 1\ndata: a\n\ndata: b\n\n") })
      const got = []
      expect(yield* tagOf(Stream.runForEach(transport.resumable(), (one) => Effect.succeed(got.push(one.data))))).toBe(
        "StreamEnded"
      )
      expect([got, (yield* seen("GET")).length]).toEqual([["a", "b"], 1])
    })
  )

  it.effect(
    "resumable's budget resets on an event, not on a 200, and says how far it got",
    withTransport({}, function* ({ seen, server, transport }) {
      yield* server.inject(
        { cut: "connect" },
        { respond: breaks("id: 1\ndata: a\n\n") },
        { respond: breaks() },
        { respond: breaks("id: 2\ndata: b\n\n") },
        { times: Infinity, respond: breaks() }
      )
      const error = yield* Effect.flip(all(transport.resumable({ schedule: Schedule.recurs(2) })))
      expect(error).toMatchObject({ _tag: "ResumeExhausted", attempts: 2, delivered: 2, cursor: "2" })
      expect(yield* seen("GET")).toHaveLength(6)
    })
  )

  it.effect(
    "resumable treats a silent stream as broken",
    withTransport({}, function* ({ server, transport }) {
      yield* server.inject({ respond: stays("id: 1\ndata: a\n\n") }, { respond: ends("id: 2\ndata: b\n\n") })
      expect(yield* during("5 seconds", data(transport.resumable({ readTimeout: "1 second" })))).toEqual(["a", "b"])
    })
  )
})

describe("its other services", () => {
  it.effect(
    "ClientTransport gives the result under ids of its own, and fails when declined",
    withTransport({}, function* ({ seen, transport }) {
      const { notify, send } = Context.get(transport.services, ClientTransport.ClientTransport)
      yield* notify("notifications/initialized")
      expect([yield* send("ping"), yield* send("ping")]).toEqual([{}, {}])
      expect((yield* seen("ping")).map(({ message }) => message.id)).toEqual([1, 2])
      expect(yield* Effect.flip(send("no/such"))).toMatchObject({
        _tag: "RpcError",
        code: -32601,
        delivery: "answered"
      })
    })
  )

  it.effect(
    "BridgePeer replays the caller's handshake, and replies under the caller's id",
    withTransport({ shake: false }, function* ({ seen, server, transport }) {
      const peer = Context.get(transport.services, BridgePeer.BridgePeer)
      yield* peer.send(initialize)
      yield* server.restart
      expect(yield* peer.send(call("host-1"))).toEqual({ jsonrpc: "2.0", id: "host-1", result: text("ok") })
      expect((yield* seen("initialize")).map(({ message }) => message.params)).toEqual([
        initialize.params,
        initialize.params
      ])
      expect((yield* peer.send({ jsonrpc: "2.0", id: 2, method: "no/such" })).error.code).toBe(-32601)
    })
  )

  it.effect(
    "BridgePeer reports a teardown that the server did not take",
    withTransport({}, function* ({ server, transport }) {
      yield* server.inject({ on: "DELETE", cut: "connect" })
      expect(yield* tagOf(Context.get(transport.services, BridgePeer.BridgePeer).close)).toBe("Io")
    })
  )
})
