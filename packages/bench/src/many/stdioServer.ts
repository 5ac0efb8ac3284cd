/** The smallest stdio server: it starts as fast as Node does, so a catalog saves least with it. */
import { createInterface } from "node:readline"
import { toolsOf } from "./tools.js"

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const serverInfo = { name: "bench", version: "1" }
  const reply =
    method === "initialize"
      ? { result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } }
      : method === "tools/list"
        ? { result: { tools: toolsOf(Number(process.argv[2])) } }
        : { error: { code: -32601, message: "Method not found" } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }))
}
