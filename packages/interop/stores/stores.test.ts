// npm run test:stores. The built stores, on real databases, with each client that they take.
import { connect } from "effect-mcp-client/promise"
import { postgresJournal, redisJournal } from "effect-mcp-client/stores"
import { Redis } from "ioredis"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import pg from "pg"
import { createClient } from "redis"
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest"
import { startPostgres, startRedis, stopDatabases } from "../src/journal/databases.js"
import { startLedger } from "../src/journal/ledger.js"
import { startCutter } from "./cutter.js"

const folder = mkdtempSync(join(tmpdir(), "stores-"))
const sockets = {}
let ledger
beforeAll(async () => {
  sockets.redis = await startRedis(folder)
  sockets.postgres = join(await startPostgres(), ".s.PGSQL.5432")
  ledger = await startLedger()
})
afterAll(async () => {
  await ledger?.stop()
  stopDatabases()
  rmSync(folder, { recursive: true, maxRetries: 3 })
})

const host = "127.0.0.1"
const ignore = () => {}
const unique = () => `t${crypto.randomUUID().slice(0, 8)}`
const ending = (value, end) => (onTestFinished(async () => void (await end(value))), value)
const cutterTo = async (database) => ending(await startCutter(sockets[database]), (cutter) => cutter.stop())

const ioredis = (port, options = {}) =>
  ending(new Redis({ host, port, ...options }).on("error", ignore), (redis) => redis.disconnect())
const nodeRedis = async (port) =>
  ending(await createClient({ socket: { host, port } }).on("error", ignore).connect(), (redis) => redis.destroy())
const pool = (port, options = {}) =>
  ending(new pg.Pool({ host, port, user: "postgres", ...options }).on("error", ignore), (pool) => pool.end())
const pgClient = async (port) => {
  const client = new pg.Client({ host, port, user: "postgres" }).on("error", ignore)
  await client.connect()
  return ending(client, () => client.end())
}

const drivers = {
  ioredis: ["redis", async (port, place) => redisJournal(ioredis(port), { prefix: `${place}:` })],
  redis: ["redis", async (port, place) => redisJournal(await nodeRedis(port), { prefix: `${place}:` })],
  Pool: ["postgres", async (port, table) => postgresJournal(pool(port), { table })],
  Client: ["postgres", async (port, table) => postgresJournal(await pgClient(port), { table })]
}

/** Two machines' stores on one new journal. */
const machines = async (driver) => {
  const [database, storeAt] = drivers[driver]
  const [cutter, place] = [await cutterTo(database), unique()]
  const [store, other] = [await storeAt(cutter.port, place), await storeAt(cutter.port, place)]
  await store.get("none")
  return { cutter, store, other }
}

const open = async (journal) =>
  ending(await connect(ledger.urlOf("stateless"), { journal }), (client) => client.close())
const pay = (client, invoice, millis = 0, options = {}) =>
  client.callTool("pay", { invoice, millis }, { key: invoice, ...options })
const paid = (invoice) => ({ content: [{ type: "text", text: `Paid ${invoice}` }] })

const abandon = async (client, invoice) => {
  const abort = new AbortController()
  const call = pay(client, invoice, 30_000, { signal: abort.signal })
  await vi.waitFor(() => expect(ledger.runs.get(invoice)).toBe(1), 20_000)
  abort.abort()
  await expect(call).rejects.toThrow()
  await client.close()
}

describe.for(Object.keys(drivers))("%s", (driver) => {
  it("swaps only over the text that was read, or over its own", async () => {
    const { store } = await machines(driver)
    const texts = [undefined, "", "a", "\ufeff\0 é😀"]
    const cases = texts.flatMap((found) => texts.flatMap((was) => texts.map((next) => [found, was, next])))
    for (const [n, [found, was, next]] of cases.entries()) {
      await store.swap(`n-${n}`, undefined, found)
      const swaps = found === was || found === next
      const seen = [await store.swap(`n-${n}`, was, next), await store.get(`n-${n}`)]
      expect(seen, JSON.stringify({ found, was, next })).toEqual([swaps, swaps ? next : found])
    }
  })

  it("lets one of many writers win", async () => {
    const { other, store } = await machines(driver)
    for (const round of ["first", "second"]) {
      const was = await store.get("a")
      const won = await Promise.all(
        Array.from({ length: 20 }, (_, n) => (n % 2 ? store : other).swap("a", was, round + n))
      )
      expect(won.filter(Boolean)).toHaveLength(1)
      expect(await store.get("a")).toBe(round + won.indexOf(true))
    }
  })

  it("lists a prefix, and nothing beside it", async () => {
    const { store } = await machines(driver)
    for (const name of ["open", "open-a", "open-z9", "open-gone", "opena", "Open-b", "call-a"])
      await store.swap(name, undefined, "x")
    await store.swap("open-gone", "x", undefined)
    expect((await store.keys("open-")).sort()).toEqual(["open-a", "open-z9"])
    expect(await store.keys("")).toHaveLength(6)
  })

  it("runs a key once, and keeps NUL and lone surrogates in its key and result", async () => {
    const { other, store } = await machines(driver)
    const invoice = `${unique()} \0 \ud800 😀 12345678901234567890`
    const clients = [await open(store), await open(other)]
    const results = await Promise.all([...clients, ...clients].map((client) => pay(client, invoice, 50)))
    expect([...results, await pay(await open(other), invoice, 50)]).toMatchObject(Array(5).fill(paid(invoice)))
    expect(ledger.runs.get(invoice)).toBe(1)
  })

  it("lists an unknown call, and settles it", async () => {
    const { other, store } = await machines(driver)
    const [invoice, client] = [unique(), await open(other)]
    await abandon(await open(store), invoice)
    expect(await client.unknownCalls()).toMatchObject([{ key: invoice }])
    await client.settleCall(invoice, paid("by transfer"))
    expect([await pay(client, invoice, 30_000), await client.unknownCalls()]).toEqual([paid("by transfer"), []])
  })
})

describe.for(["ioredis", "redis", "Pool"])("%s, with its connection cut", (driver) => {
  it.for([
    ["open", "request"],
    ["open", "reply"],
    ["finished", "request"],
    ["finished", "reply"]
  ])("keeps the result when the write of the %s entry loses its %s", async ([state, cut]) => {
    const { cutter, other, store } = await machines(driver)
    const invoice = unique()
    const [result] = await Promise.all([pay(await open(store), invoice), cutter.cutAt(`"state":"${state}"`, cut)])
    const next = await open(other)
    expect([result, await pay(next, invoice)]).toMatchObject([paid(invoice), paid(invoice)])
    expect([ledger.runs.get(invoice), await next.unknownCalls()]).toEqual([1, []])
  })

  it("keeps a finished entry when the intent arrives after it", async () => {
    const { cutter, other, store } = await machines(driver)
    const invoice = unique()
    const [, deliver] = await Promise.all([pay(await open(store), invoice), cutter.cutAt('"state":"open"', "late")])
    await deliver()
    const [name] = await other.keys("call-")
    expect(JSON.parse(await other.get(name))).toMatchObject({ state: "finished" })
    expect([await pay(await open(other), invoice), ledger.runs.get(invoice)]).toMatchObject([paid(invoice), 1])
  })

  it("refuses a write that is sent again after another machine's", async () => {
    const { cutter, other, store } = await machines(driver)
    await store.swap("a", undefined, "open")
    const was = await store.get("a")
    await other.swap("a", was, "finished")
    const [swapped] = await Promise.all([store.swap("a", was, "stale"), cutter.cutAt("stale", "request")])
    expect([swapped, await other.get("a")]).toEqual([false, "finished"])
  })
})

describe("Redis", () => {
  const scans = async (redis) => /cmdstat_scan:calls=(\d+)/.exec(await redis.info("commandstats"))?.[1]

  it("opens and lists what a store with a lock has left under mcp:", async () => {
    const redis = ioredis((await cutterTo("redis")).port, { db: 1 })
    const before = {
      get: (name) => redis.get(`mcp:${name}`),
      set: (name, value) => redis.set(`mcp:${name}`, value),
      delete: (name) => redis.del(`mcp:${name}`),
      lock: () => ignore,
      keys: async (prefix) => (await redis.keys(`mcp:${prefix}*`)).map((key) => key.slice("mcp:".length))
    }
    const [finished, unknown, old] = [unique(), unique(), await open(before)]
    await pay(old, finished)
    await old.unknownCalls()
    await abandon(old, unknown)

    const client = await open(redisJournal(redis))
    expect([await pay(client, finished), ledger.runs.get(finished)]).toMatchObject([paid(finished), 1])
    expect(await client.unknownCalls()).toMatchObject([{ key: unknown }])
  })

  it("walks the database once, under the client's own prefix too, and then reads pages of the set", async () => {
    const { port } = await cutterTo("redis")
    const redis = ioredis(port, { db: 2, keyPrefix: "[app]*:" })
    const names = Array.from({ length: 2_500 }, (_, n) => `call-${n}`).sort()
    await redis.mset(names.flatMap((name) => [`mcp:${name}`, "x"]))
    await ioredis(port, { db: 2 }).set("a-other:mcp:call-foreign", "x")
    expect(await redisJournal(redis).keys("call-")).toEqual(names)
    const walked = await scans(redis)
    expect(await redisJournal(redis).keys("call-")).toEqual(names)
    expect([Number(walked) > 0, await scans(redis)]).toEqual([true, walked])
  })
})

describe("PostgreSQL", () => {
  it("lets many workers make the table at once", async () => {
    const { port } = await cutterTo("postgres")
    const clients = await Promise.all(Array.from({ length: 8 }, () => pgClient(port)))
    for (let round = 0; round < 5; round++) {
      const table = `public.${unique()}`
      const swaps = clients.map((client, n) => postgresJournal(client, { table }).swap(`n-${n}`, undefined, "x"))
      expect(await Promise.all(swaps)).toEqual(Array(8).fill(true))
    }
  })

  it("works for a role that may not make tables, once there is one", async () => {
    const [{ port }, table] = [await cutterTo("postgres"), unique()]
    const admin = pool(port)
    await admin.query(`CREATE ROLE ${table} LOGIN`)
    const store = postgresJournal(pool(port, { user: table, database: "postgres" }), { table })
    await expect(store.get("a")).rejects.toThrow("permission denied")
    await postgresJournal(admin, { table }).get("a")
    await admin.query(`GRANT SELECT, INSERT, UPDATE, DELETE ON ${table} TO ${table}`)
    expect(await store.swap("a", undefined, "x")).toBe(true)
  })

  it("sends nothing once a lone Client has lost its connection", async () => {
    const { cutter, store } = await machines("Client")
    const [invoice, client] = [unique(), await open(store)]
    cutter.stop()
    await expect(pay(client, invoice)).rejects.toThrow("The journal could not be read")
    expect(ledger.runs.has(invoice)).toBe(false)
  })
})
