import { describe, expect, it, Result } from "#test/effect"
import * as fc from "effect/FastCheck"
import { isHeaderValue } from "../src/internal/protocol/endpoint.js"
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
    expect(routingHeaders("tools/call", params, Result.getOrThrow(paramHeadersOf(schema)))).toEqual({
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
  ])("is invalid on %s", (_, schema) => expect(Result.isFailure(paramHeadersOf(schema))).toBe(true))
})
