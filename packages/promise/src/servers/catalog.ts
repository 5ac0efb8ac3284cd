import * as Effect from "effect/Effect"
import * as Stored from "#compat/Stored"
import type * as McpServers from "effect-mcp-client/McpServers"
import { type Effectful, later } from "../attempt.js"
import type { CatalogStore } from "./types.js"

type Path = string | URL | undefined

/** The `catalog` option as a group takes it. What is no store is passed on as it is, to be refused by name. */
export const catalogIn = (catalog: Path | Effectful<CatalogStore>): Path | McpServers.CatalogStore =>
  typeof catalog === "object" && catalog !== null && "get" in catalog
    ? {
        get: (key) =>
          Effect.map(
            later(() => catalog.get(key)),
            Stored.of
          ),
        set: (key, value) => later(() => catalog.set(key, value))
      }
    : catalog
