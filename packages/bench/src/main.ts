/** npm run bench -- [name filter...] [--rounds 3] [--clients facade,official] [--chart file.svg] */
import { writeFileSync } from "node:fs"
import { cpus } from "node:os"
import { parseArgs } from "node:util"
import { startHarness } from "./harness.js"
import type { Figures, Job } from "./measures.js"
import { chartOf, fallsShort, heading, type Result, rowOf } from "./report.js"
import { type Client, scenarios } from "./scenarios.js"

const { positionals: filters, values } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" }, clients: { type: "string" }, chart: { type: "string" } }
})
const chosen = scenarios.filter(
  ({ name }) => filters.length === 0 || filters.some((filter) => name === filter || name.startsWith(`${filter}-`))
)
if (chosen.length === 0 || !(Number(values.rounds) >= 1)) {
  console.error(`Give --rounds of 1 or more, and the start of any of: ${scenarios.map(({ name }) => name).join(", ")}`)
  process.exit(2)
}

const harness = await startHarness()
const results: Array<Result> = []
console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${values.rounds} rounds\n\n${heading}`
)
try {
  for (const { clients, measure, path, repeats = 1, rows, secure, size } of chosen) {
    const job: Job = { measure, size, url: (secure ? harness.https : harness.http) + path }
    const wanted = clients.filter((client) => values.clients?.split(",").includes(client) ?? true)
    const taken = new Map<Client, Array<Figures>>(wanted.map((client) => [client, []]))
    // Round by round rather than client by client, so that a slow minute on the machine hits them all.
    for (let round = 0; round < Number(values.rounds) * repeats; round++) {
      for (const client of wanted)
        taken.get(client)?.push(JSON.parse(await harness.run("worker.js", [client, JSON.stringify(job)])))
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
