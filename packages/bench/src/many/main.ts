/** npm run bench:servers -- [--rounds 3]. Prints the tables of docs/performance.md, and fails short of a target. */
import { build } from "esbuild"
import { execFile } from "node:child_process"
import { once } from "node:events"
import { rmSync } from "node:fs"
import { createServer } from "node:http"
import { createRequire } from "node:module"
import { cpus } from "node:os"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"
import { parseArgs, promisify } from "node:util"
import { toolsOf, toolsPerServer } from "./tools.js"
import type { Figures, Job } from "./worker.js"

const rounds = Number(parseArgs({ options: { rounds: { type: "string", default: "3" } } }).values.rounds)
if (!(rounds >= 1)) throw new Error("Give --rounds of 1 or more.")

const inCache = (name: string) => fileURLToPath(new URL(`../../.cache/many/${name}`, import.meta.url))
await build({ entryPoints: [fileURLToPath(new URL("*.ts", import.meta.url))], outdir: inCache(""), format: "esm" })
const catalog = inCache("catalog.json")

const sample = async (job: Job): Promise<Figures> =>
  JSON.parse((await promisify(execFile)(process.execPath, [inCache("worker.js"), JSON.stringify(job)])).stdout)

/** Round by round, so that a slow minute hits every job. Each round starts with no catalog, and a job may fill it. */
const medians = async (jobs: ReadonlyArray<Job>): Promise<(job: number, figure: keyof Figures) => number> => {
  const taken = jobs.map((): Array<Figures> => [])
  for (let round = 0; round < rounds; round++) {
    rmSync(catalog, { force: true })
    for (const [index, job] of jobs.entries()) taken[index]?.push(await sample(job))
  }
  return (job, figure) => taken[job]?.map((one) => one[figure]).sort((a, b) => a - b)[rounds >> 1] ?? NaN
}

const row = (...cells: Array<string | number>) =>
  console.log(`| ${cells.map((cell) => (typeof cell === "number" ? Math.round(cell) : cell)).join(" | ")} |`)

const short: Array<string> = []
console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${rounds} rounds\n`)

const memoryServer = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-memory/dist/index.js")
const real = { servers: 50, program: memoryServer, tools: 9 }
const bare = { servers: 50, program: inCache("stdioServer.js"), tools: toolsPerServer }
const ways = (fleet: Omit<Job, "client">): Array<Job> => [
  { ...fleet, client: "official" },
  { ...fleet, client: "ours" },
  { ...fleet, client: "ours", catalog },
  { ...fleet, client: "ours", catalog }
]
const [ofReal, ofBare] = [await medians(ways(real)), await medians(ways(bare))]
row("50 stdio servers", "`server-memory` (ms)", "(MiB)", "A bare server (ms)", "(MiB)")
row("---", "--:", "--:", "--:", "--:")
const labels = ["50 official clients", "No catalog", "Filling a catalog", "From a catalog"]
for (const [job, label] of labels.entries()) {
  row(label, ...[ofReal, ofBare].flatMap((median) => [median(job, "time"), median(job, "memory")]))
}
for (const figure of ["time", "memory"] as const) {
  if (!(ofReal(3, figure) < ofReal(0, figure) / 10)) short.push(`a tenth of the official clients' ${figure}`)
}

const remote = createServer(async (request, response) => {
  if (request.method !== "POST") return response.writeHead(405).end()
  const { id, method } = JSON.parse(await text(request))
  const result =
    method === "tools/list"
      ? { tools: toolsOf(Number(request.url?.slice(1))) }
      : { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, result }))
})
await once(remote.listen(0, "127.0.0.1"), "listening")
const address = remote.address()
const url = `http://127.0.0.1:${typeof address === "object" ? address?.port : ""}`

console.log()
row("Remote servers", "Tools", "No catalog (CPU ms)", "Filling one (CPU ms)", "From one (CPU ms)", "From one (MiB)")
row("---", "--:", "--:", "--:", "--:", "--:")
const costs: Array<Array<number>> = []
for (const servers of [1, 100, 250, 500]) {
  const job: Job = { ...bare, client: "ours", servers, url }
  const median = await medians([job, { ...job, catalog }, { ...job, catalog }])
  const cost = [median(0, "cpu"), median(1, "cpu"), median(2, "cpu"), median(2, "memory")]
  costs.push(cost)
  row(servers, servers * toolsPerServer, ...cost)
}
remote.close()

// Above the cost of one server, five times the servers may cost five times as much, and half again for noise. A step
// of under a tenth of the cost of starting is lost in that noise.
const [one = [], hundred = [], , most = []] = costs
const isLinear = one.every((base, n) => Number(most[n]) - base <= 7.5 * Math.max(Number(hundred[n]) - base, base / 10))
if (!isLinear) short.push("linear cost")

if (short.length > 0) console.log(`\nShort of its target: ${short.join("; ")}`)
process.exitCode = short.length > 0 ? 1 : 0
