// An input handle is good once, and only as it was made.
import { describe, Effect, expect, it, Layer } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { form, journalStore, text, withServer } from "../support.js"

const done = { _tag: "Done", result: text("refunded") }
const used = { _tag: "InvalidOption", delivery: "unknown", message: expect.stringContaining("has been used") }
const viaJson = (value) => JSON.parse(JSON.stringify(value))

/** Each step is taken by a new client, as it is behind a web form. */
const withForm = (journaled, body) => {
  let refunds = 0
  const run = (_, call) => Effect.map(call.ask("elicitation/create", form), () => (refunds++, "refunded"))
  return withServer({ era: "stateless", tools: [{ name: "refund", run }] }, function* ({ connect, server }) {
    const client = Effect.provide(connect(), journaled ? CallJournal.layer(journalStore()) : Layer.empty)
    const start = (args = {}, options = {}) =>
      Effect.flatMap(client, (one) => one.startTool("refund", args, { questions: "return", ...options })).pipe(
        Effect.map(({ handle }) => viaJson(handle))
      )
    const resume = (handle, options?, by = client) => {
      const answers = { [Object.keys(handle.inputRequests)[0]]: { action: "accept", content: {} } }
      return Effect.merge(Effect.flatMap(by, (one) => one.resumeTool(handle, answers, options)))
    }
    yield* body({ connect, resume, server, start, refunds: () => refunds })
  })()
}

describe.each([
  { store: "a journal", journaled: true, again: done },
  { store: "no journal", journaled: false, again: used }
])("with $store", ({ again, journaled }) => {
  it.effect("a handle runs its tool once, and that of a call which is alike runs it too", () =>
    withForm(journaled, function* ({ refunds, resume, start }) {
      const [one, alike] = [yield* start(), yield* start()]
      expect([yield* resume(one), yield* resume(one), refunds()]).toMatchObject([done, again, 1])
      expect([yield* resume(alike), refunds()]).toMatchObject([done, 2])
    })
  )

  it.effect("a handle stays good if its answers provably did not run, and not if they may have", () =>
    withForm(journaled, function* ({ refunds, resume, server, start }) {
      const handle = yield* start()
      yield* server.inject({ on: "tools/call", respond: { status: 413 } }, { on: "tools/call", cut: "after-run" })
      expect([yield* resume(handle), yield* resume(handle), yield* resume(handle), refunds()]).toMatchObject([
        { _tag: "Refused", delivery: "not-run" },
        { _tag: "Io", delivery: "unknown" },
        { delivery: "unknown" },
        1
      ])
    })
  )

  it.effect("a handle of format 1 opens, once", () =>
    withForm(journaled, function* ({ refunds, resume, start }) {
      // Such a handle is known by its content, for as long as the process lives.
      const old = viaJson({
        ...(yield* start({ order: crypto.randomUUID() })),
        version: 1,
        id: undefined,
        sum: undefined
      })
      expect([yield* resume(old), yield* resume(old), refunds()]).toMatchObject([done, again, 1])
    })
  )
})

it.effect("with no journal, a form that is sent twice at once runs once", () =>
  withForm(false, function* ({ refunds, resume, start }) {
    const handle = yield* start()
    const outcomes = yield* Effect.all([resume(handle), resume(handle)], { concurrency: 2 })
    expect([outcomes.map(({ _tag }) => _tag).sort(), refunds()]).toEqual([["Done", "InvalidOption"], 1])
  })
)

it.effect.each([{ key: undefined }, { key: "start" }])("a new key does not make a used handle good: %o", (options) =>
  withForm(true, function* ({ refunds, resume, start }) {
    const handle = yield* start({}, options)
    const outcomes = yield* Effect.forEach(["a", "b", "a"], (key) => resume(handle, { key }))
    expect(outcomes).toMatchObject([done, used, done])
    expect([yield* resume(handle), refunds()]).toMatchObject([{ _tag: "InvalidOption" }, 1])
  })
)

it.effect("a handle that has been changed sends nothing, and one whose members were reordered is good", () =>
  withForm(false, function* ({ resume, server, start }) {
    const handle = yield* start({ sum: 1, to: "ann" })
    for (const change of [
      { arguments: { sum: 1_000, to: "ann" } },
      { name: "echo" },
      { id: "another" },
      { key: "k" },
      { round: 1 },
      { requestState: "other" },
      { inputRequests: { other: { method: "elicitation/create", params: form } } },
      { sum: undefined }
    ]) {
      const changed = { _tag: "InvalidOption", delivery: "not-run", message: expect.stringContaining("been changed") }
      expect(yield* resume({ ...handle, ...change })).toMatchObject(changed)
    }
    expect(yield* server.runs).toHaveLength(1)
    expect(yield* resume({ ...handle, arguments: { to: "ann", sum: 1 } })).toMatchObject(done)
  })
)

it.effect("a handle opens from a database that writes a missing member as null", () =>
  withForm(false, function* ({ resume, start }) {
    expect(yield* resume({ key: null, requestState: null, ...(yield* start()) })).toMatchObject(done)
  })
)

it.effect("a handle is not taken by another account, and stays good", () =>
  withForm(true, function* ({ connect, refunds, resume, start }) {
    const handle = yield* start()
    const refused = { _tag: "InvalidOption", delivery: "not-run", message: expect.stringContaining("another account") }
    const asBob = yield* resume(handle, {}, connect({ account: "bob" }))
    expect([asBob, yield* resume(handle), refunds()]).toMatchObject([refused, done, 1])
  })
)
