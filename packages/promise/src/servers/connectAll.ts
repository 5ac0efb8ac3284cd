/** `connectAll`, which is loaded on first use. */
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { budgetsOf } from "../client/budgets.js"
import { facadeOf, groupOptions, opened } from "./facade.js"
import { catalogIn } from "./catalog.js"
import { reach } from "./reach.js"
import type { Servers, ServersConfig, ServersOptions } from "./types.js"
import type { Platform } from "../Platform.js"

export const connectAll = (
  platform: Platform,
  config: ServersConfig,
  options: ServersOptions
): Effect.Effect<Servers, InvalidOption> => {
  const group = Effect.flatMap(platform.groups, ({ makeWith }) =>
    makeWith(config, { ...groupOptions(options), catalog: catalogIn(options.catalog) }, reach(platform, options))
  )
  return Effect.flatMap(Effect.fromResult(budgetsOf(options)), () => opened(Scope.make(), group, facadeOf))
}
