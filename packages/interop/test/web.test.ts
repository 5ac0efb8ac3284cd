// The built /web, whose copy of Effect is trimmed and split. Each test loads another of its parts.
import { Client } from "@modelcontextprotocol/client"
import * as onNode from "effect-mcp-client/promise"
import * as web from "effect-mcp-client/web"
import { AsyncLocalStorage } from "node:async_hooks"
import { Readable } from "node:stream"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { z } from "zod"
import { bundle } from "../src/browser/bundle.js"
import { sizeOf } from "../src/browser/size.js"
import { approve } from "../src/oauth/person.js"
import { startProtected } from "../src/oauth/provider.js"
import { listen, makeOfficialHandler, startEverything, startOfficial } from "../src/servers/index.js"
import { started } from "./servers/support.js"

const closing = async (opening) => {
  const opened = await opening
  onTestFinished(opened.close)
  return opened
}
const echo = async (client, name = "echo") => (await client.callTool(name, { message: "hi" })).content[0].text

it("loads at most 92 kB at first", async () => {
  const { all, first } = await sizeOf(`export * from "effect-mcp-client/web"`)
  expect(first).toBeGreaterThan(50_000)
  expect(first).toBeLessThanOrEqual(92_000)
  expect(all).toBeGreaterThan(first)
})

it("exports what /promise does", () => {
  expect(Object.keys(web).sort()).toEqual(Object.keys(onNode).sort())
})

describe.each(["session", "stateless"])("in the %s era", (era) => {
  it("calls, answers, listens and keeps a live list", async () => {
    const { url } = await started(startOfficial(era))
    const onElicit = () => ({ action: "accept", content: { name: "Ada" } })
    const client = await closing(web.connect(url, { onElicit }))
    expect(await echo(client, "ask-form")).toContain("Ada")
    const typed = client.tool("echo", { parameters: z.object({ message: z.string() }) })
    expect(await typed({ message: "hi" })).toMatchObject({ content: [{ text: "Echo: hi" }] })
    const heard = await client.subscribe()
    expect((await client.liveTools()).current).toEqual(await client.listTools())
    await client.callTool("change-lists")
    let last
    for await (last of heard) if (!web.isGap(last)) break
    expect(last.method).toMatch(/list_changed$/)
  })

  it("gives each tenant's call that tenant's token", async () => {
    const { seen, url } = await started(startOfficial(era))
    const tenant = new AsyncLocalStorage()
    const client = await closing(web.connect(url, { auth: { token: async () => tenant.getStore() } }))
    const names = Array.from({ length: 20 }, (_, n) => `t${n}`)
    await Promise.all(names.map((message) => tenant.run(message, () => client.callTool("echo", { message }))))
    const sent = seen.filter(({ method }) => method === "tools/call")
    expect(sent.map(({ headers, params }) => [params.arguments.message, headers.authorization]).sort()).toEqual(
      names.map((name) => [name, `Bearer ${name}`]).sort()
    )
  })
})

it("reaches a server of 2024", async () => {
  const { url } = await started(startEverything("sse"))
  expect(await echo(await closing(web.connect(url)))).toBe("Echo: hi")
})

describe.each([
  ["/web", web],
  ["/promise", onNode]
])("%s", (_, { connect, connectAll }) => {
  it.each(["mcp.example.com", "a.mcp.example.co.uk"])(
    "sends through fetch, and keeps the cookies of %s",
    async (host) => {
      const { close, handle, seen } = makeOfficialHandler("session")
      const parent = host.replace(/^\w+\./, "")
      const cookies = ["node=1", `wide=2; Domain=${parent}`, "other=3; Domain=example.org"]
      const server = await started(
        listen((request, response) => handle(request, response.setHeader("set-cookie", cookies)))
      )
      onTestFinished(close)
      // The name is never looked up: every request goes to the server on loopback.
      const client = await closing(connect(`https://${host}/mcp`, { fetch: (_url, init) => fetch(server.url, init) }))
      expect(await echo(client)).toBe("Echo: hi")
      expect(seen.find(({ method }) => method === "tools/call").headers.cookie).toBe("node=1; wide=2")
    }
  )

  it("connects to many servers on one fetch, with a catalog and search", async () => {
    const [a, b] = [await started(startOfficial("session")), await started(startOfficial("stateless"))]
    const [send, catalog] = [vi.fn(fetch), new Map()]
    const config = { mcpServers: { a: { url: a.url }, b: { url: b.url } } }
    const servers = await closing(connectAll(config, { fetch: send, catalog, search: true }))
    expect(JSON.stringify(await servers.callTool("search_tools", { query: "echo" }))).toContain("b__echo")
    expect(await echo(servers, "a__echo")).toBe("Echo: hi")
    expect(new Set(send.mock.calls.map(([url]) => url.href))).toEqual(new Set([a.url, b.url]))
    await expect.poll(() => catalog.size).toBeGreaterThan(0)
  })
})

describe("signing in", () => {
  const redirectUri = "http://127.0.0.1:9/callback"

  it("takes two requests, with a store of the caller's", async () => {
    const { url } = await started(startProtected({ era: "session" }))
    const store = new Map()
    const options = { oauth: { store, account: "ada" } }
    await expect(web.connect(url, options)).rejects.toMatchObject({ _tag: "Authorization", code: "sign_in_required" })
    const page = await web.beginSignIn(url, redirectUri, { ...options, data: "/inbox" })
    const back = await approve(page, redirectUri)
    expect(await web.finishSignIn(url, back, options)).toMatchObject({ signedIn: true, data: "/inbox" })
    const pool = await closing(web.clientPool({ options: () => ({ oauth: { store } }) }))
    expect(await pool.use({ account: "ada", url }, echo)).toBe("Echo: hi")
    await web.signOut(url, options)
    expect(await web.signInStatus(url, options)).toEqual({ signedIn: false })
  })

  it("takes one, where open gives the address that the user came back to", async () => {
    const { url } = await started(startProtected({ era: "stateless" }))
    const oauth = { store: new Map(), redirectUri, open: (page) => approve(page, redirectUri) }
    expect(await echo(await closing(web.connect(url, { oauth })))).toBe("Echo: hi")
  })
})

it("serves the adapters, and sdkTransport in a bundle without Node", async () => {
  const { url } = await started(startOfficial("session"))
  const code = await bundle(`export * from "effect-mcp-client/adapters"; export * from "effect-mcp-client/web"`)
  const { connect, sdkClient, sdkTransport } = await import(
    `data:text/javascript;base64,${Buffer.from(code).toString("base64")}`
  )
  const official = new Client({ name: "host", version: "1.0.0" })
  const send = vi.fn(fetch)
  await official.connect(sdkTransport(url, { fetch: send }))
  onTestFinished(() => official.close())
  for (const client of [official, sdkClient(await closing(connect(url)))]) {
    expect(await client.callTool({ name: "echo", arguments: { message: "hi" } })).toMatchObject({
      content: [{ text: "Echo: hi" }]
    })
  }
  expect(send).toHaveBeenCalled()
})

it("says what needs Node, or a store", async () => {
  const { url } = await started(startOfficial("stateless"))
  const cases = [
    [() => web.connect({ command: "server" }), /"command" needs Node/],
    [
      () => web.connectAll({ mcpServers: { files: { command: "server" } } }),
      /"files" has a "command", which needs Node/
    ],
    [() => web.connectAll("mcp.json"), /configuration file needs Node/],
    [() => web.connectAll({ mcpServers: {} }, { catalog: "catalog.json" }), /catalog in a file needs Node/],
    [() => web.connect(url, { oauth: true }), /Give `oauth.store`/],
    [() => web.connect(url, { proxy: url }), /proxy has no effect on fetch/],
    [() => onNode.connect(url, { fetch, tls: {} }), /tls has no effect on fetch/],
    [() => web.connect(url, { fetch: {} }), /fetch must be a function/]
  ]
  for (const [attempt, message] of cases) {
    await expect(attempt()).rejects.toMatchObject({ _tag: "InvalidOption", message: expect.stringMatching(message) })
  }
})

it.each([web, onNode])(
  "refuses a group's wrong budget, in place of failing each server (%#)",
  async ({ connectAll }) => {
    await expect(connectAll({ mcpServers: {} }, { retry: 3 })).rejects.toMatchObject({
      _tag: "InvalidOption",
      message: expect.stringMatching(/retry must be an object/)
    })
  }
)

it.each([
  ["nothing", undefined],
  ["no standard headers", { status: 200, headers: new Map(), body: null }],
  ["a Node stream", { status: 200, headers: new Headers(), body: Readable.from([]) }]
])("blames a fetch that gives %s, and not the server", async (_, response) => {
  await expect(web.connect("http://127.0.0.1/mcp", { fetch: async () => response })).rejects.toMatchObject({
    _tag: "Unsupported",
    message: expect.stringMatching(/fetch must give a standard Response/)
  })
})
