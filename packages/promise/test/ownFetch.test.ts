// The client cannot see whom a fetch of one's own speaks for.
import { connect } from "effect-mcp-client/web"
import { expect, it } from "vitest"
import { answer } from "../../client/test/features/script.js"
import { serve } from "./server.js"

const faults = [answer("tools/list", () => ({ tools: [], ttlMs: 60_000, cacheScope: "private" }))]
const own = (url, init) => fetch(url, init)

it.each([
  { on: "one's own fetch", options: { fetch: own }, lists: 2 },
  { on: "one's own fetch with an account", options: { fetch: own, account: "ann" }, lists: 1 },
  { on: "the global fetch", options: {}, lists: 1 }
])("on $on, a private list is read twice in $lists requests", async ({ lists, options }) => {
  const { open, run, server } = await serve({ faults })
  const client = await open({ ...options, listen: false }, connect)
  await client.listTools()
  await client.listTools()
  expect((await run(server.requests)).filter(({ method }) => method === "tools/list")).toHaveLength(lists)
})
