// A local server keeps its keys and its pins when its command changes.
import { Effect, expect, it } from "#test/effect"
import { CallJournal } from "effect-mcp-client"
import { NodeMcpClient, NodeMcpServers } from "effect-mcp-client/node"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { journalStore } from "../../../client/test/support.js"
import { tempDir } from "../wire/harness.js"

const script = fileURLToPath(new URL("bank.mjs", import.meta.url))
const bank = (...args) => ({ command: process.execPath, args: [script, ...args] })
const key = { key: "k" }
const ran = { structuredContent: { pid: expect.any(Number) } }

const inGroup = (mcpServers, options, use) =>
  Effect.scoped(Effect.flatMap(NodeMcpServers.make({ mcpServers }, { wait: "30 seconds", ...options }), use))

const paying = (options) =>
  Effect.scoped(Effect.flatMap(NodeMcpClient.make(options), (client) => Effect.merge(client.callTool("pay", {}, key))))

it.live("a key is neither replayed nor sent under other arguments or variables", () =>
  Effect.gen(function* () {
    const first = yield* paying(bank("ann"))
    const refused = { _tag: "InvalidOption", delivery: "unknown", message: expect.stringContaining("Set account") }
    const later = [bank("bob"), { ...bank("ann"), env: { TENANT: "bob" } }, bank("ann")]
    expect([first, ...(yield* Effect.forEach(later, paying))]).toMatchObject([ran, refused, refused, first])
  }).pipe(Effect.provide(CallJournal.layer(journalStore())))
)

it.live("with an account, a key is replayed under new arguments, and under a new name in a group", () =>
  Effect.gen(function* () {
    const as = (name, token) =>
      inGroup({ [name]: { ...bank(token), account: "ann" } }, {}, (servers) =>
        servers.callTool(`${name}__pay`, {}, key)
      )
    const first = yield* as("bank", "old")
    expect([yield* as("bank", "new"), yield* as("renamed", "old")]).toEqual([first, first])
  }).pipe(Effect.provide(CallJournal.layer(journalStore())))
)

it.live("a new command has its changed tool held, and the catalog has no secret of its arguments", () =>
  Effect.gen(function* () {
    const catalog = join(tempDir(), "catalog.json")
    const at = (version) =>
      inGroup({ bank: bank(version, "--token", "s3cret-value") }, { catalog, pin: true }, (servers) =>
        Effect.merge(servers.callTool("bank__pay"))
      )
    expect([yield* at("v1"), yield* at("v2")]).toMatchObject([ran, { code: "definition_changed", delivery: "not-run" }])
    expect(readFileSync(catalog, "utf8")).toMatch(/v1 --token (?!s3cret)/)
  })
)

it.scopedLive("a secret among the arguments is not in the server's error", () =>
  Effect.gen(function* () {
    const client = yield* NodeMcpClient.make(bank("--api-key", "s3cret-value"))
    const { message } = yield* Effect.flip(client.request("unknown"))
    expect(message).toMatch(/^Not for --api-key (?!s3cret)/)
  })
)
