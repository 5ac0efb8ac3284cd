import { describe, Effect, expect, Fiber, it, Option, Schedule, Stream, TestClock } from "#test/effect"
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
  progressOf,
  replyTo,
  resumes,
  settle,
  stays,
  text,
  withClient,
  withServer
} from "../support.js"

const changed = "notifications/tools/list_changed"
const listen = "subscriptions/listen"
const opensListener = ({ method, verb }) => verb === "GET" || method === listen
const into = (list) => (one) => Effect.succeed(list.push(one.params?.data ?? one.method))
const acknowledgement = (notifications) =>
  event({ method: "notifications/subscriptions/acknowledged", params: { notifications } })
const declining =
  (code) =>
  ({ message }) => ({ json: { id: message.id, error: { code, message: "Subscription limit reached" } } })

/** These pieces, then a keep-alive each second for five seconds, then nothing. */
const fading = (...pieces) => ({
  headers: eventStream,
  body: Stream.fromIterable(pieces).pipe(
    Stream.concat(Stream.as(Stream.take(Stream.fromSchedule(Schedule.spaced(1000)), 5), ": alive\n\n")),
    Stream.concat(Stream.never)
  )
})

describe("event ids", () => {
  const heardFrom = (...responses) =>
    withServer({ faults: responses.map((respond) => ({ on: "GET", respond })) }, function* ({ connect, seen }) {
      const heard = []
      yield* connect({ onNotification: into(heard) })
      yield* TestClock.adjust("2 seconds")
      return { heard, cursors: (yield* seen("GET")).map(({ headers }) => headers["last-event-id"]) }
    })()

  it.effect("one for all events drops none, and is no cursor", () =>
    Effect.map(heardFrom(breaks(event(log("a"), "x"), event(log("a"), "x")), stays(event(log("a"), "x"))), (outcome) =>
      expect(outcome).toEqual({ heard: ["a", "a", gap, "a"], cursors: [undefined, undefined] })
    )
  )

  it.effect("the session's own is no cursor", () =>
    Effect.map(heardFrom(breaks(event(log("a"), "test-session-1")), stays()), (outcome) =>
      expect(outcome).toEqual({ heard: ["a", gap], cursors: [undefined, undefined] })
    )
  )

  it.effect("a replay from before the cursor is dropped, with a gap, since it may be a new numbering", () =>
    Effect.map(heardFrom(breaks(event(log("a"), 1)), stays(event(log("a"), 1), event(log("b"), 2))), ({ heard }) =>
      expect(heard).toEqual(["a", gap, "b"])
    )
  )
})

describe.each(eras)("in the %s era", (era) => {
  it.effect(
    "a listener that opens promptly is no gap, though a call is made at once",
    withServer({ era, faults: [{ on: opensListener, delay: 300 }] }, function* ({ connect }) {
      const heard = []
      yield* during(
        "1 second",
        Effect.flatMap(connect({ onNotification: into(heard) }), (client) => client.callTool("echo"))
      )
      expect(heard).toEqual([])
    })
  )

  it.effect(
    "one that opens after the first call is a gap",
    withServer({ era, faults: [{ on: opensListener, delay: 3000 }] }, function* ({ connect }) {
      const heard = []
      yield* during(
        "1 second",
        Effect.flatMap(connect({ onNotification: into(heard) }), (client) => client.callTool("echo"))
      )
      expect(heard).toEqual([])
      yield* TestClock.adjust("3 seconds")
      expect(heard).toEqual([gap])
    })
  )

  for (const [how, fault] of Object.entries({
    breaks: { respond: breaks(event(log("working"))) },
    "never shows its head": { cut: "after-run" },
    "stays silent": { respond: stays() }
  })) {
    it.effect(
      `a call whose stream ${how} is a gap`,
      withClient({ era }, function* ({ client, server }) {
        const heard = yield* hear(client)
        yield* server.inject({ on: "tools/call", ...fault })
        yield* during("1 minute", Effect.flip(client.callTool("echo")))
        expect(heard.at(-1)).toBe(gap)
      })
    )
  }

  it.effect(
    "a listener whose keep-alives stop is opened again",
    withServer({ era }, function* ({ connect, server }) {
      yield* server.inject({
        on: opensListener,
        respond: (r) => fading(r.message ? acknowledgement(r.message.params.notifications) : "")
      })
      const heard = []
      yield* connect({ onNotification: into(heard) })
      yield* TestClock.adjust("14 seconds")
      expect(heard).toEqual([])
      yield* TestClock.adjust("2 seconds")
      yield* Effect.andThen(server.setTools([]), settle)
      expect(heard).toEqual([gap, changed])
    })
  )

  it.effect(
    "closing hands over what has arrived, or counts it in a gap",
    withServer({ era }, function* ({ connect, server }) {
      const closingWith = (pace) =>
        Effect.gen(function* () {
          const heard = []
          const onNotification = (one) => Effect.andThen(Effect.succeed(heard.push(one.params)), Effect.sleep(pace))
          yield* server.inject({
            on: "tools/call",
            respond: (r) => ends(...[1, 2, 3].map((n) => event(log(n))), event(replyTo(r)))
          })
          yield* during(
            "5 seconds",
            Effect.scoped(Effect.flatMap(connect({ onNotification }), (client) => client.callTool("echo")))
          )
          return heard.map(({ data, dropped }) => data ?? `${dropped} dropped`)
        })
      expect([yield* closingWith(500), yield* closingWith(60_000)]).toEqual([
        [1, 2, 3],
        [1, "2 dropped"]
      ])
    })
  )

  it.effect(
    "what one reader leaves unread goes to the next",
    withClient({ era }, function* ({ client, server }) {
      const first = yield* Effect.scoped(
        Effect.gen(function* () {
          const stream = yield* client.subscribe
          yield* server.inject({
            on: "tools/call",
            respond: (r) => ends([1, 2, 3].map((n) => event(log(n))).join(""), event(replyTo(r)))
          })
          yield* client.callTool("echo")
          return yield* Effect.map(Stream.runHead(stream), Option.getOrThrow)
        })
      )
      const heard = yield* hear(client)
      yield* settle
      // A stateless server is not listened to between the two.
      expect([first.params.data, heard]).toEqual([1, era === "session" ? [2, 3] : [2, 3, gap]])
    })
  )

  it.effect(
    "liveTools.get is current right after the call that changed the list",
    withClient({ era }, function* ({ client, server }) {
      yield* server.setTools([{ name: "unlock", run: () => Effect.as(server.setTools([{ name: "unlocked" }]), "ok") }])
      const live = yield* client.liveTools
      yield* server.inject({ on: "tools/list", delay: 200 })
      expect(yield* during(200, Effect.andThen(client.callTool("unlock"), live.get))).toMatchObject([
        { name: "unlocked" }
      ])
    })
  )
})

describe("a call whose keep-alives stop", () => {
  it.effect(
    "is resumed",
    withClient({ client: { listen: false } }, function* ({ client, server }) {
      let call
      yield* server.inject(
        { on: "tools/call", respond: (r) => fading(event(progressOf((call = r), 1), "a")) },
        { on: resumes, respond: () => ends(event(replyTo(call), "b")) }
      )
      expect(yield* during("16 seconds", client.callTool("echo"))).toEqual(text("ok"))
    })
  )

  it.effect(
    "is left to its deadline if it cannot be",
    withClient({ client: { listen: false } }, function* ({ client, server }) {
      yield* server.inject({ on: "tools/call", respond: fading() })
      expect((yield* during("1 minute", Effect.flip(client.callTool("echo"))))._tag).toBe("Timeout")
    })
  )
})

describe("a stateless listen", () => {
  const era = "stateless"

  it.effect(
    "that is declined is a gap, and is tried again",
    withClient({ era, faults: [{ on: listen, times: 2, respond: declining(-32603) }] }, function* ({ client, server }) {
      const heard = yield* hear(client)
      yield* settle
      expect(heard).toEqual([gap])
      yield* Effect.all([TestClock.adjust("2 seconds"), server.setTools([]), settle])
      expect(heard).toEqual([gap, changed])
    })
  )

  it.effect(
    "that is declined for good is a final gap",
    withClient({ era, faults: [{ on: listen, respond: declining(-32601) }] }, function* ({ client }) {
      expect((yield* Effect.map(Stream.runHead(client.notifications), Option.getOrThrow)).params.final).toBe(true)
    })
  )

  it.effect(
    "that is narrowed is a gap",
    withClient(
      { era, faults: [{ on: listen, respond: stays(acknowledgement({ promptsListChanged: true })) }] },
      function* ({ client }) {
        expect((yield* Effect.map(Stream.runHead(client.notifications), Option.getOrThrow)).params.reason).toContain(
          "its tools"
        )
      }
    )
  )

  it.effect(
    "backs off afresh after a message",
    withClient({ era }, function* ({ client, seen, server }) {
      const respond = (r) => breaks(acknowledgement(r.message.params.notifications), event({ method: changed }))
      yield* server.inject({ on: listen, times: Infinity, respond })
      yield* hear(client)
      yield* TestClock.adjust("3 seconds")
      expect((yield* seen(listen)).length).toBeGreaterThan(9)
    })
  )

  const uris = Array.from({ length: 30 }, (_, n) => `a:${n}`)
  const update = (server, uri, data = uri) => server.notify("notifications/resources/updated", { uri, data })

  for (const concurrency of [1, "unbounded"]) {
    it.effect(
      `serves all resources, subscribed to ${concurrency} at a time, and delivers each update once`,
      withClient({ era }, function* ({ client, seen, server }) {
        const heard = yield* hear(client)
        yield* Effect.forEach(uris, (uri) => client.subscribeResource(uri), { concurrency })
        yield* client.unsubscribeResource("a:0")
        yield* Effect.forEach(uris, (uri) => update(server, uri))
        yield* TestClock.adjust("1 second")
        expect([heard, yield* server.connections]).toEqual([uris.slice(1), 2])
        expect((yield* seen(listen)).length).toBeLessThanOrEqual(concurrency === 1 ? 32 : 4)
      })
    )
  }

  it.effect(
    "loses no update that is still on its way on the stream that is replaced",
    withClient({ era }, function* ({ client, server }) {
      const heard = yield* hear(client)
      const late = Stream.fromEffect(
        Effect.delay(
          Effect.succeed(event({ method: "notifications/resources/updated", params: { uri: "a:0", data: "late" } })),
          100
        )
      )
      const body = Stream.make(acknowledgement({ resourceSubscriptions: ["a:0"] })).pipe(
        Stream.concat(late),
        Stream.concat(Stream.never)
      )
      yield* server.inject({ on: listen, respond: { headers: eventStream, body } })
      yield* Effect.forEach(["a:0", "a:1"], (uri) => client.subscribeResource(uri))
      yield* TestClock.adjust("1 second")
      expect(heard[0]).toBe("late")
    })
  )

  it.effect(
    "keeps its resources when one more is declined",
    withClient({ era }, function* ({ client, server }) {
      const heard = yield* hear(client)
      yield* client.subscribeResource("a:0")
      const names = ({ message }) => message?.params?.notifications?.resourceSubscriptions?.includes("bad")
      yield* server.inject({ on: names, times: Infinity, respond: declining(-32602) })
      const outcomes = yield* Effect.forEach(
        ["a:1", "a:2", "bad"],
        (uri) => Effect.isSuccess(client.subscribeResource(uri)),
        { concurrency: 3 }
      )
      yield* Effect.all([update(server, "a:0"), update(server, "a:2"), TestClock.adjust("1 second")])
      expect([outcomes, heard]).toEqual([
        [true, true, false],
        ["a:0", "a:2"]
      ])
    })
  )
})

it.effect(
  "a stuck reader holds no more than the stated bound, however many calls are made",
  withClient({ era: "stateless", client: { listen: false } }, function* ({ client, seen, server }) {
    yield* client.subscribe
    const mebibyte = event(log("x".repeat(2 ** 20)))
    yield* server.inject({ on: "tools/call", times: Infinity, respond: (r) => ends(mebibyte + event(replyTo(r))) })
    const calls = yield* Effect.forkChild(Effect.repeatN(client.callTool("echo"), 99))
    yield* TestClock.adjust("10 seconds")
    expect((yield* seen("tools/call")).length).toBe(32)
    yield* Fiber.interrupt(calls)
  })
)
