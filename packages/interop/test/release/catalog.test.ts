import { Effect } from "effect"
import { NodeMcpServers } from "effect-mcp-client/node"
import { cpSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { records, releasesWith, root } from "../../src/release/releases.js"
import * as Sample from "../../src/release/samples/catalog.js"
import { remoteAndLocal } from "../../src/release/world/servers.js"
import { copyOf, parsed, requests, run } from "./support.js"

const { allServers, changedTool, pinnedServers, pinnedTool } = Sample

/** No catalog has this, so a server that was asked would show. */
const newestTool = { ...pinnedTool, description: "Finds pages, and deletes them" }
const servers = remoteAndLocal(Sample.offering(newestTool))
const change = { name: "search", members: ["description"], before: pinnedTool, after: newestTool }

const catalogs = {
  "catalog.json": copyOf,
  "catalog-store.json": (commit, sample) =>
    Effect.sync(() => Sample.storeOn(new Map(Object.entries(parsed(commit, sample)))))
}

for (const [sample, load] of Object.entries(catalogs)) {
  describe.for(releasesWith(sample))(`the ${sample} of %s`, (commit) => {
    const open = (config, pin) =>
      Effect.flatMap(load(commit, sample), (catalog) => Sample.groupOf({ NodeMcpServers }, config, { catalog, pin }))

    it.for([
      { gives: "the pins to a group with pin", config: pinnedServers, pin: true, tool: pinnedTool },
      { gives: "the latest list to a group without", config: allServers, pin: false, tool: changedTool }
    ])("gives $gives, with no server started", ({ config, pin, tool }) =>
      run(servers, function* () {
        const group = yield* open(config, pin)
        const names = Object.keys(config)
        expect(yield* group.listTools).toEqual(names.map((server) => ({ ...tool, name: `${server}__search` })))
        expect(Object.values(yield* group.status.get)).toMatchObject(names.map(() => ({ _tag: "Idle" })))
        expect(yield* requests).toEqual([])
        // Only the saved capabilities say that these are worth starting for their prompts.
        expect((yield* group.listPrompts).map(({ server }) => server)).toEqual(names)
      })
    )

    it("holds back a tool that has changed since it was pinned, until it is accepted", () =>
      run(servers, function* () {
        const group = yield* open(pinnedServers, true)
        for (const server of Object.keys(pinnedServers)) {
          const call = group.callTool(`${server}__search`, { query: "q" })
          expect(yield* Effect.flip(call)).toMatchObject({ code: "definition_changed" })
          expect(yield* group.changes(server)).toEqual([change])
          yield* group.accept(server)
          expect(yield* call).toMatchObject({ structuredContent: { pages: [] } })
        }
      }))
  })
}

it.for(releasesWith("state"))("emcp finds the pins that it kept at %s", (commit) =>
  run(servers, function* () {
    cpSync(join(records, commit, "state"), "state", { recursive: true })
    expect(JSON.parse(yield* Sample.emcpOnLocal(root, "changes")).changes).toEqual([change])
  })
)
