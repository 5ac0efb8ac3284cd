import { describe, expect, it } from "vitest"
import { Position } from "#internal/stream/Position"
import { range, read } from "./support.js"

describe("a stream's position", () => {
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

/** A position that has read these ids, each with itself as its data, and whose stream has then been opened again. */
const resumedAfter = (...ids) => {
  const position = new Position()
  read(position, events(...ids))
  position.connected()
  return position
}
const events = (...ids) => ids.map((id) => [id, id])
const belief = ({ doubt, trusted }) => (doubt ? (trusted ? "doubted" : "distrusted") : trusted ? "believed" : "unsaid")

describe("a resumed stream", () => {
  it("drops a replay with a gap, and goes on believing the server", () => {
    const position = resumedAfter("a", "b", "c")
    expect(read(position, events("a", "b", "c", "d"))).toEqual(["gap", "gap", "gap", "d"])
    expect(position.trusted).toBe(true)
  })

  it.each([
    ["in another order", ["c", "b"], ["gap", "gap", "b"]],
    ["twice", ["b", "b"], ["gap", "gap", "b"]],
    ["after a new one", ["d", "b"], ["d", "gap", "b"]]
  ])("hands on a known event that comes %s, after a gap", (_, ids, expected) => {
    const position = resumedAfter("a", "b", "c")
    expect([read(position, events(...ids)), position.trusted]).toEqual([expected, false])
  })

  it.each([
    ["a", "b"],
    ["a1", "b1"],
    ['{"a":1,"b":2}', '{"a":2,"b":1}'],
    ['{"a":1}', '{"a":2}']
  ])("does not take %s and %s under one id for the same event", (before, after) => {
    const position = new Position()
    read(position, [["x", before]])
    expect(read(position, [["x", after]])).toEqual(["gap", after])
  })

  it("hands on every event that has no id, and holds none of them against the server", () => {
    const position = resumedAfter("a")
    const unnumbered = [undefined, undefined, "", ""].map((id) => [id, "same"])
    expect([read(position, unnumbered), position.cursor]).toEqual([Array(4).fill("same"), "a"])
  })

  it("remembers the last 1,024 events, and the id of the first", () => {
    const again = (id) => read(resumedAfter(...range(1_026).map((n) => `${n}x`)), events(id))
    expect(["0x", "1x", "2x"].map(again)).toEqual([["gap", "0x"], ["1x"], ["gap"]])
  })

  it("drops the event that a caller's own cursor names, unless it has read anything since", () => {
    expect(read(new Position("a"), events("a", "b"))).toEqual(["gap", "b"])
    expect(read(new Position("a"), events("b"))).toEqual(["b"])
    expect(read(new Position("a"), [[undefined, "x"], ...events("a")])).toEqual(["x", "gap", "a"])
    const primed = new Position("a")
    primed.pass("b")
    expect(read(primed, events("b"))).toEqual(["gap", "b"])
  })

  it("does not announce each reused id of a server that is already not believed", () => {
    const position = resumedAfter("a", "a")
    expect([position.admit("a", "a"), belief(position)]).toEqual([true, "unsaid"])
  })

  it.each([
    [["0"], "1", "believed"],
    [["s-1"], "s-3", "distrusted"],
    [["21"], "23", "believed"],
    [["008", "009"], "010", "believed"],
    [["1", "2", "4"], "6", "believed"]
  ])("after %j, takes %s as a sign that the server is to be %s", (ids, next, expected) => {
    const position = resumedAfter(...ids)
    position.admit(next, "new")
    expect(belief(position)).toBe(expected)
  })

  it("looks for a skip only at the place where it was resumed", () => {
    expect(read(resumedAfter("1", "2"), events("3", "7"))).toEqual(["3", "7"])
    const position = resumedAfter("1", "2")
    for (const primer of ["3", "7"]) position.pass(primer)
    expect(belief(position)).toBe("believed")
  })

  it("still sees a skip after an id that came twice in a row", () => {
    const position = resumedAfter("5", "6", "6")
    position.admit("9", "new")
    expect(position.doubt).toMatch(/did not go on/)
  })

  it("starts afresh once it has given up its place", () => {
    const position = resumedAfter("1", "2")
    position.abandon()
    position.pass(undefined)
    expect([position.cursor, position.resumable, belief(position)]).toEqual([undefined, false, "believed"])
    expect([read(position, events("1")), position.trusted]).toEqual([["1"], true])
    expect(read(position, events("3"))).toEqual(["gap", "3"])
  })
})

describe("a primer", () => {
  it.each([
    [["s:1"], "s:1", "distrusted"],
    [["s:70"], "s:70", "doubted"],
    [["s:70"], "s:80", "doubted"],
    [["s:70"], "t:80", "believed"],
    [["s:60", "s:70"], "s:80", "believed"],
    [["s:1", "s:2"], "s:3", "believed"],
    [["s:1", "s:2"], "s:4", "distrusted"],
    [["s:1", "s:2"], undefined, "believed"]
  ])("after %j, with the id %s, leaves the server %s", (ids, primer, expected) => {
    const position = resumedAfter(...ids)
    position.pass(primer)
    expect([belief(position), position.cursor]).toEqual([expected, primer ?? ids.at(-1)])
  })

  it("may repeat the cursor if the server is being polled, or once a new event has come", () => {
    const [polled, flowing] = [Object.assign(resumedAfter("s:1"), { retry: 100 }), resumedAfter("s:1")]
    read(flowing, events("s:2"))
    for (const position of [polled, flowing]) position.pass(position.cursor)
    expect([polled, flowing].map(belief)).toEqual(["believed", "believed"])
  })

  it("may jump on a first connection, or after the first primer of a later one", () => {
    const [first, later] = [new Position(), new Position("s:69")]
    for (const position of [first, later]) {
      position.connected()
      for (const primer of ["s:70", "s:80"]) position.pass(primer)
    }
    expect([first, later].map(belief)).toEqual(["believed", "believed"])
  })

  it("counts as progress only if it is new and the server is being polled, while an event always does", () => {
    const progressed = (retry, step) => {
      const position = Object.assign(new Position("a"), { retry })
      step(position)
      return position.progressed
    }
    expect(progressed(100, (position) => position.pass("b"))).toBe(true)
    expect(progressed(100, (position) => position.pass("a"))).toBe(false)
    expect(progressed(undefined, (position) => position.pass("b"))).toBe(false)
    expect(progressed(undefined, (position) => position.deliver(undefined))).toBe(true)
  })
})

describe("a cursor", () => {
  it("cannot be resumed from after an event with no id, until the next id", () => {
    const position = new Position("a")
    expect(position.resumable).toBe(true)
    position.deliver(undefined)
    position.pass("a")
    expect(position.resumable).toBe(false)
    position.pass("b")
    expect(position.resumable).toBe(true)
  })

  it("is sent as its UTF-8 bytes, if it has at most 8,192 characters", () => {
    const header = (cursor) => new Position(cursor).lastEventId
    expect([undefined, "é", "x".repeat(8_193)].map(header)).toEqual([undefined, "\xc3\xa9", undefined])
    expect(header("x".repeat(8_192))).toHaveLength(8_192)
  })
})
