import { describe, Effect, expect, Fiber, it, Stream, TestClock } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"

const changed = "notifications/prompts/list_changed"
const opensListener = ({ method, verb }: TestServer.Request) => verb === "GET" || method === "subscriptions/listen"

const listening = Effect.gen(function* () {
  const [client, server] = yield* Effect.all([McpClient.McpClient, TestServer.TestServer])
  const heard: Array<string> = []
  yield* Effect.forkScoped(
    Stream.runForEach(yield* client.subscribe, ({ method }) => Effect.succeed(heard.push(method)))
  )
  return { client, server, heard }
})

describe.each(["session", "stateless"] as const)("the listener, %s era", (era) => {
  it.scoped("tries again when a reopening is never answered", () =>
    Effect.gen(function* () {
      const { heard, server } = yield* listening
      yield* server.inject({ on: opensListener, delay: "1 day" })
      yield* server.disconnect
      yield* TestClock.adjust("2 minutes")
      yield* server.notify(changed)
      yield* TestClock.adjust(0)
      expect(heard.at(-1)).toBe(changed)
    }).pipe(Effect.provide(TestServer.layer({ era })))
  )

  it.scoped("keeps trying when its first openings are never answered", () =>
    Effect.gen(function* () {
      const server = yield* TestServer.TestServer
      const subscribing = yield* Effect.forkChild(listening)
      yield* TestClock.adjust("6 minutes")
      const { heard } = yield* Fiber.join(subscribing)
      yield* server.notify(changed)
      yield* TestClock.adjust(0)
      expect(heard).toEqual(["effect-mcp-client/gap", changed])
    }).pipe(Effect.provide(TestServer.layer({ era, faults: [{ on: opensListener, delay: "1 day", times: 4 }] })))
  )

  it.scoped("leaves an open stream alone, however quiet", () =>
    Effect.gen(function* () {
      const { server } = yield* listening
      yield* TestClock.adjust("2 hours")
      expect((yield* server.requests).filter(opensListener)).toHaveLength(1)
    }).pipe(Effect.provide(TestServer.layer({ era })))
  )
})

it.scoped("a push between a new session and its stream is followed by a gap", () =>
  Effect.gen(function* () {
    const { client, heard, server } = yield* listening
    yield* server.inject({ on: "GET", delay: "1 second", times: Infinity })
    yield* server.expireSessions
    yield* client.ping
    yield* TestClock.adjust("500 millis")
    heard.length = 0
    yield* server.notify(changed)
    yield* TestClock.adjust("1 second")
    expect(heard).toEqual(["effect-mcp-client/gap"])
  }).pipe(Effect.provide(TestServer.layer({ era: "session" })))
)
