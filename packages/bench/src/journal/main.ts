/**
 * npm run bench:journal -- [--large] [--only cost|listing|at-once] [--entries 100000] [--at-once 3000] [--calls 200]
 * [--rounds 5]. `--large` is ten times the entries and the calls at once. Fails if a figure is short of its target.
 */
import { cpus } from "node:os"
import { parseArgs } from "node:util"
import { measureAtOnce } from "./atOnce.js"
import { measureCost } from "./cost.js"
import { fill, startWorld } from "./folders.js"
import { measureListing } from "./listing.js"

const parts = ["cost", "listing", "at-once"]
const { values } = parseArgs({
  options: {
    large: { type: "boolean" },
    only: { type: "string", multiple: true, default: parts },
    entries: { type: "string" },
    "at-once": { type: "string" },
    calls: { type: "string", default: "200" },
    rounds: { type: "string", default: "5" }
  }
})
const scale = values.large ? 10 : 1
const [entries, atOnce] = [Number(values.entries ?? 100_000 * scale), Number(values["at-once"] ?? 3_000 * scale)]
const [calls, rounds] = [Number(values.calls), Number(values.rounds)]
if (![entries, atOnce, calls, rounds].every((count) => count >= 1))
  throw new Error("Give --entries, --at-once, --calls and --rounds of 1 or more.")
if (!values.only.every((part) => parts.includes(part))) throw new Error(`--only is one of ${parts.join(", ")}.`)
const wants = (part: string) => values.only.includes(part)

console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${rounds} rounds`)
const world = await startWorld()
const misses: Array<string> = []
if (wants("at-once")) misses.push(...(await measureAtOnce(world.pathOf("at-once"), atOnce)))
if (wants("cost") || wants("listing")) await fill(world, "full", entries)
if (wants("cost")) misses.push(...(await measureCost(world, { calls, entries, rounds })))
if (wants("listing")) misses.push(...(await measureListing(world, { entries, rounds })))
world.stop()

for (const miss of misses) console.log(`\nShort of its target: ${miss}.`)
if (misses.length > 0) process.exitCode = 1
