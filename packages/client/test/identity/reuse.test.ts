// Cookies, hints and cached results serve only the user that they came for.
import { loadHttp, describe, Effect, expect, it, Layer } from "#test/effect"
import { BearerAuth, McpClient, Wire } from "effect-mcp-client"
import * as FetchWire from "effect-mcp-client/FetchWire"
import * as PlatformWire from "effect-mcp-client/PlatformWire"
import { TestServer } from "effect-mcp-client/testing"
import { greeting } from "../doubt/channel.js"
import { answer } from "../features/script.js"
import { during, echo, replyTo, text, withClient, withServer } from "../support.js"
import { sharings, signedIn, userOf } from "./users.js"

const setting = (method, result, ...cookies) => ({
  on: method,
  respond: (request) => ({ json: replyTo(request, result), cookies })
})
const callSets = (...cookies) => setting("tools/call", text("ok"), ...cookies)

/** A load balancer's cookie comes with the handshake. The server opens no session, and is not asked again. */
const balanced = {
  faults: [
    setting("initialize", greeting, "node=7"),
    { on: "notifications/initialized", respond: { status: 202 } },
    callSets("user=ann"),
    answer("tools/call", () => text("ok"))
  ]
}
const quiet = { protocolVersion: greeting.protocolVersion, listen: false }
const cookiesOf = (seen) => Effect.map(seen("tools/call"), (all) => all.map(({ headers }) => headers.cookie))

const listing = (isReadOnly, cacheScope = "private") =>
  answer("tools/list", (request) => ({
    tools: [{ name: "echo", inputSchema: {}, annotations: { readOnlyHint: isReadOnly(request) } }],
    ttlMs: 60_000,
    cacheScope
  }))
const broken = { on: "tools/call", cut: "after-run" }

describe.each(sharings)("where users share a client by $way", ({ by, layer }) => {
  it.effect(
    "each gets their own cookies back, and all get the handshake's",
    withClient({ ...balanced, layer, client: quiet }, function* ({ client, seen }) {
      for (const user of ["ann", "bob", "ann"]) yield* by(user, (own) => client.callTool("echo", {}, own))
      expect(yield* cookiesOf(seen)).toEqual(["node=7", "node=7", "node=7; user=ann"])
    })
  )

  it.effect("a cookie of the handshake that names a user goes to no other", () =>
    withClient(
      {
        layer,
        client: quiet,
        faults: [setting("initialize", greeting, "node=7", "auth_user=x"), ...balanced.faults.slice(1)]
      },
      function* ({ client, seen }) {
        yield* by("bob", (own) => client.callTool("echo", {}, own))
        expect(yield* cookiesOf(seen)).toEqual(["node=7"])
      }
    )()
  )

  it.effect(
    "one user's hint sends no other's call again",
    withClient({ era: "stateless", layer, client: { listen: false } }, function* ({ client, server }) {
      yield* server.inject(
        listing((request) => userOf(request) === "ann"),
        { ...broken, delay: 100 }
      )
      // Ann's list comes while Bob's call is under way, so it is the latest, and so is her token.
      const listed = Effect.delay(
        by("ann", (own) => client.request("tools/list", {}, own)),
        50
      )
      const called = by("bob", (own) => Effect.merge(client.callTool("echo", {}, own)))
      const [outcome] = yield* during("5 seconds", Effect.all([called, listed], { concurrency: 2 }))
      expect([outcome, yield* server.runs]).toMatchObject([{ delivery: "unknown" }, [{ name: "echo" }]])
    })
  )
})

it.effect("a renewed token keeps the cookies of the session and of its user", () => {
  let token = "old"
  const layer = BearerAuth.layerEffect({
    token: Effect.sync(() => token),
    refresh: () => Effect.sync(() => (token = "new"))
  })
  const expired = ({ headers }) => headers.cookie?.includes("user") && userOf({ headers }) === "old"
  const faults = [{ on: expired, respond: { status: 401 } }, ...balanced.faults]
  return withClient({ faults, layer, client: quiet }, function* ({ client, seen }) {
    yield* Effect.repeatN(client.callTool("echo"), 2)
    expect((yield* seen("tools/call")).map(userOf)).toEqual(["old", "old", "new", "new"])
    expect(yield* cookiesOf(seen)).toEqual(["node=7", ...Array(3).fill("node=7; user=ann")])
  })()
})

it.effect("a sign-in keeps its cookies under a token that was renewed between two calls", () => {
  const user = signedIn("ann")
  return withClient({ ...balanced, layer: user.layer, client: quiet }, function* ({ client, seen }) {
    yield* client.callTool("echo")
    user.token = "ann-2"
    yield* client.callTool("echo")
    expect(yield* cookiesOf(seen)).toEqual(["node=7", "node=7; user=ann"])
  })()
})

it.effect(
  "a user's cookie replaces the handshake's for that user alone",
  withClient({ faults: [callSets("node=8"), ...balanced.faults.toSpliced(2, 1)], client: quiet }, function* (tools) {
    for (const user of ["ann", "ann", "bob"]) yield* tools.client.callTool("echo", {}, { headers: { "x-user": user } })
    expect(yield* cookiesOf(tools.seen)).toEqual(["node=7", "node=8", "node=7"])
  })
)

it.scoped("one's own fetch or HttpClient may add credentials, and the global fetch does not", () =>
  Effect.gen(function* () {
    const { FetchHttpClient } = yield* Effect.promise(loadHttp)
    const platform = Effect.provide(PlatformWire.make, FetchHttpClient.layer)
    const wires = yield* Effect.all([FetchWire.make({ fetch }), platform, FetchWire.make()])
    expect(wires.map(({ addsCredentials }) => addsCredentials)).toEqual([true, true, false])
  })
)

const ownAccount = Layer.effect(
  BearerAuth.BearerAuth,
  Effect.map(BearerAuth.make({ token: Effect.succeed("t") }), (auth) => ({ ...auth, account: "ann" }))
)

describe.each([
  { whose: "no account", isKnown: false, account: undefined, layer: Layer.empty },
  { whose: "an account", isKnown: true, account: "ann", layer: Layer.empty },
  { whose: "the account of its BearerAuth", isKnown: true, account: undefined, layer: ownAccount }
])("on a wire that may add credentials, a client with $whose", ({ account, isKnown, layer }) => {
  const onSuchWire = ({ client: options, ...more }, body) =>
    withServer({ era: "stateless", tools: [echo], ...more }, function* (tools) {
      const wire = yield* Wire.Wire
      const client = yield* McpClient.make({ url: TestServer.url, listen: false, account, ...options }).pipe(
        Effect.provideService(Wire.Wire, { exchange: (...both) => wire.exchange(...both), addsCredentials: true }),
        Effect.provide(layer)
      )
      yield* body({ ...tools, client })
    })

  it.effect.each([
    { scope: "private", lists: isKnown ? 1 : 2 },
    { scope: "public", lists: 1 }
  ])("reads a $scope list twice in $lists requests", ({ lists, scope }) =>
    onSuchWire({ faults: [listing(() => true, scope)] }, function* ({ client, seen }) {
      yield* Effect.repeatN(client.listTools, 1)
      expect(yield* seen("tools/list")).toHaveLength(lists)
    })()
  )

  it.effect(
    isKnown ? "goes by an earlier hint" : "lists again before it goes by a hint",
    onSuchWire({}, function* ({ client, server }) {
      let lists = 0
      yield* server.inject(
        listing(() => ++lists === 1),
        broken
      )
      yield* client.listTools
      const outcome = yield* during("5 seconds", Effect.merge(client.callTool("echo")))
      expect([outcome, lists]).toMatchObject(isKnown ? [text("ok"), 1] : [{ delivery: "unknown" }, 2])
    })
  )

  it.effect(
    isKnown ? "keeps every cookie" : "keeps only the handshake's cookies",
    onSuchWire({ ...balanced, client: quiet }, function* ({ client, seen }) {
      yield* Effect.repeatN(client.callTool("echo"), 1)
      expect(yield* cookiesOf(seen)).toEqual(["node=7", isKnown ? "node=7; user=ann" : "node=7"])
    })
  )
})

it.effect("an account keeps its cookies under a token that changes unasked", () => {
  let tokens = 0
  const layer = BearerAuth.layerEffect({ token: Effect.sync(() => `token-${++tokens}`) })
  return withClient({ ...balanced, layer, client: { ...quiet, account: "ann" } }, function* ({ client, seen }) {
    yield* Effect.repeatN(client.callTool("echo"), 1)
    expect(yield* cookiesOf(seen)).toEqual(["node=7", "node=7; user=ann"])
  })()
})
