import { describe, Effect, expect, Fiber, it, Layer, Stream, TestClock, spaced, Option } from "#test/effect"
import { BearerAuth, McpClient, McpError, McpServers } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { among, down, group, names, server, silent, states, within } from "./world.js"

const tools = [{ name: "echo" }]

describe.each(["session", "stateless"] as const)("in the %s era", (era) => {
  it.effect("a dead and a silent server cost one wait, and join when they come up", () =>
    Effect.gen(function* () {
      const servers = yield* within("6 seconds", group({ timeout: "20 seconds" }))
      expect(yield* states(servers)).toEqual(["Connected", "Failed", "Connecting"])
      expect((yield* servers.status.get).dead).toMatchObject({ cause: { _tag: "Io", code: "ECONNREFUSED" } })
      expect(yield* names(servers)).toEqual(["up__echo"])
      expect(yield* within("5 seconds", Effect.flip(servers.callTool("dead__echo")))).toMatchObject({
        _tag: "Io",
        delivery: "not-run"
      })
      const impatient = Effect.flip(servers.callTool("mute__echo", {}, { timeout: 100 }))
      expect(yield* within("1 second", impatient)).toMatchObject({ _tag: "Timeout", delivery: "not-run" })

      yield* (yield* server("dead")).clearFaults
      yield* (yield* server("mute")).clearFaults
      const allUp = Stream.filter(servers.status.changes, (all) =>
        Object.values(all).every((s) => s._tag === "Connected")
      )
      yield* within("2 minutes", Stream.runHead(allUp))
      expect(yield* names(servers)).toEqual(["up__echo", "dead__echo", "mute__echo"])
    }).pipe(among({ up: { era, tools }, dead: { era, tools, faults: [down] }, mute: { era, tools, faults: [silent] } }))
  )

  it.effect("a server that falls silent holds up one list, and no other", () =>
    Effect.gen(function* () {
      const servers = yield* group()
      yield* servers.callTool("a__echo")
      yield* (yield* server("a")).inject(silent)
      expect(yield* within("6 seconds", names(servers))).toEqual(["a__echo", "b__echo"])
      expect(yield* names(servers)).toEqual(["a__echo", "b__echo"])
      yield* (yield* server("a")).clearFaults
    }).pipe(among({ a: { era, tools }, b: { era, tools } }))
  )

  it.effect.each([true, false])("a tool that a call enables is in the next list (listen: %s)", (listen) =>
    Effect.gen(function* () {
      const a = yield* server("a")
      yield* a.setTools([{ name: "enable", run: () => Effect.as(a.setTools([{ name: "enabled" }]), "done") }])
      const servers = yield* group({ listen })
      yield* servers.callTool("a__enable")
      expect(yield* names(servers)).toEqual(["a__enabled"])
    }).pipe(among({ a: { era } }))
  )

  it.effect("idleTimeout stops a server with no open work, and a call starts it again", () =>
    Effect.gen(function* () {
      const servers = yield* group({ idleTimeout: "10 seconds" })
      const call = yield* Effect.forkChild(servers.callTool("b__slow"))
      yield* TestClock.adjust("29 seconds")
      expect(yield* states(servers)).toEqual(["Idle", "Connected"])
      expect(yield* (yield* server("a")).connections).toBe(0)
      expect(yield* names(servers)).toEqual(["a__echo", "b__slow"])
      yield* within("2 seconds", Fiber.join(call))
      yield* TestClock.adjust("11 seconds")
      expect(yield* states(servers)).toEqual(["Idle", "Idle"])
      yield* servers.callTool("a__echo")
      expect(yield* states(servers)).toEqual(["Connected", "Idle"])
    }).pipe(
      among({
        a: { era, tools },
        b: { era, tools: [{ name: "slow", run: () => Effect.as(Effect.sleep(30_000), "") }] }
      })
    )
  )
})

it.effect("resources, prompts and notifications carry their server", () =>
  Effect.gen(function* () {
    const servers = yield* McpServers.McpServers
    expect(yield* servers.listResources).toMatchObject([{ server: "a", uri: "x:1" }, { server: "b" }])
    expect(yield* servers.listPrompts).toMatchObject([{ server: "b", name: "greet" }])
    expect((yield* servers.readResource("b", "x:1")).contents).toMatchObject([{ text: "of b" }])
    expect((yield* servers.getPrompt("b", "greet")).messages).toHaveLength(1)
    const heard = yield* servers.subscribe
    yield* (yield* server("b")).notify("notifications/message", { level: "info", data: "hi" })
    yield* (yield* server("a")).setTools(tools)
    const both = Array.from(yield* Stream.runCollect(Stream.take(heard, 2)), (n) => `${n.server} ${n.method}`)
    expect(both.sort()).toEqual(["a notifications/tools/list_changed", "b notifications/message"])
    expect(yield* names(servers)).toEqual(["a__echo"])
  }).pipe(
    Effect.scoped,
    Effect.provide(
      TestServer.layerAll({
        a: { resources: [{ uri: "x:1", name: "one", text: "of a" }] },
        b: {
          era: "session",
          resources: [{ uri: "x:1", name: "one", text: "of b" }],
          prompts: [{ name: "greet", get: () => "Hello" }]
        }
      })
    )
  )
)

it.effect("a server has its own credentials, and a needed sign-in shows", () =>
  Effect.gen(function* () {
    const auth = BearerAuth.layer("token-a")
    const serverOptions = (name: string) => (name === "a" ? { auth } : undefined)
    const servers = yield* Effect.provide(group({ serverOptions }), BearerAuth.layer("ambient"))
    yield* Effect.provide(Effect.flip(servers.callTool("b__echo")), BearerAuth.layer("ambient"))
    expect(yield* states(servers)).toEqual(["Connected", "SignInRequired"])
    const sent = yield* (yield* server("b")).requests
    expect(new Set(sent.map(({ headers }) => headers.authorization))).toEqual(new Set([undefined]))

    yield* (yield* server("a")).requireToken("another")
    yield* Effect.flip(servers.callTool("a__echo"))
    yield* TestClock.adjust(1)
    expect((yield* states(servers))[0]).toBe("SignInRequired")
    expect((yield* Effect.flip(group({ auth } as object))).message).toContain("auth belongs to one server")
  }).pipe(among({ a: { tools, token: "token-a" }, b: { tools, token: "ambient" } }))
)

it.effect("a person's sign-in shows while it lasts, and one who declined is not asked again", () =>
  Effect.gen(function* () {
    let asked = 0
    const declined = new McpError.Authorization({ message: "No.", code: "access_denied", delivery: "not-run" })
    const auth = Layer.succeed(BearerAuth.BearerAuth, {
      credential: () => Effect.succeed(undefined),
      recover: ({ askPerson }) => (asked++, askPerson(Effect.delay(Effect.fail(declined), "1 minute")))
    })
    const servers = yield* within("6 seconds", group({ serverOptions: () => ({ auth }) }))
    expect(yield* states(servers)).toEqual(["SigningIn"])
    yield* TestClock.adjust("1 hour")
    expect([yield* states(servers), asked]).toEqual([["SignInRequired"], 1])
  }).pipe(among({ a: { tools, token: "secret" } }))
)

it.effect("a failed server is tried on the given Schedule, and then only when asked", () =>
  Effect.gen(function* () {
    const servers = yield* group({ rejoin: spaced(2, 60_000) })
    const a = yield* server("a")
    yield* TestClock.adjust("10 minutes")
    expect([...new Set((yield* a.requests).map(({ at }) => at))]).toEqual([0, 60_000, 120_000])
    yield* a.requireToken(undefined)
    yield* servers.refresh("a")
    expect(yield* names(servers)).toEqual(["a__echo"])
  }).pipe(among({ a: { tools, token: "secret" } }))
)

it.effect("servers are added and removed while it runs", () =>
  Effect.gen(function* () {
    const { config } = yield* TestServer.TestServers
    const servers = yield* McpServers.make({ mcpServers: { off: { ...config.mcpServers.a!, disabled: true } } })
    const heard = yield* servers.subscribe
    yield* servers.add("my server", config.mcpServers.a!)
    const [name = ""] = yield* names(servers)
    expect(servers.originOf(name)).toMatchObject({ server: "my server", tool: { name: "hang" } })
    expect((yield* Effect.flip(servers.add("my server", config.mcpServers.a!))).message).toContain("is there already")
    const call = yield* Effect.forkChild(Effect.flip(servers.callTool(name)))
    yield* TestClock.adjust(1)
    yield* within("3 seconds", servers.remove("my server"))
    expect(yield* Fiber.join(call)).toMatchObject({ _tag: "Io", delivery: "unknown" })
    expect([yield* names(servers), yield* states(servers)]).toEqual([[], []])
    expect(yield* (yield* server("a")).connections).toBe(0)
    const events = Array.from(yield* Stream.runCollect(Stream.take(heard, 2)))
    expect(events.map(({ method }) => method)).toEqual(Array(2).fill("notifications/tools/list_changed"))
  }).pipe(among({ a: { tools: [{ name: "hang", run: () => Effect.never }] } }))
)

it.effect("closing ends the streams and every connection, and later calls fail", () =>
  Effect.gen(function* () {
    const [servers, status, heard] = yield* Effect.gen(function* () {
      const servers = yield* group({ wait: 0 })
      const status = yield* Effect.forkDetach(Stream.runLast(servers.status.changes))
      const heard = yield* Effect.forkDetach(Stream.runDrain(servers.notifications))
      yield* TestClock.adjust(1)
      return [servers, status, heard] as const
    }).pipe(Effect.scoped)
    expect(Option.getOrThrow(yield* Fiber.join(status))).toEqual({ a: { _tag: "Closed" }, mute: { _tag: "Closed" } })
    yield* Fiber.join(heard)
    expect([yield* (yield* server("a")).connections, yield* (yield* server("mute")).connections]).toEqual([0, 0])
    expect(yield* Effect.flip(servers.callTool("a__echo"))).toMatchObject({ reason: "closed", delivery: "not-run" })
  }).pipe(among({ a: { tools }, mute: { faults: [silent] } }))
)

it.effect("a subscriber is told of the gap when a server is stopped", () =>
  Effect.gen(function* () {
    const heard = yield* (yield* group({ idleTimeout: 1000 })).subscribe
    const first = yield* within("2 seconds", Effect.map(Stream.runHead(heard), Option.getOrThrow))
    expect([first.server, McpClient.isGap(first)]).toEqual(["a", true])
  }).pipe(among({ a: { tools } }))
)

it.effect.each<[unknown, string]>([
  [{ mcpServers: { bad: {} } }, 'The server "bad" has neither'],
  [{ mcpServers: { bad: { url: "localhost" } } }, 'The server "bad": "url" cannot be used'],
  [{ mcpServers: { bad: { url: "http://a", headers: { X: {} } } } }, 'The server "bad": "headers.X" must be text'],
  [{ mcpServers: { bad: { command: "a" } } }, "needs NodeMcpServers"],
  [{ bad: { url: "http://a" } }, 'under "mcpServers"']
])("a wrong entry names its server and member: %j", ([config, message]) =>
  Effect.map(Effect.flip(McpServers.make(config as never)), (error) => expect(error.message).toContain(message)).pipe(
    among({})
  )
)
