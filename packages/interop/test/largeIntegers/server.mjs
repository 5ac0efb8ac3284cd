// A stdio server of the era in its first argument. It copies ids and arguments as text, so it rounds nothing.
import { createInterface } from "node:readline"

const era = process.argv[2]
const record = `{"type":"object","properties":{"id":{"type":"integer","maximum":9223372036854775807}}}`
const choice = `{"type":"object","properties":{"id":{"type":"integer","enum":[1234567890123456789]}}}`
const tools = `[{"name":"get","inputSchema":${record},"outputSchema":${record}},{"name":"pick","inputSchema":${choice}}]`
const form = `{"method":"elicitation/create","params":{"message":"Sure?","requestedSchema":${record}}}`
const server = `"capabilities":{"tools":{}},"serverInfo":{"name":"records","version":"1"}`

for await (const line of createInterface({ input: process.stdin })) {
  const { method, params } = JSON.parse(line)
  const args = /"arguments":(\{[^}]*\})/.exec(line)?.[1]
  const id = /"id":("[^"]*"|\d+)/.exec(line.replace(/"(arguments|content)":\{[^}]*\}/g, ""))?.[1]
  const token = /"progressToken":("[^"]*"|\d+)/.exec(line)?.[1]
  const reply = (members) => console.log(`{"jsonrpc":"2.0","id":${id},${members}}`)
  const result = (members) => reply(`"result":{${members}}`)
  if (id === undefined || params?.name === "hang") continue
  if (method === "initialize") result(`"protocolVersion":"2025-11-25",${server}`)
  else if (method === "server/discover" && era === "stateless") result(`"supportedVersions":["2026-07-28"],${server}`)
  else if (method === "tools/list") result(`"tools":${tools},"ttlMs":9223372036854775807,"cacheScope":"public"`)
  else if (method !== "tools/call") reply(`"error":{"code":-32601,"message":"Unknown"}`)
  else if (params.name === "refuse") reply(`"error":{"code":-32602,"message":"No","data":${args}}`)
  else if (params.name === "ask" && !params.inputResponses)
    result(`"resultType":"input_required","inputRequests":{"q":${form}}`)
  else {
    const progress = `{"progressToken":${token},"progress":1}`
    if (token) console.log(`{"jsonrpc":"2.0","method":"notifications/progress","params":${progress}}`)
    result(`"content":[],"structuredContent":${args}`)
  }
}
