import * as Effect from "effect4/Effect"
import * as Exit from "effect4/Exit"
import * as Scope from "effect4/Scope"
import { register } from "node:module"
import { type Connect, textOf } from "./types.js"

// In the workspace `effect` is Effect 3. The hook slows loading, so this client is left out where that is measured.
const hook = `export const resolve = (name, context, next) => next(name.replace(/^effect(?=\\/|$)/, "effect4"), context)`
register(`data:text/javascript,${encodeURIComponent(hook)}`)

interface Client {
  callTool(name: string, args: unknown): Effect.Effect<unknown, unknown>
  readonly listTools: Effect.Effect<Array<unknown>, unknown>
}

/** Its own declarations would be read against Effect 3. */
const entry = "effect-mcp-client/v4"
const { McpClient }: { McpClient: { make(options: object): Effect.Effect<Client, unknown, Scope.Scope> } } =
  await import(entry)

export const connect: Connect = async ({ url }) => {
  const scope = Scope.makeUnsafe()
  const client = await Effect.runPromise(Scope.provide(McpClient.make({ url }), scope))
  return {
    call: async (name, args) => textOf(await Effect.runPromise(client.callTool(name, args))),
    list: async () => (await Effect.runPromise(client.listTools)).length,
    close: () => Effect.runPromise(Scope.close(scope, Exit.void))
  }
}
