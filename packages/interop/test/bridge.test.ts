/** The built `emcp bridge`, between the official client over stdio and the official server over HTTP. */
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { spawn } from "node:child_process"
import { once } from "node:events"
import { createInterface } from "node:readline"
import { fileURLToPath } from "node:url"
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest"
import { z } from "zod"
import { approve } from "../src/oauth/person.js"
import { startProtected } from "../src/oauth/provider.js"
import {
  type Era,
  noteUri,
  type RunningOfficial,
  startCuttingProxy,
  startEverything,
  startOfficial
} from "../src/servers/index.js"
import { sandbox } from "./cli/emcp.js"

const emcp = fileURLToPath(new URL("../../../dist/cli/src/main.js", import.meta.url))
const argsFor = (url: string) => [emcp, "bridge", url, "--sign-in", "never"]

const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 10 })

const Seen = z.looseObject({ method: z.string().optional(), params: z.looseObject({}).optional() })

const startHost = async (era: Era, url: string) => {
  const client = new Client(
    { name: "host", version: "1.0.0" },
    {
      capabilities: { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} },
      versionNegotiation: { mode: era === "session" ? "legacy" : { pin: "2026-07-28" } }
    }
  )
  client.setRequestHandler("elicitation/create", ({ params }) =>
    params.mode === "url" ? { action: "accept" } : { action: "accept", content: { name: "Zoë" } }
  )
  client.setRequestHandler("sampling/createMessage", () => ({
    role: "assistant",
    model: "tiny",
    content: { type: "text", text: "Hello" }
  }))
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: "file:///project" }] }))
  const transport = new StdioClientTransport({ command: process.execPath, args: argsFor(url), stderr: "ignore" })
  await client.connect(transport)
  // Taken from the transport, since the client drops progress that it reads together with the reply.
  const heard: Array<z.infer<typeof Seen>> = []
  const deliver = transport.onmessage
  transport.onmessage = (message) => (heard.push(Seen.parse(message)), deliver?.(message))
  const call = async (name: string, args = {}, options: Parameters<Client["callTool"]>[1] = {}) => {
    const [content] = (await client.callTool({ name, arguments: args }, options)).content
    return content?.type === "text" ? content.text : undefined
  }
  const paramsOf = (method: string) => heard.filter((one) => one.method === method).map(({ params }) => params)
  const subscribe = () =>
    era === "session"
      ? client.subscribeResource({ uri: noteUri })
      : client.listen({ toolsListChanged: true, resourceSubscriptions: [noteUri] })
  return { client, heard, call, paramsOf, subscribe }
}

type Host = Awaited<ReturnType<typeof startHost>>

const eras: ReadonlyArray<Era> = ["session", "stateless"]
const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1)

describe.each(eras.flatMap((host) => eras.map((server) => [host, server] as const)))(
  "a %s host and a %s server",
  (hostEra, serverEra) => {
    let server: RunningOfficial
    let host: Host
    beforeAll(async () => {
      server = await startOfficial(serverEra)
      host = await startHost(hostEra, server.url)
    })
    afterAll(async () => {
      await host.client.close()
      await server.stop()
    })

    it("sees the server's description, tools, resources and prompts", async () => {
      const { client } = host
      expect(client.getProtocolEra()).toBe(hostEra === "session" ? "legacy" : "modern")
      expect(client.getServerVersion()?.name).toBe("showcase")
      expect(client.getInstructions()).toBe("Each tool shows one feature.")
      expect((await client.listTools()).tools.map(({ name }) => name)).toContain("route")
      expect((await client.callTool({ name: "add", arguments: { a: 1, b: 2 } })).structuredContent).toEqual({ sum: 3 })
      expect((await client.readResource({ uri: noteUri })).contents).toMatchObject([{ text: "blank" }])
      expect((await client.getPrompt({ name: "greet", arguments: { language: "Greek" } })).messages).toHaveLength(1)
      expect(await host.call("route", { region: "eu" })).toBe(serverEra === "stateless" ? "eu" : "no header")
      await expect(client.getPrompt({ name: "missing" })).rejects.toMatchObject({ code: -32602 })
    })

    it("gets each of many calls' own reply", async () => {
      const replies = await Promise.all(upTo(20).map((n) => host.call("echo", { message: `é${n}` })))
      expect(replies).toEqual(upTo(20).map((n) => `Echo: é${n}`))
    })

    it("gets all progress before the reply", async () => {
      host.heard.length = 0
      await host.call("count", { to: 20 }, { onprogress: () => {} })
      expect(host.heard.map(({ params }) => params?.["progress"])).toEqual([...upTo(20), undefined])
    })

    it("gets the logs that it asks for", async () => {
      if (hostEra === "session") await host.client.setLoggingLevel("info")
      const _meta = hostEra === "session" ? {} : { "io.modelcontextprotocol/logLevel": "info" }
      await host.client.callTool({ name: "log", _meta })
      await eventually(() =>
        expect(host.paramsOf("notifications/message")).toMatchObject([{ level: "info" }, { level: "error" }])
      )
    })

    it("answers the server's questions, several at once", async () => {
      const answers = await Promise.all(
        ["ask-form", "ask-url", "ask-model", "ask-roots"].map((name) => host.call(name))
      )
      expect(answers.map((answer) => JSON.parse(String(answer)))).toMatchObject([
        { action: "accept", content: { name: "Zoë" } },
        { action: "accept" },
        { model: "tiny" },
        { roots: [{ uri: "file:///project" }] }
      ])
    })

    it("cancels a call at the server", async () => {
      const controller = new AbortController()
      const waiting = host.call("wait", {}, { signal: controller.signal }).catch(() => "given up")
      await eventually(async () => expect(await host.call("waits")).toBe('{"waiting":1,"cancelled":0}'))
      controller.abort()
      expect(await waiting).toBe("given up")
      await eventually(async () => expect(await host.call("waits")).toBe('{"waiting":0,"cancelled":1}'))
    })

    it("hears of changes, and still does after the server restarts", async () => {
      const changes = () =>
        ["notifications/tools/list_changed", "notifications/resources/updated"].map((one) => host.paramsOf(one).length)
      await host.subscribe()
      host.heard.length = 0
      await host.call("change-lists")
      await host.call("write-note", { note: "first" })
      await eventually(() => expect(changes()).toEqual([1, 1]))

      await server.restart()
      // Unprompted: whatever it missed, it is told to read again.
      await eventually(() => expect(Math.min(...changes())).toBeGreaterThan(1))
      expect(await host.call("echo", { message: "again" })).toBe("Echo: again")
      host.heard.length = 0
      await eventually(async () => {
        await host.call("write-note", { note: "second" })
        expect(host.paramsOf("notifications/resources/updated")).toContainEqual(
          expect.objectContaining({ uri: noteUri })
        )
      })
    })

    it("is told that a call may have run when the server falls over under it", async () => {
      const waiting = host.call("wait").catch((error: unknown) => error)
      await eventually(async () => expect(await host.call("waits")).toContain('"waiting":1'))
      await server.restart()
      expect(await waiting).toMatchObject({
        code: -32603,
        message: expect.stringContaining("may have run"),
        data: { delivery: "unknown" }
      })
      expect(await host.call("waits")).toContain('"waiting":0')
    })
  }
)

it.each(eras)("a %s host misses nothing of a call whose stream is lost again and again", async (era) => {
  const server = await startOfficial("session")
  const proxy = await startCuttingProxy({ port: server.port, seed: 7, maxBytes: 3000 })
  const host = await startHost(era, proxy.url)
  onTestFinished(async () => void (await host.client.close(), await proxy.stop(), await server.stop()))
  const before = proxy.cuts()
  expect(await host.call("count", { to: 60 }, { onprogress: () => {} })).toBe("Counted to 60")
  expect(host.paramsOf("notifications/progress").map((params) => params?.["progress"])).toEqual(upTo(60))
  expect(proxy.cuts() - before).toBeGreaterThan(2)
  expect(server.seen.filter(({ method }) => method === "tools/call")).toHaveLength(1)
})

it.each(eras)("a %s host uses server-everything over the transport of 2024, questions included", async (era) => {
  const server = await startEverything("sse")
  const host = await startHost(era, server.url)
  onTestFinished(async () => void (await host.client.close(), await server.stop()))
  expect(await host.call("echo", { message: "old" })).toBe("Echo: old")
  expect(await host.call("trigger-sampling-request", { prompt: "Hi" })).toContain('"model": "tiny"')
})

describe("the process", () => {
  const handshake = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "shell", version: "1" } }
  const opening = [
    JSON.stringify({ jsonrpc: "2.0", id: "hello", method: "initialize", params: handshake }),
    "{not json",
    JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }),
    JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/call", params: { name: "wait" } })
  ].join("\r\n")

  it.each([
    ["end of input", 0],
    ["SIGHUP", 129],
    ["SIGINT", 130],
    ["SIGTERM", 143]
  ] as const)("answers all, and ends the session, on %s", async (how, code) => {
    const server = await startOfficial("session")
    const child = spawn(process.execPath, argsFor(server.url), { stdio: ["pipe", "pipe", "inherit"] })
    onTestFinished(async () => void (child.kill("SIGKILL"), await server.stop()))
    const lines: Array<unknown> = []
    createInterface(child.stdout).on("line", (line) => lines.push(JSON.parse(line)))
    child.stdin.write(`\uFEFF${opening}\r\n`)
    await eventually(() => expect(server.seen.map(({ method }) => method)).toContain("tools/call"))
    if (how === "end of input") child.stdin.end()
    else child.kill(how)
    expect(await once(child, "close")).toEqual([code, null])
    expect(lines).toMatchObject([
      { jsonrpc: "2.0", id: null, error: { code: -32700 } },
      { jsonrpc: "2.0", id: "hello", result: { protocolVersion: "2025-06-18" } },
      { jsonrpc: "2.0", id: 0, error: { data: { delivery: "unknown" } } }
    ])
    await eventually(() => expect(server.seen.at(-1)?.verb).toBe("DELETE"))
  })
})

it("signs in once for hosts of both eras, with the link on standard error", async (test) => {
  const server = await startProtected({ era: "stateless", tokenSeconds: 600 })
  onTestFinished(server.stop)
  const { start } = sandbox(test)
  const clientInfo = { name: "shell", version: "1" }
  const open = async (method: string, params: unknown, signIn: "link" | "never") => {
    const { child, ended, shows } = start("bridge", server.url, "--sign-in", signIn)
    child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method, params })}\n`)
    if (signIn === "link") await approve((await shows(/http\S+(?=\n)/))[0])
    await shows(/"id":1/)
    child.stdin.end()
    return JSON.parse((await ended).stdout)
  }
  const handshake = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": clientInfo,
    "io.modelcontextprotocol/clientCapabilities": {}
  }
  expect(await open("initialize", handshake, "never")).toMatchObject({
    error: { data: { reason: "Authorization", delivery: "not-run" } }
  })
  expect(await open("initialize", handshake, "link")).toMatchObject({ result: { serverInfo: { name: "showcase" } } })
  expect(await open("prompts/list", { _meta }, "never")).toMatchObject({ result: { prompts: [{ name: "greet" }] } })
  expect(server.events).toEqual(["authorization_code"])
})
