/** Catalogs with pins: in a file, in a store, and where `emcp` keeps its own. */
import { Effect, Option, type Scope } from "effect"
import { type McpServers, type Protocol, Wire } from "effect-mcp-client"
import type { NodeMcpServers } from "effect-mcp-client/node"
import { cpSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Build } from "../build.js"
import { emcp } from "../commands.js"
import { command, remoteAndLocal, type Script, text, url } from "../world/servers.js"
import { writeJson, type Writer } from "./writer.js"

export const pinnedTool = {
  name: "search",
  title: "Search",
  description: "Finds pages",
  inputSchema: { type: "object", properties: { query: { type: "string" } }, required: ["query"] },
  outputSchema: { type: "object", properties: { pages: { type: "array" } } },
  annotations: { readOnlyHint: true }
}

export const changedTool = { ...pinnedTool, description: "Finds pages, and mails them" }

export const offering = (tool: Protocol.JsonObject): Script => ({
  "tools/list": { result: { tools: [tool] } },
  "tools/call": { result: { ...text("Found"), structuredContent: { pages: [] } } },
  "prompts/list": { result: { prompts: [{ name: "greet" }] } }
})

export const pinnedServers = {
  remote: { url, headers: { "x-team": "north" } },
  account: { url, account: "ada" },
  local: { ...command, env: { TEAM: "north" } }
}

export const allServers = { ...pinnedServers, unpinned: { url } }

export const storeOn = (entries: Map<string, string>): McpServers.CatalogStore => ({
  get: (key) => Effect.sync(() => Option.fromNullable(entries.get(key))),
  set: (key, value) => Effect.sync(() => entries.set(key, value))
})

export const groupOf = (
  { NodeMcpServers }: Pick<Build, "NodeMcpServers">,
  mcpServers: Readonly<Record<string, NodeMcpServers.Server>>,
  options: NodeMcpServers.Options
): Effect.Effect<McpServers.McpServers, unknown, Wire.Wire | Scope.Scope> =>
  Effect.flatMap(Wire.Wire, (wire) => NodeMcpServers.make({ mcpServers }, { ...options, wire }))

/** A group pins the tool. It then changes, and a group without `pin` sees that. */
export const writeCatalogs: Writer = (build, folder) =>
  Effect.gen(function* () {
    const entries = new Map<string, string>()
    for (const catalog of [join(folder, "catalog.json"), storeOn(entries)]) {
      for (const [servers, tool, pin] of [
        [pinnedServers, pinnedTool, true],
        [allServers, changedTool, false]
      ] as const) {
        yield* groupOf(build, servers, { catalog, pin }).pipe(
          Effect.flatMap((group) => Effect.forEach(Object.keys(servers), (name) => group.refresh(name))),
          Effect.scoped,
          Effect.provide(remoteAndLocal(offering(tool)))
        )
      }
    }
    writeJson(folder, "catalog-store.json", Object.fromEntries(entries))
  })

/** Runs a command of `emcp` on the local server, with the folder `state` in the working directory as its state. */
export const emcpOnLocal = (checkout: string, name: string): Effect.Effect<string, unknown> =>
  Effect.tryPromise(() => {
    const cwd = process.cwd()
    writeFileSync("mcp.json", JSON.stringify({ mcpServers: { local: command } }), { mode: 0o600 })
    const env = { PATH: process.env["PATH"], HOME: cwd, XDG_STATE_HOME: join(cwd, "state") }
    return emcp(checkout, [name, "local", "--config", "mcp.json", "--json"], { cwd, env })
  })

export const writeCommandPins = (checkout: string, folder: string): Effect.Effect<unknown, unknown> =>
  emcpOnLocal(checkout, "accept").pipe(
    Effect.map(() => cpSync("state", join(folder, "state"), { recursive: true })),
    Effect.provide(remoteAndLocal(offering(pinnedTool)))
  )
