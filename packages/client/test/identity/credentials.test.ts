// Credentials go only to the server that they are for, and into no error.
import { describe, Effect, expect, it, Logger, loggingTo } from "#test/effect"
import { BearerAuth, McpClient, RequestSigner } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { withClient } from "../support.js"

const urlOf = (name) => `https://${name}.test/mcp`
const servers = TestServer.layerAllWire({ a: { url: urlOf("a") }, b: { url: urlOf("b") } })

/** Connects to these servers in turn under one Layer, and gives whether each connection had the header. */
const reaching = (names, layer, header) =>
  Effect.gen(function* () {
    const [all, warnings] = [yield* TestServer.TestServers, []]
    const reach = (name) =>
      Effect.andThen(McpClient.make({ url: urlOf(name), listen: false }), all.get(name).requests).pipe(
        Effect.map((requests) => header in requests.at(-1).headers)
      )
    const logger = Logger.make(({ message }) => warnings.push(String(message)))
    const got = yield* Effect.provide(Effect.forEach(names, reach), [layer, loggingTo(logger)])
    return { got, warnings }
  }).pipe(Effect.scoped, Effect.provide(servers))

const signer = (serves?) => RequestSigner.layer({ sign: () => Effect.succeed({ signature: "s" }), serves })

describe.each([
  {
    name: "BearerAuth",
    header: "authorization",
    unbound: () => BearerAuth.layer("t"),
    forB: BearerAuth.layer("t", { origins: [urlOf("b")] })
  },
  { name: "RequestSigner", header: "signature", unbound: signer, forB: signer((origin) => origin === "https://b.test") }
])("a $name in the context", ({ forB, header, name, unbound }) => {
  it.effect("goes to the first origin that it is used for, and a warning names the other", () =>
    Effect.map(reaching(["a", "b", "a"], unbound(), header), (outcome) =>
      expect(outcome).toEqual({ got: [true, false, true], warnings: [expect.stringMatching(`${name}.*b.test`)] })
    )
  )

  it.effect("goes to the origins that it names, whichever is first", () =>
    Effect.map(reaching(["a", "b"], forB, header), (outcome) =>
      expect(outcome).toEqual({ got: [false, true], warnings: [] })
    )
  )
})

const tokensIn = (requests) => [...new Set(requests.map(({ headers }) => headers.authorization))]

it.effect.each([
  { own: { headers: { Authorization: "Bearer own" } }, sent: "Bearer own" },
  { own: { url: TestServer.url.replace("//", "//ann:pw@") }, sent: `Basic ${btoa("ann:pw")}` }
])("a client's own $sent wins over the context's token", ({ own, sent }) =>
  withClient({ client: own, layer: BearerAuth.layer("shared") }, function* ({ client, server }) {
    yield* client.ping
    expect(tokensIn(yield* server.requests)).toEqual([sent])
  })()
)

it.effect("a call's own Authorization header wins, and its refusal renews nobody else's token", () => {
  let refreshes = 0
  const layer = BearerAuth.layerEffect({
    token: Effect.succeed("shared"),
    refresh: () => Effect.sync(() => refreshes++)
  })
  return withClient({ era: "stateless", token: "shared", layer }, function* ({ client, seen }) {
    const error = yield* Effect.flip(client.callTool("echo", {}, { headers: { authorization: "Bearer own" } }))
    expect([error, tokensIn(yield* seen("tools/call")), refreshes]).toMatchObject([{ status: 401 }, ["Bearer own"], 0])
  })()
})

const key = "k3y0123456789abcdefghij"
const declining = ({ message }) => ({
  json: { jsonrpc: "2.0", id: message.id, error: { code: -32000, message: `Bad key ${key}`, data: { key } } }
})

it.effect.each([
  { _tag: "Refused", respond: { status: 400, body: `Cannot POST /${key}/mcp` } },
  { _tag: "RpcError", respond: declining }
])("a key in the URL's path is not in a $_tag", ({ _tag, respond }) => {
  const url = `https://a.test/${key}/mcp`
  return Effect.gen(function* () {
    const client = yield* McpClient.make({ url })
    yield* (yield* TestServer.TestServers).get("a").inject({ on: "tools/call", respond })
    const error = yield* Effect.flip(client.callTool("echo"))
    expect(error._tag).toBe(_tag)
    expect(error.message + JSON.stringify(error)).not.toContain(key)
  }).pipe(Effect.scoped, Effect.provide(TestServer.layerAllWire({ a: { url } })))
})
