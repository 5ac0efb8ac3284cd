/** The time and memory up to the first whole list of many servers' tools. */
import { rmSync } from "node:fs"
import type { RequestListener } from "node:http"
import { createRequire } from "node:module"
import { text } from "node:stream/consumers"
import { heading, inCache, median, row, sample, serving } from "./sampling.js"
import { toolsOf, toolsPerServer } from "./tools.js"
import type { Figures, Job } from "./worker.js"

const catalog = inCache("catalog.json")
const memoryServer = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-memory/dist/index.js")
const real = { servers: 50, program: memoryServer, tools: 9 }
const bare = { servers: 50, program: inCache("stdioServer.js"), tools: toolsPerServer }

/** Round by round, so that a slow minute hits every job. Each round starts with no catalog, and a job may fill it. */
const medians = async (
  rounds: number,
  jobs: ReadonlyArray<Job>
): Promise<(job: number, figure: keyof Figures) => number> => {
  const taken = jobs.map((): Array<Figures> => [])
  for (let round = 0; round < rounds; round++) {
    rmSync(catalog, { force: true })
    for (const [index, job] of jobs.entries()) taken[index]?.push(await sample("worker.js", job))
  }
  return (job, figure) => median(taken[job]?.map((one) => one[figure]) ?? [])
}

const ways = (fleet: Omit<Job, "client">): Array<Job> => [
  { ...fleet, client: "official" },
  { ...fleet, client: "ours" },
  { ...fleet, client: "ours", catalog },
  { ...fleet, client: "ours", catalog }
]

const local = async (rounds: number): Promise<Array<string>> => {
  const [ofReal, ofBare] = [await medians(rounds, ways(real)), await medians(rounds, ways(bare))]
  heading("50 stdio servers", "`server-memory` (ms)", "(MiB)", "A bare server (ms)", "(MiB)")
  const labels = ["50 official clients", "No catalog", "Filling a catalog", "From a catalog"]
  for (const [job, label] of labels.entries()) {
    row(label, ...[ofReal, ofBare].flatMap((of) => [of(job, "time"), of(job, "memory")]))
  }
  return (["time", "memory"] as const)
    .filter((figure) => !(ofReal(3, figure) < ofReal(0, figure) / 10))
    .map((figure) => `a tenth of the official clients' ${figure}`)
}

const answer: RequestListener = async (request, response) => {
  if (request.method !== "POST") return response.writeHead(405).end()
  const { id, method } = JSON.parse(await text(request))
  const result =
    method === "tools/list"
      ? { tools: toolsOf(Number(request.url?.slice(1))) }
      : { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } }
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, result }))
}

const remote = async (rounds: number, url: string): Promise<Array<string>> => {
  heading(
    "Remote servers",
    "Tools",
    "No catalog (CPU ms)",
    "Filling one (CPU ms)",
    "From one (CPU ms)",
    "From one (MiB)"
  )
  const costs: Array<Array<number>> = []
  for (const servers of [1, 100, 250, 500]) {
    const job: Job = { ...bare, client: "ours", servers, url }
    const of = await medians(rounds, [job, { ...job, catalog }, { ...job, catalog }])
    const cost = [of(0, "cpu"), of(1, "cpu"), of(2, "cpu"), of(2, "memory")]
    costs.push(cost)
    row(servers, servers * toolsPerServer, ...cost)
  }
  // Above the cost of one server, five times the servers may cost five times as much, and half again for noise. A step
  // of under a tenth of the cost of starting is lost in that noise.
  const [one = [], hundred = [], , most = []] = costs
  const isLinear = one.every(
    (base, n) => Number(most[n]) - base <= 7.5 * Math.max(Number(hundred[n]) - base, base / 10)
  )
  return isLinear ? [] : ["linear cost"]
}

/** Gives the targets that it falls short of. */
export const starting = async (rounds: number): Promise<Array<string>> => [
  ...(await local(rounds)),
  ...(await serving(answer, (url) => remote(rounds, url)))
]
