// A subscription to events at a server that restarts, goes away or garbles what it sends.
import { describe, Effect, expect, Fiber, it, Schedule, Stream } from "#test/effect"
import { now, offering, open, streaming } from "../extensions/streams.js"
import { answer, pass } from "../features/script.js"
import { event, stays, withClient } from "../support.js"

const client = { reconnect: Schedule.spaced(1_000) }
const listing = (...delivery) => answer("events/list", () => ({ events: [{ name: "tick", delivery }] }))
const withEvents = (faults, body) =>
  withClient({ era: "stateless", capabilities: offering("events"), faults, client }, body)

const active = (cursor) => ["events/active", { cursor }]
const tick = (eventId, word, cursor = word) => ["events/event", { eventId, cursor, data: { word } }]
const pushing = (said) => streaming("events/stream", said)
const notFound = (on, times) => ({ on, times, respond: { status: 404, body: "Not Found" } })

/** Reads in the background. The list comes first, since loading the extension takes real time. */
const reading = (client, options?) =>
  Effect.gen(function* () {
    yield* client.listEvents
    const items = []
    const fiber = yield* Effect.forkChild(
      Stream.runForEach(client.events("tick", {}, options), (item) => Effect.sync(() => items.push(item)))
    )
    const shown = () => items.flatMap(({ _tag, data }) => (_tag === "Checkpoint" ? [] : (data?.word ?? _tag)))
    return { fiber, items, shown }
  })

describe("an id that comes again", () => {
  const before = [active("start"), tick("1", "a"), tick("2", "b")]
  const after = [active("b"), tick("2", "b"), tick("1", "c"), tick("2", "d")]

  it.effect(
    "is dropped with the same content, and delivered after a gap with new content",
    withEvents([listing("push"), pushing(now(...before)), pushing(open(...after))], function* ({ client }) {
      const { shown } = yield* reading(client)
      yield* pass(2_000, 500)
      expect(shown()).toEqual(["a", "b", "Gap", "c", "d"])
    })
  )

  it.effect(
    "is told apart in the same way from a saved cursor",
    withEvents([listing("push"), pushing(open(...before)), pushing(open(...after))], function* ({ client, connect }) {
      const first = yield* reading(client)
      yield* pass(500)
      yield* Fiber.interrupt(first.fiber)
      const cursor = JSON.parse(JSON.stringify(first.items.at(-1).cursor))
      const second = yield* reading(yield* connect(), { cursor })
      yield* pass(500)
      expect([first.shown(), second.shown()]).toEqual([
        ["a", "b"],
        ["Gap", "c", "d"]
      ])
    })
  )
})

const frame = ([name, params]) => event({ jsonrpc: "2.0", method: `notifications/${name}`, params })

it.effect.each([
  { what: "is not JSON", garbled: 'data: {"jsonrpc":"2.0","method":"notifications/ev\n\n' },
  { what: "breaks off before its method", garbled: 'data: {"jsonrpc":"2.0","params":{"eventId":"2"\n\n' },
  { what: "has no id", garbled: frame(["events/event", { data: { word: "lost" } }]) }
])("an event that $what is a gap, and the next is delivered", ({ garbled }) => {
  const respond = stays(frame(active("start")), frame(tick("1", "a")), garbled, frame(tick("3", "c")))
  return withEvents([listing("push"), { on: "events/stream", respond }], function* ({ client }) {
    const { shown } = yield* reading(client)
    yield* pass(500)
    expect(shown()).toEqual(["a", "Gap", "c"])
  })()
})

const polled = (eventId, word, more) =>
  answer("events/poll", () => ({ events: [{ eventId, data: { word } }], cursor: word }), more)

describe.each([
  {
    mode: "push",
    method: "events/stream",
    first: pushing(now(active("start"), tick("1", "a"))),
    later: pushing(open(active("a"), tick("2", "b")))
  },
  { mode: "poll", method: "events/poll", first: polled("1", "a", { times: 1 }), later: polled("2", "b", {}) }
])("a 404 in $mode mode", ({ first, later, method, mode }) => {
  it.effect(
    "is outlasted, from the same cursor and with no gap",
    withEvents([listing(mode), first, notFound(method, 3), later], function* ({ client, seen }) {
      const { shown } = yield* reading(client)
      yield* pass(8_000, 500)
      expect(shown()).toEqual(["a", "b"])
      const cursors = (yield* seen(method)).map(({ message }) => message.params.cursor)
      expect(cursors.slice(0, 5)).toEqual([null, "a", "a", "a", "a"])
    })
  )

  it.effect(
    "that lasts gives one gap while it does",
    withEvents([listing(mode), first, notFound(method, 30), later], function* ({ client }) {
      const { items, shown } = yield* reading(client)
      yield* pass(15_000, 1_000)
      expect(shown()).toEqual(["a", "Gap"])
      expect(items.at(-1).reason).toContain("still being tried")
      yield* pass(20_000, 1_000)
      expect(shown()).toEqual(["a", "Gap", "b"])
    })
  )

  it.effect(
    "fails a subscription that has never worked",
    withEvents([listing(mode), notFound(method, 1), later], function* ({ client }) {
      const { fiber } = yield* reading(client)
      expect(yield* Effect.flip(Fiber.join(fiber))).toMatchObject({ _tag: "Refused", status: 404 })
    })
  )
})

it.effect(
  "a webhook can be ended after its event has left the list",
  withEvents(
    [answer("events/list", () => ({ events: [] })), answer("events/unsubscribe", () => ({}))],
    function* ({ client, seen }) {
      const url = "https://hooks.test/tick"
      expect(yield* client.listEvents).toEqual([])
      yield* client.unsubscribeWebhook("tick", { zone: "NZ" }, { url })
      expect(yield* seen("events/unsubscribe")).toMatchObject([
        { message: { params: { name: "tick", arguments: { zone: "NZ" }, delivery: { url } } } }
      ])
    }
  )
)
