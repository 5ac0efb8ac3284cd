// A group follows its servers' tasks itself, so its host sees only the call.
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { json } from "node:stream/consumers"
import { it } from "vitest"
import { listen } from "../../src/servers/index.js"
import { sandbox } from "./emcp.js"

const replies = {
  "server/discover": { result: { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } } },
  "tools/list": { result: { tools: [{ name: "pay", inputSchema: { type: "object" } }] } },
  "tools/call": { result: { resultType: "task", taskId: "t", status: "working", pollIntervalMs: 10 } },
  "tasks/get": { error: { code: -32602, message: "No such task." } }
}

it("tells a host that a call whose task was forgotten may have run, and not that its params were wrong", async (test) => {
  const server = await listen(async (request, response) => {
    const { id, method } = await json(request)
    const reply = replies[method] ?? { error: { code: -32601, message: "No such method." } }
    response.setHeader("content-type", "application/json").end(JSON.stringify({ jsonrpc: "2.0", id, ...reply }))
  })
  test.onTestFinished(server.stop)
  const { folder, start } = sandbox(test)
  writeFileSync(join(folder, ".mcp.json"), JSON.stringify({ mcpServers: { bank: { url: server.url } } }))
  const { child, shows } = start("bridge", "--all", "--config", join(folder, ".mcp.json"))
  const send = (message) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  const ask = async (id, method, params) => {
    send({ id, method, params })
    return JSON.parse((await shows(new RegExp(`\\{"jsonrpc":"2.0","id":"${id}".*\\n`)))[0])
  }

  const clientInfo = { name: "host", version: "1" }
  await ask("open", "initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo })
  send({ method: "notifications/initialized" })
  test.expect((await ask("call", "tools/call", { name: "bank__pay" })).error).toMatchObject({
    code: -32603,
    message: test.expect.stringMatching(/No such task.*may have run/),
    data: { delivery: "unknown" }
  })
})
