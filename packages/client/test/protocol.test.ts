import { describe, expect, it } from "@effect/vitest"
import { Either, FastCheck as fc } from "effect"
import { isHeaderValue } from "../src/internal/protocol/endpoint.js"
import { Position } from "../src/internal/protocol/Position.js"
import { encodeValue, paramHeadersOf, routingHeaders } from "../src/internal/protocol/routing.js"

const seeded = { fastCheck: { seed: 20260728, numRuns: 200 } }

describe("header values", () => {
  it.each([
    ["us-west1", "us-west1"],
    ["a b", "a b"],
    ["", ""],
    [" padded ", "=?base64?IHBhZGRlZCA=?="],
    ["line1\nline2", "=?base64?bGluZTEKbGluZTI=?="],
    ["=?base64?literal?=", "=?base64?PT9iYXNlNjQ/bGl0ZXJhbD89?="]
  ])("%j is sent as %j", (value, sent) => expect(encodeValue(value)).toBe(sent))

  it.prop(
    "any text is legal and comes back whole",
    [fc.fullUnicodeString()],
    ([value]) => {
      const sent = encodeValue(value)
      const packed = /^=\?base64\?(.*)\?=$/.exec(sent)
      expect([isHeaderValue(sent), packed ? Buffer.from(packed[1], "base64").toString() : sent]).toEqual([true, value])
    },
    seeded
  )
})

describe("x-mcp-header", () => {
  const marked = (name, type = "string") => ({ type, "x-mcp-header": name })
  const object = (properties) => ({ type: "object", properties })

  it("mirrors strings, integers and booleans at any depth, and leaves out what is null or absent", () => {
    const schema = object({
      a: marked("A"),
      deep: object({ n: marked("N", "integer") }),
      b: marked("B", "boolean"),
      nil: marked("Nil"),
      gone: marked("Gone"),
      "x-mcp-header": { default: { "x-mcp-header": 1 } }
    })
    const params = { name: "t", arguments: { a: "x", deep: { n: -7 }, b: false, nil: null } }
    expect(routingHeaders("tools/call", params, Either.getOrThrow(paramHeadersOf(schema)))).toEqual({
      "mcp-method": "tools/call",
      "mcp-name": "t",
      "mcp-param-a": "x",
      "mcp-param-n": "-7",
      "mcp-param-b": "false"
    })
  })

  it.each([
    ["an empty name", object({ a: marked("") })],
    ["a space in the name", object({ a: marked("A B") })],
    ["a name used twice", object({ a: marked("Same"), b: marked("same") })],
    ["a number", object({ a: marked("A", "number") })],
    ["an object", object({ a: marked("A", "object") })],
    ["the root", marked("A")],
    ["array items", object({ a: { items: object({ b: marked("B") }) } })],
    ["a composition", { anyOf: [object({ a: marked("A") })] }],
    ["a definition", { $defs: { a: marked("A") } }]
  ])("is invalid on %s", (_, schema) => expect(Either.isLeft(paramHeadersOf(schema))).toBe(true))
})

describe("a stream's position", () => {
  const connections = fc.array(fc.record({ fresh: fc.nat(700), back: fc.oneof(fc.nat(1000), fc.constant(Infinity)) }), {
    maxLength: 6
  })

  it.prop(
    "admits each event once, however far back a server replays from",
    [connections],
    ([plan]) => {
      const position = new Position()
      const admitted = []
      let sent = 0
      for (const { back, fresh } of plan) {
        for (let n = Math.max(0, sent - back); n < sent + fresh; n++)
          if (position.admit(`e${n}`, `{"n":${n}}`)) admitted.push(n)
        sent += fresh
      }
      expect([admitted.length, admitted.every((n, index) => n === index)]).toEqual([sent, true])
    },
    seeded
  )

  it("knows a replay whose members come in another order", () => {
    const position = new Position()
    expect([position.admit("1", '{"a":1,"b":2}'), position.admit("1", '{"b": 2, "a": 1}')]).toEqual([true, false])
  })

  it("cannot resume from an id that every event shares, or that no header can hold", () => {
    const resumableAfter = (...ids) =>
      ids.reduce((position, id) => (position.deliver(id), position), new Position()).resumable
    expect([resumableAfter("a", "b"), resumableAfter("a", "a"), resumableAfter("a\u0007")]).toEqual([
      true,
      false,
      false
    ])
  })
})

it("events that share an id are told apart by their content, in whatever order its members come", () => {
  const position = new Position()
  const grid = Array.from({ length: 900 }, (_, n) => ({ row: Math.floor(n / 30), column: n % 30 }))
  expect(grid.filter((cell) => !position.admit("same", JSON.stringify(cell)))).toEqual([])
  expect(grid.filter(({ column, row }) => position.admit("same", JSON.stringify({ column, row }, null, 1)))).toEqual([])
})
