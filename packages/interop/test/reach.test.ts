// Real servers over mutual TLS, a proxy, sockets and stdio, from Effect and from the facade.
import * as NodeContext from "@effect/platform-node/NodeContext"
import { Layer, Logger, LogLevel, ManagedRuntime } from "effect"
import { McpClient } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import { type Client, connect, type Options } from "effect-mcp-client/promise"
import * as StdioTransport from "effect-mcp-client/StdioTransport"
import { createServer } from "node:http"
import { createServer as createSecureServer } from "node:https"
import { createServer as createSocketServer } from "node:net"
import { join } from "node:path"
import { describe, expect, it, onTestFinished } from "vitest"
import { makeAuthority } from "../../node/test/wire/certificates.js"
import { eventually, listen, tempDir } from "../../node/test/wire/harness.js"
import { makeProxy } from "../../node/test/wire/proxy.js"
import { run } from "../src/run.js"
import { everythingStdio, makeOfficialHandler, officialStdio, type StdioCommand } from "../src/servers/index.js"

type Reach = Pick<Options, "tls" | "proxy" | "keepAlive" | "scheme" | "path" | "vsock">
type Open = (target: string | StdioCommand, options?: Reach) => Promise<Pick<Client, "callTool" | "close" | "server">>

const fromEffect: Open = async (target, options) => {
  const layer =
    typeof target === "string"
      ? NodeMcpClient.layer({ url: target, ...options })
      : McpClient.layerTransport().pipe(Layer.provide(StdioTransport.layer(target)), Layer.provide(NodeContext.layer))
  const runtime = ManagedRuntime.make(Layer.provide(layer, Logger.minimumLogLevel(LogLevel.Warning)))
  const client = await runtime.runPromise(McpClient.McpClient)
  return {
    server: client.server,
    callTool: (name, args) => runtime.runPromise(client.callTool(name, args)),
    close: () => runtime.dispose()
  }
}

const fromFacade: Open = (target, options) => (typeof target === "string" ? connect(target, options) : connect(target))

const authority = makeAuthority()
const tls = { ca: authority.ca, ...authority.client("alice") }
const mutual = { ...authority.server(), ca: authority.ca, requestCert: true }
const echoed = [{ type: "text", text: "Echo: hi" }]

describe.each([
  { from: "Effect", open: fromEffect },
  { from: "the facade", open: fromFacade }
])("from $from", ({ open }) => {
  describe.each(["session", "stateless"] as const)("@modelcontextprotocol/server in the %s era", (era) => {
    /** `use` calls a tool and closes, and checks that every verb of the era came this way. */
    const official = () => {
      const { close, handle, seen } = makeOfficialHandler(era)
      onTestFinished(close)
      const verbs = () => new Set(seen.map(({ verb }) => verb))
      const use = async (url: string, options?: Reach) => {
        const client = await open(url, options)
        onTestFinished(() => client.close())
        expect((await client.callTool("echo", { message: "hi" })).content).toEqual(echoed)
        if (era === "session") await eventually(() => expect(verbs()).toContain("GET"))
        await client.close()
        expect(verbs()).toEqual(new Set(era === "session" ? ["POST", "GET", "DELETE"] : ["POST"]))
      }
      return { handle, seen, use }
    }

    it("is reached over mutual TLS, and not without an identity", async () => {
      const { handle, seen, use } = official()
      const url = `https://localhost:${(await listen(createSecureServer(mutual, handle))).port}/mcp`
      await expect(open(url, { tls: { ca: tls.ca } })).rejects.toThrow(/certificate required.*tls\.cert/)
      await expect(open(url, { tls: { ...tls, key: mutual.key } })).rejects.toThrow("does not match")
      expect(seen).toEqual([])
      await use(url, { tls })
    })

    it("is reached through a CONNECT proxy", async () => {
      const { handle, use } = official()
      const server = await listen(createSecureServer(mutual, handle))
      const proxy = makeProxy({ credentials: "me:pw" })
      const { port } = await listen(proxy.server)
      await use(`https://localhost:${server.port}/mcp`, { tls, proxy: `http://me:pw@127.0.0.1:${port}` })
      expect(proxy.seen).toEqual(Array(server.accepted()).fill(`CONNECT localhost:${server.port}`))
    })

    it.each([
      [{}, "localhost/"],
      [{ scheme: "https", path: "/mcp", tls }, "localhost/mcp"]
    ] as const)("is reached over a unix socket (%#)", async (options, target) => {
      const { handle, use } = official()
      const path = join(tempDir(), "mcp.sock")
      const server = "scheme" in options ? createSecureServer(mutual, handle) : createServer(handle)
      const targets = new Set<string>()
      server.on("request", ({ headers, url }) => targets.add(`${headers.host}${url}`))
      await listen(server, path)
      await use(`unix:${path}`, options)
      expect([...targets]).toEqual([target])
    })

    it("is reached through a socket that answers as Firecracker's does", async () => {
      const { handle, use } = official()
      const path = join(tempDir(), "v.sock")
      const guest = createServer(handle)
      const asked = new Set<string>()
      const host = createSocketServer((socket) =>
        socket.once("data", (line) => {
          asked.add(String(line))
          socket.write("OK 1073741824\n")
          guest.emit("connection", socket)
        })
      )
      await listen(host, path)
      await expect(open("vsock:3:5005")).rejects.toThrow(/socat.*firecracker/)
      await use("vsock:3:5005", { vsock: { firecracker: path } })
      expect([...asked]).toEqual(["CONNECT 5005\n"])
    })

    it("gets a connection for each request under keepAlive: false", async () => {
      const { handle, seen, use } = official()
      const server = await listen(createServer(handle))
      await use(server.url, { keepAlive: false })
      expect(seen.map(({ headers }) => headers.connection)).toEqual(Array(server.accepted()).fill("close"))
    })

    it("is reached over stdio", async () => {
      const client = await open(officialStdio(era))
      onTestFinished(() => client.close())
      expect(client.server.era).toBe(era)
      expect((await client.callTool("echo", { message: "hi" })).content).toEqual(echoed)
    })
  })

  it("reaches server-everything over stdio", async () => {
    const client = await open(everythingStdio)
    onTestFinished(() => client.close())
    expect((await client.callTool("echo", { message: "hi" })).content).toEqual(echoed)
  })
})

it("lets a program exit by itself after closing a stdio client, with nothing else on its stdout", async () => {
  const program = `
    import { connect } from "effect-mcp-client/promise"
    const client = await connect(${JSON.stringify(everythingStdio)})
    console.log((await client.callTool("echo", { message: "hi" })).content[0].text)
    await client.close()`
  const cwd = new URL("..", import.meta.url)
  expect(await run(process.execPath, ["--input-type=module", "-e", program], { cwd })).toBe("Echo: hi\n")
})

it("passes a child's stderr on as it is, unless onStderr takes it", async () => {
  const program = `
    import { connect } from "effect-mcp-client/promise"
    process.stderr.write = (text) => process.stdout.write("passed on: " + text)
    const child = { command: process.execPath, args: ["-e", "console.error('no key')"] }
    for (const onStderr of [undefined, (line) => console.log("taken:", line)]) {
      await connect({ ...child, onStderr }, { protocolVersion: "2025-11-25" }).catch(() => {})
    }`
  const output = await run(process.execPath, ["--input-type=module", "-e", program], {
    cwd: new URL("..", import.meta.url)
  })
  expect([...new Set(output.trim().split("\n"))]).toEqual(["passed on: no key", "taken: no key"])
})
