import { describe, Effect, expect, it, Layer, loadHttp } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import * as PlatformWire from "effect-mcp-client/PlatformWire"
import { text } from "../support.js"

const { FetchHttpClient, HttpClient } = await loadHttp()

const url = "https://server.test/mcp?a=%20b"

const results = { initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} } }, "tools/call": text("ok") }

/** Connects through Effect's `FetchHttpClient` to a `fetch` that is a session server, unless `onCall` has a reply. */
const connect = ({ change = (client) => client, init, onCall = () => undefined } = {}) =>
  Effect.gen(function* () {
    const sent = []
    const fetch = async (to, given) => {
      const { id, method } = (await new Response(given.body).json().catch(() => undefined)) ?? {}
      sent.push({ ...given, headers: new Headers(given.headers), to: String(to), rpc: method })
      if (id === undefined) return new Response(null, { status: 202 })
      const outcome = method in results ? { result: results[method] } : { error: { code: -32601, message: "No" } }
      const headers = { "set-cookie": "route=7" }
      return (method === "tools/call" && onCall()) || Response.json({ jsonrpc: "2.0", id, ...outcome }, { headers })
    }
    const fetching = Layer.provide(FetchHttpClient.layer, [
      Layer.succeed(FetchHttpClient.Fetch, fetch),
      init ? Layer.succeed(FetchHttpClient.RequestInit, init) : Layer.empty
    ])
    const changed = Layer.provide(
      Layer.effect(HttpClient.HttpClient, Effect.map(HttpClient.HttpClient, change)),
      fetching
    )
    const wire = yield* Layer.build(Layer.provide(PlatformWire.layer, changed))
    return { client: yield* Effect.provide(McpClient.make({ url, listen: false }), wire), sent }
  })

describe("over an HttpClient", () => {
  it.scopedLive("a call goes to the URL as it was given, as JSON and with the server's cookie", () =>
    Effect.gen(function* () {
      const { client, sent } = yield* connect()
      expect(yield* client.callTool("echo")).toEqual(text("ok"))
      const { headers, to } = sent.at(-1)
      expect([to, headers.get("content-type"), headers.get("cookie")]).toEqual([url, "application/json", "route=7"])
    })
  )

  it.scopedLive.each([undefined, { redirect: "follow", credentials: "include" }])(
    "no redirect is followed, and the rest of the RequestInit stays: %j",
    (init) =>
      Effect.gen(function* () {
        const onCall = () => new Response(null, { status: 307, headers: { location: "https://other.test/mcp" } })
        const { client, sent } = yield* connect({ init, onCall })
        yield* Effect.flip(client.callTool("echo"))
        expect(sent.at(-1).rpc).toBe("tools/call")
        for (const request of sent) expect(request).toMatchObject({ ...init, to: url, redirect: "manual" })
      })
  )

  it.scopedLive("a refusal is read as one, under filterStatusOk too", () =>
    Effect.gen(function* () {
      const onCall = () => new Response("Too big", { status: 413 })
      const { client } = yield* connect({ change: HttpClient.filterStatusOk, onCall })
      expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ status: 413, body: "Too big" })
    })
  )
})
