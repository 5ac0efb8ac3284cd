import { createMcpHandler, McpServer } from "@modelcontextprotocol/server"
import { connect } from "effect-mcp-client/promise"
import { expect, it, onTestFinished } from "vitest"
import { z } from "zod"
import { run } from "../src/run.js"
import { listen, startOfficial } from "../src/servers/index.js"
import { toListener } from "../src/servers/official.js"

it.for(["stateless", "session"] as const)("types the facade's tools with Zod in the %s era", async (era) => {
  const server = await startOfficial(era)
  const client = await connect(server.url)
  onTestFinished(() => client.close().then(server.stop))
  const parameters = z.object({ a: z.number().refine(async (a) => a >= 0, "is negative"), b: z.number().default(10) })
  const add = client.tool("add", { parameters, result: z.object({ sum: z.number() }) })
  expect(await add({ a: 1 })).toEqual({ sum: 11 })
  await expect(add({ a: -1 })).rejects.toMatchObject({
    _tag: "InvalidOption",
    message: "The arguments of add do not fit: a: is negative"
  })
  const misfit = client.tool("add", { parameters, result: z.object({ sum: z.string() }) })
  await expect(misfit({ a: 1 })).rejects.toMatchObject({ _tag: "InvalidResult", delivery: "answered" })
  await expect(client.tool("fail")()).rejects.toMatchObject({ _tag: "ToolError", message: "fail failed: It failed" })
})

const startHinting = async () => {
  const names = ["a"]
  const makeServer = () => {
    const mcp = new McpServer(
      { name: "hinting", version: "1.0.0" },
      { cacheHints: { "tools/list": { ttlMs: 600_000, cacheScope: "private" } } }
    )
    const grow = () => (names.push(`t${names.length}`), handler.notify.toolsChanged(), { content: [] })
    for (const name of names) mcp.registerTool(name, {}, grow)
    return mcp
  }
  const handler = createMcpHandler(makeServer, { legacy: "reject" })
  const { stop, url } = await listen(toListener(handler.fetch))
  onTestFinished(() => stop().then(handler.close))
  return { url, names, announce: () => handler.notify.toolsChanged() }
}

it("caches by the official server's hints, until asked afresh or the token changes", async () => {
  const { names, url } = await startHinting()
  let token = "one"
  const client = await connect(url, { auth: { token: async () => token } })
  const uncached = await connect(url, { cache: false })
  onTestFinished(() => client.close().then(() => uncached.close()))
  await Promise.all([client.listTools(), uncached.listTools()])
  names.push("b")
  expect(await client.listTools()).toHaveLength(1)
  expect(await uncached.listTools()).toHaveLength(2)
  expect(await client.listTools({ fresh: true })).toHaveLength(2)
  names.push("c")
  token = "two"
  expect(await client.listTools()).toHaveLength(3)
})

it("gets a live list that has the change which the last call made", async () => {
  const { names, url } = await startHinting()
  const client = await connect(url)
  onTestFinished(() => client.close())
  const live = await client.liveTools()
  while (names.length < 5) {
    await client.callTool("a")
    expect(await live.get()).toHaveLength(names.length)
  }
})

it("keeps the facade's live list current, and ends its loop on closing", async () => {
  const { announce, names, url } = await startHinting()
  const client = await connect(url)
  onTestFinished(() => client.close())
  await client.listTools()
  names.push("b")
  const live = await client.liveTools()
  const lengths: Array<number> = []
  for await (const tools of live) {
    if (lengths.push(tools.length) > 1) await live.close()
    else {
      names.push("c")
      announce()
    }
  }
  expect(lengths).toEqual([2, 3])
  expect(live.current).toEqual(await client.listTools())
})

it("loads neither schema library for a program that imports the index", async () => {
  const hook = `export const resolve = async (name, context, next) => {
    const found = await next(name, context)
    if (/\\/Schema\\.js$|@effect\\/schema/.test(found.url)) throw new Error("loaded " + name)
    return found
  }`
  const program = `
    import { register } from "node:module"
    register("data:text/javascript," + encodeURIComponent(${JSON.stringify(hook)}))
    await import("effect-mcp-client")
    await import("effect/Schema").catch((error) => console.log(error.message))`
  const cwd = new URL("..", import.meta.url)
  expect(await run(process.execPath, ["--input-type=module", "--eval", program], { cwd })).toContain(
    "loaded effect/Schema"
  )
})
