/** Whose keys the recorded journal holds: one caller for each thing that goes into the name of an entry. */
import { Effect, Layer, type Scope } from "effect"
import { type McpClient, Wire } from "effect-mcp-client"
import type { Build } from "../build.js"
import { command, url } from "../world/servers.js"

export type Caller = "remote" | "account" | "local" | "local-account" | "oauth-account" | "tenant"

/** `apiKey` is a credential in the tenant's URL, so it is no part of any name. */
export const connectAs = (
  { NodeMcpClient, OAuth }: Pick<Build, "NodeMcpClient" | "OAuth">,
  caller: Caller,
  apiKey: string
): Effect.Effect<McpClient.McpClient, unknown, Wire.Wire | Scope.Scope> =>
  Effect.flatMap(Wire.Wire, (wire) => {
    const auth = Layer.provide(OAuth.layerStored({ url, account: "grace" }), OAuth.layerMemoryStorage)
    const options = {
      remote: { url, wire },
      account: { url, wire, account: "ada" },
      local: command,
      "local-account": { ...command, account: "ada" },
      "oauth-account": { url, wire, auth },
      tenant: { url: `${url}?tenant=north&api_key=${apiKey}`, wire }
    }
    return NodeMcpClient.make({ ...options[caller], listen: false })
  })
