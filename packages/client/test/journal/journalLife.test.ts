// How a process shows that its keyed calls are running.
import { Effect, Exit, expect, Fiber, it, Latch, quietly, Scope, Stored, TestClock } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { text, withServer } from "../support.js"
import { clientOn, keysOf, kindsOf, named, rest, server, start, watchedStore } from "./store.js"

const numbered = (count, prefix = "k") => Array.from({ length: count }, (_, n) => `${prefix}${n}`)

it.effect.each([
  { clients: 1, calls: 1 },
  { clients: 5, calls: 20 }
])("writes once for each heartbeat, for $clients clients with $calls calls each", ({ calls, clients }) =>
  withServer(server, function* ({ connect, server }) {
    const store = watchedStore()
    const fibers = []
    for (const prefix of numbered(clients))
      fibers.push(...(yield* start(server, yield* clientOn(connect, store), "slow", numbered(calls, `${prefix}-`))))
    store.steps.length = 0
    yield* TestClock.adjust("19 seconds")
    expect(kindsOf(store.steps)).toEqual(Array(7).fill("set life"))
    expect(yield* keysOf(yield* clientOn(connect, watchedStore(store.entries)))).toEqual([])

    yield* TestClock.adjust("1 second")
    expect(yield* Fiber.joinAll(fibers)).toMatchObject(Array(clients * calls).fill(text("done")))
    yield* rest
    expect([named(store.entries, "life-"), named(store.entries, "open-")]).toEqual([[], []])
  })()
)

it.effect(
  "takes a process for dead ten seconds after its last heartbeat, and sweeps its record away",
  withServer(server, function* ({ connect, server }) {
    const store = watchedStore()
    const [call] = yield* start(server, yield* clientOn(connect, store), "slow", ["k"])
    yield* TestClock.adjust("15 seconds")
    const left = new Map(store.entries).set("sweep", '{"version":1,"at":0}')
    yield* Fiber.interrupt(call)
    const other = yield* clientOn(connect, watchedStore(left))
    yield* TestClock.adjust("9900 millis")
    expect(yield* keysOf(other)).toEqual([])
    expect((yield* Effect.flip(other.settleCall("k", "not-run"))).message).toContain("still running")
    yield* TestClock.adjust("100 millis")
    expect([yield* keysOf(other), named(left, "life-").length]).toEqual([["k"], 1])

    yield* TestClock.adjust("25 hours")
    yield* other.callTool("quick", {}, { key: "later" })
    yield* rest
    expect([yield* keysOf(other), named(left, "life-")]).toEqual([["k"], []])
  })
)

it.effect(
  "goes on for the other clients when the one that began it closes",
  withServer(server, function* ({ connect, server }) {
    const [store, scope] = [watchedStore(), yield* Scope.make()]
    yield* start(server, yield* Scope.provide(clientOn(connect, store), scope), "endless", ["closed"])
    yield* start(server, yield* clientOn(connect, store), "endless", ["running"])
    yield* Scope.close(scope, Exit.void)
    yield* TestClock.adjust("1 minute")
    expect(yield* keysOf(yield* clientOn(connect, watchedStore(store.entries)))).toEqual(["closed"])
  })
)

it.effect.each([1, 120])("does not speak for %i calls whose outcome could not be written", (count) =>
  withServer(server, function* ({ connect, server }) {
    const store = watchedStore(new Map(), (_, __, text) =>
      text?.includes('"finished"') ? Effect.fail("full") : Effect.void
    )
    const client = yield* clientOn(connect, store)
    yield* start(server, client, "endless", ["running"])
    for (const key of numbered(count)) yield* client.callTool("quick", {}, { key })
    yield* TestClock.adjust("11 seconds")
    expect(yield* keysOf(yield* clientOn(connect, watchedStore(store.entries)))).toEqual(numbered(count))
    const [life] = named(store.entries, "life-")
    expect(JSON.parse(store.entries.get(life)).dropped).toHaveLength(Math.min(count, 100))
  })().pipe(quietly)
)

it.effect(
  "beats while other writes queue for a slow store",
  withServer(server, function* ({ connect }) {
    const free = yield* Latch.make()
    const store = watchedStore(new Map(), (step) => (step === "lock" ? free.await : Effect.void))
    const client = yield* clientOn(connect, store)
    const count = (kind) => kindsOf(store.steps).filter((step) => step === kind).length
    const call = (key) => client.callTool("quick", {}, { key })
    const calls = yield* Effect.forkChild(Effect.forEach(numbered(300), call, { concurrency: "unbounded" }))
    while (count("lock call") < 256) yield* rest
    yield* TestClock.adjust("10 seconds")
    const steps = [count("lock call"), count("set life")]
    yield* Effect.andThen(free.open, Fiber.join(calls))
    expect(steps).toEqual([256, 4])
  })
)

it.effect("beats again within the lease after a heartbeat that hangs", () =>
  withServer(server, function* ({ connect, server }) {
    let beats = 0
    const hangs = (step, name) => step === "set" && name.startsWith("life-") && ++beats === 2
    const store = watchedStore(new Map(), (step, name) => (hangs(step, name) ? Effect.never : Effect.void))
    yield* start(server, yield* clientOn(connect, store), "slow", ["k"])
    yield* TestClock.adjust("13 seconds")
    expect([yield* keysOf(yield* clientOn(connect, watchedStore(store.entries))), beats]).toEqual([[], 4])
  })().pipe(quietly)
)

it.effect(
  "gives the result of a call that ends between the reading of its entry and of its process's record",
  withServer(server, function* ({ connect, server }) {
    const store = watchedStore()
    yield* start(server, yield* clientOn(connect, store), "slow", ["k"])
    yield* TestClock.adjust("19 seconds")
    const slow = watchedStore(store.entries, (_, name) =>
      name.startsWith("life-") ? Effect.sleep(2_000) : Effect.void
    )
    const other = yield* clientOn(connect, slow)
    const asking = yield* Effect.forkChild(
      Effect.all([other.callTool("slow", {}, { key: "k" }), keysOf(other)], { concurrency: 2 })
    )
    while (kindsOf(slow.steps).filter((step) => step === "get life").length < 2) yield* rest
    yield* Effect.repeatN(Effect.andThen(TestClock.adjust("1 second"), rest), 2)
    expect(yield* Fiber.join(asking)).toMatchObject([text("done"), []])
  })
)

it.effect(
  "leaves an entry to the process that has taken its call up, when the first gives up",
  withServer(server, function* ({ connect, server }) {
    const store = watchedStore()
    const [call] = yield* start(server, yield* clientOn(connect, store), "endless", ["k"])
    const [name] = named(store.entries, "call-")
    const takenUp = JSON.stringify({ ...JSON.parse(store.entries.get(name)), holder: { life: "other", claim: 0 } })
    store.entries.set(name, takenUp)
    yield* Fiber.interrupt(call)
    expect(store.entries.get(name)).toBe(takenUp)
  })
)

it.effect(
  "works on a journal that compares every swap, even after its record has been removed",
  withServer(server, function* ({ connect, server }) {
    const entries = new Map()
    const swap = (name, was, next) =>
      Effect.sync(
        () => entries.get(name) === was && (next === undefined ? entries.delete(name) : entries.set(name, next), true)
      )
    const get = (name) => Effect.sync(() => Stored.of(entries.get(name)))
    const journal = { retention: 60_000, get, swap, keys: (prefix) => Effect.sync(() => named(entries, prefix)) }
    const client = yield* Effect.provideService(connect(), CallJournal.CallJournal, journal)
    const [call] = yield* start(server, client, "slow", ["k"])
    yield* TestClock.adjust("3 seconds")
    expect(entries.delete(named(entries, "life-")[0])).toBe(true)
    yield* TestClock.adjust("16 seconds")
    expect(yield* keysOf(client)).toEqual([])
    yield* TestClock.adjust("1 second")
    yield* Effect.andThen(Fiber.join(call), rest)
    expect(kindsOf([...entries.keys()]).sort()).toEqual(["call", "index", "sweep"])
  })
)

it.effect(
  "has version 2 only in the entry of a running call, which a reader of version 1 must leave alone",
  withServer(server, function* ({ connect, server }) {
    const store = watchedStore()
    const client = yield* clientOn(connect, store)
    yield* client.callTool("quick", {}, { key: "finished" })
    yield* Fiber.interruptAll(yield* start(server, client, "endless", ["given up"]))
    yield* start(server, client, "endless", ["running"])
    const entries = named(store.entries, "call-").map((name) => JSON.parse(store.entries.get(name)))
    expect(entries.map(({ key, version }) => [key, version])).toEqual([
      ["finished", 1],
      ["given up", 1],
      ["running", 2]
    ])
  })
)
