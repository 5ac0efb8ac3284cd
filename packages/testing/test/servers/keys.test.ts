// Keyed calls in a group. Each group stands for a process, and they share a journal's store.
import { describe, Effect, expect, Fiber, it, Latch, Layer, Redacted, Schedule, TestClock } from "#test/effect"
import { BearerAuth, CallJournal } from "effect-mcp-client"
import { hanging, journalStore, settle, text, until } from "../../../client/test/support.js"
import { among, down, group, memory, server, within } from "./world.js"

const pay = { name: "pay", description: "Pays", run: () => Effect.succeed("paid") }
const paid = text("paid")

/** Nothing is tried again by itself, so no step needs the clock, and every request is some call's doing. */
const once = { retry: Schedule.recurs(0), rejoin: Schedule.recurs(0), listen: false }

const withBank = (body, era = "stateless") =>
  Effect.gen(function* () {
    const [bank, store, asked] = [yield* server("bank"), journalStore(), []]
    const approve = ({ tool }) => asked.push(tool.description) > 0
    const open = (options = {}, changes = {}) =>
      Effect.provide(group({ ...once, approve, ...options }), CallJournal.layer({ ...store, ...changes }))
    yield* body({ bank, store, asked, open, ran: Effect.map(bank.runs, ({ length }) => length) })
  }).pipe(among({ bank: { era, tools: [pay] } }))

const call = (servers, key = "k") => Effect.merge(servers.callTool("bank__pay", { sum: 1 }, { key }))

describe("a finished key gives its result, asks nobody and sends nothing", () => {
  it.effect("in the same group", () =>
    withBank(function* ({ asked, bank, open }) {
      const servers = yield* open()
      yield* call(servers)
      const before = yield* bank.requests
      expect(yield* call(servers)).toMatchObject(paid)
      expect([asked, yield* bank.requests]).toEqual([["Pays"], before])
    })
  )

  it.effect.each([
    { kept: "a catalog", catalog: memory },
    { kept: "no catalog", catalog: () => undefined }
  ])("in a later one with $kept, while the server is down", ({ catalog }) =>
    withBank(function* ({ asked, bank, open }) {
      const options = { catalog: catalog() }
      yield* Effect.scoped(Effect.flatMap(open(options), call))
      yield* bank.inject(down)
      const servers = yield* open(options)
      const before = yield* bank.requests
      expect(yield* call(servers)).toMatchObject(paid)
      expect([asked, yield* bank.requests]).toEqual([["Pays"], before])
      expect(yield* call(servers, "new")).toMatchObject({ _tag: "Io", delivery: "not-run" })
    })
  )
})

it.effect("two calls at once with one key ask once, and run once", () =>
  withBank(function* ({ open, ran, store }) {
    const gate = yield* Latch.make()
    let [asked, reads] = [0, 0]
    const get = (name) => (reads++, store.get(name))
    const servers = yield* open({ approve: () => (asked++, Effect.as(gate.await, true)) }, { get })
    const calls = yield* Effect.forkChild(Effect.all([call(servers), call(servers)], { concurrency: 2 }))
    yield* until(() => reads >= 2)
    yield* settle
    yield* gate.open
    expect(yield* within("1 second", Fiber.join(calls))).toMatchObject([paid, paid])
    expect([asked, yield* ran]).toEqual([1, 1])
  })
)

describe.each([
  { fate: "has finished", faults: [] },
  { fate: "may have run", faults: [{ on: "tools/call", cut: "after-run" }] }
])("a key that $fate is never reported as not-run", ({ faults }) => {
  const afterUse = (body) =>
    withBank(function* (tools) {
      yield* tools.bank.inject(...faults)
      yield* Effect.scoped(Effect.flatMap(tools.open(), call))
      yield* body(tools)
      expect(yield* tools.ran).toBe(1)
    })

  it.effect("when the filter now refuses its tool", () =>
    afterUse(function* ({ open }) {
      const servers = yield* open({ filter: () => false })
      expect([yield* call(servers), yield* call(servers, "new")]).toMatchObject([
        { code: "filtered", delivery: "unknown", message: expect.stringContaining("may have run") },
        { code: "filtered", delivery: "not-run" }
      ])
    })
  )

  it.effect("when the filter refuses and the server is down", () =>
    afterUse(function* ({ bank, open }) {
      yield* bank.inject(down)
      expect(yield* call(yield* open({ filter: () => false }))).toMatchObject({ delivery: "unknown" })
    })
  )

  it.effect("when approval is now denied", () =>
    afterUse(function* ({ open }) {
      const servers = yield* open({ approve: () => false })
      const outcome = yield* Effect.merge(servers.callTool("bank__pay", { sum: 1 }, { key: "k", safe: true }))
      expect(outcome).toMatchObject(faults.length === 0 ? paid : { code: "not_approved", delivery: "unknown" })
      expect(yield* call(servers, "new")).toMatchObject({ code: "not_approved", delivery: "not-run" })
    })
  )

  it.effect.each([{ filter: undefined }, { filter: () => false }])("when the store cannot be read: %o", (options) =>
    afterUse(function* ({ open }) {
      expect(yield* call(yield* open(options, { get: () => Effect.fail("offline") }))).toMatchObject({
        message: expect.stringContaining("could not be read"),
        delivery: "unknown"
      })
    })
  )
})

it.effect("a key that another process uses while a person declines gives that process's result", () =>
  withBank(function* ({ open, ran }) {
    const other = yield* open()
    const servers = yield* open({ approve: () => Effect.as(call(other), false) })
    expect(yield* call(servers)).toMatchObject(paid)
    expect(yield* ran).toBe(1)
  })
)

it.effect("a key that is reported as not-run can be sent again", () =>
  withBank(function* ({ bank, open, ran, store }) {
    const verdicts = [false]
    const servers = yield* open({ approve: () => verdicts.pop() ?? true })
    yield* bank.inject({ on: "tools/call", cut: "connect" }, { on: "tools/call", respond: { status: 429 } })
    for (const _tag of ["Authorization", "Io", "Refused"]) {
      expect(yield* call(servers)).toMatchObject({ _tag, delivery: "not-run" })
      expect(store.entries.size).toBe(0)
    }
    expect([yield* call(servers), yield* ran]).toMatchObject([paid, 1])
  })
)

it.effect("the account of an auth Layer keeps keys apart while the server is down", () =>
  withBank(function* ({ bank, open }) {
    const as = (account, token) => {
      const credential = () => Effect.succeed({ token: Redacted.make(token) })
      const auth = Layer.succeed(BearerAuth.BearerAuth, { account, credential, recover: () => Effect.succeed(false) })
      return Effect.scoped(Effect.flatMap(open({ serverOptions: () => ({ auth }) }), call))
    }
    yield* as("ann", "first")
    yield* bank.inject(down)
    expect([yield* as("ann", "second"), yield* as("bob", "third")]).toMatchObject([
      paid,
      { _tag: "Io", delivery: "not-run" }
    ])
  })
)

describe("when the server restarts before a call is taken", () => {
  const restarting = (after, approves, body) =>
    withBank(function* (tools) {
      const { asked, bank, open } = tools
      const approve = ({ tool }) => (asked.push(tool.description), asked.length === 1 || approves)
      const servers = yield* open({ approve, retry: undefined })
      yield* Effect.andThen(bank.restart, bank.setTools([after]))
      yield* body({ ...tools, outcome: yield* call(servers) })
    }, "session")

  const changed = { ...pay, description: "Pays twice" }

  it.effect("a tool that is the same is not approved again", () =>
    restarting(pay, false, function* ({ asked, outcome, ran }) {
      expect([outcome, asked, yield* ran]).toMatchObject([paid, ["Pays"], 1])
    })
  )

  it.effect("a tool that has changed is approved again", () =>
    restarting(changed, true, function* ({ asked, outcome, ran }) {
      expect([outcome, asked, yield* ran]).toMatchObject([paid, ["Pays", "Pays twice"], 1])
    })
  )

  it.effect("a changed tool that is declined does not run, and leaves its key free", () =>
    restarting(changed, false, function* ({ outcome, ran, store }) {
      expect(outcome).toMatchObject({ code: "not_approved", delivery: "not-run" })
      expect([yield* ran, store.entries.size]).toEqual([0, 0])
    })
  )
})

it.effect.each([
  { meanwhile: "is still free", delivery: "not-run" },
  { meanwhile: "has been used", delivery: "unknown" },
  { meanwhile: "cannot be read", delivery: "unknown" }
])("a call that times out at its approval is $delivery if its key $meanwhile", ({ delivery, meanwhile }) =>
  withBank(function* ({ open, store }) {
    const person = hanging()
    const get = (name) => (person.reached && meanwhile === "cannot be read" ? Effect.fail("down") : store.get(name))
    const servers = yield* open({ approve: () => person.wait }, { get })
    const waiting = yield* Effect.forkChild(
      Effect.flip(servers.callTool("bank__pay", { sum: 1 }, { key: "k", maxTimeout: 1_000 }))
    )
    yield* until(() => person.reached)
    if (meanwhile === "has been used") yield* call(yield* open())
    // No further, or the last look at the journal would run out of time too.
    yield* TestClock.adjust(1_000)
    expect(yield* Fiber.join(waiting)).toMatchObject({ _tag: "Timeout", delivery })
  })
)
