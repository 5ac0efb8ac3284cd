import { Clock, describe, Effect, Exit, expect, Fiber, it, Scope, TestClock } from "#test/effect"
import { McpClient, McpClientPool, McpServers, Wire } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { states } from "./world.js"

const { url } = TestServer
const namesOf = (count) => Array.from({ length: count }, (_, n) => `n${n}`)

const kinds = {
  pool: (names) =>
    Effect.gen(function* () {
      const pool = yield* McpClientPool.make({ capacity: 1000, connect: () => McpClient.make({ url, listen: false }) })
      yield* Effect.forEach(names, (account) => pool.use({ account, url }, () => Effect.void))
      return { hang: (account) => pool.use({ account, url }, (client) => client.callTool("hang")) }
    }),
  group: (names) =>
    Effect.map(
      McpServers.make({ mcpServers: Object.fromEntries(names.map((name) => [name, { url }])) }, { listen: false }),
      (servers) => ({ servers, hang: (name) => servers.callTool(`${name}__hang`) })
    )
}

/** Closing goes by turns of the event loop, which the test clock does not move. */
const turnsUntil = (holds) =>
  Effect.repeat(
    Effect.promise(() => new Promise((resolve) => setTimeout(resolve))),
    { until: holds }
  )

/** With `silent`, no DELETE is answered. Each takes `cost` milliseconds to send. */
const setUp = (kind, count, { cost = 0, silent = false } = {}) =>
  Effect.gen(function* () {
    const network = yield* Wire.Wire
    const deletes = { sent: 0, open: 0 }
    const exchange = (request, receiver) => {
      if (request.method === "DELETE") deletes.sent++
      if (request.method !== "DELETE" || !silent) return network.exchange(request, receiver)
      deletes.open++
      return { pause: () => {}, resume: () => {}, abort: () => deletes.open-- }
    }
    const base = yield* Clock.current
    const nanos = () => Clock.monotonicTimeNanosUnsafe(base) + BigInt(deletes.sent * cost * 1e6)
    const clock = Object.assign(Object.create(base), { unsafeCurrentTimeNanos: nanos, monotonicTimeNanosUnsafe: nanos })
    const scope = yield* Scope.make()
    const made = yield* Effect.provideService(
      Scope.provide(Clock.provide(kinds[kind](namesOf(count)), clock), scope),
      Wire.Wire,
      { exchange }
    )
    return { ...made, deletes, close: Effect.forkChild(Scope.close(scope, Exit.void)) }
  })

const world = Effect.provide(
  TestServer.layerWire({ era: "session", tools: [{ name: "hang", run: () => Effect.never }] })
)

describe.each(Object.keys(kinds))("closing a large %s", (kind) => {
  it.scoped("sends the first requests before it has begun on the last client, and ends every session", () =>
    Effect.gen(function* () {
      const { close, deletes } = yield* setUp(kind, 200)
      const closing = yield* close
      yield* turnsUntil(() => deletes.sent > 0)
      expect(deletes.sent).toBeLessThan(200)
      yield* Fiber.join(closing)
      expect(deletes.sent).toBe(200)
    }).pipe(world)
  )

  it.scoped("is held up by no silent server, and takes one closeTimeout in all", () =>
    Effect.gen(function* () {
      const { close, deletes } = yield* setUp(kind, 100, { silent: true })
      const closing = yield* close
      yield* turnsUntil(() => deletes.sent === 100)
      yield* Effect.andThen(TestClock.adjust("2 seconds"), Fiber.join(closing))
      expect(deletes.open).toBe(0)
    }).pipe(world)
  )

  it.scoped("returns when its time is up, and frees the rest afterwards", () =>
    Effect.gen(function* () {
      const { close, deletes } = yield* setUp(kind, 300, { silent: true })
      const closing = yield* close
      yield* turnsUntil(() => deletes.sent === 300)
      yield* Effect.andThen(TestClock.adjust(1990), Fiber.join(closing))
      expect(deletes.open).toBe(300)
      yield* TestClock.adjust(10)
      expect(deletes.open).toBe(0)
    }).pipe(world)
  )

  it.scoped("ends as many sessions as its time allows", () =>
    Effect.gen(function* () {
      const { close, deletes } = yield* setUp(kind, 200, { cost: 20 })
      yield* Effect.flatMap(close, Fiber.join)
      expect(deletes.sent).toBeGreaterThanOrEqual(100)
      expect(deletes.sent).toBeLessThanOrEqual(132)
    }).pipe(world)
  )

  it.scoped("first of all ends the calls under way", () =>
    Effect.gen(function* () {
      const { close, deletes, hang, servers } = yield* setUp(kind, 100)
      const call = yield* Effect.forkChild(
        Effect.map(Effect.flip(hang("n99")), ({ reason }) => [reason, deletes.sent < 64])
      )
      yield* TestClock.adjust(1)
      const closing = yield* close
      expect(yield* Fiber.join(call)).toEqual(["closed", true])
      if (servers) expect(new Set(yield* states(servers))).toEqual(new Set(["Closed"]))
      yield* Fiber.join(closing)
    }).pipe(world)
  )
})
