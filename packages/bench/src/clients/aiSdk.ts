import { createMCPClient } from "@ai-sdk/mcp"
import { type Connect, member, textOf } from "./types.js"

export const connect: Connect = async ({ onLog, url }) => {
  const client = await createMCPClient({ transport: { type: "http", url } })
  if (onLog) {
    // It has no way to receive notifications, so they are taken straight from its transport, which favours it.
    const transport = Object(member(client, "transport"))
    const deliver: (message: unknown) => void = transport.onmessage
    transport.onmessage = (message: unknown) =>
      member(message, "method") ? onLog(member(member(message, "params"), "data")) : deliver(message)
  }
  return {
    call: async (name, args) => textOf(await client.callTool({ name, arguments: args })),
    list: async () => (await client.listTools()).tools.length
  }
}
