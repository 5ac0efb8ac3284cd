// Wherever a group's call waits, each way of ending it works.
import { describe, Effect, Exit, expect, Fiber, it, Latch, Scope } from "#test/effect"
import { BearerAuth, CallJournal } from "effect-mcp-client"
import { closed, ending, endings, interrupted } from "../../../client/test/path/endings.js"
import { hanging, journalStore, settle, text, until } from "../../../client/test/support.js"
import { among, group, server } from "./world.js"

const servers = {
  a: { tools: [{ name: "echo" }, { name: "hang", run: () => Effect.never }] },
  b: { tools: [{ name: "echo" }] }
}

const removing = { name: "removing its server", end: ending(({ remove }) => remove, 3_000), failure: closed }

/** Starts a call, in a group that can be closed apart from the test. */
const start = (groupOptions, callOptions, { name = "a__echo", store = journalStore() } = {}) =>
  Effect.gen(function* () {
    const scope = yield* Scope.make()
    yield* Effect.addFinalizer(() => Effect.forkDetach(Scope.close(scope, Exit.void)))
    const all = yield* Effect.provide(Scope.provide(group(groupOptions), scope), CallJournal.layer(store))
    const fiber = yield* Effect.forkChild(all.callTool(name, {}, callOptions))
    return { all, fiber, close: Scope.close(scope, Exit.void), remove: all.remove("a") }
  })

const runs = Effect.flatMap(server("a"), (one) => one.runs)

describe.each([...endings, removing])("$name ends a call that waits for", ({ end, failure, options }) => {
  it.effect.each(["filter", "approve"])("%s, which is interrupted", (callback) =>
    Effect.gen(function* () {
      const step = hanging()
      const call = yield* start({ [callback]: () => step.wait }, options)
      yield* until(() => step.reached)
      expect(yield* end(call)).toMatchObject(failure("not-run"))
      expect([step.interrupted, yield* runs]).toEqual([true, []])
    }).pipe(among(servers))
  )

  it.effect("its server's start", () =>
    Effect.gen(function* () {
      const token = hanging()
      const serverOptions = (name) => (name === "a" ? { auth: BearerAuth.layerEffect({ token: token.wait }) } : {})
      const call = yield* start({ wait: 0, serverOptions }, options)
      yield* until(() => token.reached)
      yield* settle
      expect(yield* end(call)).toMatchObject(failure("not-run"))
      expect(yield* runs).toEqual([])
    }).pipe(among(servers))
  )

  it.effect.each(["get", "set"])("the journal's %s", (member) =>
    Effect.gen(function* () {
      const step = hanging()
      const call = yield* start(
        {},
        { ...options, key: "k" },
        { store: { ...journalStore(), [member]: () => step.wait } }
      )
      yield* until(() => step.reached)
      expect(yield* end(call)).toMatchObject(failure())
      expect(yield* runs).toEqual([])
    }).pipe(among(servers))
  )

  it.effect("the write of its outcome", () =>
    Effect.gen(function* () {
      const [step, store] = [hanging(), journalStore()]
      const set = (name, value) => (value.includes('"finished"') ? step.wait : store.set(name, value))
      const call = yield* start({}, { ...options, key: "k" }, { store: { ...store, set } })
      yield* until(() => step.reached)
      expect(yield* end(call)).toMatchObject(failure() === interrupted ? interrupted : text("{}"))
    }).pipe(among(servers))
  )

  it.effect("its tool, which is cancelled", () =>
    Effect.gen(function* () {
      const call = yield* start({}, options, { name: "a__hang" })
      yield* settle
      expect(yield* end(call)).toMatchObject(failure("unknown"))
      expect(yield* runs).toMatchObject([{ state: "cancelled" }])
    }).pipe(among(servers))
  )
})

it.effect("removing a server leaves another's call to go on", () =>
  Effect.gen(function* () {
    const gate = yield* Latch.make()
    const call = yield* start({ approve: () => Effect.as(gate.await, true) }, {}, { name: "b__echo" })
    yield* settle
    yield* call.remove
    yield* gate.open
    expect(yield* Fiber.join(call.fiber)).toMatchObject(text("{}"))
  }).pipe(among(servers))
)
