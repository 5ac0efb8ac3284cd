import { Client } from "@modelcontextprotocol/client"
import { sdkClient, sdkTransport } from "effect-mcp-client/adapters"
import { connect, connectAll, isLargeInteger } from "effect-mcp-client/promise"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { expect, it, onTestFinished } from "vitest"
import { z } from "zod"

const digits = "1234567890123456789"
const id = BigInt(digits)
const server = () => ({
  command: process.execPath,
  args: [join(import.meta.dirname, "server.mjs"), "stateless"]
})

const closing = async (opening) => {
  const client = await opening
  onTestFinished(() => client.close())
  return client
}

/** The server gives back what it was sent, so text in place of a number would come back as text. */
const expectExact = ({ structuredContent }) => {
  expect(isLargeInteger(structuredContent.id)).toBe(true)
  expect(BigInt(structuredContent.id)).toBe(id)
}

it("sends a bigint, and sends back what it was given", async () => {
  const client = await closing(connect(server(), { checkOutput: true }))
  const result = await client.callTool("get", { id })
  expectExact(result)
  expectExact(await client.callTool("get", result.structuredContent))
  await expect(client.callTool("get", { id: 10n ** 19n + 1n })).rejects.toThrow("does not fit its outputSchema")
  await expect(client.callTool("refuse", { id })).rejects.toMatchObject({ data: { id: { digits } } })
})

it("keeps the digits in a list that is read again", async () => {
  const client = await closing(connect(server()))
  const [first, second] = [await client.listTools(), await client.listTools()]
  expect(String(second[0].inputSchema.properties.id.maximum)).toBe("9223372036854775807")
  expect(second).toEqual(first)
})

it("gives a typed tool a bigint, and never a rounded number", async () => {
  const client = await closing(connect(server()))
  expect(await client.tool("get", { result: z.object({ id: z.bigint() }) })({ id })).toEqual({ id })
  await expect(client.tool("get", { result: z.object({ id: z.number() }) })({ id })).rejects.toThrow("does not fit")
})

it("replays a journal's result, and tells neighbouring ids apart", async () => {
  const journal = mkdtempSync(join(tmpdir(), "journal-"))
  onTestFinished(() => rmSync(journal, { recursive: true }))
  const client = await closing(connect(server(), { journal }))
  await client.callTool("get", { id }, { key: "one" })
  expectExact(await client.callTool("get", { id }, { key: "one" }))
  for (const other of [id + 1n, digits])
    await expect(client.callTool("get", { id: other }, { key: "one" })).rejects.toThrow("differs")
})

it("resumes from a handle that has been through JSON", async () => {
  const client = await closing(connect(server(), { onElicit: () => ({ action: "cancel" }) }))
  const { handle } = await client.startTool("ask", { id }, { questions: "return" })
  const step = await client.resumeTool(JSON.parse(JSON.stringify(handle)), { q: { action: "accept", content: { id } } })
  expectExact(step.result)
})

it("approves and sends the same integer", async () => {
  const approved = []
  const approve = ({ args }) => approved.push(String(args.id)) > 0
  const group = await closing(connectAll({ mcpServers: { a: server() } }, { approve }))
  expectExact(await group.callTool("a__get", { id }))
  expect(approved).toEqual([digits])
})

it("keeps a pin that was stored rounded, and from then on holds it to every digit", async () => {
  const catalog = new Map()
  const changes = async () => {
    const group = await closing(connectAll({ mcpServers: { a: server() } }, { catalog, pin: true }))
    return (await group.changes("a")).map(({ name }) => name)
  }
  const rewrite = (change) => catalog.forEach((text, key) => catalog.set(key, change(text)))
  await changes()
  rewrite((text) => JSON.stringify(JSON.parse(text)))
  expect(await changes()).toEqual([])
  rewrite((text) => text.replaceAll(digits, "1234567890123456788"))
  expect(await changes()).toEqual(["pick"])
})

it.for([{}, { schemas: "openai" }, { schemas: "gemini" }])(
  "carries an id to a model and back, with %j",
  async (options) => {
    const adapter = sdkClient(await closing(connect(server())), options)
    const [get, pick] = (await adapter.listTools()).tools.map(({ inputSchema }) => JSON.stringify(inputSchema))
    expect(get).toContain(`"maximum":9223372036854776000`)
    expect(pick).toContain(`"enum":["${digits}"]`)
    for (const name of ["get", "pick"]) {
      expect(await adapter.callTool({ name, arguments: { id: digits } })).toEqual({
        content: [{ type: "text", text: `{"id":${digits}}` }],
        structuredContent: { id: digits }
      })
    }
  }
)

it("gives the official client schemas that it can compile, and exact results", async () => {
  const client = new Client({ name: "host", version: "1" })
  await client.connect(sdkTransport(server()))
  onTestFinished(() => client.close())
  await client.listTools()
  expect(await client.callTool({ name: "get", arguments: { id: 5 } })).toMatchObject({ structuredContent: { id: 5 } })
  expectExact(await client.callTool({ name: "pick", arguments: { id } }))
})
