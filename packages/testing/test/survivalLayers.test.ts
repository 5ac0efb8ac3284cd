import * as fc from "effect/FastCheck"
import { expect, it } from "vitest"
import { counts } from "./survival/layers/coverage.js"
import { breaches } from "./survival/layers/guarantees/index.js"
import { storyOf } from "./survival/layers/play.js"
import { describe, kindOf, timeline } from "./survival/layers/report.js"
import { type Scenario, scenario } from "./survival/layers/scenario.js"
import { digestInOrder } from "./survival/promises.js"

const usualRuns = 450
/** Plays only the run of this number. */
const only = process.env.RUN ? Number(process.env.RUN) : undefined
const numRuns = only === undefined ? Number(process.env.RUNS ?? usualRuns) : only + 1
const seed = Number(process.env.SEED ?? 1)
/** Chooses the kind of breach to shrink and show. Any other still fails the test. */
const shown = new RegExp(process.env.SHOW ?? "")

/** A run that spins, is stuck or cannot be set up has no story, and is a breach too. */
const judge = (one: Scenario) =>
  storyOf(one).then(
    (story) => ({ story, found: breaches(story) }),
    (error) => ({ story: undefined, found: [`the run comes to its end: ${error}`] })
  )

/** Draws the seed's scenarios in turn, and shrinks the first for which `holds` is false. */
const search = (holds: (one: Scenario, run: number) => Promise<boolean>) => {
  let run = 0
  return fc.check(
    fc.asyncProperty(scenario, (one) => holds(one, run++)),
    { numRuns, seed }
  )
}

/** The smallest scenario with this kind of breach that comes of the first run to have had it. */
const exampleOf = async (kind: string, firstRun: number): Promise<string> => {
  const { counterexample } = await search(
    async (one, run) => run < firstRun || !(await judge(one)).found.map(kindOf).includes(kind)
  )
  if (!counterexample) return `Run ${firstRun} played otherwise the second time, so it cannot be shrunk.`
  const { found, story } = await judge(counterexample[0])
  return [found.join("\n"), describe(counterexample[0]), story && timeline(story)].join("\n\n")
}

/** Runs of seed 1 that come to something too rare for the usual number. */
const rare = { 2167: "two readers that subscribe at once", 8885: "a bridge that loses a task's result" }

it.each(Object.entries(rare))("keeps every guarantee in run %s: %s", async (run) => {
  digestInOrder()
  const drawn = fc.sample(scenario, { numRuns: Number(run) + 1, seed: 1 })
  expect((await judge(drawn.at(-1)!)).found).toEqual([])
})

const title = `keeps every guarantee through the layers in ${only === undefined ? `${numRuns} runs` : `run ${only}`} from seed ${seed}`

it(title, { timeout: 120_000 + numRuns * 1000 }, async () => {
  digestInOrder()
  const seen = Object.fromEntries(Object.keys(counts).map((what) => [what, 0]))
  const kinds = new Map<string, Array<number>>()

  // Every run is played, so that one fault hides no other.
  const played = await search(async (one, run) => {
    if (only !== undefined && run !== only) return true
    const { found, story } = await judge(one)
    for (const kind of new Set(found.map(kindOf))) kinds.set(kind, [...(kinds.get(kind) ?? []), run])
    if (story) for (const [what, count] of Object.entries(counts)) seen[what]! += count(story)
    return true
  })
  if (played.failed) throw played.errorInstance

  if (process.env.RUNS && !process.env.SHOW) console.table(seen)
  // Fewer runs are for finding a fault, and cannot reach everything.
  const unreached =
    numRuns < usualRuns || only !== undefined ? [] : Object.keys(seen).filter((what) => seen[what] === 0)
  expect.soft(unreached, "what no run came to").toEqual([])

  if (kinds.size === 0) return
  const tally = [...kinds].map(([kind, runs]) => `${kind} (${runs.length} runs, first in run ${runs[0]})`).sort()
  const chosen = [...kinds].find(([kind]) => shown.test(kind))
  const example = chosen ? await exampleOf(chosen[0], chosen[1][0]!) : `None matches ${shown}.`
  expect.fail(`Breaches:\n${tally.join("\n")}\n\nOne of them, shrunk:\n${example}`)
})
