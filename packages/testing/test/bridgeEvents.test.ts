// Events through the bridge, between a host and a server of any two eras.
import { Cause, describe, Effect, expect, it, Queue, Stream } from "#test/effect"
import { Bridge, HttpTransport } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { offering, open, streaming } from "../../client/test/extensions/streams.js"
import { answer, pass, settle } from "../../client/test/features/script.js"
import { eras, event, initialize, stays, withServer } from "../../client/test/support.js"

const stamp = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {}
}

/** A bridge to the test server, and a host that has opened it. */
const hostOf = (era) =>
  Effect.gen(function* () {
    const input = yield* Queue.unbounded<string, Cause.Done>()
    const written = []
    const send = (text) => Effect.sync(() => void written.push(JSON.parse(text)))
    yield* Bridge.run({ incoming: Stream.fromQueue(input), send }).pipe(
      Effect.provide(HttpTransport.layer({ url: TestServer.url })),
      Effect.forkScoped
    )
    const say = (message) =>
      Effect.andThen(Queue.offer(input, JSON.stringify({ jsonrpc: "2.0", ...message })), Effect.repeatN(settle, 2))
    const ask = (id, method, params = {}) =>
      say({ id, method, params: era === "stateless" ? { ...params, _meta: stamp } : params })
    yield* era === "session"
      ? Effect.andThen(say(initialize), say({ method: "notifications/initialized" }))
      : ask("hello", "server/discover")
    expect(written.splice(0)).toMatchObject([{ id: "hello", result: {} }])
    return { ask, say, written }
  })

const capabilities = offering("events")
const topic = { name: "tick", arguments: { zone: "NZ" }, cursor: null }
const active = ["events/active", { cursor: "c0" }]
const tick = (n) => ["events/event", { eventId: `${n}`, cursor: `c${n}`, data: { n } }]

/** As the host gets it, under the id of its own request. */
const relayed = ([name, params]) => ({
  method: `notifications/${name}`,
  params: { ...params, _meta: { "io.modelcontextprotocol/subscriptionId": "ticks" } }
})

describe.each(eras.flatMap((host) => eras.map((era) => ({ host, era }))))(
  "a $host host and a $era server",
  ({ era, host }) => {
    it.effect(
      "pushed events reach the host for as long as it wants them",
      withServer({ era, capabilities }, function* ({ server }) {
        const { ask, say, written } = yield* hostOf(host)
        const idle = yield* server.connections
        const later = Stream.concat(Stream.fromEffectDrain(Effect.sleep("5 minutes")), open(tick(2)))
        yield* server.inject(streaming("events/stream", Stream.concat(Stream.make(active, tick(1)), later)))
        yield* ask("ticks", "events/stream", topic)
        yield* pass(300_000, 60_000)
        expect(written).toMatchObject([active, tick(1), tick(2)].map(relayed))
        yield* say({ method: "notifications/cancelled", params: { requestId: "ticks" } })
        expect(yield* server.connections).toBe(idle)
      })
    )

    it.effect(
      "an event that cannot be read is announced as missing",
      withServer({ era, capabilities }, function* ({ server }) {
        const { ask, written } = yield* hostOf(host)
        const frame = ([name, params]) => event({ jsonrpc: "2.0", method: `notifications/${name}`, params })
        yield* server.inject({ on: "events/stream", respond: stays(frame(tick(1)), "data: {\n\n", frame(tick(3))) })
        yield* ask("ticks", "events/stream", topic)
        expect(written).toMatchObject(
          [tick(1), ["events/active", { cursor: "c1", truncated: true }], tick(3)].map(relayed)
        )
      })
    )
  }
)

it.effect.each(eras)("an event's x-mcp-header argument is mirrored for a %s host", (host) =>
  withServer({ era: "stateless", capabilities }, function* ({ seen, server }) {
    const inputSchema = { type: "object", properties: { zone: { type: "string", "x-mcp-header": "Zone" } } }
    yield* server.inject(
      answer("events/list", () => ({ events: [{ name: "tick", delivery: ["push", "poll"], inputSchema }] })),
      answer("events/poll", () => ({ events: [], cursor: "c0" })),
      streaming("events/stream", open(active))
    )
    const { ask } = yield* hostOf(host)
    yield* ask("list", "events/list")
    for (const method of ["events/poll", "events/stream"]) {
      yield* ask(method, method, topic)
      expect(yield* seen(method)).toMatchObject([{ headers: { "mcp-param-zone": "NZ" } }])
    }
  })()
)
