// The journal's times, on the test clock. packages/interop/test/journal has the rest, with the official server.
import { expect, it } from "@effect/vitest"
import { Effect, Fiber, Option, TestClock } from "effect"
import { CallJournal } from "effect-mcp-client"
import { text, withServer } from "../support.js"

const slow = { name: "slow", run: () => Effect.as(Effect.sleep("14 seconds"), "done") }

const storeOf = (map) => ({
  get: (name) => Effect.sync(() => Option.fromNullable(map.get(name))),
  set: (name, value) => Effect.sync(() => map.set(name, value)),
  remove: (name) => Effect.sync(() => map.delete(name)),
  lock: () => Effect.void
})

/** Digests are real Promises, which the test clock does not move. */
const until = (holds) =>
  Effect.repeat(
    Effect.promise(() => new Promise(setImmediate)),
    { until: holds }
  )

/** Starts the call in a client of its own, and waits until that has read the journal. */
const starting = (connect, store, options = {}) =>
  Effect.gen(function* () {
    let read = false
    const get = (name) => ((read = true), store.get(name))
    const client = yield* Effect.provide(connect(), CallJournal.layer({ ...store, get }))
    const fiber = yield* Effect.fork(Effect.either(client.callTool("slow", {}, { key: "k", ...options })))
    yield* until(() => read)
    yield* TestClock.adjust(0)
    return { fiber }
  })

const server = { era: "stateless", tools: [slow] }

it.effect(
  "waits past the lease and its own timeout for a process that is alive",
  withServer(server, function* ({ connect, server }) {
    const store = storeOf(new Map())
    yield* starting(connect, store)
    const { fiber } = yield* starting(connect, store, { timeout: "4 seconds" })
    yield* TestClock.adjust("15 seconds")
    expect((yield* Fiber.join(fiber)).right).toMatchObject(text("done"))
    expect(yield* server.runs).toHaveLength(1)
  })
)

it.effect.each([0, 3_600_000])("finds a process dead after ten seconds, if its clock was %i ms ahead", (ahead) =>
  withServer(server, function* ({ connect, server }) {
    const map = new Map()
    yield* starting(connect, storeOf(map))
    const left = [...map].map(([name, entry]) => [name, JSON.stringify({ ...JSON.parse(entry), aliveAt: ahead })])
    const { fiber } = yield* starting(connect, storeOf(new Map(left)))
    yield* TestClock.adjust("9900 millis")
    expect(fiber.unsafePoll()).toBeNull()
    yield* TestClock.adjust("400 millis")
    expect((yield* Fiber.join(fiber)).left).toMatchObject({ _tag: "Unanswered", delivery: "unknown" })
    expect(yield* server.runs).toHaveLength(1)
  })()
)

it.effect.each([
  { fault: "a lock that never comes", change: { lock: () => Effect.never }, cause: "30 seconds" },
  { fault: "a write that outlasts its lock", change: { set: () => Effect.sleep("6 seconds") }, cause: "lock may" }
])("sends nothing after $fault", ({ cause, change }) =>
  withServer(server, function* ({ connect, server }) {
    const { fiber } = yield* starting(connect, { ...storeOf(new Map()), ...change })
    yield* TestClock.adjust("31 seconds")
    expect((yield* Fiber.join(fiber)).left).toMatchObject({
      delivery: "not-run",
      message: expect.stringContaining(cause)
    })
    expect(yield* server.runs).toEqual([])
  })()
)

it.effect(
  "frees a key whose call was interrupted while its intent was being written",
  withServer(server, function* ({ connect, server }) {
    const map = new Map()
    const written = []
    const store = storeOf(map)
    const set = (name, value) =>
      Effect.delay(
        Effect.tap(store.set(name, value), () => written.push(name)),
        1_000
      )
    yield* Fiber.interrupt((yield* starting(connect, { ...store, set })).fiber)
    yield* TestClock.adjust("2 seconds")
    expect([written.length, map.size, yield* server.runs]).toEqual([1, 0, []])
  })
)
