import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"
import { type Connect, textOf } from "./types.js"

export const connect: Connect = async ({ onLog, onProgress, stateless, token, url }) => {
  const client = new Client({ name: "bench", version: "1" }, stateless ? { versionNegotiation: { mode: "auto" } } : {})
  if (onLog) client.fallbackNotificationHandler = async ({ params }) => onLog(params?.data)
  await client.connect(
    new StreamableHTTPClientTransport(new URL(url), token && { authProvider: { token: async () => token() } })
  )
  const options = onProgress && { onprogress: onProgress }
  return {
    call: async (name, args) => textOf(await client.callTool({ name, arguments: args }, options)),
    list: async () => (await client.listTools()).tools.length,
    close: () => client.close()
  }
}
