import { describe, Effect, expect, Fiber, it, Schedule, Stream, TestClock } from "#test/effect"
import {
  breaks,
  during,
  ends,
  eras,
  event,
  eventStream,
  gap,
  hear,
  log,
  resumes,
  settle,
  stays,
  text,
  withClient,
  withServer
} from "./support.js"

const push = (server, data) => Effect.andThen(server.notify("notifications/message", log(data).params), settle)
const changed = "notifications/tools/list_changed"

describe("the session era's listener", () => {
  it.effect(
    "resumes after a break with nothing lost and no gap",
    withClient({}, function* ({ client, server }) {
      const heard = yield* hear(client)
      yield* push(server, 1)
      yield* server.disconnect
      yield* push(server, 2)
      yield* TestClock.adjust("1 second")
      expect(heard).toEqual([1, 2])
    })
  )

  it.effect(
    "signals a gap where it cannot resume",
    withClient({ replay: false }, function* ({ client, server }) {
      const heard = yield* hear(client)
      yield* server.disconnect
      yield* TestClock.adjust("1 second")
      yield* push(server, 2)
      expect(heard).toEqual([gap, 2])
    })
  )

  it.effect(
    "drops a cursor that the server refuses",
    withClient({}, function* ({ client, seen, server }) {
      const heard = yield* hear(client)
      yield* push(server, 1)
      yield* server.inject({ on: "GET", respond: { status: 400, body: "Unknown event id" } })
      yield* server.disconnect
      yield* TestClock.adjust("2 seconds")
      expect([(yield* seen("GET")).map(({ headers }) => "last-event-id" in headers), heard]).toEqual([
        [false, true, false],
        [1, gap]
      ])
    })
  )

  it.effect(
    "keeps its cursor through a few 500s, and drops one that only ever gets them",
    withClient({}, function* ({ client, server }) {
      const heard = yield* hear(client)
      const breakAround = (times, data) =>
        Effect.all([
          server.inject({ on: resumes, times, respond: { status: 500 } }),
          server.disconnect,
          push(server, data),
          TestClock.adjust("1 minute")
        ])
      yield* push(server, 1)
      yield* breakAround(4, 2)
      yield* breakAround(Infinity, 3)
      yield* push(server, 4)
      expect(heard).toEqual([1, 2, gap, 4])
    })
  )

  it.effect(
    "keeps its cursor through a refusal of its credentials",
    withClient({}, function* ({ client, server }) {
      const heard = yield* hear(client)
      yield* push(server, 1)
      yield* server.inject({ on: "GET", respond: { status: 401 } })
      yield* server.disconnect
      yield* push(server, 2)
      yield* TestClock.adjust("2 seconds")
      expect(heard).toEqual([1, 2])
    })
  )

  it.effect(
    "keeps new events of a server that numbers each connection from 1",
    withClient(
      {
        faults: [
          { on: "GET", respond: breaks(event(log("a"), 1)) },
          { on: "GET", respond: stays(event(log("b"), 1)) }
        ]
      },
      function* ({ client }) {
        yield* settle
        const heard = yield* hear(client)
        yield* TestClock.adjust("1 second")
        expect(heard).toEqual(["a", gap, "b"])
      }
    )
  )

  it.effect(
    "signals a gap for broken JSON, and goes on",
    withClient(
      { faults: [{ on: "GET", respond: stays('data: {"method":\n\n', event(log("a"))) }] },
      function* ({ client }) {
        const heard = yield* hear(client)
        yield* settle
        expect(heard).toEqual([gap, "a"])
      }
    )
  )

  it.effect(
    "finds a lost session by itself",
    withClient({}, function* ({ client, seen, server }) {
      const heard = yield* hear(client)
      yield* server.restart
      yield* TestClock.adjust("1 second")
      yield* push(server, "after")
      expect([(yield* seen("initialize")).length, heard]).toEqual([2, [gap, "after"]])
    })
  )

  it.effect(
    "backs off from empty streams, and outlasts refusals once it has worked",
    withClient({}, function* ({ client, seen, server }) {
      const heard = yield* hear(client)
      yield* server.inject({ on: "GET", times: 5, respond: ends() }, { on: "GET", times: 10, respond: { status: 409 } })
      yield* server.disconnect
      yield* TestClock.adjust("10 seconds")
      expect((yield* seen("GET")).length).toBeLessThanOrEqual(6)
      expect(yield* client.callTool("echo")).toEqual(text("ok"))
      yield* TestClock.adjust("7 minutes")
      yield* push(server, "back")
      // The one gap says that the break has lasted.
      expect([heard, (yield* seen("initialize")).length]).toEqual([[gap, "back"], 1])
    })
  )

  it.effect(
    "reopens promptly each time that a proxy cuts a quiet stream",
    withClient({}, function* ({ server }) {
      for (let n = 0; n < 10; n++) {
        yield* TestClock.adjust("1 minute")
        yield* server.disconnect
        yield* during(400, server.awaitListener)
      }
      expect(yield* server.connections).toBe(1)
    })
  )

  for (const [status, gets, told] of [
    [405, 1, []],
    [404, 3, []],
    [403, 3, [gap]]
  ]) {
    it.effect(
      `gives up on a server that answers every GET with ${status}, with a gap if it has a stream`,
      withClient({ faults: [{ on: "GET", times: Infinity, respond: { status } }] }, function* ({ client, seen }) {
        const heard = yield* hear(client)
        yield* TestClock.adjust("1 hour")
        expect([
          (yield* seen("GET")).length,
          (yield* seen("initialize")).length,
          heard,
          yield* client.state.get
        ]).toEqual([gets, 1, told, { _tag: "Connected" }])
      })
    )
  }

  it.effect(
    "does not hold up connecting",
    withClient({ faults: [{ on: "GET", delay: "1 hour" }] }, function* ({ client }) {
      expect(yield* client.callTool("echo")).toEqual(text("ok"))
    })
  )
})

describe("stateless subscriptions", () => {
  const era = "stateless"

  it.effect(
    "run only while someone is subscribed, on one stream for all",
    withClient({ era }, function* ({ client, server }) {
      expect(yield* server.connections).toBe(0)
      yield* Effect.scoped(
        Effect.gen(function* () {
          const [one, two] = [yield* hear(client), yield* hear(client)]
          yield* Effect.andThen(server.setTools([]), settle)
          expect([one, two, yield* server.connections]).toEqual([[changed], [changed], 1])
        })
      )
      expect(yield* server.connections).toBe(0)
    })
  )

  it.effect(
    "are reopened under a new id, after a gap",
    withClient({ era }, function* ({ client, seen, server }) {
      const heard = yield* hear(client)
      yield* server.disconnect
      yield* TestClock.adjust("1 second")
      yield* Effect.andThen(server.setTools([]), settle)
      expect([heard, new Set((yield* seen("subscriptions/listen")).map(({ message }) => message.id)).size]).toEqual([
        [gap, changed],
        2
      ])
    })
  )

  it.effect(
    "fail when the server leaves the resource out",
    withClient({ era }, function* ({ client, server }) {
      yield* server.inject({
        respond: stays(event({ method: "notifications/subscriptions/acknowledged", params: { notifications: {} } }))
      })
      expect([(yield* Effect.flip(client.subscribeResource("a:1")))._tag, yield* server.connections]).toEqual([
        "Unsupported",
        0
      ])
    })
  )
})

describe.each(eras)("in the %s era", (era) => {
  it.effect(
    "a resource's updates survive a restart, until unsubscribed",
    withClient({ era }, function* ({ client, server }) {
      const heard = yield* hear(client)
      const update = Effect.andThen(
        server.notify("notifications/resources/updated", { uri: "a:1", data: "update" }),
        settle
      )
      yield* client.subscribeResource("a:1")
      yield* server.restart
      yield* TestClock.adjust("2 seconds")
      yield* update
      yield* client.unsubscribeResource("a:1")
      yield* update
      expect(heard.filter((one) => one !== gap)).toEqual(["update"])
    })
  )

  it.effect(
    "the state follows a break and the closing",
    withServer({ era }, function* ({ connect, server }) {
      const states = yield* Effect.scoped(
        Effect.gen(function* () {
          const client = yield* connect()
          yield* hear(client)
          const states = yield* Effect.forkChild(Stream.runCollect(client.state.changes))
          yield* settle
          yield* server.disconnect
          yield* TestClock.adjust("1 second")
          return states
        })
      )
      const all = [...(yield* Fiber.join(states))]
      expect(all.map(({ _tag }) => _tag)).toEqual(["Connected", "Reconnecting", "Connected", "Closed"])
      expect(all[1].cause.message).toEqual(expect.any(String))
    })
  )
})

describe("a flood", () => {
  const flood = (count, onSent = () => {}) => ({
    on: "GET",
    respond: {
      headers: eventStream,
      body: Stream.concat(
        Stream.map(Stream.range(1, count, 1), (n) => (onSent(), event(log(n), n))),
        Stream.never
      )
    }
  })

  it.effect(
    "with no reader loses its oldest, counted",
    withClient({ faults: [flood(1100)] }, function* ({ client }) {
      yield* settle
      const [first, second] = yield* Stream.runCollect(Stream.take(client.notifications, 2))
      expect([first.method, first.params.dropped, second.params.data]).toEqual([gap, 76, 77])
    })
  )

  it.effect("is slowed by a slow reader, which loses nothing and can still call", () => {
    let sent = 0
    return withClient(
      { faults: [{ ...flood(3000, () => sent++), delay: 1 }], client: { listen: true } },
      function* ({ client }) {
        const stream = yield* during("2 seconds", client.subscribe)
        expect(sent).toBeLessThan(1100)
        expect(yield* client.callTool("echo")).toEqual(text("ok"))
        const all = yield* Stream.runCollect(Stream.take(stream, 3000))
        expect([...all].every(({ params }, n) => params.data === n + 1)).toBe(true)
      }
    )()
  })
})

for (const era of eras) {
  it.effect(
    `a stream that is given up says so in a final gap, ${era} era`,
    withClient({ era, client: { reconnect: Schedule.recurs(0) } }, function* ({ client, server }) {
      const notifications = yield* client.subscribe
      yield* server.disconnect
      const [first] = yield* Stream.runCollect(Stream.take(notifications, 1))
      expect(first).toMatchObject({ method: gap, params: { final: true } })
    })
  )
}
