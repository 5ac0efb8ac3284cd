import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import { NodeMcpClient } from "effect-mcp-client/node"
import { type Connect, textOf } from "./types.js"

const scope = Effect.runSync(Scope.make())

export const connect: Connect = async ({ onLog, url }) => {
  const make = NodeMcpClient.make({
    url,
    onNotification: onLog && (({ params }) => Effect.sync(() => onLog(params?.data)))
  })
  const client = await Effect.runPromise(Scope.extend(make, scope))
  return {
    call: async (name, args) => textOf(await Effect.runPromise(client.callTool(name, args))),
    list: async () => (await Effect.runPromise(client.listTools)).length
  }
}
