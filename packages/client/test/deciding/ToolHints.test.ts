import { describe, Effect, expect, it, TestClock } from "#test/effect"
import { ToolHints } from "#internal/connection/tools/ToolHints"
import { Continuity } from "#internal/listener/Continuity"
import { gapFor } from "#internal/listener/gaps"
import { Hub, oneOrigin } from "#internal/listener/Hub"
import { Feed } from "#internal/runtime/Feed"
import { aLifetime, MiB } from "./support.js"

const tool = (annotations, name = "look") => ({ name, annotations })
const safe = { tools: [tool({ readOnlyHint: true })] }
const unsafe = { tools: [tool({})] }
const lasting = { ...safe, ttlMs: 5_000 }
const changed = { jsonrpc: "2.0", method: "notifications/tools/list_changed" } as const

const aConnection = Effect.map(aLifetime, (lifetime) => {
  const core = { lifetime, hub: new Hub(oneOrigin), http: { credentials: { changes: 0, mayChangeUnseen: false } } }
  const hints = new ToolHints(core as never)
  const list = (page, params = {}, askedAt = lifetime.tick()) =>
    hints.learn("ann", { jsonrpc: "2.0", id: 1, method: "tools/list", params }, page, askedAt)
  /** For each listing that was asked for, whether it was to wait out an outage. */
  const listings: Array<boolean> = []
  /** What is proved of a call that has just failed. `relist` plays each listing, and says if that was under way. */
  const prove = (relist: () => unknown = () => {}, asker = "ann", name: unknown = "look") =>
    hints.prove(name, lifetime.tick(), asker, (patient) =>
      Effect.sync(() => (listings.push(patient), { joined: relist() === "joined" }))
    )
  return { ...core, hints, list, listings, prove }
})

describe("a tool's hint", () => {
  it.scoped.each([
    [{ readOnlyHint: true }, true],
    [{ idempotentHint: true }, true],
    [{ readOnlyHint: false, idempotentHint: "true" }, false],
    [undefined, false]
  ])("is read from a list that is current, with no other: %j", ([annotations, expected]) =>
    Effect.gen(function* () {
      const { list, listings, prove } = yield* aConnection
      list({ ...lasting, tools: [null, tool(annotations), tool({}, "other")] })
      expect([yield* prove(), listings]).toEqual([expected, []])
    })
  )

  it.scoped("outlasts the next page, and not the next list", () =>
    Effect.gen(function* () {
      const { list, prove } = yield* aConnection
      list(lasting)
      list({ tools: [] }, { cursor: "2" })
      expect(yield* prove()).toBe(true)
      list({ tools: 5 })
      expect(yield* prove()).toBeUndefined()
    })
  )

  it.scoped("is not sought for a call that names no tool", () =>
    Effect.gen(function* () {
      const { listings, prove } = yield* aConnection
      expect([yield* prove(undefined, "ann", 7), listings]).toEqual([undefined, []])
    })
  )

  it.scoped.each([
    [changed, undefined],
    [gapFor({ _tag: "SessionReplaced" }), undefined],
    [gapFor({ _tag: "CallStreamEnded", method: "tools/call" }), true],
    [{ ...changed, method: "notifications/message", params: {} }, true]
  ] as const)("lapses with what may tell of a change of the tools: %j", ([notification, expected]) =>
    Effect.gen(function* () {
      const { hints, list, prove } = yield* aConnection
      list(lasting)
      hints.observe(notification)
      expect(yield* prove()).toBe(expected)
    })
  )

  it.scoped.each([
    ["private", undefined],
    ["public", true]
  ])("from a %s list holds for another caller or other credentials: %s", ([cacheScope, expected]) =>
    Effect.gen(function* () {
      const { http, list, prove } = yield* aConnection
      list({ ...lasting, cacheScope })
      expect(yield* prove(undefined, "bob")).toBe(expected)
      http.credentials = { changes: 1, mayChangeUnseen: false }
      expect(yield* prove()).toBe(expected)
      http.credentials = { changes: 0, mayChangeUnseen: true }
      expect(yield* prove()).toBe(expected)
    })
  )

  it.scoped("with no ttlMs holds while a listener would have told of a change, and is not held back", () =>
    Effect.gen(function* () {
      const connection = yield* aConnection
      const { hints, hub, list, prove } = connection
      hints.voucher = new Continuity(connection)
      hints.voucher.opened()
      list(safe)
      expect(yield* prove()).toBe(true)
      hub.attach(new Feed()).push(changed, 16 * MiB)
      expect(yield* prove()).toBeUndefined()
    })
  )
})

describe("a list that is fetched after the failure", () => {
  it.scoped("decides for a tool that was not known, and waits out no outage for it", () =>
    Effect.gen(function* () {
      const { list, listings, prove } = yield* aConnection
      expect([yield* prove(() => list(safe)), listings]).toEqual([true, [false]])
    })
  )

  it.scoped("can withdraw a hint, and cannot grant one", () =>
    Effect.gen(function* () {
      const { list, listings, prove } = yield* aConnection
      list(safe)
      expect([yield* prove(() => list(unsafe)), listings]).toEqual([false, [true]])
      expect([yield* prove(() => list(safe)), listings]).toEqual([false, [true]])
    })
  )

  it.scoped("counts for one second, and does not stand in the way of a later one", () =>
    Effect.gen(function* () {
      const { hints, lifetime, list } = yield* aConnection
      const failedAt = lifetime.tick()
      const prove = hints.prove("look", failedAt, "ann", () => Effect.succeed({ joined: false }))
      list(unsafe)
      yield* TestClock.adjust(1_000)
      expect(yield* prove).toBe(false)
      yield* TestClock.adjust(1)
      expect(yield* prove).toBeUndefined()
    })
  )

  it.scoped("is fetched once more if it was already under way, or the tools changed meanwhile", () =>
    Effect.gen(function* () {
      const { hints, listings, prove } = yield* aConnection
      const counts: Array<number> = []
      for (const relist of [() => {}, () => "joined", () => hints.observe(changed)]) {
        yield* prove(relist)
        counts.push(listings.splice(0).length)
      }
      expect(counts).toEqual([1, 2, 2])
    })
  )
})
