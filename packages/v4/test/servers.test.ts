import { Context, Effect, Fiber, Schedule, Stream } from "effect"
import { KeyValueStore } from "effect/persistence"
import { TestClock } from "effect/testing"
import { McpServers } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"
import { expect, it } from "vitest"
import { run, textOf } from "./support.js"

const Name = Context.Reference("Name", { defaultValue: () => "nobody" })

const all = {
  docs: {
    tools: [{ name: "search" }, { name: "hang", run: () => Effect.never }],
    resources: [{ uri: "a:b", name: "b" }]
  },
  files: { era: "session", tools: [{ name: "read" }, { name: "erase" }] }
} satisfies TestServer.All

const test = (body: (servers: TestServer.TestServers) => Generator) => () =>
  Effect.gen(function* () {
    yield* body(yield* TestServer.TestServers)
  }).pipe(
    Effect.scoped,
    Effect.provide([TestServer.layerAllWire(all), KeyValueStore.layerMemory]),
    Effect.provide(TestClock.layer()),
    run
  )

const names = (group: McpServers.McpServers) => Effect.map(group.listTools, (tools) => tools.map(({ name }) => name))

it(
  "lists and calls over all servers, and asks for approval as the caller",
  test(function* ({ config }) {
    const group = yield* McpServers.make(config, {
      filter: (tool) => tool.name !== "erase",
      approve: () => Effect.map(Effect.service(Name), (name) => name === "admin")
    })
    expect((yield* names(group)).sort()).toEqual(["docs__hang", "docs__search", "files__read"])
    expect(yield* group.listResources).toMatchObject([{ server: "docs", uri: "a:b" }])
    const call = group.callTool("files__read", { path: "a" })
    expect(textOf(yield* Effect.provideService(call, Name, "admin"))).toBe(`{"path":"a"}`)
    expect(yield* Effect.catchTag(call, "Authorization", ({ delivery }) => Effect.succeed(delivery))).toBe("not-run")
    expect((yield* group.client("files")).server.era).toBe("session")
  })
)

it(
  "gives an entry the group's options, unless it has its own",
  test(function* ({ config: { mcpServers } }) {
    const group = yield* McpServers.make({ servers: { usual: mcpServers.docs } }, { timeout: "5 seconds" })
    yield* group.add("patient", { ...mcpServers.docs, timeout: "9 seconds" })
    yield* group.listTools
    const endOf = (name: string) =>
      Effect.andThen(
        Effect.flip(group.callTool(name)),
        Effect.clockWith((clock) => clock.currentTimeMillis)
      )
    const fiber = yield* Effect.forkChild(Effect.forEach(["usual__hang", "patient__hang"], endOf, { concurrency: 2 }))
    yield* TestClock.adjust("1 minute")
    expect(yield* Fiber.join(fiber)).toEqual([5_000, 9_000])
  })
)

it(
  "lets a server that was down rejoin by a Schedule",
  test(function* ({ config, get }) {
    yield* get("files").inject({ cut: "connect", times: Infinity })
    const group = yield* McpServers.make(config, { retry: Schedule.recurs(0), rejoin: Schedule.spaced("1 hour") })
    const { files } = yield* group.status
    expect(yield* Effect.flip(files.cause)).toMatchObject({ _tag: "Io" })
    yield* get("files").clearFaults
    yield* TestClock.adjust("59 minutes")
    expect((yield* group.status).files._tag).toBe("Failed")
    yield* TestClock.adjust("1 minute")
    yield* Stream.runDrain(Stream.takeUntil(group.statusChanges, ({ files }) => files._tag === "Connected"))
    expect(yield* names(group)).toContain("files__read")
  })
)

it(
  "keeps its catalog in a KeyValueStore",
  test(function* ({ config, get }) {
    const catalog = yield* KeyValueStore.KeyValueStore
    const listed = Effect.scoped(Effect.flatMap(McpServers.make(config, { catalog }), names))
    const first = yield* listed
    const requests = yield* get("docs").requests
    expect([first.length, yield* listed, yield* get("docs").requests]).toEqual([4, first, requests])
  })
)

it.for([
  [{}, {}, /mcpServers/],
  [{ mcpServers: { docs: null } }, {}, /docs/],
  [{ mcpServers: { docs: {} } }, {}, /docs/],
  [{ mcpServers: {} }, { wait: "soon" }, /wait/],
  [{ mcpServers: {} }, { approve: true }, /approve/]
])("refuses %j with %j", async ([config, options, message]) => {
  const error = await run(Effect.flip(McpServers.make(config, options)))
  expect(error).toMatchObject({ _tag: "InvalidOption", message: expect.stringMatching(message) })
})
