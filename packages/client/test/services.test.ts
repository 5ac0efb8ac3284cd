import { Context, describe, Effect, expect, it, Layer, Queue, quietly, Stream, TestClock } from "#test/effect"
import { BearerAuth, HttpTransport, Listener, McpClient, McpError, ResumableStream, Session } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { during, echo, eras, form, gap, hear, log, settle, text, withServer } from "./support.js"

const url = TestServer.url
const changed = "notifications/tools/list_changed"
const into = (list) => (one) => Effect.succeed(list.push(one.params?.data ?? one.method))
const clientOver = (services, options = {}) =>
  Effect.map(
    Layer.build(Layer.provide(McpClient.layer({ url, ...options }), services)),
    Context.get(McpClient.McpClient)
  )
const wrapped = (tag, make, change) =>
  Layer.effect(
    tag,
    Effect.map(make, (service) => ({ ...service, ...change(service) }))
  )

describe("the ordinary client uses a provided", () => {
  it.effect(
    "Session",
    withServer({}, function* ({ server }) {
      const seen = []
      const spy = wrapped(Session.Session, Session.make(), (session) => ({
        transition: (transition) => (seen.push(transition._tag), session.transition(transition))
      }))
      const client = yield* clientOver(spy, { listen: false })
      yield* client.subscribeResource("a:1")
      yield* server.expireSessions
      yield* client.ping
      expect((yield* client.detach).subscriptions).toEqual(["a:1"])
      const named = ["Claimed", "Opened", "Subscribed", "Lost", "Renewed", "Detached"]
      expect([...new Set(seen)].filter((tag) => named.includes(tag))).toEqual(named)
    })
  )

  it.effect(
    "Session's knowledge",
    withServer({}, function* ({ seen }) {
      const versioned = wrapped(Session.Session, Session.make(), (session) => ({
        known: () => ({ ...session.known(), protocolVersion: "2025-03-26" })
      }))
      const client = yield* clientOver(versioned)
      yield* client.callTool("echo")
      expect((yield* seen("tools/call"))[0].headers["mcp-protocol-version"]).toBe("2025-03-26")
    })
  )

  it.effect(
    "BearerAuth, as its caller",
    withServer({}, function* ({ seen }) {
      const Tenant = Context.Service("Tenant")
      const auth = Layer.provide(BearerAuth.layerEffect({ token: Tenant }), Layer.succeed(Tenant, "host"))
      const client = yield* clientOver(auth)
      yield* Effect.andThen(Effect.provideService(client.ping, Tenant, "guest"), client.ping)
      expect((yield* seen("ping")).map(({ headers }) => headers.authorization)).toEqual(["Bearer guest", "Bearer host"])
    })
  )

  it.effect(
    "ResumableStream, for a call, the listener and a raw stream",
    withServer({}, function* ({ server }) {
      const kinds = []
      const spy = wrapped(ResumableStream.ResumableStream, ResumableStream.make(), (streams) => ({
        resume: (stream, cause) => (kinds.push(stream.kind), streams.resume(stream, cause))
      }))
      const client = yield* clientOver(spy)
      yield* server.inject({ on: "tools/call", cut: { afterEvents: 0 } })
      expect(yield* during("1 second", client.callTool("echo"))).toEqual(text("ok"))
      yield* Effect.andThen(server.disconnect, TestClock.adjust("1 second"))
      const raw = yield* Effect.provide(HttpTransport.make({ url }), spy)
      yield* Effect.flip(Stream.runDrain(raw.resumable()))
      expect(kinds).toEqual(["call", "listener", "raw"])
    })
  )

  it.effect(
    "ResumableStream that gives up",
    withServer({}, function* ({ seen, server }) {
      const never = wrapped(ResumableStream.ResumableStream, ResumableStream.make(), () => ({
        resume: (_, cause) => Effect.fail(cause)
      }))
      const client = yield* clientOver(never, { listen: false })
      yield* server.inject({ on: "tools/call", cut: { afterEvents: 0 } })
      expect([(yield* Effect.flip(client.callTool("echo"))).delivery, yield* seen("GET")]).toEqual(["unknown", []])
    })
  )

  for (const era of eras) {
    it.effect(
      `Listener, for onNotification, subscribers and live lists, ${era} era`,
      withServer({ era }, function* ({ server }) {
        const called = []
        let muted = true
        const filtering = wrapped(Listener.Listener, Listener.make(), ({ subscribe }) => ({
          subscribe: Effect.map(
            subscribe,
            Stream.filter(() => !muted)
          )
        }))
        const client = yield* clientOver(filtering, { onNotification: into(called) })
        const [heard, live] = [yield* hear(client), yield* client.liveTools]
        const afterChange = (tools) =>
          Effect.map(Effect.all([server.setTools(tools), settle, live.get]), ([, , now]) => [
            now.length,
            [...called],
            [...heard]
          ])
        expect(yield* afterChange([])).toEqual([2, [], []])
        muted = false
        expect(yield* afterChange([echo])).toEqual([1, [changed], [changed]])
      })
    )
  }

  it.effect(
    "Listener, for the cache",
    withServer({ era: "stateless" }, function* ({ seen, server }) {
      const source = yield* Queue.unbounded()
      const respond = ({ message }) => ({ json: { id: message.id, result: { tools: [], ttlMs: 60_000 } } })
      yield* server.inject({ on: "tools/list", times: Infinity, respond })
      const client = yield* clientOver(
        wrapped(Listener.Listener, Listener.make(), ({ subscribe }) => ({
          subscribe: Effect.map(subscribe, Stream.merge(Stream.fromQueue(source), { haltStrategy: "left" }))
        }))
      )
      yield* Effect.all([
        client.listTools,
        client.listTools,
        Queue.offer(source, { method: changed }),
        settle,
        client.listTools
      ])
      expect(yield* seen("tools/list")).toHaveLength(2)
    })
  )
})

describe("a service serves one connection", () => {
  for (const [name, layer] of [
    ["Session", Session.layer()],
    ["Listener", Listener.layer()]
  ]) {
    it.effect(
      `two clients under one ${name} fail, even side by side`,
      withServer({}, function* ({ connect }) {
        const both = Effect.all([Effect.result(connect()), Effect.result(connect())], { concurrency: 2 })
        const outcomes = yield* Effect.provide(both, layer)
        expect(outcomes.map(({ failure }) => failure?._tag).sort()).toEqual(["InvalidOption", undefined])
        expect(outcomes.find(({ failure }) => failure).failure.message).toContain(name)
      })
    )
  }

  it.effect(
    "so do two over one transport with a provided Session",
    withServer({}, function* () {
      const transport = Layer.provide(HttpTransport.layer({ url }), Session.layer())
      const second = Effect.andThen(McpClient.makeTransport(), Effect.flip(McpClient.makeTransport()))
      expect((yield* Effect.provide(second, transport))._tag).toBe("InvalidOption")
    })
  )

  it.effect(
    "one whose client failed to connect is free for the next try",
    withServer({}, function* ({ connect, server }) {
      yield* server.inject({ on: "initialize", respond: { status: 418 } })
      const retried = Effect.flatMap(Effect.retry(connect(), { times: 1 }), (client) => client.callTool("echo"))
      expect(yield* Effect.provide(retried, Layer.merge(Session.layer(), Listener.layer()))).toEqual(text("ok"))
    })
  )

  it.effect(
    "a client that is built inside another's context takes nothing from it",
    withServer({}, function* ({ connect, seen }) {
      const nested = Effect.gen(function* () {
        const clients = [yield* McpClient.makeTransport(), yield* connect(), yield* connect()]
        return yield* Effect.forEach(clients, (client) => Effect.map(client.saveSession, ({ sessionId }) => sessionId))
      })
      expect(new Set(yield* Effect.provide(nested, HttpTransport.layer({ url }))).size).toBe(3)
      expect(yield* seen("initialize")).toHaveLength(3)
    })
  )

  it.effect(
    "a Listener that no transport has taken says so",
    withServer({}, function* () {
      const heard = yield* Effect.flatMap((yield* Listener.make()).subscribe, Stream.runCollect)
      expect([...heard]).toMatchObject([{ method: gap, params: { final: true } }])
    })
  )

  it.effect(
    "a Listener beside a transport is taken by the client",
    withServer({}, function* ({ server }) {
      const called = []
      const services = Layer.merge(HttpTransport.layer({ url }), Listener.layer())
      const heard = Effect.all([
        McpClient.makeTransport({ onNotification: into(called) }),
        server.notify("notifications/message", log("hi").params),
        settle
      ])
      yield* Effect.provide(heard, services)
      expect(called).toEqual(["hi"])
    })
  )
})

describe("layerTransport", () => {
  const asks = {
    name: "asks",
    run: (_, call) => Effect.map(call.ask("elicitation/create", form), ({ action }) => action)
  }

  it.effect(
    "hears and answers with a Session merged beside its transport",
    withServer({ tools: [asks] }, function* ({ server }) {
      const called = []
      const options = { onNotification: into(called), onElicit: () => Effect.succeed({ action: "decline" }) }
      const layer = Layer.provide(
        McpClient.layerTransport(options),
        Layer.merge(HttpTransport.layer({ url }), Session.layer())
      )
      const client = Context.get(yield* quietly(Layer.build(layer)), McpClient.McpClient)
      yield* server.notify("notifications/message", log("hi").params)
      expect([yield* client.callTool("asks"), called]).toEqual([text("decline"), ["hi"]])
    })
  )

  it.effect(
    "calls back no more once its scope has closed",
    withServer({}, function* ({ server }) {
      const [called, states] = [[], []]
      const transport = yield* Layer.build(HttpTransport.layer({ url }))
      const push = (data) => Effect.andThen(server.notify("notifications/message", log(data).params), settle)
      const layer = McpClient.layerTransport({
        onNotification: into(called),
        onStateChange: ({ _tag }) => states.push(_tag)
      })
      yield* Effect.provide(Effect.provide(push("during"), layer), transport)
      yield* Effect.all([push("after"), server.disconnect, TestClock.adjust("1 second")])
      expect([called, states]).toEqual([["during"], ["Connected", "Closed"]])
    })
  )
})

it.effect(
  "isMcpError tells the client's errors from others",
  withServer({}, function* ({ connect }) {
    const error = yield* Effect.flip(connect({ url: "nowhere" }))
    expect([error, new Error("other"), { _tag: "Io" }].map(McpError.isMcpError)).toEqual([true, false, false])
  })
)
