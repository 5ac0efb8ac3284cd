import { createMCPClient } from "@ai-sdk/mcp"
import { Client } from "@modelcontextprotocol/client"
import { Client as OlderClient } from "@modelcontextprotocol/sdk/client/index.js"
import { generateText, stepCountIs } from "ai"
import { sdkTransport } from "effect-mcp-client/adapters"
import assert from "node:assert/strict"
import { describe, it } from "node:test"
import { heardBy, scriptedModel } from "./drivers/aiSdk.js"
import { eras, showcase } from "./support.js"

interface Host {
  /** Gives what the caller, or its model, learns of the call. */
  readonly call: (name: string, args: Record<string, unknown>, signal?: AbortSignal) => Promise<string>
  readonly close: () => Promise<void>
}

const info = { name: "host", version: "1.0.0" }

const official = async (url: string, options?: ConstructorParameters<typeof Client>[1]): Promise<Host> => {
  const client = new Client(info, options)
  await client.connect(sdkTransport(url))
  assert.ok((await client.listTools()).tools.some(({ name }) => name === "echo"))
  return {
    call: (name, args, signal) => client.callTool({ name, arguments: args }, { signal }).then(JSON.stringify, String),
    close: () => client.close()
  }
}

const hosts: Record<string, (url: string) => Promise<Host>> = {
  "the official client": official,
  "the official client, negotiating": (url) => official(url, { versionNegotiation: { mode: "auto" } }),
  "version 1 of the official client": async (url) => {
    const client = new OlderClient(info)
    await client.connect(sdkTransport(url))
    assert.ok((await client.listTools()).tools.some(({ name }) => name === "echo"))
    return {
      call: (name, args, signal) =>
        client.callTool({ name, arguments: args }, undefined, { signal }).then(JSON.stringify, String),
      close: () => client.close()
    }
  },
  "@ai-sdk/mcp": async (url) => {
    const client = await createMCPClient({ transport: sdkTransport(url) })
    const tools = await client.tools()
    return {
      call: (name, args, abortSignal) => {
        const model = scriptedModel({ name, args })
        const run = generateText({ model, tools, prompt: "Go", stopWhen: stepCountIs(2), abortSignal })
        return run.then(() => heardBy(model).told, String)
      },
      close: () => client.close()
    }
  }
}

for (const [name, open] of Object.entries(hosts)) {
  describe(`${name} on sdkTransport`, () => {
    for (const era of eras) {
      it(`is told the truth of a call that a ${era} server's restart broke, and goes on`, async (test) => {
        const { calls, server, until } = await showcase(test, era)
        const host = await open(server.url)
        test.after(host.close)
        assert.match(await host.call("echo", { message: "before" }), /Echo: before/)
        const broken = host.call("wait", {})
        await until("waiting", 1)
        await server.restart()
        assert.match(await broken, /may have run/)
        assert.equal(calls(), 2)
        assert.match(await host.call("count", { to: 2 }), /Counted to 2/)
      })

      it(`cancels a call at a ${era} server`, async (test) => {
        const { server, until } = await showcase(test, era)
        const host = await open(server.url)
        test.after(host.close)
        const controller = new AbortController()
        const cancelled = host.call("wait", {}, controller.signal)
        await until("waiting", 1)
        controller.abort()
        await Promise.all([cancelled, until("cancelled", 1)])
      })
    }
  })
}
