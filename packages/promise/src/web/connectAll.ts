/** `connectAll` for remote servers alone. */
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { theServer } from "#hosts/servers/entry"
import { catalogIn, type Describe, describeAll, makeGroup } from "#hosts/servers/group"
import { entriesOf, parseGiven } from "#hosts/servers/source"
import { budgetsOf } from "../client/budgets.js"
import { facadeOf, groupOptions, opened, storeOf } from "../servers/facade.js"
import { reach } from "../servers/reach.js"
import type { ServerEntry, Servers } from "../servers/types.js"
import { needsNode, web } from "./platform.js"
import type { ServersConfig, ServersOptions } from "./types.js"

const isPath = (value: unknown): boolean => typeof value === "string" || value instanceof URL

export const connectAll = (config: ServersConfig, options: ServersOptions): Effect.Effect<Servers, InvalidOption> => {
  const { catalog } = options
  if (isPath(config)) return needsNode("A configuration file")
  if (isPath(catalog)) return needsNode("A catalog in a file")
  const sourceOf = reach(web, options)
  const describe: Describe<ServerEntry> = (name, given) =>
    Effect.flatMap(parseGiven(name, given), (entry) =>
      "command" in entry
        ? needsNode(`${theServer(name)} has a "command", which`)
        : Effect.succeed(sourceOf(name, entry, given))
    )
  const group = Effect.gen(function* () {
    const servers = yield* describeAll(yield* entriesOf<ServerEntry>(config), describe, config)
    return yield* makeGroup(servers, describe, groupOptions(options), yield* catalogIn(catalog && storeOf(catalog)))
  })
  return Effect.flatMap(budgetsOf(options), () => opened(Scope.make(), group, facadeOf))
}
