/** npm run bench -- [name filter...] [--rounds 3] [--clients facade,official] [--node path] [--chart file.svg] */
import { execFileSync } from "node:child_process"
import { writeFileSync } from "node:fs"
import { cpus } from "node:os"
import { parseArgs } from "node:util"
import { originOf, startHarness } from "./harness.js"
import { startLink } from "./link.js"
import type { Figures, Job } from "./measures.js"
import { chartOf, fallsShort, heading, type Result, rowOf } from "./report.js"
import { type Client, type Scenario, scenarios } from "./scenarios.js"

const { positionals: filters, values } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "3" },
    clients: { type: "string" },
    node: { type: "string", default: process.execPath },
    chart: { type: "string" }
  }
})
const chosen = scenarios.filter(
  ({ name }) => filters.length === 0 || filters.some((filter) => name === filter || name.startsWith(`${filter}-`))
)
if (chosen.length === 0 || !(Number(values.rounds) >= 1)) {
  console.error(`Give --rounds of 1 or more, and the start of any of: ${scenarios.map(({ name }) => name).join(", ")}`)
  process.exit(2)
}

const version = execFileSync(values.node, ["--version"], { encoding: "utf8" }).trim()
const harness = await startHarness(values.node)

const sample = async (client: Client, { listener = "plain", measure, path, size }: Scenario): Promise<Figures> => {
  const link = measure === "roundTrips" ? await startLink(harness.portOf(listener), size) : undefined
  const job: Job = { measure, size, url: originOf(listener, link?.port ?? harness.portOf(listener)) + path }
  const printed = await harness.run("worker.js", [client, JSON.stringify(job)]).finally(link?.stop)
  return { ...JSON.parse(printed), ...(link && { connections: link.connections() }) }
}

const results: Array<Result> = []
console.log(`Node ${version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${values.rounds} rounds\n\n${heading}`)
try {
  for (const scenario of chosen) {
    const { clients, repeats = 1, rows } = scenario
    const wanted = clients.filter((client) => values.clients?.split(",").includes(client) ?? true)
    const taken = new Map<Client, Array<Figures>>(wanted.map((client) => [client, []]))
    // Round by round rather than client by client, so that a slow minute on the machine hits them all.
    for (let round = 0; round < Number(values.rounds) * repeats; round++) {
      for (const client of wanted) taken.get(client)?.push(await sample(client, scenario))
    }
    for (const row of rows) {
      const samples = new Map([...taken].map(([client, all]) => [client, all.map((one) => Number(one[row.figure]))]))
      results.push({ ...row, samples })
      console.log(rowOf({ ...row, samples }))
    }
  }
} finally {
  harness.stop()
}
if (values.chart) writeFileSync(values.chart, chartOf(results))
const short = results.filter(fallsShort)
if (short.length > 0) console.log(`\nShort of its target: ${short.map(({ label }) => label).join("; ")}`)
process.exitCode = short.length > 0 ? 1 : 0
