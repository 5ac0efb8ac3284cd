import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { type Running, startEverything, startSdk } from "../../src/servers/index.js"
import { apis, collect, eventually, open, started, textOf } from "./support.js"

describe.for(["streamableHttp", "sse"] as const)("server-everything over %s", (transport) => {
  let server: Running
  beforeAll(async () => void (server = await startEverything(transport)))
  afterAll(() => server.stop())

  describe.for(apis)("from %s", (api) => {
    it("lists and calls tools, with progress", async () => {
      const client = await open(api, server.url)
      expect(client.server).toMatchObject({ era: "session", info: { name: "mcp-servers/everything" } })
      expect((await client.listTools()).map(({ name }) => name)).toContain("get-sum")
      expect(textOf(await client.callTool("get-sum", { a: 2, b: 3 }))).toBe("The sum of 2 and 3 is 5.")
      expect((await client.callTool("get-tiny-image")).content).toContainEqual(
        expect.objectContaining({ type: "image", mimeType: "image/png" })
      )
      const steps: Array<number> = []
      const onProgress = ({ progress }: { progress: number }) => steps.push(progress)
      await client.callTool("trigger-long-running-operation", { duration: 0.03, steps: 3 }, { onProgress })
      expect(steps).toEqual([1, 2, 3])
      expect(await client.request("ping")).toEqual({})
    })

    it("reads resources and prompts, and completes", async () => {
      const client = await open(api, server.url)
      const { uri } = (await client.listResources())[0]!
      expect((await client.readResource(uri)).contents).toMatchObject([{ uri, text: expect.stringContaining("# ") }])
      expect(await client.listResourceTemplates()).toHaveLength(2)
      const { contents } = await client.readResource("demo://resource/dynamic/blob/1")
      expect(atob(contents[0]!.blob!)).toContain("Resource 1")
      expect((await client.listPrompts()).map(({ name }) => name)).toContain("args-prompt")
      const { messages } = await client.getPrompt("args-prompt", { city: "Oslo" })
      expect(messages).toMatchObject([{ content: { text: expect.stringContaining("Oslo") } }])
      const ref = { type: "ref/prompt", name: "completable-prompt" } as const
      const { values } = await client.complete({ ref, argument: { name: "department", value: "E" } })
      expect(values).toEqual(["Engineering"])
    })

    it("answers the server's requests", async () => {
      let root = "file:///first"
      const client = await open(api, server.url, {
        onElicit: ({ mode }) =>
          mode === "url" ? { action: "decline" } : { action: "accept", content: { name: "x1" } },
        onSample: () => ({ model: "test", role: "assistant", content: { type: "text", text: "Sampled" } }),
        onListRoots: () => [{ uri: root }]
      })
      await collect(client)
      const call = async (name: string, args = {}) => textOf(await client.callTool(name, args))
      expect(await call("trigger-elicitation-request")).toContain("Name: x1")
      expect(await call("trigger-url-elicitation", { url: "https://example.com/" })).toContain("declined")
      expect(await call("trigger-sampling-request", { prompt: "hi" })).toContain("Sampled")
      expect(await call("get-roots-list")).toContain("file:///first")
      root = "file:///second"
      await client.rootsChanged()
      await eventually(() => call("get-roots-list")).toContain("file:///second")
    })

    it("hears logs and a subscribed resource's updates", async () => {
      const client = await open(api, server.url)
      const heard = await collect(client)
      const uri = "demo://resource/dynamic/text/1"
      await client.setLogLevel("info")
      await client.subscribeResource(uri)
      await client.callTool("toggle-subscriber-updates")
      await eventually(() => heard.filter(({ method }) => !method.endsWith("list_changed")).slice(0, 2)).toMatchObject([
        { method: "notifications/message", params: { level: "info", data: expect.stringContaining(uri) } },
        { method: "notifications/resources/updated", params: { uri } }
      ])
      await client.callTool("toggle-subscriber-updates")
    })
  })

  it("is called again after its process was killed and started anew", async () => {
    const first = await started(startEverything(transport))
    const client = await open("Effect", first.url)
    const heard = await collect(client)
    await first.stop()
    await started(startEverything(transport, first.port))
    expect(textOf(await client.callTool("get-sum", { a: 1, b: 1 }))).toBe("The sum of 1 and 1 is 2.")
    await eventually(() => heard.map(({ method }) => method)).toContain("effect-mcp-client/gap")
  })
})

describe.for(["json", "sse"] as const)("@modelcontextprotocol/sdk 1.x replying with %s", (replies) => {
  it.for(apis)("is called from %s", async (api) => {
    const client = await open(api, (await started(startSdk(replies))).url)
    expect(client.server).toMatchObject({ era: "session", info: { name: "sdk-1" } })
    expect(await client.listTools()).toMatchObject([{ name: "echo" }])
    expect(textOf(await client.callTool("echo", { message: "hi" }))).toBe("Echo: hi")
    await expect(client.listPrompts()).rejects.toMatchObject({ _tag: "RpcError", code: -32601 })
  })
})
