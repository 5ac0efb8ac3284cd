import { Client } from "@modelcontextprotocol/client"
import { build } from "esbuild"
import { sdkTransport } from "effect-mcp-client/adapters"
import { connect } from "effect-mcp-client/promise"
import { AsyncLocalStorage } from "node:async_hooks"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished, vi } from "vitest"
import { approve } from "../../src/oauth/person.js"
import { startProtected } from "../../src/oauth/provider.js"
import { everythingStdio, listen, makeOfficialHandler, startOfficial } from "../../src/servers/index.js"

const official = async (transport, capabilities = {}) => {
  const client = new Client({ name: "host", version: "1.0.0" }, { capabilities })
  await client.connect(transport)
  onTestFinished(() => client.close())
  return client
}

const started = async (era) => {
  const server = await startOfficial(era)
  onTestFinished(server.stop)
  return server
}

const echo = { name: "echo", arguments: { message: "hi" } }
const echoed = { content: [{ text: "Echo: hi" }] }

it.for(["session", "stateless"])("the official client survives the restart of a %s server", async (era) => {
  const server = await started(era)
  const client = await official(sdkTransport(server.url), { elicitation: { form: {} } })
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { name: "Ada" } }))
  await server.restart()
  expect(JSON.stringify(await client.callTool({ name: "ask-form" }))).toContain("Ada")
  const onprogress = vi.fn()
  await client.callTool({ name: "count", arguments: { to: 20 } }, { onprogress })
  expect(onprogress).toHaveBeenCalledTimes(20)
})

it("refreshes a token, sends headers, and ends the session on closing", async () => {
  const handler = makeOfficialHandler("session")
  const server = await listen((request, response) =>
    request.headers.authorization === "Bearer fresh" ? handler.handle(request, response) : response.writeHead(401).end()
  )
  onTestFinished(server.stop)
  let token = "stale"
  const auth = { token: () => token, refresh: () => (token = "fresh") }
  const client = await official(sdkTransport(server.url, { auth, headers: { "x-team": "a" } }))
  client.onclose = vi.fn()
  expect(await client.callTool(echo)).toMatchObject(echoed)
  await client.close()
  expect(handler.seen.at(-1)).toMatchObject({ verb: "DELETE", headers: { "x-team": "a" } })
  expect(client.onclose).toHaveBeenCalledOnce()
})

it.for([
  ["session", "legacy"],
  ["stateless", "legacy"],
  ["session", "auto"],
  ["stateless", "auto"]
] as const)("callbacks run as their own caller (%s server, %s client)", async ([era, mode]) => {
  const handler = makeOfficialHandler(era)
  const server = await listen(handler.handle)
  onTestFinished(server.stop)
  const tenant = new AsyncLocalStorage<string>()
  const options = { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode } }
  const client = new Client({ name: "host", version: "1.0.0" }, options)
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { name: tenant.getStore()! } }))
  await tenant.run("first", () =>
    client.connect(sdkTransport(server.url, { auth: { token: () => tenant.getStore() } }))
  )
  onTestFinished(() => client.close())
  const work = async (name) => {
    const heard = new Set()
    await client.callTool({ name: "count", arguments: { to: 5 } }, { onprogress: () => heard.add(tenant.getStore()) })
    expect([...heard]).toEqual([name])
    expect(JSON.stringify(await client.callTool({ name: "ask-form" }))).toContain(name)
  }
  const before = handler.seen.length
  await Promise.all(["Ann", "Bob"].map((name) => tenant.run(name, work, name)))
  const calls = handler.seen.slice(before).filter(({ method }) => method === "tools/call")
  const tokens = calls.map(({ headers }) => headers.authorization)
  expect(new Set(tokens)).toEqual(new Set(["Bearer Ann", "Bearer Bob"]))
  expect(tokens.filter((token) => token === "Bearer Ann")).toHaveLength(tokens.length / 2)
})

it("signs in with OAuth", async () => {
  // The provider has much to say about its development defaults.
  const quiet = [vi.spyOn(console, "info").mockReturnValue(), vi.spyOn(console, "warn").mockReturnValue()]
  onTestFinished(() => quiet.forEach((spy) => spy.mockRestore()))
  const server = await startProtected({ era: "session" })
  const folder = mkdtempSync(join(tmpdir(), "oauth-"))
  onTestFinished(() => server.stop().then(() => rmSync(folder, { recursive: true })))
  const oauth = { file: join(folder, "credentials.json"), open: approve }
  const client = await official(sdkTransport(server.url, { oauth }))
  expect(await client.callTool(echo)).toMatchObject(echoed)
  expect(server.events).toEqual(["authorization_code"])
})

it("runs a command", async () => {
  const client = await official(sdkTransport({ ...everythingStdio, onStderr: () => {} }))
  expect(await client.callTool(echo)).toMatchObject(echoed)
})

it("names a bad URL on starting, and refuses use out of turn", async () => {
  await expect(sdkTransport("ftp://localhost").start()).rejects.toMatchObject({ _tag: "Url" })
  const transport = sdkTransport((await started("session")).url)
  await expect(transport.send({})).rejects.toThrow("not open")
  await transport.start()
  await expect(transport.start()).rejects.toThrow("started already")
  await Promise.all([transport.close(), transport.close()])
  await expect(transport.send({})).rejects.toThrow("not open")
})

it("warns of the official client's options, and names ours", async () => {
  const { url } = await started("stateless")
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  await (await connect(url, { requestInit: {} })).close()
  await official(sdkTransport(url, { authProvider: {} }))
  expect(warn.mock.calls).toEqual([
    [expect.stringMatching(/`requestInit`.*`headers`/)],
    [expect.stringMatching(/`authProvider`.*`oauth`.*`auth`/)]
  ])
})

it("/adapters loads no package and nothing of Node's", async () => {
  const { metafile } = await build({
    stdin: { contents: `export * from "effect-mcp-client/adapters"`, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "browser",
    format: "esm",
    write: false,
    metafile: true,
    tsconfigRaw: {}
  })
  const foreign = Object.keys(metafile.inputs).filter(
    (path) => !/dist\/promise\/src\/web\/|dist\/(adapters|hosts\/src\/model|client\/src\/internal)\//.test(path)
  )
  expect(foreign).toEqual(["<stdin>"])
})
