// A stdio server with state. It notes its starts and calls in $LOG, and takes more tools from the JSON file $TOOLS.
// Its instructions are in the file $INSTRUCTIONS.
import { appendFileSync, readFileSync } from "node:fs"
import { createInterface } from "node:readline"

const { INSTRUCTIONS, LOG, TOOLS, WORD } = process.env
const log = (line) => LOG && appendFileSync(LOG, `${line}\n`)
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }))
const text = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] })
const bytes = Buffer.from([0x25, 0x50, 0, 0xff, 0x0d, 0x0a]).toString("base64")
const string = { type: "string" }
let count = 0
let answered

const tools = {
  where: () => text({ pid: process.pid, cwd: process.cwd(), args: process.argv.slice(2), word: WORD, count: ++count }),
  echo: text,
  picture: () => ({ content: [...text("caption").content, { type: "image", mimeType: "image/png", data: bytes }] }),
  ask: async () => {
    const requestedSchema = { type: "object", properties: { word: string } }
    send({ id: "q", method: "elicitation/create", params: { message: "Which?", requestedSchema } })
    return text(await new Promise((resolve) => (answered = resolve)))
  },
  hang: () => new Promise(() => {}),
  crash: () => process.exit(1)
}

const properties = {
  text: string,
  tags: { type: "array", items: string },
  data: { ...string, contentEncoding: "base64" },
  rows: {
    type: "array",
    items: { type: "object", properties: { id: string, parent: { $ref: "#" } }, required: ["id"] }
  }
}

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {}, resources: {}, prompts: {} },
    serverInfo: { name: "fixture", version: "1" },
    instructions: INSTRUCTIONS && readFileSync(INSTRUCTIONS, "utf8")
  }),
  ping: () => (log("ping"), {}),
  "tools/list": () => ({
    tools: [
      ...Object.keys(tools).map((name) => ({
        name,
        inputSchema: { type: "object", ...(name === "echo" && { properties }) }
      })),
      ...(TOOLS ? JSON.parse(readFileSync(TOOLS, "utf8")) : [])
    ]
  }),
  "tools/call": ({ arguments: args, name }) => {
    log(name)
    for (let line = 1; line <= (args?.logLines ?? 0); line++)
      send({ method: "notifications/message", params: { level: "info", data: `line ${line}` } })
    return (tools[name] ?? text)(args)
  },
  "resources/list": () => ({ resources: [{ uri: `${WORD}://pdf`, name: "pdf" }] }),
  "resources/read": ({ uri }) => ({
    contents: [uri.endsWith("pdf") ? { uri, blob: bytes } : { uri, text: `${WORD}\r\n\x1b` }]
  }),
  "prompts/list": () => ({ prompts: [{ name: "greet" }] }),
  "prompts/get": () => ({ messages: [{ role: "user", content: { type: "text", text: WORD } }] }),
  "notifications/cancelled": () => log("cancelled")
}

log("start")
createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params, result: answer } = JSON.parse(line)
  if (!method) return answered(answer)
  const result = await methods[method]?.(params)
  if (id !== undefined) send({ id, ...(result ? { result } : { error: { code: -32601, message: "No such method" } }) })
})
