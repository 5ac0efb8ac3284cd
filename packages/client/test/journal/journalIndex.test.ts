// The index of open calls. packages/interop/test/release has its building from a released journal.
import { Effect, expect, Fiber, it, TestClock } from "#test/effect"
import { text, withServer } from "../support.js"
import { clientOn, keysOf, kindsOf, named, rest, server, start, watchedStore } from "./store.js"

/** A journal with `finished` results and the unknown call "lost". */
const filled = ({ connect, server }, finished) =>
  Effect.gen(function* () {
    const store = watchedStore()
    const client = yield* clientOn(connect, store)
    for (let n = 0; n < finished; n++) yield* client.callTool("quick", {}, { key: `k${n}` })
    yield* Fiber.interruptAll(yield* start(server, client, "endless", ["lost"]))
    yield* rest
    store.steps.length = 0
    return { store, client }
  })

/** As a release with no index leaves a journal, or an entry in one that has been indexed. */
const forget = (entries, ...prefixes) =>
  prefixes.flatMap((prefix) => named(entries, prefix)).forEach((name) => entries.delete(name))

const listing = ["get index", "keys open", "get call"]

it.effect.each([1, 50])("reads only the open entry, among %i finished ones", (finished) =>
  withServer(server, function* (world) {
    const { client, store } = yield* filled(world, finished)
    expect([yield* keysOf(client), kindsOf(store.steps)]).toEqual([["lost"], listing])
  })()
)

it.effect(
  "adds one write and one removal to a call, and no lock or read",
  withServer(server, function* (world) {
    const { client, store } = yield* filled(world, 1)
    yield* client.callTool("quick", {}, { key: "new" })
    yield* rest
    const swap = ["lock call", "get slow", "get call", "set call"]
    expect(kindsOf(store.steps)).toEqual(["get call", "set open", ...swap, ...swap, "remove open"])
  })
)

it.effect(
  "lists a call whose entry is open, at whichever step its process died, and tidies what else that left",
  withServer(server, function* (world) {
    const { entries } = (yield* filled(world, 1)).store
    const moments = []
    const dying = watchedStore(entries, () => Effect.sync(() => moments.push(new Map(entries))))
    yield* (yield* clientOn(world.connect, dying)).callTool("quick", {}, { key: "new" })
    yield* rest
    yield* TestClock.adjust("61 minutes")
    const found = new Set()
    for (const left of moments) {
      const open = [...left.values()].map((text) => JSON.parse(text)).filter(({ state }) => state === "open")
      found.add(`${open.length} open, ${named(left, "open-").length} items`)
      expect(yield* keysOf(yield* clientOn(world.connect, watchedStore(left)))).toEqual(open.map(({ key }) => key))
      expect(named(left, "open-")).toHaveLength(open.length)
    }
    expect([...found]).toEqual(["1 open, 1 items", "1 open, 2 items", "2 open, 2 items"])
  })
)

it.effect(
  "keeps the item of a call whose entry is still on its way",
  withServer(server, function* (world) {
    const { client, store } = yield* filled(world, 1)
    const slow = watchedStore(store.entries, (step) => (step === "lock" ? Effect.sleep(1_000) : Effect.void))
    yield* Effect.forkChild((yield* clientOn(world.connect, slow)).callTool("quick", {}, { key: "new" }))
    while (!kindsOf(slow.steps).includes("lock call")) yield* rest
    expect([yield* keysOf(client), named(store.entries, "open-").length]).toEqual([["lost"], 2])
    yield* Effect.repeatN(Effect.andThen(TestClock.adjust("1 second"), rest), 2)
  })
)

it.effect(
  "sends nothing, and leaves the key free, if the item cannot be written",
  withServer(server, function* ({ connect, server }) {
    const store = watchedStore(new Map(), (step, name) =>
      step === "set" && name.startsWith("open-") ? Effect.fail("full") : Effect.void
    )
    const failure = yield* Effect.flip((yield* clientOn(connect, store)).callTool("quick", {}, { key: "k" }))
    expect(failure).toMatchObject({ _tag: "InvalidOption", delivery: "not-run" })
    expect([store.entries.size, yield* server.runs]).toEqual([0, []])
  })
)

it.effect(
  "gives a result without waiting for its item's removal",
  withServer(server, function* ({ connect }) {
    const store = watchedStore(new Map(), (step) => (step === "remove" ? Effect.sleep(1_000) : Effect.void))
    expect(yield* (yield* clientOn(connect, store)).callTool("quick", {}, { key: "k" })).toMatchObject(text("done"))
    expect(named(store.entries, "open-")).toHaveLength(1)
    yield* TestClock.adjust("1 second")
    expect(named(store.entries, "open-")).toEqual([])
  })
)

it.effect(
  "is built once for a journal that has none, however many clients ask",
  withServer(server, function* (world) {
    const { client, store } = yield* filled(world, 20)
    forget(store.entries, "open-", "index")
    const clients = [client, yield* clientOn(world.connect, store)]
    expect(yield* Effect.forEach(clients, keysOf, { concurrency: 2 })).toEqual([["lost"], ["lost"]])
    expect(kindsOf(store.steps.splice(0)).filter((step) => step === "keys call")).toHaveLength(1)
    expect([yield* keysOf(client), kindsOf(store.steps)]).toEqual([["lost"], listing])
  })
)

it.effect(
  "is not taken for built while an item could not be written, and the call is listed all the same",
  withServer(server, function* (world) {
    const { entries } = (yield* filled(world, 3)).store
    forget(entries, "open-", "index")
    const full = watchedStore(entries, (step, name) =>
      step === "set" && name.startsWith("open-") ? Effect.fail("full") : Effect.void
    )
    expect([yield* keysOf(yield* clientOn(world.connect, full)), entries.has("index")]).toEqual([["lost"], false])
  })
)

it.effect.each([
  { when: "its key is called", act: (client) => Effect.flip(client.callTool("endless", {}, { key: "lost" })) },
  {
    when: "the journal is swept",
    act: (client) => Effect.andThen(TestClock.adjust("25 hours"), client.callTool("quick", {}, { key: "k0" }))
  },
  { when: "the record of the index is removed", act: (_, entries) => Effect.sync(() => entries.delete("index")) }
])("gets an entry that an earlier release wrote after it was built, once $when", ({ act }) =>
  withServer(server, function* (world) {
    const { client, store } = yield* filled(world, 1)
    forget(store.entries, "open-")
    expect(yield* keysOf(client)).toEqual([])
    yield* Effect.andThen(act(client, store.entries), rest)
    expect(yield* keysOf(client)).toEqual(["lost"])
  })()
)

it.effect(
  "is swept by one of a process's clients, and no call waits for that",
  withServer(server, function* (world) {
    const { entries } = (yield* filled(world, 1)).store
    yield* TestClock.adjust("25 hours")
    const store = watchedStore(entries, (step) => (step === "keys" ? Effect.never : Effect.void))
    for (const key of ["a", "b", "c"]) {
      expect(yield* (yield* clientOn(world.connect, store)).callTool("quick", {}, { key })).toMatchObject(text("done"))
      yield* rest
    }
    expect(store.steps.filter((step) => step.startsWith("keys"))).toHaveLength(1)
  })
)
