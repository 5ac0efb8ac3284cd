import { Effect } from "#test/effect"
import { connect } from "effect-mcp-client/web"
import { AsyncLocalStorage } from "node:async_hooks"
import { expect, it } from "vitest"
import { serve } from "./server.js"

const tenant = new AsyncLocalStorage()
const names = Array.from({ length: 10 }, (_, n) => `t${n}`)
const form = { message: "Who?", requestedSchema: { type: "object", properties: {} } }
const asking = { name: "asking", run: (_, call) => Effect.as(call.ask("elicitation/create", form), "thanks") }

it.each(["session", "stateless"])(
  "fetch runs as the caller of each request, retries and answers too: %s",
  async (era) => {
    const refused = new Set()
    const isFirst = ({ headers, method }) =>
      method === "tools/call" && !refused.has(headers["x-for"]) && Boolean(refused.add(headers["x-for"]))
    const faults = [{ on: isFirst, times: Infinity, respond: { status: 429 } }]
    const { open, run, server } = await serve({ era, tools: [asking], faults })
    const options = {
      fetch: (url, init) => {
        const headers = new Headers(init.headers)
        headers.set("x-as", String(tenant.getStore()))
        return fetch(url, { ...init, headers })
      },
      onElicit: async () => ({ action: "accept", content: {} })
    }
    const client = await tenant.run("host", () => open(options, connect))
    await Promise.all(
      names.map((name) => tenant.run(name, () => client.callTool("asking", {}, { headers: { "x-for": name } })))
    )
    const requests = await run(server.requests)
    for (const name of names) {
      // The send that was refused, the second send, and the answer.
      const own = requests.filter(({ headers }) => headers["x-for"] === name)
      expect(own.map(({ headers }) => headers["x-as"])).toEqual([name, name, name])
    }
    expect(requests[0].headers["x-as"]).toBe("host")
  }
)
