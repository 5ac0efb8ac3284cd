/** `connectAll` on Node, where the configuration and the catalog may be files. */
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { makeWith } from "#node/servers/group"
import { budgetsOf } from "../client/budgets.js"
import { facadeOf, groupOptions, opened, storeOf } from "../servers/facade.js"
import { reach } from "../servers/reach.js"
import type { Servers, ServersConfig, ServersOptions } from "../servers/types.js"
import { node } from "./platform.js"

export const connectAll = (config: ServersConfig, options: ServersOptions): Effect.Effect<Servers, InvalidOption> => {
  const { catalog } = options
  const kept = typeof catalog === "object" && "get" in catalog ? storeOf(catalog) : catalog
  const group = makeWith(config, { ...groupOptions(options), catalog: kept }, reach(node, options))
  return Effect.flatMap(budgetsOf(options), () => opened(Scope.make(), group, facadeOf))
}
