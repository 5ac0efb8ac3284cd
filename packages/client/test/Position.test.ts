import { describe, expect, it } from "@effect/vitest"
import { FastCheck as fc } from "effect"
import { Position } from "../src/internal/stream/Position.js"

const seeded = { fastCheck: { seed: 20260728, numRuns: 100 } }

/** Reads one connection, and gives what a subscriber would see: each event's data, and `gap`. */
const read = (position, events) => {
  const seen = []
  if (position.cursor !== undefined && !position.trusted) seen.push("gap")
  position.connected()
  for (const [id, data] of events) {
    const admitted = position.admit(id, data)
    if (position.doubt) seen.push("gap")
    position.doubt = undefined
    if (!admitted) continue
    seen.push(data)
    position.deliver(id)
  }
  return seen
}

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

  it("knows a replay whose members come in another order", () => {
    const position = new Position()
    read(position, [["1", '{"a":1,"b":2}']])
    expect(read(position, [["1", '{"b": 2, "a": 1}']])).toEqual(["gap"])
  })

  it("drops nothing on one connection, whatever its ids", () => {
    expect(read(new Position(), Array(3).fill(["same", "changed"]))).toEqual(["changed", "changed", "changed"])
  })

  it("drops nothing more once an id has stood for two events", () => {
    const position = new Position()
    read(position, [
      ["1", "a"],
      ["2", "b"]
    ])
    expect(
      read(position, [
        ["1", "c"],
        ["2", "b"]
      ])
    ).toEqual(["gap", "c", "b"])
    expect(read(position, [["1", "c"]])).toEqual(["gap", "c"])
  })

  it("notices that ids which counted up by one have skipped", () => {
    const after = (...ids) => {
      const position = new Position()
      read(
        position,
        ids.slice(0, -1).map((id) => [id, "old"])
      )
      return read(position, [[ids.at(-1), "new"]]).join()
    }
    expect([after("s_8", "s_9", "s_10"), after("s_8", "s_9", "s_11"), after("3", "7", "12")]).toEqual([
      "new",
      "gap,new",
      "new"
    ])
  })

  it("is not trusted again once a cursor has been ignored", () => {
    const position = new Position()
    read(position, [
      ["1", "a"],
      ["2", "b"]
    ])
    expect([read(position, [["5", "c"]]), position.trusted]).toEqual([["gap", "c"], false])
  })

  it("doubts a primer that repeats the cursor, or jumps from it", () => {
    const doubts = (primer) => {
      const position = new Position()
      position.pass("s:70")
      position.connected()
      position.pass(primer)
      return position.doubt !== undefined
    }
    expect(["s:70", "s:71", "s:80"].map(doubts)).toEqual([true, false, true])
  })

  it("cannot resume from an id that every event shares, that is the session's, or that no header can hold", () => {
    const resumableAfter = (...ids) =>
      ids.reduce((position, id) => (position.deliver(id), position), new Position(undefined, "session")).resumable
    expect([["a", "b"], ["a", "a"], ["session"], ["a\u0007"]].map((ids) => resumableAfter(...ids))).toEqual([
      true,
      false,
      false,
      false
    ])
  })
})
