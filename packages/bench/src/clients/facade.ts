import * as Facade from "effect-mcp-client/promise"
import { type Connect, textOf } from "./types.js"

export const connect: Connect = async ({ ca, onLog, onProgress, token, url }) => {
  const client = await Facade.connect(url, {
    tls: ca && { ca },
    auth: token && { token, refresh: () => {} },
    onNotification: onLog && (({ params }) => onLog(params?.data))
  })
  const options = onProgress && { onProgress }
  return {
    call: async (name, args) => textOf(await client.callTool(name, args, options)),
    list: async () => (await client.listTools()).length,
    close: () => client.close()
  }
}
