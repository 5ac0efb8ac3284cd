import { Context, Effect, Fiber, Layer, Logger, Redacted, Schema } from "effect"
import { KeyValueStore } from "effect/persistence"
import { TestClock } from "effect/testing"
import * as Root from "effect-mcp-client"
import * as V4 from "effect-mcp-client/v4"
import { BearerAuth, CallJournal, McpClient, McpError, McpServers, McpToolkit, Wire } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"
import { describe, expect, it } from "vitest"
import { run, textOf } from "./support.js"

const tools = [{ name: "pay" }, { name: "find" }]

const eventually = <A>(value: () => A) => Effect.andThen(Effect.sleep(1), Effect.sync(value))

it("has each of the root's modules, and OAuth", () => {
  expect(Object.keys(V4)).toEqual(expect.arrayContaining([...Object.keys(Root), "OAuth", "McpToolkit"]))
  for (const name of ["McpClient", "McpServers"]) {
    expect(Object.keys(V4[name])).toEqual(expect.arrayContaining(Object.keys(Root[name])))
  }
})

describe("an Effect is run that comes from", () => {
  it("a journal's store, so that a key runs once", () => {
    const entries = new Map<string, string>()
    const locks: Array<string> = []
    const journal = {
      get: (name) => eventually(() => entries.get(name)),
      set: (name, text) => eventually(() => entries.set(name, text)),
      delete: (name) => eventually(() => entries.delete(name)),
      lock: () => eventually(() => (locks.push("held"), () => eventually(() => locks.pop())))
    }
    return Effect.gen(function* () {
      for (let turn = 0; turn < 3; turn++) {
        const client = yield* McpClient.make({ url: TestServer.url, journal })
        yield* client.callTool("pay", {}, { key: "order-1" })
      }
      expect(yield* (yield* TestServer.TestServer).runs).toHaveLength(1)
      expect(locks).toEqual([])
    }).pipe(Effect.provide(TestServer.layerWire({ tools })), run)
  })

  it("a journal's store that swaps", () => {
    const entries = new Map<string, string | undefined>()
    const journal = {
      get: (name) => eventually(() => entries.get(name)),
      swap: (name, was, next) => eventually(() => entries.get(name) === was && (entries.set(name, next), true))
    }
    return Effect.gen(function* () {
      for (let turn = 0; turn < 3; turn++) {
        const client = yield* McpClient.make({ url: TestServer.url, journal })
        yield* client.callTool("pay", {}, { key: "order-1" })
      }
      expect(yield* (yield* TestServer.TestServer).runs).toHaveLength(1)
    }).pipe(Effect.provide(TestServer.layerWire({ tools })), run)
  })

  it.for(["a function", "itself"])("auth.refresh, with a token that is %s an Effect", (form) => {
    let current = "old"
    const token = eventually(() => Redacted.make(current))
    const auth = { token: form === "itself" ? token : () => token, refresh: () => eventually(() => (current = "new")) }
    return McpClient.McpClient.use((client) => client.callTool("pay")).pipe(
      Effect.map((result) => expect(textOf(result)).toBe("{}")),
      Effect.provide(TestServer.layer({ tools, token: "new" }, { auth })),
      run
    )
  })

  it("a signer", () =>
    Effect.gen(function* () {
      const requests = yield* (yield* TestServer.TestServer).requests
      expect(requests[0]?.headers.signature).toBe("signed")
    }).pipe(
      Effect.provide(TestServer.layer({}, { signer: { sign: () => eventually(() => ({ signature: "signed" })) } })),
      run
    ))

  it("serverOptions, a catalog and a toolkit's filter", () =>
    Effect.gen(function* () {
      const catalog = yield* KeyValueStore.KeyValueStore
      const serverOptions = (server) =>
        server === "bank" ? eventually(() => ({ auth: { token: "t" } })) : Effect.fail("No vault")
      const { config } = yield* TestServer.TestServers
      yield* Effect.gen(function* () {
        const servers = yield* McpServers.make(config, { catalog, serverOptions })
        const { tools } = yield* McpToolkit.make(servers, { filter: ({ name }) => eventually(() => name === "pay") })
        expect(Object.keys(tools)).toEqual(["bank__pay"])
        expect((yield* servers.status).shop.cause.message).toContain("No vault")
      }).pipe(Effect.scoped)
      expect(yield* catalog.size).toBeGreaterThan(0)
    }).pipe(
      Effect.provide([
        TestServer.layerAllWire({ bank: { tools, token: "t" }, shop: { tools } }),
        KeyValueStore.layerMemory
      ]),
      Effect.provide(Logger.layer([])),
      run
    ))
})

describe("a local server's stderr", () => {
  const program = `console.error("key", process.env.PLAIN_NAME, process.env.PLAIN_NAME.length)
    require("readline").createInterface(process.stdin).on("line", (line) => {
      const { id, method } = JSON.parse(line)
      const result = { protocolVersion: "2025-06-18", capabilities: {}, serverInfo: { name: "s", version: "1" } }
      if (method === "initialize") console.log(JSON.stringify({ jsonrpc: "2.0", id, result }))
    })`
  const local = { command: process.execPath, args: ["-e", program], era: "session" }

  it("reaches the application's Logger, without what is Redacted", async () => {
    const lines: Array<string> = []
    const logger = Logger.layer([Logger.make(({ message }) => lines.push(String(message)))])
    await run(
      Effect.provide(
        Effect.scoped(McpClient.make({ ...local, env: { PLAIN_NAME: Redacted.make("hunter2-hunter2") } })),
        logger
      )
    )
    expect(lines).toEqual(["key <redacted> 15"])
  })

  it("goes to an onStderr that gives an Effect", async () => {
    const lines: Array<string> = []
    await run(
      McpClient.make({ ...local, env: { PLAIN_NAME: "x" }, onStderr: (line) => eventually(() => lines.push(line)) })
    )
    expect(lines).toEqual(["key x 1"])
  })
})

it("uses the Wire, the BearerAuth and the CallJournal that are provided, and fails with the error classes", () =>
  Effect.gen(function* () {
    const test = yield* Layer.build(TestServer.layerWire({ tools, token: "t" }))
    const server = Context.get(test, TestServer.TestServer)
    const store = Context.get(yield* Layer.build(KeyValueStore.layerMemory), KeyValueStore.KeyValueStore)
    const services = Layer.mergeAll(
      Layer.succeed(Wire.Wire, Context.get(test, Wire.Wire)),
      BearerAuth.layer("t"),
      CallJournal.layer({ ...store, keys: undefined, lock: () => Effect.void })
    )
    const client = yield* Effect.provide(McpClient.make({ url: TestServer.url }), yield* Layer.build(services))
    yield* server.inject({ on: "tools/call", cut: "after-run" })
    expect(yield* Effect.flip(client.callTool("pay", {}, { key: "a" }))).toBeInstanceOf(McpError.Io)
    expect(yield* Effect.flip(client.callTool("pay", {}, { key: "a" }))).toMatchObject({ delivery: "unknown" })
    expect(yield* server.runs).toHaveLength(1)
  }).pipe(run))

it("encodes a tool's arguments with a Schema, and sends what a Standard Schema puts out", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const order = () => Schema.Struct({ cents: Schema.FiniteFromString })
    expect(yield* client.tool("pay", { parameters: order(), result: order() })({ cents: 5 })).toEqual({ cents: 5 })
    yield* client.tool("pay", { parameters: Schema.toStandardSchemaV1(order()) })({ cents: "5" })
    const rich = Schema.Struct({ day: Schema.Date, seats: Schema.ReadonlySet(Schema.String) })
    const booking = { day: new Date(0), seats: new Set(["1A"]) }
    expect(yield* client.tool("pay", { parameters: rich, result: rich })(booking)).toEqual(booking)
    expect((yield* (yield* TestServer.TestServer).runs).map(({ args }) => args)).toEqual([
      { cents: "5" },
      { cents: 5 },
      { day: "1970-01-01T00:00:00.000Z", seats: ["1A"] }
    ])
    const wrong = yield* Effect.flip(client.tool("pay", { parameters: order() })({ cents: "5" }))
    expect(wrong).toMatchObject({ _tag: "InvalidOption", message: expect.stringContaining("cents") })
  }).pipe(Effect.provide(TestServer.layer({ tools })), run))

it("asks for servers' options side by side, and leaves out a server whose options never come", () =>
  Effect.gen(function* () {
    const { config } = yield* TestServer.TestServers
    const asked: Array<string> = []
    const serverOptions = (server) =>
      Effect.suspend(() => (asked.push(server), server === "shop" ? Effect.never : Effect.succeed({})))
    const making = yield* Effect.forkChild(McpServers.make(config, { serverOptions }))
    while (asked.length < 2) yield* Effect.yieldNow
    yield* TestClock.adjust("30 seconds")
    const status = yield* (yield* Fiber.join(making)).status
    expect([status.bank._tag, status.shop.cause.message]).toEqual(["Connected", expect.stringContaining("30 seconds")])
  }).pipe(
    Effect.provide([TestServer.layerAllWire({ shop: {}, bank: {} }), Logger.layer([])]),
    Effect.provide(TestClock.layer()),
    run
  ))
