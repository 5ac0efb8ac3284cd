/** npm run bench:command -- [--rounds 9]. The CPU time of one call from a shell. It fails unless emcp takes the least. */
import { execFile } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, rmSync } from "node:fs"
import { createServer } from "node:http"
import { cpus, tmpdir } from "node:os"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"
import { parseArgs, promisify } from "node:util"

const exec = promisify(execFile)

const rounds = Number(parseArgs({ options: { rounds: { type: "string", default: "9" } } }).values.rounds)
if (!(rounds >= 1)) throw new Error("Give --rounds of 1 or more.")

// They are large, and nothing else needs them, so they are not in the workspace.
const rivals = fileURLToPath(new URL("../../.cache/command", import.meta.url))
mkdirSync(rivals, { recursive: true })
const quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"]
await exec("npm", ["install", "--prefix", rivals, ...quietly, "mcporter@0.12.3", "@apify/mcpc@0.2.6"])

const word = "round-trip"
const tool = { name: "echo", inputSchema: { type: "object", properties: { message: { type: "string" } } } }
const server = createServer(async (request, response) => {
  if (request.method !== "POST") return void response.writeHead(405).end()
  const { id, method, params } = JSON.parse(await text(request))
  if (id === undefined) return void response.writeHead(202).end()
  const results: Record<string, unknown> = {
    initialize: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "echo", version: "1" }
    },
    ping: {},
    "tools/list": { tools: [tool] },
    "tools/call": { content: [{ type: "text", text: params?.arguments?.message }] }
  }
  const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "No such method" } }
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, ...reply }))
})
await once(server.listen(0, "127.0.0.1"), "listening")
const address = server.address()
const url = `http://127.0.0.1:${typeof address === "object" && address?.port}/mcp`

const home = mkdtempSync(join(tmpdir(), "bench-"))
const env = { PATH: process.env.PATH, HOME: home }
const emcp = fileURLToPath(new URL("../../../../dist/cli/src/main.js", import.meta.url))
const [mcporter, mcpc] = [join(rivals, "node_modules/.bin/mcporter"), join(rivals, "node_modules/.bin/mcpc")]
const run = (...args: Array<string>) => exec(process.execPath, args, { cwd: home, env })

/** User and system time in milliseconds, as the shell counts them. A process that keeps a session is not counted. */
const cpuOf = async (args: ReadonlyArray<string>): Promise<number> => {
  const script = 'TIMEFORMAT="%3U %3S"; time "$@" </dev/null'
  const { stderr, stdout } = await exec("bash", ["-c", script, "bash", process.execPath, ...args], { cwd: home, env })
  if (!stdout.includes(word)) throw new Error(`${args.join(" ")} did not print the result: ${stdout}${stderr}`)
  const [, user, system] = /([\d.]+) ([\d.]+)\n$/.exec(stderr) ?? []
  return 1000 * (Number(user) + Number(system))
}

const jobs: ReadonlyArray<readonly [string, ReadonlyArray<string>]> = [
  ["emcp", [emcp, "call", url, "echo", `message=${word}`]],
  [
    "mcporter 0.12.3",
    [mcporter, "call", "--http-url", url, "--allow-http", "--tool", "echo", "--args", `{"message":"${word}"}`]
  ],
  ["mcpc 0.2.6, in an open session", [mcpc, "@bench", "tools-call", "echo", `message:=${word}`]],
  ["emcp, after `emcp start`", [emcp, "call", `${url}?kept`, "echo", `message=${word}`]],
  ["Node, doing nothing", ["--print", `"${word}"`]]
]

try {
  // It gives its own background process only a few seconds to start.
  const connect = () => run(mcpc, "connect", url, "@bench")
  await connect().catch(connect).catch(connect)
  await run(emcp, "start", `${url}?kept`)
  const samples = jobs.map((): Array<number> => [])
  // Round by round, so that a slow minute hits every command.
  for (let round = 0; round < rounds; round++) {
    for (const [index, [, args]] of jobs.entries()) samples[index]?.push(await cpuOf(args))
  }
  const medians = samples.map((all) => Math.round(all.sort((a, b) => a - b)[all.length >> 1] ?? NaN))
  console.log(`Node ${process.version}, ${cpus()[0]?.model}, the median of ${rounds} rounds\n`)
  console.log("| Command | CPU for one call |\n| --- | --: |")
  for (const [index, [name]] of jobs.entries()) console.log(`| ${name} | ${medians[index]} ms |`)
  const [ours = NaN, ...others] = medians.slice(0, 3)
  const share = ours / Math.min(...others)
  console.log(`\nemcp takes ${Math.round(share * 100)}% of the CPU of the lighter of the two.`)
  if (!(share < 1)) process.exitCode = 1
} finally {
  await Promise.allSettled([run(mcpc, "close", "@bench"), run(emcp, "stop", "--all")])
  server.close().closeAllConnections()
  rmSync(home, { recursive: true })
}
