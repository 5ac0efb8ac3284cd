// A stateless server on stdio, which answers as the `Script` in ./script.json says.
import { readFileSync } from "node:fs"
import { createInterface } from "node:readline"

const script = JSON.parse(readFileSync("script.json", "utf8"))

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  const reply = script[`${method} ${params?.name}`] ?? script[method] ?? { error: { code: -32601, message: "Unknown" } }
  if (id !== undefined && reply !== "never") console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }))
}
