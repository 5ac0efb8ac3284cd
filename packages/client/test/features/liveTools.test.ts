import { describe, Effect, Exit, expect, Fiber, it, Logger, loggingTo, Scope, Stream } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { answer, count, pass, settle } from "./script.js"

const watch = Effect.gen(function* () {
  const live = yield* (yield* McpClient.McpClient).liveTools
  const seen: Array<string> = []
  const reader = yield* Effect.forkChild(
    Stream.runForEach(live.changes, (tools) => Effect.sync(() => seen.push(tools.map(({ name }) => name).join())))
  )
  yield* settle
  return { live, seen, reader, server: yield* TestServer.TestServer }
})

const streams = ({ method, verb }: TestServer.Request) => verb === "GET" || method === "subscriptions/listen"

describe.each(["stateless", "session"] as const)("in the %s era", (era) => {
  const layer = TestServer.layer({ era, tools: [{ name: "a" }], replay: false })

  it.scoped("follows changes, repeats no list, and takes no notification from a subscriber", () =>
    Effect.gen(function* () {
      const { live, seen, server } = yield* watch
      yield* Effect.andThen(server.setTools([{ name: "a" }, { name: "b" }]), settle)
      yield* Effect.andThen(server.notify("notifications/tools/list_changed"), settle)
      expect(seen).toEqual(["a", "a,b"])
      expect(yield* live.get).toHaveLength(2)
      const heard = yield* Stream.runCollect(Stream.take((yield* McpClient.McpClient).notifications, 2))
      expect([...heard].map(({ method }) => method)).toEqual(Array(2).fill("notifications/tools/list_changed"))
    }).pipe(Effect.provide(layer))
  )

  it.scoped.each(["disconnect", "restart"] as const)("finds a change that went unannounced during a %s", (fault) =>
    Effect.gen(function* () {
      const { seen, server } = yield* watch
      yield* server.inject({ on: streams, cut: "connect", times: 2 })
      yield* server[fault]
      yield* server.setTools([{ name: "b" }])
      yield* pass(10_000, 500)
      expect(seen).toEqual(["a", "b"])
    }).pipe(Effect.provide(layer))
  )

  it.scoped("keeps the last list while listing fails, warns once, and tries again", () => {
    const warnings: Array<unknown> = []
    const logger = Logger.make(({ message }) => warnings.push(message))
    return Effect.gen(function* () {
      const { live, seen, server } = yield* watch
      yield* server.inject(answer("tools/list", () => ({ tools: "none" }), { times: 3 }))
      yield* Effect.andThen(server.setTools([{ name: "b" }]), settle)
      expect(yield* live.get).toMatchObject([{ name: "a" }])
      yield* pass(5_000, 500)
      expect(seen).toEqual(["a", "b"])
      expect(warnings).toEqual([[expect.stringContaining("out of date")]])
    }).pipe(Effect.provide(layer), Effect.provide(loggingTo(logger)))
  })

  it.scoped("lists again when a change races the answer", () =>
    Effect.gen(function* () {
      const { seen, server } = yield* watch
      yield* server.inject(
        answer("tools/list", () => ({ tools: [{ name: "b", inputSchema: {} }] }), { delay: 100, times: 1 })
      )
      yield* Effect.andThen(server.setTools([{ name: "b" }]), settle)
      yield* server.setTools([{ name: "c" }])
      yield* pass(100)
      expect(seen.at(-1)).toBe("c")
    }).pipe(Effect.provide(layer))
  )
})

it.scoped("paces itself against a flood of changes, and still ends up current", () =>
  Effect.gen(function* () {
    const { seen, server } = yield* watch
    for (let n = 1; n <= 30; n++) yield* Effect.andThen(server.setTools([{ name: `t${n}` }]), settle)
    expect(yield* count("tools/list")).toBe(1 + 10)
    yield* pass(1_000)
    expect(seen.at(-1)).toBe("t30")
  }).pipe(Effect.provide(TestServer.layer()))
)

it.effect("ends its readers and its subscription with its scope", () =>
  Effect.gen(function* () {
    const scope = yield* Scope.make()
    const { reader, server } = yield* Scope.provide(watch, scope)
    expect(yield* server.connections).toBe(1)
    yield* Scope.close(scope, Exit.void)
    yield* Fiber.join(reader)
    expect(yield* server.connections).toBe(0)
  }).pipe(Effect.provide(TestServer.layer()))
)

it.scoped("ends its readers when the client closes", () =>
  Effect.gen(function* () {
    const { reader, seen } = yield* Effect.provide(watch, TestServer.layer({ tools: [{ name: "a" }] }))
    yield* Fiber.join(reader)
    expect(seen).toEqual(["a"])
  })
)

it.scoped("fails if the first listing does", () =>
  Effect.gen(function* () {
    expect((yield* Effect.flip(watch))._tag).toBe("InvalidResult")
  }).pipe(Effect.provide(TestServer.layer({ faults: [answer("tools/list", () => ({}))] })))
)
