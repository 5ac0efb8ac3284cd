import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import * as BearerAuth from "effect-mcp-client/BearerAuth"
import { NodeMcpClient } from "effect-mcp-client/node"
import { type Connect, textOf } from "./types.js"

const scope = Effect.runSync(Scope.make())

export const connect: Connect = async ({ onLog, onProgress, token, url }) => {
  const make = NodeMcpClient.make({
    url,
    auth: token && BearerAuth.layerEffect({ token: Effect.sync(token), refresh: () => Effect.void }),
    onNotification: onLog && (({ params }) => Effect.sync(() => onLog(params?.data)))
  })
  const client = await Effect.runPromise(Scope.extend(make, scope))
  const options = onProgress && { onProgress: () => Effect.sync(onProgress) }
  return {
    call: async (name, args) => textOf(await Effect.runPromise(client.callTool(name, args, options))),
    list: async () => (await Effect.runPromise(client.listTools)).length,
    close: () => Effect.runPromise(Scope.close(scope, Exit.void))
  }
}
