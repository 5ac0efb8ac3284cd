import { Config, ConfigProvider, Effect } from "effect"
import { McpClient } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import type { SavedSession } from "effect-mcp-client/promise"
import { expect, it } from "vitest"
import { run } from "../../src/run.js"
import { noteUri, type RunningOfficial, startOfficial } from "../../src/servers/index.js"
import { started } from "./support.js"

const subscribeAndDetach = (url: string) =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    yield* client.subscribeResource(noteUri)
    return yield* client.detach
  }).pipe(
    Effect.provide(NodeMcpClient.layerConfig({ url: Config.string("MCP_URL") })),
    Effect.withConfigProvider(ConfigProvider.fromJson({ MCP_URL: url })),
    Effect.runPromise
  )

/** Changes the note, and prints the update that only the first process subscribed to. */
const attacher = `
  import { connect } from "effect-mcp-client/promise"
  const client = await connect(process.argv[1], { session: JSON.parse(process.argv[2]) })
  await client.ping()
  const notifications = await client.subscribe()
  const writing = setInterval(() => client.callTool("write-note", { note: "attached" }).catch(() => {}), 50)
  for await (const { method, params } of notifications) {
    if (method !== "notifications/resources/updated") continue
    console.log(client.server.info.name, params.uri)
    break
  }
  clearInterval(writing)
  await client.close()
`

const attachElsewhere = (url: string, session: SavedSession) =>
  run(process.execPath, ["--input-type=module", "--eval", attacher, url, JSON.stringify(session)], {
    cwd: new URL(".", import.meta.url)
  })

const count = ({ seen }: RunningOfficial, what: string) =>
  seen.filter(({ method, verb }) => (method ?? verb) === what).length

it("another process attaches to a saved session, with no second handshake and no id used twice", async () => {
  const server = await started(startOfficial("session"))
  const saved = await subscribeAndDetach(server.url)
  expect(count(server, "DELETE")).toBe(0)

  expect(await attachElsewhere(server.url, saved)).toBe(`showcase ${noteUri}\n`)
  expect(["server/discover", "initialize", "DELETE"].map((what) => count(server, what))).toEqual([1, 1, 1])
  const ids = server.seen.flatMap(({ id }) => id ?? [])
  expect([...new Set(ids)]).toEqual(ids)
})

it("a saved session that the server has forgotten is replaced, with its subscriptions", async () => {
  const server = await started(startOfficial("session"))
  const saved = await subscribeAndDetach(server.url)
  await server.restart()
  expect(await attachElsewhere(server.url, saved)).toBe(`showcase ${noteUri}\n`)
  expect(count(server, "initialize")).toBe(2)
})

it("the same code works against a stateless server", async () => {
  const server = await started(startOfficial("stateless"))
  expect(await attachElsewhere(server.url, await subscribeAndDetach(server.url))).toBe(`showcase ${noteUri}\n`)
})
