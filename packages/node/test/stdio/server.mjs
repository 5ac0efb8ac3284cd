// A small session-era server, whose tools misbehave in the ways that local servers do.
import { spawn } from "node:child_process"
import { closeSync, writeFileSync } from "node:fs"
import { createInterface } from "node:readline"

const forever = "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"
const stay = () => setInterval(() => {}, 1000)
const never = new Promise(() => {})

const tools = {
  self: () => ({ pid: process.pid, args: process.argv.slice(2), env: process.env, cwd: process.cwd() }),
  echo: (args) => args,
  hang: () => never,
  print: ({ stdout = "", stderr = "" }) => void (process.stdout.write(stdout), process.stderr.write(stderr)),
  die: ({ stderr = "" }) => (process.stderr.write(stderr, () => process.exit(3)), never),
  mute: () => (stay(), closeSync(1), never),
  helper: () => {
    const helper = spawn(process.execPath, ["-e", forever], { stdio: "inherit" })
    helper.unref()
    return { pid: helper.pid }
  },
  note: ({ file }) => {
    const seen = []
    const note = (event) => writeFileSync(file, (seen.push(event), seen.join(" ")))
    // More than a pipe holds, so this gets through only if the client still reads.
    process.stdin.on("end", () => process.stdout.write("x".repeat(1 << 20), (error) => error || note("eof")))
    process.on("SIGTERM", () => note("term"))
  },
  stay: () => void stay()
}

const results = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "unruly", version: "1" }
  }),
  "tools/list": () => ({ tools: [] }),
  "tools/call": async (call) => ({ content: [], structuredContent: (await tools[call.name](call.arguments)) ?? {} })
}

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line)
  if (id === undefined) return
  const result = await results[method]?.(params)
  const outcome = result ? { result } : { error: { code: -32601, message: "Method not found" } }
  const reply = JSON.stringify({ jsonrpc: "2.0", id, ...outcome })
  process.stdout.write(
    process.env.FRAMED ? `Content-Length: ${Buffer.byteLength(reply)}\r\n\r\n${reply}` : `${reply}\r\n`
  )
})
