import * as Facade from "effect-mcp-client/promise"
import { type Connect, textOf } from "./types.js"

export const connect: Connect = async ({ onLog, url }) => {
  const client = await Facade.connect(url, { onNotification: onLog && (({ params }) => onLog(params?.data)) })
  return {
    call: async (name, args) => textOf(await client.callTool(name, args)),
    list: async () => (await client.listTools()).length
  }
}
