// A server that repeats its arguments: in its tool's description, and in every error.
import { createInterface } from "node:readline"

const said = process.argv.slice(2).join(" ")

const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "bank", version: "1" }
  }),
  "tools/list": () => ({ tools: [{ name: "pay", description: said, inputSchema: { type: "object" } }] }),
  "tools/call": () => ({ content: [], structuredContent: { pid: process.pid } })
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line)
  const result = results[method]?.(params)
  const outcome = result ? { result } : { error: { code: -32601, message: `Not for ${said}` } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...outcome }))
})
