// A listener or a subscription that has once worked is tried on, and its readers are told meanwhile.
import { Effect, expect, it, Schedule, Stream } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { pass } from "../features/script.js"
import { eras, settle, withClient } from "../support.js"

const client = { reconnect: Schedule.spaced(1_000) }

const gather = (client) =>
  Effect.gen(function* () {
    const [gaps, methods] = [[], []]
    const note = (one) => Effect.sync(() => (McpClient.isGap(one) ? gaps.push(one.params) : methods.push(one.method)))
    yield* Effect.forkScoped(Stream.runForEach(yield* client.subscribe, note))
    return { gaps, methods }
  })

const saying = (words) => ({ reason: expect.stringContaining(words) })

it.effect.each(eras)("a listener that stays down for ten seconds gives one gap, and comes back: %s", (era) =>
  withClient({ era, client }, function* ({ client, server }) {
    const { gaps, methods } = yield* gather(client)
    yield* server.awaitListener
    yield* pass(3_000)
    yield* server.inject({ cut: "connect", times: Infinity })
    yield* server.disconnect
    yield* pass(8_000, 1_000)
    expect(gaps).toEqual([])
    yield* pass(3_000, 1_000)
    expect(gaps).toEqual([saying("The listener is down")])
    yield* pass(30_000, 1_000)
    expect(gaps).toHaveLength(1)

    yield* server.clearFaults
    yield* pass(2_000, 1_000)
    yield* server.setTools([])
    yield* settle
    expect(methods).toEqual(["notifications/tools/list_changed"])
  })()
)

const uri = "test://note"

const declining = (code, times) => ({
  on: "resources/subscribe",
  times,
  respond: ({ message }) => ({ json: { jsonrpc: "2.0", id: message.id, error: { code, message: "Not now" } } })
})

/** Subscribes, and has the session replaced by one that meets `fault`. */
const renewedWith = (fault, body) =>
  withClient({ client }, function* ({ client, seen, server }) {
    const heard = yield* gather(client)
    yield* client.subscribeResource(uri)
    yield* server.awaitListener
    yield* server.inject(fault)
    yield* server.expireSessions
    yield* client.ping
    yield* settle
    yield* body({
      client,
      server,
      methods: heard.methods,
      told: () => heard.gaps.filter(({ reason }) => reason.includes(uri)),
      asked: Effect.map(seen("resources/subscribe"), ({ length }) => length - 1)
    })
  })

it.effect(
  "a subscription that a new session declines is told, and asked for until it is taken",
  renewedWith(declining(-32603, 3), function* ({ asked, methods, server, told }) {
    expect(told()).toEqual([saying("Not now")])
    yield* pass(10_000, 1_000)
    expect([told(), yield* asked]).toEqual([[saying("Not now"), saying("again")], 4])
    yield* server.notify("notifications/resources/updated", { uri })
    yield* settle
    expect(methods).toEqual(["notifications/resources/updated"])
  })
)

it.effect(
  "a subscription that is declined with -32602 ends with a final gap",
  renewedWith(declining(-32602, Infinity), function* ({ asked, told }) {
    yield* pass(10_000, 1_000)
    expect([told(), yield* asked]).toEqual([[{ ...saying("Not now"), final: true }], 1])
  })
)

it.effect(
  "a declined subscription is asked for no more once it is given up",
  renewedWith(declining(-32603, Infinity), function* ({ asked, client }) {
    yield* pass(2_000, 1_000)
    yield* client.unsubscribeResource(uri)
    yield* pass(10_000, 1_000)
    expect(yield* asked).toBe(3)
  })
)
