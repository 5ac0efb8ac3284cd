import { Config, configured, Effect, Exit, expect, Fiber, it, Layer, Scope, Stream, TestClock } from "#test/effect"
import { BearerAuth, McpServers } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { among, down, group, names, server, within } from "./world.js"

const tools = [{ name: "echo" }]

const two = among({ a: { tools, url: "https://a.test/mcp" }, b: { tools, url: "https://b.test/mcp", token: "b" } })

const mixed = McpServers.layerConfig(
  {
    mcpServers: {
      a: { url: Config.String("URL"), headers: { "x-key": Config.Redacted("KEY"), "x-plain": "as written" } },
      b: { url: new URL("https://b.test/mcp"), auth: BearerAuth.layer("b") }
    }
  },
  { listen: false }
)

it.effect("layerConfig reads each Config, and leaves the other values as they are", () =>
  Effect.gen(function* () {
    expect(yield* names(yield* McpServers.McpServers)).toEqual(["a__echo", "b__echo"])
    const [first] = yield* (yield* server("a")).requests
    expect(first!.headers).toMatchObject({ "x-key": "secret", "x-plain": "as written" })
  }).pipe(Effect.provide(Layer.provide(mixed, configured({ URL: "https://a.test/mcp", KEY: "secret" }))), two)
)

it.effect("layerConfig names a value that is missing, and connects to no server", () =>
  Effect.gen(function* () {
    const error = yield* Effect.flip(Layer.build(Layer.provide(mixed, configured({ KEY: "secret" }))))
    expect(error._tag).toBe("ConfigError")
    expect(error.message).toContain("URL")
    expect([yield* (yield* server("a")).requests, yield* (yield* server("b")).requests]).toEqual([[], []])
  }).pipe(two)
)

const tagsOf = (servers: McpServers.McpServers) =>
  Effect.map(Stream.runCollect(servers.statusChanges), (all) => Array.from(all, ({ a }) => a?._tag))

it.effect("statusChanges gives the status, then each new one, and ends with the group", () =>
  Effect.gen(function* () {
    const a = yield* server("a")
    yield* a.inject(down)
    const scope = yield* Scope.make()
    const servers = yield* within("10 seconds", Scope.provide(group(), scope))
    const readers = yield* Effect.forEach([1, 2], () => Effect.forkChild(tagsOf(servers)))
    yield* TestClock.adjust("5 seconds")
    yield* Effect.andThen(a.clearFaults, TestClock.adjust("1 minute"))
    yield* Scope.close(scope, Exit.void)
    for (const reader of readers) expect(yield* Fiber.join(reader)).toEqual(["Failed", "Connected", "Closed"])
    expect(yield* tagsOf(servers)).toEqual(["Closed"])
  }).pipe(among({ a: { tools } }))
)

it.effect("statusChanges shows a server that leaves, and one that joins", () =>
  Effect.gen(function* () {
    const { config } = yield* TestServer.TestServers
    const servers = yield* group()
    const seen: Array<string | undefined> = []
    yield* Effect.forkChild(Stream.runForEach(servers.statusChanges, ({ a }) => Effect.sync(() => seen.push(a?._tag))))
    yield* TestClock.adjust(1)
    yield* Effect.andThen(servers.remove("a"), TestClock.adjust(1))
    expect(seen).toEqual(["Connected", undefined])
    yield* Effect.andThen(servers.add("a", config.mcpServers.a!), TestClock.adjust(1))
    expect(seen.at(-1)).toBe("Connected")
  }).pipe(among({ a: { tools } }))
)
