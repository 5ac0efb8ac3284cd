import type { ElicitParams, Progress } from "effect-mcp-client/promise"
import { describe, expect, it } from "vitest"
import { noteUri, startOfficial } from "../../src/servers/index.js"
import { apis, collect, eventually, open, started, textOf } from "./support.js"

const cases = apis.flatMap((api) => (["session", "stateless"] as const).map((era) => ({ api, era })))

describe.for(cases)("@modelcontextprotocol/server in the $era era, from $api", ({ api, era }) => {
  const setUp = async (options?: Parameters<typeof open>[2]) => {
    const server = await started(startOfficial(era))
    const client = await open(api, server.url, options)
    const call = async (...args: Parameters<typeof client.callTool>) => textOf(await client.callTool(...args))
    const waits = async () => JSON.parse(await call("waits"))
    const posted = () => server.seen.flatMap(({ method }) => method ?? [])
    return { server, client, call, waits, posted }
  }
  const revision = era === "session" ? "2025-11-25" : "2026-07-28"

  it("finds the era with one handshake", async () => {
    const { client, posted } = await setUp()
    expect(client.server).toMatchObject({
      era,
      protocolVersion: revision,
      info: { name: "showcase" },
      instructions: "Each tool shows one feature.",
      capabilities: { resources: { subscribe: true } }
    })
    expect(posted()).toEqual([
      "server/discover",
      ...(era === "session" ? ["initialize", "notifications/initialized"] : [])
    ])
  })

  it("speaks a pinned revision, and fails when the server does not", async () => {
    const pinned = era === "session" ? "2025-03-26" : revision
    const { server, client, call, posted } = await setUp({ protocolVersion: pinned })
    expect(client.server.protocolVersion).toBe(pinned)
    expect(posted()[0]).toBe(era === "session" ? "initialize" : "server/discover")
    expect(await call("echo", { message: "hi" })).toBe("Echo: hi")
    const protocolVersion = era === "session" ? "2026-07-28" : "2025-11-25"
    await expect(open(api, server.url, { protocolVersion })).rejects.toMatchObject({
      _tag: "Unsupported",
      message: expect.stringContaining(protocolVersion)
    })
  })

  it("lists and calls tools", async () => {
    const { client, call } = await setUp()
    expect(await client.listTools()).toContainEqual(
      expect.objectContaining({ name: "echo", annotations: { readOnlyHint: true } })
    )
    expect(await call("echo", { message: "π\n🙂" })).toBe("Echo: π\n🙂")
    expect(await client.callTool("add", { a: 1, b: 2 })).toMatchObject({ structuredContent: { sum: 3 } })
    expect(await client.callTool("fail")).toMatchObject({ isError: true })
    await expect(call("absent")).rejects.toMatchObject({ _tag: "RpcError", code: -32602, delivery: "answered" })
  })

  it("gives each of many concurrent calls its own progress and result", async () => {
    const { call } = await setUp()
    const count = async (to: number) => {
      const reports: Array<Progress> = []
      expect(await call("count", { to }, { onProgress: (report) => reports.push(report) })).toBe(`Counted to ${to}`)
      expect(reports).toMatchObject(Array.from({ length: to }, (_, index) => ({ progress: index + 1, total: to })))
    }
    await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map(count))
  })

  it("reads resources, templates and prompts, and completes their arguments", async () => {
    const { client } = await setUp()
    expect(await client.listResources()).toMatchObject([{ uri: noteUri }])
    expect(await client.listResourceTemplates()).toMatchObject([{ uriTemplate: "demo://planets/{name}" }])
    expect((await client.readResource("demo://planets/mars")).contents).toMatchObject([{ text: "The planet mars" }])
    await expect(client.readResource("demo://absent")).rejects.toMatchObject({ _tag: "RpcError" })
    expect(await client.listPrompts()).toMatchObject([{ name: "greet", arguments: [{ name: "language" }] }])
    const { messages } = await client.getPrompt("greet", { language: "Greek" })
    expect(messages).toMatchObject([{ content: { text: "Greet me in Greek" } }])
    expect(
      await client.complete({ ref: { type: "ref/prompt", name: "greet" }, argument: { name: "language", value: "F" } })
    ).toMatchObject({ values: ["Finnish", "French"] })
    const ref = { type: "ref/resource", uri: "demo://planets/{name}" } as const
    expect(await client.complete({ ref, argument: { name: "name", value: "v" } })).toMatchObject({ values: ["venus"] })
  })

  it("pings, and sends raw requests", async () => {
    const { client, posted } = await setUp()
    const before = posted().length
    await client.ping()
    expect(posted().slice(before)).toEqual([era === "session" ? "ping" : "server/discover"])
    expect(await client.request("prompts/list")).toMatchObject({ prompts: [{ name: "greet" }] })
    await expect(client.request("no/such")).rejects.toMatchObject({ _tag: "RpcError", code: -32601 })
  })

  it("answers elicitation, sampling and roots through the handlers", async () => {
    const asked: Array<ElicitParams> = []
    const sample = { model: "test", role: "assistant", content: { type: "text", text: "Hello" } } as const
    const { call } = await setUp({
      onElicit: (params) => {
        asked.push(params)
        return params.mode === "url" ? { action: "decline" } : { action: "accept", content: { name: "x" } }
      },
      onSample: async ({ maxTokens }) => ({ ...sample, stopReason: `after ${maxTokens}` }),
      onListRoots: () => [{ uri: "file:///project" }]
    })
    expect(JSON.parse(await call("ask-form"))).toEqual({ action: "accept", content: { name: "x" } })
    expect(JSON.parse(await call("ask-url"))).toEqual({ action: "decline" })
    expect(asked).toMatchObject([{ requestedSchema: { required: ["name"] } }, { url: "https://example.com/confirm" }])
    expect(JSON.parse(await call("ask-model"))).toEqual({ ...sample, stopReason: "after 10" })
    expect(JSON.parse(await call("ask-roots"))).toEqual({ roots: [{ uri: "file:///project" }] })
  })

  it("declares no capability that it has no handler for", async () => {
    const { call } = await setUp()
    expect(await call("ask-form").catch((error: Error) => error.message)).toMatch(/capabilit/)
  })

  it("hears logs from the level that it set", async () => {
    const { client, call } = await setUp()
    const heard = await collect(client)
    for (const level of ["info", "error", "debug"] as const) {
      await client.setLogLevel(level)
      await call("log")
    }
    const levels = () => heard.map(({ params }) => params?.level)
    await eventually(levels).toEqual(["info", "error", "error", "debug", "info", "error"])
  })

  it("hears list changes, and a resource's updates only while subscribed", async () => {
    const { client, call } = await setUp()
    const heard = await collect(client)
    await client.subscribeResource(noteUri)
    await call("write-note", { note: "first" })
    await eventually(() => heard).toMatchObject([
      { method: "notifications/resources/updated", params: { uri: noteUri } }
    ])
    expect((await client.readResource(noteUri)).contents).toMatchObject([{ text: "first" }])

    await client.unsubscribeResource(noteUri)
    await call("write-note", { note: "second" })
    await call("change-lists")
    await eventually(() => heard.slice(1).map(({ method }) => method)).toEqual(
      ["tools", "prompts", "resources"].map((list) => `notifications/${list}/list_changed`)
    )
  })

  it("cancels an interrupted call at the server", async () => {
    const { call, waits } = await setUp()
    const controller = new AbortController()
    const waiting = call("wait", {}, { signal: controller.signal })
    await eventually(waits).toEqual({ waiting: 1, cancelled: 0 })
    controller.abort()
    await expect(waiting).rejects.toBe(controller.signal.reason)
    await eventually(waits).toEqual({ waiting: 0, cancelled: 1 })
  })

  it("ends a call at its deadline, and goes on working", async () => {
    const { call } = await setUp()
    await expect(call("wait", {}, { timeout: 200 })).rejects.toMatchObject({ _tag: "Timeout", delivery: "unknown" })
    expect(await call("echo", { message: "after" })).toBe("Echo: after")
  })

  it("sends routing headers where the era has them", async () => {
    const { server, call } = await setUp()
    // The server rejects a call whose headers do not match its body, and the tools have not been listed yet.
    expect(await call("route", { region: "eu-west" })).toBe(era === "stateless" ? "eu-west" : "no header")
    expect(await call("route", { region: "Zürich" })).toBe(
      era === "stateless" ? "=?base64?WsO8cmljaA==?=" : "no header"
    )
    expect(server.seen.findLast(({ method }) => method === "tools/call")?.headers).toMatchObject({
      "mcp-protocol-version": revision,
      ...(era === "stateless" && { "mcp-method": "tools/call", "mcp-name": "route" })
    })
  })

  it("ends its session on closing, if it has one", async () => {
    const { server, client, call } = await setUp()
    await client.close()
    expect(server.seen.filter(({ verb }) => verb === "DELETE")).toHaveLength(era === "session" ? 1 : 0)
    await expect(call("echo", { message: "late" })).rejects.toMatchObject({ _tag: "Io", reason: "closed" })
  })

  it("outlives a restart: one new handshake, the subscription and log level restored, a gap signalled", async () => {
    const { server, client, call, posted } = await setUp()
    const heard = await collect(client)
    const methods = () => heard.map(({ method }) => method)
    await client.subscribeResource(noteUri)
    await client.setLogLevel("error")
    await client.listTools()
    await server.restart()

    const echoes = await Promise.all(["a", "b", "c"].map((message) => call("echo", { message })))
    expect(echoes).toEqual(["Echo: a", "Echo: b", "Echo: c"])
    expect(posted().filter((method) => method === "initialize")).toHaveLength(era === "session" ? 2 : 0)
    await eventually(methods).toContain("effect-mcp-client/gap")
    await eventually(() => call("write-note", { note: "again" }).then(methods)).toContain(
      "notifications/resources/updated"
    )
    await call("log")
    await eventually(() => heard.flatMap(({ params }) => params?.level ?? [])).toEqual(["error"])
  })

  it("does not run again a tool that a restart cut short", async () => {
    const { server, call, waits } = await setUp()
    const outcome = call("wait").catch((error: unknown) => error)
    await eventually(waits).toEqual({ waiting: 1, cancelled: 0 })
    await server.restart()
    expect(await outcome).toMatchObject({ delivery: "unknown" })
    expect(await waits()).toEqual({ waiting: 0, cancelled: 0 })
  })
})
