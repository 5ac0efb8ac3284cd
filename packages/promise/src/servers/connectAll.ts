/** `connectAll` on Node. Each server's client is made as `connect` makes it. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Scope from "effect/Scope"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { signInOf } from "#internal/servers/entry"
import { sourceOf } from "#internal/servers/source"
import { makeWith, type Reach } from "#node/servers/group"
import { misconfigured } from "../client/misuse.js"
import { open } from "../client/open.js"
import type { Command, Options } from "../client/types.js"
import { facadeOf, groupOptions, opened, storeOf } from "./facade.js"
import type { ServerEntry, Servers, ServersConfig, ServersOptions } from "./types.js"

const client = (target: string | Command, options: Options) =>
  Effect.suspend(() => misconfigured(target, options) ?? open(target, options))

const reach =
  ({ onNotification, serverOptions, signal, ...shared }: ServersOptions): Reach<ServerEntry> =>
  (name, entry, given) => {
    const extra = serverOptions?.(name)
    if ("command" in entry) {
      const { url, ...all } = { url: undefined, ...shared, ...given, ...entry, ...extra }
      return sourceOf(all, client(all, all))
    }
    const all = { ...shared, ...given, url: entry.url, headers: entry.headers, ...extra }
    const own = typeof all.oauth === "object" ? all.oauth : {}
    const oauth = (all.oauth ?? entry.signsIn) && { ...signInOf(entry, all.account), ...own }
    // Under `auth`, Cursor's configuration has an OAuth client.
    const auth = Predicate.hasProperty(all.auth, "CLIENT_ID") ? undefined : all.auth
    return sourceOf(all, client(entry.url, { ...all, auth, oauth }))
  }

export const connectAll = (config: ServersConfig, options: ServersOptions): Effect.Effect<Servers, InvalidOption> => {
  const { catalog } = options
  const kept = typeof catalog === "object" && "get" in catalog ? storeOf(catalog) : catalog
  return opened(Scope.make(), makeWith(config, { ...groupOptions(options), catalog: kept }, reach(options)), facadeOf)
}
