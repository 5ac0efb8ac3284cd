import { aiSdkTools, openAiServer, sdkClient } from "effect-mcp-client/adapters"
import { connectAll } from "effect-mcp-client/promise"
import { expect, it, onTestFinished, vi } from "vitest"
import { listen, makeOfficialHandler, startOfficial } from "../../src/servers/index.js"

const group = async (options = {}) => {
  const server = await startOfficial("stateless")
  const servers = await connectAll({ mcpServers: { show: { url: server.url } } }, options)
  onTestFinished(() => servers.close().finally(server.stop))
  return servers
}

it("a group's tools follow its servers, and closing the adapter closes it", async () => {
  const servers = await group()
  const adapter = openAiServer(servers)
  const names = async () => (await adapter.listTools()).map(({ name }) => name)
  expect(await names()).toContain("show__echo")
  const other = await startOfficial("session")
  onTestFinished(other.stop)
  await servers.add("other", { url: other.url })
  expect(await adapter.callTool("other__echo", { message: "hi" })).toEqual([{ type: "text", text: "Echo: hi" }])
  await servers.remove("show")
  expect(await names()).not.toContain("show__echo")
  await adapter.close()
  expect(other.seen.at(-1)).toMatchObject({ verb: "DELETE" })
})

it("call_tool is no way round needsApproval, callOptions or filter", async () => {
  const servers = await group({ search: true })
  const needsApproval = vi.fn(({ tool }) => tool.annotations?.readOnlyHint !== true)
  const callOptions = ({ name }) => (name === "show__wait" ? { timeout: 50 } : {})
  const tools = await aiSdkTools(servers, { needsApproval, callOptions, schemas: "openai" })
  expect(Object.keys(tools)).toEqual(["search_tools", "call_tool"])
  const { execute, needsApproval: asks } = tools.call_tool

  const echo = { name: "show__echo", arguments: `{"message":"hi"}` }
  expect([echo, { name: "show__add" }, { name: "late__tool" }].map(asks)).toEqual([false, true, true])
  expect(needsApproval.mock.calls[0]).toMatchObject([{ tool: { name: "show__echo" }, args: { message: "hi" } }])
  expect(await execute(echo)).toEqual({ content: [{ type: "text", text: "Echo: hi" }] })
  expect(await execute({ name: "show__wait", arguments: null })).toMatchObject({
    content: [{ text: expect.stringContaining("may have run") }]
  })
  await expect(aiSdkTools(servers, { filter: () => true })).rejects.toThrow("Give `filter` to connectAll")
})

it("a tool that only reads is not said to have run, behind call_tool either", async () => {
  const handler = makeOfficialHandler("stateless")
  const server = await listen((request, response) =>
    request.headers["mcp-method"] === "tools/call" ? response.destroy() : handler.handle(request, response)
  )
  const servers = await connectAll({ mcpServers: { show: { url: server.url } } }, { search: true })
  onTestFinished(() => servers.close().finally(server.stop))
  const client = sdkClient(servers, { callOptions: () => ({ safe: false }) })
  const told = async (name) => {
    const { _meta, content } = await client.callTool({ name: "call_tool", arguments: { name } })
    expect(_meta).toMatchObject({ "effect-mcp-client/failure": { delivery: "unknown" } })
    return content[0].text
  }
  expect(await told("show__echo")).not.toContain("may have run")
  expect(await told("show__add")).toContain("may have run")
})
