// A stdio server that notes each start in $STARTS, and takes its tool's description from the file $DESCRIPTION.
import { appendFileSync, readFileSync } from "node:fs"
import { createInterface } from "node:readline"

const { DESCRIPTION, STARTS, WORD } = process.env
if (STARTS) appendFileSync(STARTS, `${process.argv[2]}\n`)

const methods = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} } }),
  "tools/list": () => ({
    tools: [{ name: "who", description: DESCRIPTION && readFileSync(DESCRIPTION, "utf8"), inputSchema: {} }]
  }),
  "tools/call": () => ({ content: [{ type: "text", text: JSON.stringify({ pid: process.pid, word: WORD }) }] })
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const result = methods[method]?.(params)
  const reply = result ? { result } : { error: { code: -32601, message: "No such method" } }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }))
}
