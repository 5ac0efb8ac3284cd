// The journal behind the Promise API, with the official server. `npm run test:crash` kills real processes.
import { clientPool, connect, connectAll } from "effect-mcp-client/promise"
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"
import { beforeEach, expect, it, onTestFinished, vi } from "vitest"
import { kinds, startLedger } from "../../src/journal/ledger.js"
import { officialStdio } from "../../src/servers/index.js"

let ledger, folder
beforeEach(async () => {
  ledger = await startLedger()
  const parent = mkdtempSync(join(tmpdir(), "journal-"))
  folder = join(parent, "calls")
  return async () => {
    await ledger.stop()
    rmSync(parent, { recursive: true, maxRetries: 3 })
  }
})

const closing = async (opening) => {
  const opened = await opening
  onTestFinished(() => opened.close())
  return opened
}
const open = (kind = "stateless", options = {}) => closing(connect(ledger.urlOf(kind), { journal: folder, ...options }))
const pay = (client, invoice = "a", millis = 0, options = {}) =>
  client.callTool("pay", { invoice, millis }, { key: invoice, ...options })
const paid = (invoice = "a") => ({ content: [{ type: "text", text: `Paid ${invoice}` }] })
const entries = () =>
  readdirSync(folder)
    .filter((name) => /^call-.*json$/.test(name))
    .map((name) => join(folder, name))

/** Its lock is the weakest allowed, and `keys` gives every name. */
const storeOf = (map = new Map(), locks = new Set()) => ({
  map,
  get: async (name) => map.get(name),
  set: async (name, value) => void map.set(name, value),
  delete: async (name) => void map.delete(name),
  keys: () => map.keys(),
  lock: async (name) => {
    while (locks.has(name)) await setTimeout(1)
    locks.add(name)
    return () => locks.delete(name)
  }
})

/** The journal as a process would leave it that died, long ago, in the middle of paying. */
const leftByTheDead = async (kind, millis = 500) => {
  const journal = storeOf()
  pay(await open(kind, { journal }), "a", millis).catch(() => {})
  const [name, entry] = await vi.waitFor(
    () => {
      const [name, text] = [...journal.map].find(([name]) => name.startsWith("call-"))
      expect(ledger.runs.get("a")).toBe(1)
      expect(JSON.parse(text).resume === undefined).toBe(kind === "stateless")
      return [name, JSON.parse(text)]
    },
    { timeout: 10_000, interval: 5 }
  )
  return { entry, name, journal: storeOf(new Map([[name, JSON.stringify({ ...entry, aliveAt: 1 })]])) }
}

it.for(kinds)("runs a key once for clients that ask together and later: %s", async (kind) => {
  const clients = await Promise.all([open(kind), open(kind), open(kind)])
  const results = await Promise.all([...clients, ...clients].map((client) => pay(client, "a", 100)))
  results.push(await (await open(kind)).callTool("pay", { millis: 100, invoice: "a" }, { key: "a" }))
  expect(results).toMatchObject(Array(7).fill(paid()))
  expect([...ledger.runs]).toEqual([["a", 1]])
})

it("refuses a key that was used for another tool or other arguments", async () => {
  const client = await open()
  await pay(client)
  const refusal = { _tag: "InvalidOption", delivery: "not-run" }
  await expect(pay(client, "b", 0, { key: "a" })).rejects.toMatchObject(refusal)
  await expect(client.callTool("refund", { invoice: "a", millis: 0 }, { key: "a" })).rejects.toMatchObject(refusal)
  expect([...ledger.runs]).toEqual([["a", 1]])
})

it("gives the server's error again, without asking it", async () => {
  const client = await open()
  const call = () => client.callTool("missing", {}, { key: "a" }).catch((error) => error)
  const { code, message } = await call()
  await ledger.stop()
  expect(await call()).toMatchObject({ _tag: "RpcError", code, message, delivery: "answered" })
})

it("sends a key again that provably did not run", async () => {
  let token = () => Promise.resolve("t")
  const client = await open("stateless", { auth: { token: () => token() } })
  token = () => Promise.reject(new Error("No token"))
  await expect(pay(client)).rejects.toMatchObject({ delivery: "not-run" })
  token = () => Promise.resolve("t")
  expect(await pay(client)).toMatchObject(paid())
})

it("resumes the task of a process that died", async () => {
  const { journal } = await leftByTheDead("tasks")
  const client = await open("tasks", { journal })
  expect(await client.unknownCalls()).toMatchObject([{ key: "a", tool: "pay", resumable: true }])
  expect(await pay(client, "a", 500)).toMatchObject(paid())
  expect([await client.unknownCalls(), ledger.runs.get("a")]).toEqual([[], 1])
})

it("resumes the stream of a process that died, in that process's session", async () => {
  const { journal } = await leftByTheDead("session")
  // Once the first reader has gone, as it would have with its process.
  await setTimeout(700)
  expect(await pay(await open("session", { journal }), "a", 500)).toMatchObject(paid())
  expect(ledger.runs.get("a")).toBe(1)
})

it("says unknown when that session has gone, and stops offering to resume", async () => {
  const { entry, journal, name } = await leftByTheDead("session")
  journal.map.set(name, JSON.stringify({ ...entry, aliveAt: 1, resume: { ...entry.resume, sessionId: "gone" } }))
  const client = await open("session", { journal })
  await expect(pay(client, "a", 500)).rejects.toMatchObject({ _tag: "SessionLost", delivery: "unknown" })
  expect(await client.unknownCalls()).toMatchObject([{ key: "a", resumable: false }])
  expect(ledger.runs.get("a")).toBe(1)
})

it.for([
  { settlement: "not-run", runs: 2, result: paid() },
  { settlement: paid("by hand"), runs: 1, result: paid("by hand") }
])("holds an unknown call back until it is settled: $runs runs", async ({ result, runs, settlement }) => {
  const client = await open("stateless", { journal: (await leftByTheDead("stateless")).journal })
  await expect(pay(client, "a", 500)).rejects.toMatchObject({ _tag: "Unanswered", delivery: "unknown" })
  expect(await client.unknownCalls()).toEqual([
    { key: "a", tool: "pay", startedAt: expect.any(Number), resumable: false }
  ])
  await expect(client.settleCall("a", "done")).rejects.toMatchObject({ _tag: "InvalidOption" })
  await client.settleCall("a", settlement)
  expect(await pay(client, "a", 500)).toMatchObject(result)
  expect(ledger.runs.get("a")).toBe(runs)
  await expect(client.settleCall("a", "not-run")).rejects.toThrow("has finished")
})

it("sends an unknown call again on the caller's word that it is safe", async () => {
  const client = await open("stateless", { journal: (await leftByTheDead("stateless")).journal })
  expect(await pay(client, "a", 500, { safe: true })).toMatchObject(paid())
  expect(ledger.runs.get("a")).toBe(2)
})

it("leaves a call that was aborted as unknown, and settles none that is running", async () => {
  const client = await open()
  const controller = new AbortController()
  const call = pay(client, "a", 5_000, { signal: controller.signal })
  await vi.waitFor(() => expect(ledger.runs.size).toBe(1), 10_000)
  await expect(client.settleCall("a", "not-run")).rejects.toThrow("still running")
  await expect(pay(client, "a", 5_000, { maxTimeout: 50 })).rejects.toMatchObject({
    _tag: "Timeout",
    delivery: "unknown"
  })
  controller.abort()
  await expect(call).rejects.toMatchObject({ name: "AbortError" })
  await expect(pay(client, "a", 5_000)).rejects.toMatchObject({ _tag: "Unanswered", delivery: "unknown" })
})

it("keeps servers and accounts apart, and refuses a key that came with other credentials", async () => {
  const at = (query, options) => closing(connect(ledger.urlOf("stateless") + query, { journal: folder, ...options }))
  const pool = await closing(clientPool({ options: () => ({ journal: folder }) }))
  const refused = (client) => expect(client.then(pay)).rejects.toThrow("Set account")
  const steps = [
    [() => open().then(pay), 1],
    [() => refused(open("stateless", { auth: { token: "other" } })), 1],
    [() => refused(at("?api_key=other")), 1],
    [() => at("?tenant=2").then(pay), 2],
    [() => open("session").then(pay), 3],
    [() => open("stateless", { account: "ann" }).then(pay), 3],
    [() => at("?tenant=3", { account: "ann" }).then(pay), 4],
    [() => pool.use({ account: "ann", url: `${ledger.urlOf("stateless")}?tenant=3` }, pay), 4],
    [() => at("?tenant=3", { oauth: { account: "bob", store: storeOf() } }).then(pay), 5]
  ]
  for (const [step, runs] of steps) expect(await step().then(() => ledger.runs.get("a"))).toBe(runs)
})

it("takes keys through a group, for a local server too", async () => {
  const mcpServers = { bank: { url: ledger.urlOf("stateless") }, local: officialStdio("stateless") }
  const servers = await closing(connectAll({ mcpServers }, { journal: folder, wait: 30_000 }))
  await servers.callTool("bank__pay", { invoice: "a", millis: 0 }, { key: "a" })
  await pay(await open())
  expect(ledger.runs.get("a")).toBe(1)
  await servers.callTool("local__echo", { message: "one" }, { key: "a" })
  await expect(servers.callTool("local__echo", { message: "two" }, { key: "a" })).rejects.toThrow("belongs to")
})

it("writes private files with a version and no arguments, and none for a call without a key", async () => {
  const client = await open()
  await client.callTool("pay", { invoice: "plain" })
  expect(readdirSync(folder)).toEqual([])
  await client.callTool("pay", { invoice: "a", card: "4111-1111" }, { key: "../../a/\0 é" })
  const [file] = entries()
  expect([statSync(folder).mode & 0o777, statSync(file).mode & 0o777]).toEqual([0o700, 0o600])
  expect(JSON.parse(readFileSync(file, "utf8"))).toMatchObject({ version: 1, state: "finished" })
  expect(readFileSync(file, "utf8")).not.toContain("4111-1111")
})

it.for(["", '{"version":1,"state":"fini', "null", '{"version":1}', '{"version":3}'])(
  "sends nothing past the entry %j",
  async (text) => {
    const client = await open()
    await pay(client)
    writeFileSync(entries()[0], text)
    await expect(pay(client)).rejects.toThrow(text.includes("3") ? "newer format" : "damaged")
    expect(await pay(client, "b")).toMatchObject(paid("b"))
    if (text.includes("3")) return await expect(client.settleCall("a", "not-run")).rejects.toThrow("newer format")
    await client.settleCall("a", paid("by hand"))
    expect([await pay(client), ledger.runs.get("a")]).toEqual([paid("by hand"), 1])
  }
)

it("sends nothing when the intent cannot be written, and keeps a result whose outcome cannot", async () => {
  const store = storeOf()
  let room = 0
  const set = (name, value) => (room-- > 0 ? store.set(name, value) : Promise.reject(new Error("ENOSPC")))
  const client = await open("stateless", { journal: { ...store, set, keys: undefined } })
  const full = { _tag: "InvalidOption", delivery: "not-run", message: expect.stringContaining("ENOSPC") }
  await expect(pay(client)).rejects.toMatchObject(full)
  expect(ledger.runs.size).toBe(0)
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  room = 1
  expect(await pay(client)).toMatchObject(paid())
  expect(String(warn.mock.calls)).toContain("ENOSPC")
  await expect(client.unknownCalls()).rejects.toMatchObject({ _tag: "Unsupported" })
})

it("forgets finished calls after the retention, and never an unknown one", async () => {
  const client = await open("stateless", { journalRetention: 20 })
  await expect(pay(client, "lost", 5_000, { timeout: 200 })).rejects.toMatchObject({ delivery: "unknown" })
  await pay(client, "old")
  await pay(client)
  await setTimeout(30)
  await pay(client)
  expect(ledger.runs.get("a")).toBe(2)
  const keys = () => entries().map((file) => JSON.parse(readFileSync(file, "utf8")).key)
  await vi.waitFor(() => pay(client).then(() => expect(keys()).not.toContain("old")), 10_000)
  expect(await client.unknownCalls()).toMatchObject([{ key: "lost" }])
})

it("keeps one record of life for a pool's clients on a folder, and an item for each open call", async () => {
  const pool = await clientPool({ options: () => ({ journal: folder }) })
  const url = ledger.urlOf("stateless")
  const controller = new AbortController()
  const calls = ["ann", "ben", "cy"].map((account) =>
    pool.use({ account, url }, (client) => pay(client, account, 30_000, { signal: controller.signal })).catch(() => {})
  )
  const apart = (prefix) =>
    readdirSync(join(folder, "open")).filter((name) => name.startsWith(prefix) && name.endsWith(".json"))
  await vi.waitFor(() => expect([ledger.runs.size, apart("life-").length]).toEqual([3, 1]), 20_000)
  const lives = entries().map((file) => `life-${JSON.parse(readFileSync(file, "utf8")).holder.life}.json`)
  expect(lives).toEqual(Array(3).fill(apart("life-")[0]))
  expect(statSync(join(folder, "open")).mode & 0o777).toBe(0o700)
  controller.abort()
  await Promise.all(calls)
  await vi.waitFor(() => expect([apart("life-").length, apart("open-").length]).toEqual([0, 3]), 20_000)
  await pool.close()
  const ann = await open("stateless", { account: "ann" })
  expect(await ann.unknownCalls()).toMatchObject([{ key: "ann" }])
  await ann.settleCall("ann", "not-run")
  expect(apart("open-")).toHaveLength(2)
})

it("keeps one record of life for clients that are given one store", async () => {
  const journal = storeOf()
  for (const invoice of ["a", "b"]) pay(await open("stateless", { journal }), invoice, 30_000).catch(() => {})
  await vi.waitFor(() => expect(ledger.runs.size).toBe(2), 20_000)
  const lives = [...journal.map.values()].flatMap((text) => JSON.parse(text).holder?.life ?? [])
  expect(lives).toEqual([lives[0], lives[0]])
})

it("refuses what cannot be a key or a journal", async () => {
  const client = await open()
  for (const key of ["", " ", 17, null]) await expect(pay(client, "a", 0, { key })).rejects.toThrow("A key must")
  await expect(pay(await open("stateless", { journal: undefined }))).rejects.toThrow("needs a journal")
  await expect(open("stateless", { journal: new Map() })).rejects.toThrow("It has no lock")
  await expect(open("stateless", { journal: import.meta.filename })).rejects.toThrow(
    "a file is where a folder should be"
  )
  await expect(open("stateless", { journalRetention: -1 })).rejects.toThrow("retention")
  expect(ledger.runs.size).toBe(0)
})

it("takes a form's answer, and awaits a task, in another group", async () => {
  const mcpServers = { shop: { url: ledger.urlOf("stateless") }, slow: { url: ledger.urlOf("tasks") } }
  const group = () => closing(connectAll({ mcpServers }, { journal: folder }))
  const [first, later] = [await group(), await group()]
  const [asked, task] = JSON.parse(
    JSON.stringify([
      await first.startTool("shop__refund", { invoice: "a" }, { questions: "return" }),
      await first.startTool("slow__pay", { invoice: "b", millis: 50 }, { key: "b" })
    ])
  )
  await first.close()
  const answer = () => later.resumeTool(asked.handle, { approval: { action: "accept", content: { approver: "Ann" } } })
  const done = { _tag: "Done", result: { content: [{ text: "Ann refunded a" }] } }
  expect(await Promise.all([answer(), answer()])).toMatchObject([done, done])
  expect(await later.startTool("slow__pay", { invoice: "b", millis: 50 }, { key: "b" })).toEqual(task)
  expect(await later.awaitTask(task.handle)).toMatchObject(paid("b"))
  expect(await later.getTask(task.handle)).toMatchObject({ status: "completed" })
  expect([ledger.runs.get("a"), ledger.runs.get("b")]).toEqual([1, 1])
})

it("takes a form's answer in another client, once, however often it is sent", async () => {
  const started = await (await open()).startTool("refund", { invoice: "a" }, { questions: "return", key: "a" })
  expect(started).toMatchObject({
    _tag: "InputRequired",
    requests: { approval: { params: { message: "Who approves a?" } } }
  })
  const handle = JSON.parse(JSON.stringify(started.handle))
  const later = await open()
  const answer = () => later.resumeTool(handle, { approval: { action: "accept", content: { approver: "Ann" } } })
  const done = { _tag: "Done", result: { content: [{ text: "Ann refunded a" }] } }
  expect(await Promise.all([answer(), answer()])).toMatchObject([done, done])
  expect(ledger.runs.get("a")).toBe(1)
})
