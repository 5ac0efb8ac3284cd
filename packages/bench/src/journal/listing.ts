/** What `unknownCalls` costs among finished entries, and what the work that does read them all costs a call. */
import type { Client } from "effect-mcp-client/promise"
import assert from "node:assert/strict"
import { readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { median, pay, timed, type World } from "./folders.js"

const unknown = 100

const longestSweep = 30_000

const list = (client: Client) => timed(async () => assert.equal((await client.unknownCalls()).length, unknown))

/** The times of calls, one after another, until the sweep has ended or has had `longestSweep`. */
const duringSweep = async ({ open, pathOf }: World): Promise<Array<number>> => {
  const [record, overdue] = [join(pathOf("full"), "sweep.json"), JSON.stringify({ version: 1, at: 0 })]
  writeFileSync(record, overdue)
  const client = await open("full")
  const times: Array<number> = []
  const endAt = performance.now() + longestSweep
  while (performance.now() < endAt && readFileSync(record, "utf8") === overdue)
    times.push(await timed(() => pay(client, `swept-${times.length}`)))
  await client.close()
  return times
}

/** Prints a table, and gives the targets that were missed. */
export const measureListing = async (
  world: World,
  { entries, rounds }: Record<"entries" | "rounds", number>
): Promise<Array<string>> => {
  const [few, many] = [await world.open("few"), await world.open("full")]
  for (const client of [few, many])
    for (let n = 0; n < unknown; n++) await assert.rejects(client.callTool("cut", {}, { key: `cut-${n}` }))
  const samples: Array<readonly [number, number]> = []
  for (let round = 0; round <= rounds; round++) samples.push([await list(few), await list(many)])
  const [empty, full] = [median(samples.slice(1).map(([one]) => one)), median(samples.slice(1).map(([, one]) => one))]

  for (const name of ["index.json", "open"]) rmSync(join(world.pathOf("full"), name), { recursive: true, force: true })
  const first = await list(many)
  await Promise.all([few.close(), many.close()])
  const swept = await duringSweep(world)

  console.log(`\n| Milliseconds | A new journal | ${entries.toLocaleString("en")} entries |\n| --- | --: | --: |`)
  console.log(`| \`unknownCalls\`, with ${unknown} unknown | ${empty.toFixed(1)} | ${full.toFixed(1)} |`)
  console.log(`| The same, when it must first build the index | | ${first.toFixed(0)} |`)
  console.log(`| A new key during a sweep, median | | ${median(swept).toFixed(1)} |`)
  console.log(`| A new key during a sweep, slowest | | ${Math.max(...swept).toFixed(0)} |`)
  return full <= 2 * empty ? [] : ["unknownCalls takes longer among finished entries"]
}
