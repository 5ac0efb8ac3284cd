// A store whose lock lapses by itself, and one write that outlasts it.
import { Clock, Effect, expect, Fiber, it } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { pass } from "../features/script.js"
import { journalStore, text, until, withServer } from "../support.js"

/** As with a key in Redis, a holder loses the lock after five seconds and is not told. */
const lapsingLock = () => {
  const holds = new Map()
  const take = (name) =>
    Effect.flatMap(Clock.currentTimeMillis, (now) => {
      if (holds.get(name)?.until > now)
        return Effect.delay(
          Effect.suspend(() => take(name)),
          100
        )
      const hold = { until: now + 5_000 }
      holds.set(name, hold)
      return Effect.addFinalizer(() => Effect.sync(() => holds.get(name) === hold && holds.delete(name)))
    })
  return take
}

const isIntent = (value) => JSON.parse(value).state === "open"

/** The store as a process sees it whose first write of an intent is `first`. */
const withFirstIntent = (store, first) => {
  const view = {
    ...store,
    writing: false,
    set: (name, value) =>
      view.writing || !isIntent(value) ? store.set(name, value) : ((view.writing = true), first(store.set(name, value)))
  }
  return view
}

const callWith = (connect, store, options = {}) =>
  Effect.flatMap(Effect.provide(connect(), CallJournal.layer(store)), (client) =>
    Effect.forkChild(Effect.merge(client.callTool("echo", {}, { key: "k", ...options })))
  )

const era = "stateless"

it.effect(
  "an intent that takes six seconds to write is still sent, and only then",
  withServer({ era }, function* ({ connect, seen }) {
    const store = withFirstIntent({ ...journalStore(), lock: lapsingLock() }, Effect.delay(6_000))
    const call = yield* callWith(connect, store)
    yield* until(() => store.writing)
    yield* pass(7_000, 500)
    expect(yield* Fiber.join(call)).toMatchObject(text("ok"))
    expect(yield* seen("tools/call")).toMatchObject([{ at: 6_000 }])
    expect([...store.entries.values()].map((entry) => JSON.parse(entry).state)).toEqual(["finished"])
  })
)

it.effect(
  "a second process that gets the lapsed lock meanwhile waits, and is given the first one's result",
  withServer({ era }, function* ({ connect, seen }) {
    const store = { ...journalStore(), lock: lapsingLock() }
    const slow = withFirstIntent(store, Effect.delay(6_000))
    const first = yield* callWith(connect, slow)
    yield* until(() => slow.writing)

    let asked = false
    const lockedAt = []
    const lock = (name) =>
      Effect.suspend(() => ((asked = true), store.lock(name))).pipe(
        Effect.andThen(Clock.currentTimeMillis),
        Effect.map((now) => lockedAt.push(now))
      )
    const second = yield* callWith(connect, { ...store, lock })
    yield* until(() => asked)
    yield* pass(8_000, 100)

    expect(lockedAt[0]).toBe(5_000)
    expect([yield* Fiber.join(first), yield* Fiber.join(second)]).toMatchObject([text("ok"), text("ok")])
    expect(yield* seen("tools/call")).toHaveLength(1)
  })
)

it.effect.each([
  { fault: "fails", write: () => Effect.fail("full"), error: "InvalidOption" },
  { fault: "lands and then fails", write: Effect.andThen(Effect.fail("no reply")), error: "InvalidOption" },
  { fault: "outlasts the call", write: Effect.delay(3_000), error: "Timeout" }
])("a key is not-run, and can be sent again, when the write of its intent $fault", ({ error, write }) =>
  withServer({ era }, function* ({ connect, server }) {
    const store = withFirstIntent({ ...journalStore(), lock: lapsingLock() }, write)
    const call = yield* callWith(connect, store, { timeout: 1_000 })
    yield* until(() => store.writing)
    yield* pass(4_000, 500)
    expect(yield* Fiber.join(call)).toMatchObject({ _tag: error, delivery: "not-run" })
    expect([store.entries.size, yield* server.runs]).toEqual([0, []])
    expect(yield* Fiber.join(yield* callWith(connect, store))).toMatchObject(text("ok"))
    expect(yield* server.runs).toHaveLength(1)
  })()
)

it.effect(
  "a call that was refused is not said to be not-run while its key cannot be freed",
  withServer({ era, faults: [{ on: "tools/call", respond: { status: 413 } }] }, function* ({ connect }) {
    const call = yield* callWith(connect, { ...journalStore(), remove: () => Effect.fail("read-only") })
    expect(yield* Fiber.join(call)).toMatchObject({ _tag: "Refused", delivery: "unknown" })
  })
)
