// A group's notifications: each reader gets every one, or a gap that names the server.
import { Effect, expect, Fiber, it, Latch, Scope, Stream } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { event, eventStream, log, settle, until } from "../../../client/test/support.js"
import { among, group, server, within } from "./world.js"

const servers = { a: { era: "session" }, b: { era: "session" } }
const mebibyte = 1024 * 1024

const say = (name, ...words) =>
  Effect.gen(function* () {
    const one = yield* server(name)
    yield* one.awaitListener
    for (const data of words) yield* one.notify("notifications/message", { level: "info", data })
    yield* settle
  })

const numbers = (length) => Array.from({ length }, (_, n) => n)
const shown = (one) => [one.server, McpClient.isGap(one) ? one.params : one.params?.data]

const gather = (stream) =>
  Effect.gen(function* () {
    const heard = []
    yield* Effect.forkChild(Stream.runForEach(stream, (one) => Effect.sync(() => heard.push(shown(one)))))
    yield* settle
    return { heard }
  })

it.effect("the first subscriber gets what came before it, and the second does not", () =>
  Effect.gen(function* () {
    const all = yield* group()
    yield* Effect.andThen(say("a", "one"), say("b", "two"))
    const [first, second] = [yield* gather(yield* all.subscribe), yield* gather(yield* all.subscribe)]
    yield* say("a", "three")
    expect(first.heard).toEqual([
      ["a", "one"],
      ["b", "two"],
      ["a", "three"]
    ])
    expect(second.heard).toEqual([["a", "three"]])
  }).pipe(among(servers))
)

it.effect("where too much came before, it gets a gap for each server that lost some, and then the newest", () =>
  Effect.gen(function* () {
    const all = yield* group()
    yield* Effect.andThen(say("b", "early"), say("a", ...numbers(1_100)))
    const { heard } = yield* gather(yield* all.subscribe)
    yield* until(() => heard.at(-1)?.[1] === 1_099)
    expect(heard.slice(0, 2)).toMatchObject([
      ["b", { dropped: 1 }],
      ["a", { dropped: 76 }]
    ])
    expect(heard.slice(2)).toEqual(
      numbers(1_100)
        .slice(76)
        .map((n) => ["a", n])
    )
  }).pipe(among(servers))
)

it.effect("a reader that is stuck holds the server back by bytes, and then loses nothing", () =>
  Effect.gen(function* () {
    const gate = yield* Latch.make()
    let pulled = 0
    const large = (n) => (pulled++, event(log({ n, padding: "x".repeat(mebibyte) }), n))
    const flood = Stream.map(Stream.rechunk(Stream.fromIterable(numbers(48)), 1), large)
    const body = Stream.concat(Stream.fromEffectDrain(gate.await), Stream.concat(flood, Stream.never))
    yield* (yield* server("a")).inject({ on: "GET", respond: { headers: eventStream, body } })
    const stream = yield* (yield* group()).subscribe
    yield* gate.open
    yield* until(() => pulled >= 16)
    yield* Effect.repeatN(settle, 20)
    // The bound is 16 MiB, and far fewer messages than the bound on their number.
    expect(pulled).toBeLessThan(20)
    const heard = yield* Stream.runCollect(Stream.map(Stream.take(stream, 48), ({ params }) => params.data?.n))
    expect([...heard]).toEqual(numbers(48))
  }).pipe(among(servers))
)

/** Opens a group, lets `use` work with it, and closes it while the clock moves on. */
const closing = (options, use) =>
  Effect.gen(function* () {
    const used = yield* Latch.make()
    const opened = Effect.tap(Effect.flatMap(group(options), use), used.open)
    const fiber = yield* Effect.forkChild(Effect.scoped(opened))
    yield* used.await
    return yield* within("4 seconds", Fiber.join(fiber))
  })

it.effect("closing leaves a subscriber what it has not read, and then ends its stream", () =>
  Effect.gen(function* () {
    const scope = yield* Effect.scope
    const stream = yield* closing({}, (all) => Effect.tap(Scope.provide(all.subscribe, scope), say("a", 1, 2)))
    expect([...(yield* Stream.runCollect(stream))].map(shown)).toEqual([
      ["a", 1],
      ["a", 2]
    ])
  }).pipe(among(servers))
)

it.effect("closing tells a subscriber that was holding its server back", () =>
  Effect.gen(function* () {
    const scope = yield* Effect.scope
    const stream = yield* closing({}, (all) =>
      Effect.tap(Scope.provide(all.subscribe, scope), say("a", ...numbers(3_000)))
    )
    const heard = [...(yield* Stream.runCollect(stream))].map(shown).filter(([server]) => server === "a")
    const read = heard.map(([, data]) => data).filter((data) => typeof data === "number")
    expect(read.length).toBeLessThan(3_000)
    expect(read).toEqual(numbers(read.length))
    expect(heard.at(-1)).toMatchObject(["a", { final: true }])
  }).pipe(among(servers))
)

it.effect("closing hands a slow onNotification all that has arrived", () =>
  Effect.gen(function* () {
    const heard = []
    const onNotification = (one) =>
      Effect.delay(
        Effect.sync(() => one.params && heard.push(shown(one))),
        100
      )
    yield* closing({ onNotification }, () => Effect.andThen(say("a", 1, 2), say("b", 3)))
    expect(heard).toEqual([
      ["a", 1],
      ["a", 2],
      ["b", 3]
    ])
  }).pipe(among(servers))
)

it.effect("closing gives an onNotification that is stuck a final gap for each server", () =>
  Effect.gen(function* () {
    const heard = []
    const onNotification = (one) =>
      one.params?.data === "stuck" ? Effect.never : Effect.sync(() => one.params && heard.push(shown(one)))
    yield* closing({ onNotification }, () => Effect.andThen(say("a", "stuck", 1, 2), say("b", 3)))
    expect(heard).toMatchObject([
      ["a", { dropped: 2, final: true }],
      ["b", { dropped: 1, final: true }]
    ])
  }).pipe(among(servers))
)
