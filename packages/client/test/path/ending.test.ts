// Wherever a client's call waits, an interruption, its maxTimeout and closing each end it.
import { describe, Effect, Exit, expect, it, Scope } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { hanging, journalStore, text, until, withServer } from "../support.js"
import { endings, interrupted } from "./endings.js"

const journaled = (change) => ({ layer: CallJournal.layer({ ...journalStore(), ...change }), key: "k" })

/** Starts a call, in a client that can be closed apart from the test. */
const start = (connect, options, { checkOutput, key, layer }) =>
  Effect.gen(function* () {
    const scope = yield* Scope.make()
    yield* Effect.addFinalizer(() => Effect.forkDetach(Scope.close(scope, Exit.void)))
    const connecting = Scope.provide(connect({ checkOutput }), scope)
    const client = yield* layer ? Effect.provide(connecting, layer) : connecting
    const fiber = yield* Effect.forkChild(client.callTool("echo", {}, { ...options, key }))
    return { fiber, close: Scope.close(scope, Exit.void) }
  })

const era = "stateless"

describe.each(endings)("$name ends a call that waits for", ({ end, failure, options }) => {
  it.effect(
    "the journal's read, and nothing is sent",
    withServer({ era }, function* ({ connect, seen }) {
      const read = hanging()
      const call = yield* start(connect, options, journaled({ get: () => read.wait }))
      yield* until(() => read.reached)
      // The entry was not seen, so an earlier call with this key may have run.
      expect(yield* end(call)).toMatchObject(failure("unknown"))
      expect([read.interrupted, yield* seen("tools/call")]).toEqual([true, []])
    })
  )

  it.effect(
    "the write of its intent, and nothing is sent",
    withServer({ era }, function* ({ connect, seen }) {
      const write = hanging()
      const call = yield* start(connect, options, journaled({ set: () => write.wait }))
      yield* until(() => write.reached)
      expect(yield* end(call)).toMatchObject(failure())
      expect(yield* seen("tools/call")).toEqual([])
    })
  )

  it.effect(
    "the write of its outcome, which costs a caller that still waits no result",
    withServer({ era }, function* ({ connect, server }) {
      const [write, store] = [hanging(), journalStore()]
      const set = (name, value) => (value.includes('"finished"') ? write.wait : store.set(name, value))
      const call = yield* start(connect, options, journaled({ ...store, set }))
      yield* until(() => write.reached)
      expect(yield* end(call)).toMatchObject(failure() === interrupted ? interrupted : text("ok"))
      expect(yield* server.runs).toHaveLength(1)
    })
  )

  it.effect(
    "the listing for checkOutput, and is not said not to have run",
    withServer({ era }, function* ({ connect, server }) {
      let listing = false
      yield* server.inject({ on: ({ method }) => method === "tools/list" && (listing = true), delay: "1 day" })
      const call = yield* start(connect, options, { checkOutput: true })
      yield* until(() => listing)
      const unchecked = { _tag: "InvalidResult", delivery: "answered", result: text("ok") }
      expect(yield* end(call)).toMatchObject(failure() === interrupted ? interrupted : unchecked)
      expect([(yield* server.runs).length, yield* server.connections]).toEqual([1, 0])
    })
  )
})
