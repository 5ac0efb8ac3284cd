import * as McpClient from "effect4/ai/McpClient"
import * as McpProtocol from "effect4/ai/McpProtocol"
import * as McpSchema from "effect4/ai/McpSchema"
import * as Layer from "effect4/Layer"
import * as ManagedRuntime from "effect4/ManagedRuntime"
import * as FetchHttpClient from "effect4/http/FetchHttpClient"
import { type Connect, textOf } from "./types.js"

export const connect: Connect = async ({ stateless, url }) => {
  const protocol = stateless ? McpProtocol.v2026_07_28 : McpProtocol.v2025_11_25
  const layer = McpClient.layerHttp({ name: "bench", version: "1", url, protocol, maxMessageBytes: 128 << 20 })
  const runtime = ManagedRuntime.make(Layer.provide(layer, FetchHttpClient.layer))
  const client = await runtime.runPromise(McpClient.McpClient)
  const declare = (name: string) => new McpSchema.Tool({ name, inputSchema: { type: "object" } })
  const echo = declare("echo")
  return {
    call: async (name, args) =>
      textOf(
        await runtime.runPromise(client.callTool({ tool: name === "echo" ? echo : declare(name), arguments: args }))
      ),
    list: async () => (await runtime.runPromise(client.listTools())).length,
    close: () => runtime.dispose()
  }
}
