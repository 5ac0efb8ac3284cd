import { Duration, Effect, Fiber, quietly, Stored, TestClock } from "#test/effect"
import { McpServers } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

// Loading these takes real time, during which a test's clock would run on.
await import("#hosts/servers/remote")
await import("#hosts/servers/catalog/catalog")
await import("#hosts/servers/search/ToolIndex")

export const down = { cut: "connect", times: Infinity } as const
export const silent = { delay: "1 day", times: Infinity } as const

export const server = (name: string) => Effect.map(TestServer.TestServers, (all) => all.get(name))

export const group = (options?: McpServers.Options) =>
  Effect.flatMap(TestServer.TestServers, ({ config }) => McpServers.make(config, options))

export const among =
  (servers: TestServer.All) =>
  <A, E, R>(test: Effect.Effect<A, E, R>) =>
    test.pipe(Effect.scoped, Effect.provide(TestServer.layerAllWire(servers)), quietly)

/** Lets time pass until `effect` ends, and dies if it has not within `limit`. */
export const within = <A, E, R>(limit: Duration.Input, effect: Effect.Effect<A, E, R>) =>
  Effect.gen(function* () {
    const fiber = yield* Effect.forkChild(effect)
    for (let step = 0; step < 20 && !Fiber.pollUnsafe(fiber); step++)
      yield* TestClock.adjust(Duration.toMillis(limit) / 20)
    return Fiber.pollUnsafe(fiber)
      ? yield* Fiber.join(fiber)
      : yield* Effect.die(new Error(`It did not end within ${limit}`))
  })

export const names = (servers: McpServers.McpServers) =>
  Effect.map(servers.listTools, (tools) => tools.map(({ name }) => name))

export const states = (servers: McpServers.McpServers) =>
  Effect.map(servers.status.get, (status) => Object.values(status).map(({ _tag }) => _tag))

export const memory = () => {
  const entries = new Map<string, string>()
  return {
    entries,
    get: (key: string) => Effect.sync(() => Stored.of(entries.get(key))),
    set: (key: string, value: string) => Effect.sync(() => entries.set(key, value))
  }
}
