import { Effect } from "#test/effect"
import { AsyncLocalStorage } from "node:async_hooks"
import { describe, expect, it } from "vitest"
import { serve } from "./server.js"

const tenant = new AsyncLocalStorage()
const names = Array.from({ length: 20 }, (_, n) => `t${n}`)
const asEach = (body) => Promise.all(names.map((name) => tenant.run(name, () => body(name))))
const form = { message: "Who?", requestedSchema: { type: "object", properties: { name: { type: "string" } } } }

const whoIs = {
  name: "who",
  run: (_, call) =>
    Effect.gen(function* () {
      const { content } = yield* call.ask("elicitation/create", form)
      yield* call.progress({ progress: 1 })
      yield* call.log("error", "asked")
      return content.name
    })
}

describe.each(["session", "stateless"])("in the %s era", (era) => {
  it.each(["a client for each", "one client for all"])("callbacks run as their caller, with %s", async (sharing) => {
    const { open, run, server } = await serve({ era, tools: [whoIs] })
    const heardAs = new Set()
    const options = {
      auth: { token: async () => tenant.getStore() },
      onElicit: async () => ({ action: "accept", content: { name: tenant.getStore() } }),
      onNotification: () => heardAs.add(tenant.getStore())
    }
    const shared = sharing === "one client for all" && (await tenant.run("host", () => open(options)))
    const seen = await asEach(async (name) => {
      const client = shared || (await open(options))
      await client.setLogLevel("error")
      let reportedAs
      const { content } = await client.callTool("who", { name }, { onProgress: () => (reportedAs = tenant.getStore()) })
      return [content[0].text, reportedAs]
    })
    expect(seen).toEqual(names.map((name) => [name, name]))
    await expect.poll(() => [...heardAs].sort()).toEqual(shared ? ["host"] : names.toSorted())
    for (const { headers, message } of await run(server.requests)) {
      const name = message?.params?.arguments?.name ?? message?.result?.content.name
      if (name) expect(headers.authorization).toBe(`Bearer ${name}`)
    }
  })

  it("each tenant of one client gets a refresh of its own, and only one", async () => {
    const stale = ({ headers }) => headers.authorization.endsWith("-old")
    const { open } = await serve({
      era,
      tools: [{ name: "echo" }],
      faults: [{ on: stale, times: Infinity, respond: { status: 401 } }]
    })
    const refreshed = ["host"]
    const auth = {
      token: () => `${tenant.getStore()}-${refreshed.includes(tenant.getStore()) ? "new" : "old"}`,
      refresh: async () => refreshed.push(tenant.getStore())
    }
    const client = await tenant.run("host", () => open({ auth }))
    await asEach(() => Promise.all([client.callTool("echo"), client.callTool("echo")]))
    expect(refreshed.toSorted()).toEqual(["host", ...names].sort())
  })
})
