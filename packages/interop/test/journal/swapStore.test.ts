// A store that compares and swaps, in memory. `npm run test:stores` has the real databases.
import { Effect } from "effect"
import { CallJournal } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import * as McpClient from "effect-mcp-client/McpClient"
import { connect } from "effect-mcp-client/promise"
import { postgresJournal, redisJournal } from "effect-mcp-client/stores"
import { build } from "esbuild"
import { beforeEach, expect, it, onTestFinished } from "vitest"
import { startLedger } from "../../src/journal/ledger.js"

let ledger
beforeEach(async () => {
  ledger = await startLedger()
  return () => ledger.stop()
})

class InMemory {
  map = new Map()
  async get(name) {
    return this.map.get(name) ?? null
  }
  async swap(name, was, next) {
    if (this.map.get(name) !== was) return false
    if (next === undefined) this.map.delete(name)
    else this.map.set(name, next)
    return true
  }
  keys() {
    return this.map.keys()
  }
}

const pay = (client) => client.callTool("pay", { invoice: "a" }, { key: "a" })

const ways = {
  option: async (journal) => {
    const client = await connect(ledger.urlOf("stateless"), { journal })
    onTestFinished(() => client.close())
    return pay(client)
  },
  Layer: (store) =>
    Effect.flatMap(McpClient.McpClient, pay).pipe(
      Effect.provide(NodeMcpClient.layer({ url: ledger.urlOf("stateless") })),
      Effect.provide(CallJournal.layer(store)),
      Effect.runPromise
    )
}

it("runs a key once, whether the store is an option or a Layer", async () => {
  const store = new InMemory()
  const results = await Promise.all([ways.option(store), ways.Layer(store), ways.option(store), ways.Layer(store)])
  expect(results).toMatchObject(Array(4).fill({ content: [{ text: "Paid a" }] }))
  expect([...ledger.runs]).toEqual([["a", 1]])
})

it.for(Object.keys(ways))("sends nothing if a swap does not say whether it wrote: %s", async (way) => {
  await expect(ways[way]({ get: () => undefined, swap: () => "OK" })).rejects.toThrow("must give true or false")
  expect(ledger.runs.size).toBe(0)
})

it("refuses what is not a client, or not a table's name", () => {
  expect(() => redisJournal("redis://localhost")).toThrow("takes a client")
  expect(() => postgresJournal(undefined)).toThrow("takes a Pool or a Client")
  expect(() => postgresJournal({ query: () => {} }, { table: 'a"b' })).toThrow("table must be")
})

it("/stores loads no package and nothing of Node's", async () => {
  const stdin = { contents: `export * from "effect-mcp-client/stores"`, resolveDir: import.meta.dirname }
  const { metafile } = await build({ stdin, bundle: true, write: false, metafile: true, tsconfigRaw: {} })
  expect(Object.keys(metafile.inputs).filter((path) => !path.includes("dist/stores/"))).toEqual(["<stdin>"])
})
