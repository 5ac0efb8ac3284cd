import { Context, describe, Effect, expect, it, Layer, Queue, Stream, TestClock } from "#test/effect"
import { BearerAuth, Bridge, HttpTransport, McpClient, Wire } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { during, echo, eras, gap, hear, initialize, settle, text, withClient, withServer } from "../support.js"
import { overChannel } from "./channel.js"

const otherThan = (era) => (era === "session" ? "stateless" : "session")

/** One address, with a server of `era` behind it until `swap` puts one of the other era there. */
const swappable = (era) =>
  Effect.gen(function* () {
    const [first, second] = yield* Effect.forEach([era, otherThan(era)], (era) =>
      Layer.build(TestServer.layerWire({ era, tools: [echo] }))
    )
    let current = first
    const wire = { exchange: (request, receiver) => Context.get(current, Wire.Wire).exchange(request, receiver) }
    const swap = Effect.suspend(() => ((current = second), Context.get(first, TestServer.TestServer).disconnect))
    return { swap, wire: Layer.succeed(Wire.Wire, wire), server: Context.get(second, TestServer.TestServer) }
  })

describe.each(eras)("a server that leaves the %s era", (era) => {
  const connect = (wire, options = {}) => Effect.provide(McpClient.make({ url: TestServer.url, ...options }), wire)

  it.scoped("is followed by the calls that find it so, each of which runs once", () =>
    Effect.gen(function* () {
      const { server, swap, wire } = yield* swappable(era)
      const client = yield* connect(wire, { listen: false })
      yield* swap
      const results = yield* during("1 second", Effect.all(Array(5).fill(client.callTool("echo")), { concurrency: 5 }))
      expect(results).toMatchObject(Array(5).fill(text("ok")))
      expect([client.server.era, (yield* server.runs).length, (yield* client.state.get)._tag]).toEqual([
        otherThan(era),
        5,
        "Connected"
      ])
    })
  )

  it.scoped("is followed by an idle subscriber, with its resources", () =>
    Effect.gen(function* () {
      const { server, swap, wire } = yield* swappable(era)
      const client = yield* connect(wire)
      const heard = yield* hear(client)
      yield* Effect.all([client.subscribeResource("a:1"), swap, TestClock.adjust("5 seconds")])
      yield* Effect.all([server.notify("notifications/resources/updated", { uri: "a:1", data: "update" }), settle])
      expect([heard, (yield* client.state.get)._tag]).toEqual([[gap, "update"], "Connected"])
    })
  )

  it.scoped("is not followed past a pin", () =>
    Effect.gen(function* () {
      const { server, swap, wire } = yield* swappable(era)
      const client = yield* connect(wire, { protocolVersion: era === "session" ? "2025-11-25" : "2026-07-28" })
      yield* swap
      expect([yield* during("5 seconds", Effect.isSuccess(client.callTool("echo"))), yield* server.runs]).toEqual([
        false,
        []
      ])
    })
  )

  for (const host of eras) {
    it.scoped(`is followed by a bridge to a ${host} host`, () =>
      Effect.gen(function* () {
        const { server, swap, wire } = yield* swappable(era)
        const [input, replies] = [yield* Queue.unbounded(), []]
        const send = (line) => Effect.sync(() => void replies.push(JSON.parse(line)))
        const transport = yield* Layer.build(Layer.provide(HttpTransport.layer({ url: TestServer.url }), wire))
        yield* Effect.forkScoped(Effect.provide(Bridge.run({ incoming: Stream.fromQueue(input), send }), transport))
        const say = (message) =>
          Effect.andThen(Queue.offer(input, JSON.stringify({ jsonrpc: "2.0", ...message })), TestClock.adjust(10))
        const _meta =
          host === "session"
            ? {}
            : {
                "io.modelcontextprotocol/protocolVersion": "2026-07-28",
                "io.modelcontextprotocol/clientCapabilities": {}
              }
        const call = (id) => say({ id, method: "tools/call", params: { name: "echo", _meta } })
        if (host === "session") yield* Effect.all([say(initialize), say({ method: "notifications/initialized" })])
        yield* Effect.all([call(1), swap, call(2), TestClock.adjust("1 second")])
        expect(replies.filter(({ id }) => id === 1 || id === 2)).toMatchObject(Array(2).fill({ result: text("ok") }))
        expect(yield* server.runs).toHaveLength(1)
      })
    )
  }

  it.effect(
    "and an era that was handed in wrongly costs only a try",
    withClient({ era, client: { era: otherThan(era) } }, function* ({ client }) {
      expect([client.server.era, yield* client.callTool("echo")]).toMatchObject([era, text("ok")])
    })
  )
})

it.effect(
  "an era that is handed in rightly saves the probe",
  withClient({ client: { era: "session" } }, function* ({ seen }) {
    expect(yield* seen("server/discover")).toEqual([])
  })
)

describe("a child", () => {
  const methodsOf = (runs) =>
    runs.map(({ got }) =>
      got
        .map(({ method }) => method)
        .slice(0, 2)
        .join()
    )
  const probed = ({ got }) => got[0].method === "server/discover"

  for (const [habit, take, first] of [
    ["exits on the probe", (_, run) => probed(run) && run.exit(), "server/discover"],
    [
      "exits on the line after the probe",
      (_, run) => probed(run) && (run.got.length === 1 || run.exit()),
      "server/discover,initialize"
    ],
    ["reads nothing after the probe", (_, run) => probed(run), "server/discover,initialize"]
  ]) {
    it.scoped(`that ${habit} is started again and greeted in the old way`, () =>
      Effect.gen(function* () {
        const { runs } = yield* during("66 seconds", overChannel(take))
        expect(methodsOf(runs)).toEqual([first, "initialize,notifications/initialized"])
      })
    )
  }

  it.scoped("that only ignores the probe is started once", () =>
    Effect.gen(function* () {
      const { runs } = yield* during(
        "6 seconds",
        overChannel(({ method }) => method === "server/discover")
      )
      expect(runs).toHaveLength(1)
    })
  )
})

describe("a 401 for the probe alone", () => {
  const faults = [
    { on: "server/discover", times: Infinity, respond: { status: 401, headers: { "www-authenticate": "Bearer" } } }
  ]

  it.effect(
    "starts no sign-in",
    withServer({ faults }, function* ({ connect }) {
      const auth = BearerAuth.layerEffect({
        token: Effect.succeed("good"),
        refresh: () => Effect.die("asked to sign in")
      })
      expect((yield* Effect.provide(connect(), auth)).server.era).toBe("session")
    })
  )

  it.effect(
    "is no verdict after a sign-in either",
    withServer({ faults, token: "new" }, function* ({ connect }) {
      let token = "old"
      const auth = BearerAuth.layerEffect({
        token: Effect.sync(() => token),
        refresh: () => Effect.sync(() => (token = "new"))
      })
      expect((yield* Effect.provide(connect(), auth)).server.era).toBe("session")
    })
  )
})

it.effect(
  "the state shows a stateless server that has gone, until it answers again",
  withClient({ era: "stateless" }, function* ({ client, server }) {
    const afterPing = Effect.andThen(
      during("10 seconds", Effect.ignore(client.ping)),
      Effect.map(client.state.get, ({ _tag }) => _tag)
    )
    yield* server.inject({ cut: "connect", times: Infinity })
    expect([yield* afterPing, yield* Effect.andThen(server.clearFaults, afterPing)]).toEqual([
      "Reconnecting",
      "Connected"
    ])
  })
)
