import { Exit } from "#test/effect"
import * as fc from "effect/FastCheck"
import { expect, it } from "vitest"
import { breaches } from "./survival/guarantees.js"
import { outcomeOf } from "./survival/play.js"
import { scenario } from "./survival/scenario.js"

const numRuns = Number(process.env.RUNS ?? 300)
const seed = Number(process.env.SEED ?? 1)

it(`keeps every guarantee in ${numRuns} runs from seed ${seed}`, { timeout: numRuns * 1000 }, async () => {
  const seen = new Map<string, number>()
  const count = (what: string, n = 1) => seen.set(what, (seen.get(what) ?? 0) + n)

  await fc.assert(
    fc.asyncProperty(scenario, async (scenario) => {
      const outcome = await outcomeOf(scenario)
      expect(breaches(outcome, scenario).join("\n")).toBe("")
      count(`runs in the ${scenario.era} era`)
      for (const { exit } of outcome.calls) {
        const error = Exit.errorOf(exit)
        if (exit?._tag === "Success") count("calls that succeeded")
        else if (error) count(`calls that failed as ${error.delivery}`)
        else count("calls that were interrupted")
      }
      count("fibers that closing had to end", outcome.fibersAtClose)
      count("declined listens", outcome.events.filter(({ gap }) => gap?.includes("declined")).length)
      count("distrusted ids", outcome.events.filter(({ gap }) => /cursor|id again/.test(gap)).length)
      count("pushes heard", outcome.events.filter((event) => "heard" in event).length)
      count("gaps", outcome.events.filter((event) => "gap" in event).length)
      count("resumptions", outcome.requests.filter(({ headers }) => "last-event-id" in headers).length)
      count(
        "further handshakes",
        outcome.requests.filter(({ method }) => method === "notifications/initialized").slice(1).length
      )
    }),
    { numRuns, seed }
  )

  if (process.env.RUNS) console.table(Object.fromEntries([...seen].sort()))
  // A generator that stopped reaching one of these would pass with nothing tested.
  const reached = [
    "calls that failed as not-run",
    "calls that failed as unknown",
    "fibers that closing had to end",
    "gaps",
    "declined listens",
    "distrusted ids",
    "resumptions",
    "further handshakes"
  ]
  for (const what of reached) expect(seen.get(what), what).toBeGreaterThan(0)
})
