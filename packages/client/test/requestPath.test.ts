import { Config, configured, describe, Effect, expect, Fiber, it, Layer, Stream, TestClock } from "#test/effect"
import { BearerAuth } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { inspect } from "node:util"
import { during, endless, eras, settle, text, withClient, withServer } from "./support.js"

const rotating = (refresh = Effect.void) => {
  const auth = { refreshes: 0 }
  auth.layer = BearerAuth.layerEffect({
    token: Effect.sync(() => `token-${auth.refreshes}`),
    refresh: (challenge) =>
      Effect.map(typeof refresh === "function" ? refresh(challenge) : refresh, () => auth.refreshes++)
  })
  return auth
}
const twenty = (effect) =>
  Effect.all(
    Array.from({ length: 20 }, () => effect),
    { concurrency: "unbounded" }
  )

describe("bearer tokens", () => {
  it.effect(
    "go with every verb, trimmed and with one scheme",
    withServer({ token: "secret" }, function* ({ connect, server }) {
      const layer = Layer.provide(
        BearerAuth.layerConfig(Config.Redacted("TOKEN")),
        configured({ TOKEN: "Bearer secret\n" })
      )
      yield* Effect.scoped(Effect.provide(connect(), layer))
      const sent = (yield* server.requests).map(({ headers, verb }) => `${verb} ${headers.authorization}`)
      expect(new Set(sent)).toEqual(new Set(["POST Bearer secret", "GET Bearer secret", "DELETE Bearer secret"]))
    })
  )

  it.effect(
    "are not refreshed over and over for a GET that is always refused",
    withServer({ faults: [{ on: "GET", times: Infinity, respond: { status: 403 } }] }, function* ({ connect }) {
      const auth = rotating()
      yield* Effect.provide(connect(), auth.layer)
      yield* TestClock.adjust("1 minute")
      expect(auth.refreshes).toBe(3)
    })
  )

  it.effect(
    "are taken out of an error that quotes the request, with every other secret",
    withServer({}, function* ({ connect, seen, server }) {
      const options = { url: `${TestServer.url}?key=marker-query`, headers: { "x-key": "marker-header" } }
      const client = yield* Effect.provide(connect(options), BearerAuth.layer("marker-token"))
      const quoting = (code) => ({
        on: "tools/call",
        respond: ({ headers, message, url }) => ({
          json: { id: message.id, error: { code, message: `No good: ${url}`, data: headers } }
        })
      })
      yield* server.inject(quoting(-32000), quoting(-32042))
      const call = client.callTool("echo", {}, { headers: { "X-Once": "marker-call" } })
      const [error, visit] = yield* Effect.replicateEffect(Effect.flip(call), 2)
      expect(error.message).toBe(`No good: ${TestServer.url}?<redacted>`)
      expect(error.data).toMatchObject({
        authorization: "Bearer <redacted>",
        "x-key": "<redacted>",
        "x-once": "<redacted>",
        "mcp-session-id": "<redacted>"
      })
      expect(visit.data).toEqual((yield* seen("tools/call"))[1].headers)
    })
  )

  for (const era of eras) {
    const auth = rotating(Effect.sleep(100))
    it.effect(
      `are refreshed once for all waiting calls, ${era} era`,
      withClient({ era, token: "token-0", layer: auth.layer }, function* ({ client, server }) {
        yield* settle
        yield* server.requireToken("token-1")
        yield* server.inject({ on: "tools/call", delay: 500 })
        const calls = yield* Effect.forkChild(twenty(client.callTool("echo")))
        yield* TestClock.adjust(50)
        expect((yield* client.state.get)._tag).toBe("SigningIn")
        yield* during("1 second", Fiber.join(calls))
        expect([auth.refreshes, (yield* server.runs).length, (yield* client.state.get)._tag]).toEqual([
          1,
          20,
          "Connected"
        ])
      })
    )
  }

  const granted = []
  const stepping = rotating(({ headers }) =>
    Effect.map(Effect.sleep(100), () => granted.push(/scope="(.)"/.exec(headers["www-authenticate"])[1]))
  )
  it.effect(
    "are refreshed once for each scope that waiting calls lack",
    withClient({ layer: stepping.layer }, function* ({ client, server }) {
      const scopeOf = ({ message }) => message.params.arguments.value
      yield* server.inject({
        on: (request) => request.method === "tools/call" && !granted.includes(scopeOf(request)),
        times: Infinity,
        respond: (request) => ({
          status: 403,
          headers: {
            "www-authenticate": `Bearer scope="${scopeOf(request)}", error_description="${request.message.id}"`
          }
        })
      })
      const values = [..."abcdeabcde"]
      const calls = Effect.forEach(values, (value) => client.callTool("echo", { value }), { concurrency: "unbounded" })
      expect([yield* during("1 second", calls), granted.toSorted()]).toEqual([values.map(text), [..."abcde"]])
    })
  )

  const choosy = rotating(({ status }) => Effect.delay(status === 403 ? Effect.fail("no") : Effect.void, 100))
  it.effect(
    "are refreshed for a 401, though a 403 beside it could not be mended",
    withClient({ layer: choosy.layer }, function* ({ client, server }) {
      yield* server.inject({ on: "tools/call", respond: { status: 403 } }, { on: "ping", respond: { status: 401 } })
      const forbidden = yield* Effect.forkChild(Effect.flip(client.callTool("echo")))
      yield* settle
      yield* during("1 second", client.ping)
      expect([(yield* Fiber.join(forbidden))._tag, choosy.refreshes]).toEqual(["Authorization", 1])
    })
  )

  const futile = rotating()
  it.effect(
    "are refreshed three times at most for one request",
    withClient({ layer: futile.layer }, function* ({ client, server }) {
      yield* server.inject({ on: "tools/call", times: Infinity, respond: { status: 403 } })
      expect([yield* Effect.flip(client.callTool("echo")), futile.refreshes]).toMatchObject([
        { status: 403, delivery: "not-run" },
        3
      ])
    })
  )

  it.effect(
    "fail every waiting call with the refresh's cause",
    withClient({ layer: rotating(Effect.fail(new Error("revoked"))).layer }, function* ({ client, server }) {
      yield* server.requireToken("other")
      const errors = yield* twenty(Effect.flip(client.callTool("echo")))
      expect(new Set(errors.map((e) => `${e._tag} ${e.delivery} ${e.message}`))).toEqual(
        new Set(["Authorization not-run Could not refresh the token: revoked"])
      )
    })
  )

  it.effect(
    "cannot hang a call, unless a person is being asked",
    withServer({}, function* ({ connect, server }) {
      const hanging = yield* Effect.provide(connect({ listen: false }), rotating(Effect.never).layer)
      const asking = yield* Effect.provide(
        connect({ listen: false }),
        rotating(({ askPerson }) => askPerson(Effect.sleep("10 minutes"))).layer
      )
      yield* server.requireToken("token-1")
      expect(yield* during("1 minute", Effect.flip(hanging.callTool("echo")))).toMatchObject({
        _tag: "Timeout",
        delivery: "not-run"
      })
      expect(yield* during("10 minutes", asking.callTool("echo"))).toEqual(text("ok"))
      yield* server.requireToken(undefined)
    })
  )

  it.effect(
    "that cannot go in a header are refused unsent",
    withServer({}, function* ({ connect }) {
      const error = yield* Effect.flip(Effect.provide(connect(), BearerAuth.layer("marker\nsecret")))
      expect([error._tag, inspect(error).includes("marker")]).toEqual(["Authorization", false])
    })
  )
})

describe("redirects", () => {
  const moved = (status, location, times = Infinity) => ({
    on: ({ url }) => url.pathname === "/mcp",
    times,
    respond: { status, headers: { location } }
  })

  for (const [status, revisits] of [
    [307, true],
    [308, false]
  ]) {
    it.effect(
      `a ${status} on the same origin is followed by every verb`,
      withServer({ faults: [moved(status, "/mcp/")] }, function* ({ connect, server }) {
        yield* Effect.scoped(Effect.flatMap(connect(), (client) => client.callTool("echo")))
        const verbsAt = (path) =>
          Effect.map(server.requests, (all) => all.filter(({ url }) => url.pathname === path).map(({ verb }) => verb))
        expect([new Set(yield* verbsAt("/mcp/")).size, (yield* verbsAt("/mcp")).length > 1]).toEqual([3, revisits])
      })
    )
  }

  for (const [status, location] of [
    [307, "http://other.test/mcp?code=marker"],
    [308, "https://mcp.test/mcp"],
    [302, "/login"]
  ]) {
    it.effect(
      `a ${status} to ${location} is named and not followed`,
      withServer({ faults: [moved(status, location)] }, function* ({ connect, server }) {
        const error = yield* Effect.flip(connect())
        expect([error.status, (yield* server.requests).length, inspect(error).includes("marker")]).toEqual([
          status,
          1,
          false
        ])
        expect(error.message).toContain(location.replace(/\?.*/, ""))
      })
    )
  }

  it.effect(
    "a loop is cut short",
    withServer({ faults: [moved(307, "/mcp")] }, function* ({ connect }) {
      expect(yield* Effect.flip(connect())).toMatchObject({ _tag: "TooLarge", limit: 5 })
    })
  )
})

it.live(
  "cookies are kept, replaced and deleted, beside a configured one",
  withClient({ client: { headers: { cookie: "own=1" } } }, function* ({ client, seen, server }) {
    for (const cookies of [
      ["node=7; Path=/; HttpOnly", "far=1; Path=/elsewhere"],
      ["node=8; Path=/"],
      ["node=; Path=/; Max-Age=0"]
    ]) {
      yield* server.inject({ on: "notifications/x", respond: { status: 202, cookies } })
      yield* Effect.andThen(client.notify("notifications/x"), client.ping)
    }
    expect((yield* seen("ping")).map(({ headers }) => headers.cookie)).toEqual([
      "own=1; node=7",
      "own=1; node=8",
      "own=1"
    ])
  })
)

describe("a refusal", () => {
  const client = { url: `${TestServer.url}?key=marker-query`, headers: { "x-key": "marker-header" } }
  it.effect(
    "holds no secret and no control character, even when the server echoes them",
    withClient({ client, layer: BearerAuth.layer("marker-token") }, function* ({ client, server }) {
      const echoed = ({ headers, url }) => `\u001b[2J${url} ${JSON.stringify(headers)} marker-token`
      yield* server.inject({
        on: "tools/call",
        respond: (r) => ({
          status: 418,
          headers: { "mcp-session-id": r.headers["mcp-session-id"], "x-echo": r.headers["x-key"] },
          body: echoed(r)
        })
      })
      const error = yield* Effect.flip(client.callTool("echo"))
      expect(error.body).toContain("<redacted>")
      expect(inspect(error, { depth: 9 }) + JSON.stringify(error)).not.toMatch(/marker|test-session/)
      expect(error.message).not.toContain("\u001b")
    })
  )

  it.effect(
    "is told promptly when its body stalls or never ends",
    withClient({}, function* ({ client, server }) {
      yield* server.inject(
        { on: "tools/call", respond: { status: 403, body: Stream.concat(Stream.make("No"), Stream.never) } },
        { on: "tools/call", respond: { status: 403, body: endless("x".repeat(999)) } }
      )
      expect((yield* during("1 second", Effect.flip(client.callTool("echo")))).body).toBe("No")
      expect((yield* Effect.flip(client.callTool("echo"))).body).toHaveLength(16 * 1024)
    })
  )
})
