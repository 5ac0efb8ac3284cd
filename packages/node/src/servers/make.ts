/** `NodeMcpServers.make`, which is loaded on first use. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { McpServers } from "effect-mcp-client/McpServers"
import { type Remote, signInOf } from "#hosts/servers/entry"
import { sourceOf } from "#hosts/servers/source"
import * as NodeMcpClient from "../NodeMcpClient.js"
import type { Config, Options, Server } from "../NodeMcpServers.js"
import { makeWith } from "./group.js"

const signIn = (entry: Remote, account: string | undefined) =>
  Layer.unwrapEffect(
    Effect.map(
      Effect.promise(() => import("../auth/NodeOAuth.js")),
      ({ layer }) => layer({ url: entry.url, ...signInOf(entry, account) })
    )
  )

export const make = (config: Config, options: Options): Effect.Effect<McpServers<Server>, InvalidOption, Scope.Scope> =>
  makeWith(config, options, (name, entry, given) => {
    const { onNotification, serverOptions, ...shared } = options
    if ("command" in entry) {
      const { url, ...all } = { url: undefined, ...shared, ...given, ...entry, ...serverOptions?.(name) }
      return sourceOf(all, NodeMcpClient.make(all))
    }
    const all = { ...shared, ...given, url: entry.url, headers: entry.headers, ...serverOptions?.(name) }
    // Under `auth`, Cursor's configuration has an OAuth client.
    const own = all.auth && Layer.isLayer(all.auth) ? all.auth : undefined
    return sourceOf(
      all,
      NodeMcpClient.make({ ...all, auth: own ?? (entry.signsIn ? signIn(entry, all.account) : undefined) })
    )
  })
