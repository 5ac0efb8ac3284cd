import { Effect, Exit, expect, Fiber, it, Layer, Scope } from "#test/effect"
import { BearerAuth, McpClient, type Protocol, RequestSigner } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { answer, count, paramsOf, pass, settle } from "./script.js"

const minute = { ttlMs: 60_000, cacheScope: "public" }
const tool = (name: string) => ({ name, inputSchema: {} })

/** Each read gives the credentials that it came with. */
const reads = (hints: Protocol.JsonObject, more?: TestServer.Fault) =>
  answer(
    "resources/read",
    (request) => ({ contents: [{ uri: paramsOf(request).uri, text: request.headers.authorization }], ...hints }),
    more
  )

const serving = (faults: ReadonlyArray<TestServer.Fault>, options?: Partial<McpClient.Options>) =>
  TestServer.layer({ faults }, options)

const read = (uri: string, options?: McpClient.CallOptions) =>
  Effect.flatMap(McpClient.McpClient, (client) => client.readResource(uri, options)).pipe(
    Effect.map(({ contents }) => contents[0]?.text)
  )

/** Whether reading `uri` now takes a request. */
const asks = (uri: string, options?: McpClient.CallOptions) =>
  Effect.all([count("resources/read"), read(uri, options), count("resources/read")]).pipe(
    Effect.map(([before, , after]) => after > before)
  )

it.effect("reuses each kind of list until its time is up, and never a ping", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const server = yield* TestServer.TestServer
    const members = {
      tools: "tools",
      prompts: "prompts",
      resources: "resources",
      "resources/templates": "resourceTemplates"
    }
    for (const [kind, member] of Object.entries(members)) {
      yield* server.inject(answer(`${kind}/list`, () => ({ [member]: [], ...minute })))
    }
    yield* server.inject(answer("server/discover", () => minute))
    const all = Effect.all([
      client.listTools,
      client.listPrompts,
      client.listResources,
      client.listResourceTemplates,
      client.ping
    ])
    const requests = Effect.map(Effect.andThen(all, server.requests), ({ length }) => length)
    expect(yield* requests).toBe(1 + 5)
    yield* pass(59_999)
    expect(yield* requests).toBe(1 + 5 + 1)
    yield* pass(1)
    expect(yield* requests).toBe(1 + 5 + 1 + 5)
  }).pipe(Effect.provide(serving([])))
)

it.effect.each([{}, { ttlMs: 0 }, { ttlMs: -5 }, { ttlMs: "60000" }, { ttlMs: null }])(
  "keeps nothing for %j",
  (hints) =>
    Effect.gen(function* () {
      expect([yield* asks("a:"), yield* asks("a:")]).toEqual([true, true])
    }).pipe(Effect.provide(serving([reads(hints)])))
)

it.effect("keeps a paged list as long as its stalest page", () =>
  Effect.gen(function* () {
    const { listTools } = yield* McpClient.McpClient
    yield* listTools
    expect(yield* listTools).toEqual([tool("a"), tool("b")])
    expect(yield* count("tools/list")).toBe(2)
    yield* pass(1_000)
    yield* listTools
    expect(yield* count("tools/list")).toBe(4)
  }).pipe(
    Effect.provide(
      serving([
        answer("tools/list", (request) =>
          paramsOf(request).cursor
            ? { tools: [tool("b")], ...minute }
            : { tools: [tool("a")], nextCursor: "2", ttlMs: 1_000 }
        )
      ])
    )
  )
)

it.effect("gives each caller a copy of its own", () =>
  Effect.gen(function* () {
    const { listTools } = yield* McpClient.McpClient
    for (let turn = 0; turn < 3; turn++) {
      const tools = yield* listTools
      expect(tools).toEqual([tool("a")])
      Object.assign(tools.pop()!.inputSchema, { changed: true })
    }
    expect(yield* count("tools/list")).toBe(1)
  }).pipe(Effect.provide(serving([answer("tools/list", () => ({ tools: [tool("a")], ...minute }))])))
)

it.effect("can be switched off", () =>
  Effect.gen(function* () {
    expect([yield* asks("a:"), yield* asks("a:")]).toEqual([true, true])
  }).pipe(Effect.provide(serving([reads(minute)], { cache: false })))
)

it.effect("is bypassed by fresh, whose result takes the old one's place", () =>
  Effect.gen(function* () {
    const server = yield* TestServer.TestServer
    yield* read("a:")
    yield* server.inject(
      answer("resources/read", () => ({ contents: [{ uri: "a:", text: "new" }], ...minute }), { times: 1 })
    )
    expect([yield* McpClient.fresh(read("a:")), yield* read("a:")]).toEqual(["new", "new"])
  }).pipe(Effect.provide(serving([reads(minute, { times: 1 })])))
)

it.effect.each([{ headers: { authorization: "Bearer other" } }, { meta: { locale: "fr" } }])(
  "shares nothing, either way, with a call that has %j",
  (options) =>
    Effect.gen(function* () {
      expect([yield* asks("a:", options), yield* asks("a:"), yield* asks("a:", options), yield* asks("a:")]).toEqual([
        true,
        true,
        true,
        false
      ])
    }).pipe(Effect.provide(serving([reads(minute)])))
)

it.effect.each([
  { cacheScope: "private", after: "Bearer two" },
  { cacheScope: undefined, after: "Bearer two" },
  { cacheScope: "public", after: "Bearer one" }
])("gives $after for scope $cacheScope once the token has changed", ({ after, cacheScope }) => {
  let token = "one"
  return Effect.gen(function* () {
    expect([yield* read("a:"), yield* asks("a:")]).toEqual(["Bearer one", false])
    token = "two"
    expect([yield* read("a:"), yield* asks("a:")]).toEqual([after, false])
  }).pipe(
    Effect.provide(serving([reads({ ...minute, cacheScope })])),
    Effect.provide(BearerAuth.layerEffect({ token: Effect.sync(() => token) }))
  )
})

it.effect("does not file a private result under a token that came while it was on its way", () => {
  let token = "one"
  return Effect.gen(function* () {
    const slow = yield* Effect.forkChild(read("a:"))
    yield* settle
    token = "two"
    yield* read("b:")
    yield* pass(100)
    expect([yield* Fiber.join(slow), yield* read("a:")]).toEqual(["Bearer one", "Bearer two"])
  }).pipe(
    Effect.provide(serving([reads({ ttlMs: 60_000 }, { delay: 100, times: 1 }), reads({ ttlMs: 60_000 })])),
    Effect.provide(BearerAuth.layerEffect({ token: Effect.sync(() => token) }))
  )
})

it.effect("drops what is private when a cookie is set", () =>
  Effect.gen(function* () {
    const server = yield* TestServer.TestServer
    expect([yield* asks("a:"), yield* asks("a:")]).toEqual([true, false])
    yield* server.inject({ on: "notifications/hello", respond: { status: 202, cookies: ["user=two"] } })
    yield* (yield* McpClient.McpClient).notify("notifications/hello")
    expect(yield* asks("a:")).toBe(true)
  }).pipe(Effect.provide(serving([reads({ ttlMs: 60_000 })])))
)

it.effect("keeps nothing private under a signer", () =>
  Effect.gen(function* () {
    expect([yield* asks("a:"), yield* asks("a:")]).toEqual([true, true])
  }).pipe(
    Effect.provide(serving([reads({ ttlMs: 60_000 })])),
    Effect.provide(RequestSigner.layer({ sign: () => Effect.succeed({}) }))
  )
)

it.effect("does not keep a result that took input", () =>
  Effect.gen(function* () {
    expect([yield* asks("a:"), yield* asks("a:")]).toEqual([true, true])
  }).pipe(
    Effect.provide(
      serving([
        answer("resources/read", (request) =>
          paramsOf(request).requestState
            ? { contents: [], ...minute }
            : { resultType: "input_required", requestState: "s" }
        )
      ])
    )
  )
)

it.scoped("drops what a notification is about, and everything at a gap", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const server = yield* TestServer.TestServer
    const both = Effect.all([asks("file:///a"), asks("file:///b")])
    yield* both
    yield* client.subscribeResource("file:///a")
    expect(yield* both, "a change before the subscription would go unannounced").toEqual([true, false])
    yield* Effect.andThen(server.notify("notifications/resources/updated", { uri: "file:///a" }), settle)
    expect(yield* both).toEqual([true, false])
    yield* client.subscribe
    yield* both
    yield* Effect.andThen(server.notify("notifications/tools/list_changed"), settle)
    expect(yield* both).toEqual([false, false])
    yield* Effect.andThen(server.notify("notifications/resources/list_changed"), settle)
    expect(yield* both).toEqual([true, true])
  }).pipe(Effect.provide(serving([reads(minute)])))
)

it.effect.each([100, 60_000])("keeps a first read that races a listener which takes %i ms to open", (delay) =>
  Effect.gen(function* () {
    const first = yield* Effect.forkChild(read("file:///a"))
    yield* Effect.andThen(pass(500, 100), Fiber.join(first))
    expect(yield* asks("file:///a")).toBe(false)
  }).pipe(
    Effect.provide(
      serving([reads(minute), { on: "subscriptions/listen", delay }], { onNotification: () => Effect.void })
    )
  )
)

it.effect("drops everything when a new session opens", () =>
  Effect.gen(function* () {
    yield* read("a:")
    expect(yield* asks("a:")).toBe(false)
    yield* (yield* TestServer.TestServer).expireSessions
    yield* (yield* McpClient.McpClient).ping
    expect(yield* asks("a:")).toBe(true)
  }).pipe(Effect.provide(TestServer.layer({ era: "session", faults: [reads(minute)] })))
)

it.scoped.each(["change", "gap"])("does not keep a result that a %s overtook", (what) =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const server = yield* TestServer.TestServer
    yield* client.subscribe
    const slow = yield* Effect.forkChild(read("a:"))
    yield* settle
    if (what === "change") yield* server.notify("notifications/resources/list_changed")
    else {
      yield* server.inject({ on: "prompts/list", cut: { afterEvents: 0 } })
      yield* Effect.forkChild(client.listPrompts)
    }
    yield* pass(1_000, 250)
    yield* Fiber.join(slow)
    expect([yield* asks("a:"), yield* asks("a:")]).toEqual([true, false])
  }).pipe(Effect.provide(serving([reads(minute, { delay: 1_000, times: 1 }), reads(minute)])))
)

it.effect("does not let an older answer replace a newer one", () =>
  Effect.gen(function* () {
    const slow = yield* Effect.forkChild(read("a:"))
    yield* settle
    yield* read("a:")
    yield* Effect.andThen(pass(100), Fiber.join(slow))
    expect(yield* read("a:")).toBe("new")
  }).pipe(
    Effect.provide(
      serving([
        answer("resources/read", () => ({ contents: [{ text: "old" }], ...minute }), { delay: 100, times: 1 }),
        answer("resources/read", () => ({ contents: [{ text: "new" }], ...minute }))
      ])
    )
  )
)

it.effect("holds 256 results, and drops the least recently used", () =>
  Effect.gen(function* () {
    for (let n = 0; n < 256; n++) yield* read(`n:${n}`)
    expect([yield* asks("n:0"), yield* asks("n:256"), yield* asks("n:0"), yield* asks("n:1")]).toEqual([
      false,
      true,
      false,
      true
    ])
  }).pipe(Effect.provide(serving([reads(minute)])))
)

it.effect("holds 16 MiB, and a larger result pushes nothing out", () =>
  Effect.gen(function* () {
    for (const uri of ["mib:1", "mib:7", "mib:9", "mib:17"]) yield* read(uri)
    expect([yield* asks("mib:9"), yield* asks("mib:17"), yield* asks("mib:1")]).toEqual([false, true, true])
  }).pipe(
    Effect.provide(
      serving([
        answer("resources/read", (request) => ({
          contents: [{ text: "x".repeat(Number(String(paramsOf(request).uri).slice(4)) * 2 ** 20) }],
          ...minute
        }))
      ])
    )
  )
)

it.effect("answers nothing once the client is closed", () =>
  Effect.gen(function* () {
    const scope = yield* Scope.make()
    const context = yield* Layer.buildWithScope(serving([reads(minute)]), scope)
    yield* Effect.provide(read("a:"), context)
    yield* Scope.close(scope, Exit.void)
    expect(yield* Effect.flip(Effect.provide(read("a:"), context))).toMatchObject({ _tag: "Io", reason: "closed" })
  })
)
