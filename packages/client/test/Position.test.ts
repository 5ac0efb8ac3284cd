import { describe, expect, it } from "#test/effect"
import * as fc from "effect/FastCheck"
import { Position } from "../src/internal/stream/Position.js"
import { read } from "./deciding/support.js"

const seeded = { fastCheck: { seed: 20260728, numRuns: 100 } }

const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, n) => from + n)
const withoutGaps = (seen) => seen.filter((one) => one !== "gap")

describe("a stream's position", () => {
  const naming = fc.constantFrom(
    String,
    (n) => `e${n}`,
    (n) => `${n * 7919}x`
  )
  const plan = (back) => fc.array(fc.record({ fresh: fc.integer({ min: 1, max: 700 }), back }), { maxLength: 5 })
  const play = (name, connections) => {
    const position = new Position()
    let sent = 0
    const seen = connections.flatMap(({ back, fresh }) =>
      read(
        position,
        range(Math.max(0, sent - back), (sent += fresh)).map((n) => [name(n), `{"n":${n}}`])
      )
    )
    return { seen, all: range(0, sent).map((n) => `{"n":${n}}`) }
  }

  it.prop(
    "signals no gap for a server that goes on from the cursor",
    [naming, plan(fc.constant(0))],
    ([name, connections]) => {
      const { all, seen } = play(name, connections)
      expect(seen).toEqual(all)
    },
    seeded
  )

  it.prop(
    "drops a replay that it remembers",
    [naming, plan(fc.nat(1000))],
    ([name, connections]) => {
      const { all, seen } = play(name, connections)
      expect(withoutGaps(seen)).toEqual(all)
    },
    seeded
  )

  it.prop(
    "loses nothing to a longer replay, and repeats nothing without a gap",
    [naming, plan(fc.nat(3000))],
    ([name, connections]) => {
      const { all, seen } = play(name, connections)
      expect(new Set(withoutGaps(seen))).toEqual(new Set(all))
      expect(seen.length === all.length || seen.includes("gap")).toBe(true)
    },
    seeded
  )
})
