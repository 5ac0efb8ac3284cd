// The journal's times, on the test clock, and odd replies. packages/interop/test/journal has the rest, with the official server.
import { Clock, Effect, expect, Fiber, it, Result, Stored, TestClock } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { echo, form, text, withServer } from "../support.js"

const slow = { name: "slow", run: () => Effect.as(Effect.sleep("14 seconds"), "done") }

const storeOf = (map) => ({
  get: (name) => Effect.sync(() => Stored.of(map.get(name))),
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

/** Whether a look at the journal is over, and the pause before the next has begun. The clock must not outrun a look. */
const isPausing = Effect.zipWith(Clock.currentTimeMillis, TestClock.sleeps(), (now, ends) =>
  [...ends].some((end) => end <= now + 250)
)

/** Starts the call in a client of its own, and waits until that has read the journal. */
const starting = (connect, store, options = {}) =>
  Effect.gen(function* () {
    const reads = []
    const get = (name) => (reads.push(name), store.get(name))
    const client = yield* Effect.provide(connect(), CallJournal.layer({ ...store, get }))
    const fiber = yield* Effect.forkChild(Effect.result(client.callTool("slow", {}, { key: "k", ...options })))
    yield* until(() => reads.length > 0)
    yield* TestClock.adjust(0)
    return { fiber }
  })

const server = { era: "stateless", tools: [slow] }

it.effect(
  "waits past the lease and its own timeout for a process that is alive",
  withServer(server, function* ({ connect, server }) {
    const map = new Map()
    const store = storeOf(map)
    yield* starting(connect, store)
    yield* until(() => map.size > 0)
    const { fiber } = yield* starting(connect, store, { timeout: "4 seconds" })
    while (!Fiber.pollUnsafe(fiber)) {
      yield* (yield* isPausing) ? TestClock.adjust(250) : until(() => true)
    }
    expect(Result.getOrThrow(yield* Fiber.join(fiber))).toMatchObject(text("done"))
    expect(yield* server.runs).toHaveLength(1)
  })
)

it.effect.each([0, 3_600_000])("finds a process dead after ten seconds, if its clock was %i ms ahead", (ahead) =>
  withServer(server, function* ({ connect, server }) {
    const map = new Map()
    yield* starting(connect, storeOf(map))
    while ((yield* server.runs).length === 0) yield* until(() => true)
    const left = [...map].map(([name, entry]) => [name, JSON.stringify({ ...JSON.parse(entry), aliveAt: ahead })])
    const { fiber } = yield* starting(connect, storeOf(new Map(left)))
    while (!(yield* isPausing)) yield* until(() => true)
    yield* TestClock.adjust("9900 millis")
    expect(Fiber.pollUnsafe(fiber)).toBeUndefined()
    yield* TestClock.adjust("400 millis")
    expect((yield* Fiber.join(fiber)).failure).toMatchObject({ _tag: "Unanswered", delivery: "unknown" })
    expect(yield* server.runs).toHaveLength(1)
  })()
)

it.effect.each([
  { fault: "a lock that never comes", change: { lock: () => Effect.never }, cause: "30 seconds", delivery: "not-run" },
  // Its entry may lie over another process's, so the key cannot be freed.
  {
    fault: "a write that outlasts its lock",
    change: { set: () => Effect.sleep("6 seconds") },
    cause: "lock may",
    delivery: "unknown"
  }
])("sends nothing after $fault", ({ cause, change, delivery }) =>
  withServer(server, function* ({ connect, server }) {
    let isReached = false
    const [[name, step]] = Object.entries(change)
    const { fiber } = yield* starting(connect, { ...storeOf(new Map()), [name]: () => ((isReached = true), step()) })
    yield* until(() => isReached)
    yield* TestClock.adjust("31 seconds")
    expect((yield* Fiber.join(fiber)).failure).toMatchObject({
      delivery,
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
        Effect.tap(store.set(name, value), () => Effect.sync(() => written.push(name))),
        1_000
      )
    const { fiber } = yield* starting(connect, { ...store, set })
    const isWriting = Effect.map(TestClock.sleeps(), (ends) => [...ends].includes(1_000))
    yield* until(() => isWriting)
    yield* Fiber.interrupt(fiber)
    yield* TestClock.adjust("2 seconds")
    expect([written.length, map.size, yield* server.runs]).toEqual([1, 0, []])
  })
)

const journaled = (connect) => Effect.provide(connect(), CallJournal.layer(listable(new Map())))
const listable = (map) => ({ ...storeOf(map), keys: () => Effect.sync(() => [...map.keys()]) })
const key = { key: "k" }
const replying = (on, members) => ({
  on,
  times: Infinity,
  respond: ({ message }) => ({
    headers: { "content-type": "application/json" },
    body: `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},${members}}`
  })
})

it.live.each([
  { safe: undefined, runs: 1 },
  { safe: true, runs: 2 }
])("takes no hint for leave to send a keyed call again: safe $safe", ({ runs, safe }) =>
  withServer({ era: "stateless", tools: [{ ...echo, annotations: { idempotentHint: true } }] }, function* (tools) {
    const client = yield* journaled(tools.connect)
    yield* client.listTools
    yield* tools.server.inject({ on: "tools/call", cut: "after-run" })
    yield* Effect.ignore(client.callTool("echo", {}, { ...key, safe }))
    expect(yield* tools.server.runs).toHaveLength(runs)
  })()
)

it.live.each([
  { said: '"result":{"taskId":"t","status":"cancelled"}', resumable: false },
  { said: '"error":{"code":-32602,"message":"No such task"}', resumable: false },
  { said: '"error":{"code":-32603,"message":"The store is down"}', resumable: true }
])("offers to resume a task only while it may give a result: $said", ({ resumable, said }) =>
  withServer(server, function* ({ connect, server }) {
    const client = yield* journaled(connect)
    const task = '"result":{"resultType":"task","taskId":"t","status":"working","pollIntervalMs":1}'
    yield* server.inject(replying("tools/call", task))
    yield* server.inject(replying("tasks/get", said))
    expect(yield* Effect.flip(client.callTool("slow", {}, { ...key, timeout: 200 }))).toMatchObject({
      delivery: "unknown"
    })
    expect(yield* client.unknownCalls).toMatchObject([{ resumable }])
  })()
)

it.live(
  "never gives a stored question as a result",
  withServer(server, function* ({ connect, server }) {
    const client = yield* journaled(connect)
    const inputRequests = { a: { method: "elicitation/create", params: form } }
    yield* server.inject(
      replying("tools/call", `"result":${JSON.stringify({ resultType: "input_required", inputRequests })}`)
    )
    expect((yield* client.startTool("slow", {}, { ...key, questions: "return" }))._tag).toBe("InputRequired")
    expect((yield* Effect.flip(client.startTool("slow", {}, key)))._tag).toBe("InvalidOption")
  })
)

it.live(
  "opens a stored error whose code was out of range",
  withServer(server, function* ({ connect, server }) {
    const call = Effect.flip((yield* journaled(connect)).callTool("slow", {}, key))
    yield* server.inject(replying("tools/call", '"error":{"code":1e999,"message":"No"}'))
    expect([yield* call, yield* call]).toMatchObject(Array(2).fill({ _tag: "RpcError", message: "No" }))
  })
)

it.live(
  "gives a result that is too deep to be stored",
  withServer(server, function* ({ connect, server }) {
    const client = yield* journaled(connect)
    yield* server.inject(
      replying("tools/call", `"result":{"content":[],"deep":${"[".repeat(50_000)}${"]".repeat(50_000)}}`)
    )
    expect((yield* client.callTool("slow", {}, key)).content).toEqual([])
  })
)

it.live.each([
  { parameter: "design", runs: 2 },
  { parameter: "author", runs: 2 },
  { parameter: "sig", runs: 1 },
  { parameter: "jwt", runs: 1 },
  { parameter: "authorization", runs: 1 }
])("tells a tenant in the URL from a credential: $parameter", ({ parameter, runs }) =>
  withServer({ era: "stateless" }, function* ({ connect, server }) {
    const journal = CallJournal.layer(storeOf(new Map()))
    for (const value of [1, 2]) {
      const client = yield* Effect.provide(
        connect({ url: `${TestServer.url}?${parameter}=${value}`, account: "ann" }),
        journal
      )
      yield* client.callTool("echo", {}, key)
    }
    expect(yield* server.runs).toHaveLength(runs)
  })()
)
