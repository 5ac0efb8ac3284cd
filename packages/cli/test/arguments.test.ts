import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { writeJson } from "#internal/protocol/values/json"
import { argumentsFor } from "../src/arguments/given.js"
import { parsePairs } from "../src/arguments/pairs.js"
import { fieldsOf } from "../src/arguments/shape.js"
import { answerOf } from "../src/arguments/value.js"

const read = (schema: Record<string, unknown>, words: Array<string>, base = {}) =>
  Either.getOrElse(
    Either.flatMap(parsePairs(words), (pairs) => argumentsFor({ base, pairs }, schema, "tool")),
    (failure) => failure.message
  )

const $defs = { Size: { enum: ["small", "large"] }, Loop: { anyOf: [{ $ref: "#/$defs/Loop" }, { type: "number" }] } }
const one = (schema: unknown, text: string) => read({ properties: { x: schema }, $defs }, [`x=${text}`])
const list = (type: string) => ({ type: "array", items: { type } })

describe("a value takes its type from the schema", () => {
  it.each<[unknown, string, unknown]>([
    [{ type: "string" }, "007", "007"],
    [{ type: "string" }, "true", "true"],
    [{ type: "string" }, "", ""],
    [{ type: "string" }, '{"a":1}', '{"a":1}'],
    [{ type: "string" }, "a=b:=c", "a=b:=c"],
    [{ type: ["string", "null"] }, "null", "null"],
    [{ type: "number" }, " -2.5e1 ", -25],
    [{ type: "integer" }, "+007", 7],
    [{ type: "boolean" }, "Yes", true],
    [{ type: "boolean" }, "0", false],
    [{ anyOf: [{ type: "integer" }, { type: "null" }] }, "null", null],
    [{ type: ["string", "number"] }, "12", 12],
    [{ type: ["string", "number"] }, "1.10", "1.10"],
    [{ type: ["string", "number"] }, "12345678901234567890", "12345678901234567890"],
    [{ enum: [1, 2] }, "2", 2],
    [{ $ref: "#/$defs/Size" }, "Large", "large"],
    [{ $ref: "#/$defs/Loop" }, "3", 3],
    [{ anyOf: [{ const: "auto" }, { type: "integer" }] }, "4", 4],
    [{ anyOf: [{ const: "auto" }, { type: "integer" }] }, "auto", "auto"],
    [{ type: "string", oneOf: [{ const: "p1", title: "Cats" }] }, "cats", "p1"],
    [{ type: "object" }, '{"a": [1,],}', { a: [1] }],
    [list("number"), "1, 2", [1, 2]],
    [list("string"), "a,b", ["a,b"]],
    [list("string"), '["a", "b"]', ["a", "b"]],
    [list("string"), "", []],
    [list("string"), "[]", []],
    [list("string"), "[WIP] Fix it", ["[WIP] Fix it"]],
    [list("string"), "[1]", ["[1]"]],
    [list("number"), "[1]", [1]],
    [{ type: "array" }, "[link](url)", ["[link](url)"]],
    [{ anyOf: [{ type: "string" }, list("string")] }, "[1]", "[1]"],
    [{}, "[WIP]", "[WIP]"],
    [{ type: "array", items: { $ref: "#/$defs/Size" } }, "small,large", ["small", "large"]],
    [{}, "true", true],
    [true, "5 apples", "5 apples"]
  ])("%j reads %j as %j", (schema, text, value) => expect(one(schema, text)).toEqual({ x: value }))

  it.each<[unknown, string, string]>([
    [{ type: "integer" }, "9007199254740993", "9007199254740993"],
    [{ type: "number" }, "-09007199254740993.0", "-9007199254740993"],
    [{}, "9007199254740993", "9007199254740993"],
    [{ type: "string" }, "9007199254740993", '"9007199254740993"'],
    [list("integer"), "1,9007199254740993", "[1,9007199254740993]"],
    [{ type: "object" }, '{"__proto__": 9007199254740993, /* id */}', '{"__proto__":9007199254740993}']
  ])("%j sends %j as %s", (schema, text, sent) => expect(writeJson(one(schema, text))).toBe(`{"x":${sent}}`))

  it("turns down JSON that is too deep to read", () => {
    expect(read({}, [`x:=${"[".repeat(50_000)}${"]".repeat(50_000)}`])).toContain("more than 1000 levels deep")
  })

  it.each<[unknown, string, string]>([
    [{ type: "number" }, "1,5", 'x must be a number, such as 1500 or 2.5, not "1,5".'],
    [{ type: "number" }, "", "x must be a number"],
    [{ type: "number" }, "0x10", "x must be a number"],
    [{ type: "number" }, "1e999", "small enough to send exactly"],
    [{ type: "integer" }, "1.5", "x must be a whole number"],
    [{ type: "boolean" }, "maybe", "true or false"],
    [{ $ref: "#/$defs/Size" }, "huge", "one of small, large"],
    [{ type: "object" }, '{"id": 1e999}', "line 1, column 8: the number is too large"],
    [list("string"), '["a", "b"', "a closing ] is missing"],
    [list("number"), "1,b", "Each item of x must be a number"]
  ])("%j turns down %j", (schema, text, message) => expect(one(schema, text)).toContain(message))

  it("keeps every member of a JSON value", () =>
    expect(JSON.stringify(one({ type: "object" }, '{"__proto__": {"a": 1}}'))).toBe('{"x":{"__proto__":{"a":1}}}'))

  it("leaves any text alone where text is asked for, and gives back any number", () => {
    const number = FastCheck.double({ min: 1e-9, max: 1e15, noNaN: true })
    FastCheck.assert(
      FastCheck.property(FastCheck.oneof(FastCheck.string(), FastCheck.json()), number, (text, amount) => {
        expect(one({ type: "string" }, text)).toEqual({ x: text })
        expect(one({ type: "number" }, String(amount))).toEqual({ x: amount })
      }),
      { seed: 6, numRuns: 300 }
    )
  })
})

describe("pairs", () => {
  const schema = { properties: { limit: { type: "number" }, tags: list("string") }, required: ["limit"] }

  it("adds a repeated key to its list, takes raw JSON, and wins over --args", () => {
    const words = ["tags=a", "tags=b", 'limit:="all"', "other=1"]
    expect(read(schema, words, { limit: 1, kept: 2 })).toEqual({ tags: ["a", "b"], limit: "all", kept: 2, other: 1 })
  })

  it.each([
    [[], "tool needs limit=<number>"],
    [["limti=1"], 'There is no argument "limti". Did you mean limit?'],
    [["limit=1", "limit=2"], "limit is given twice"],
    [["hello"], "not of the form key=value"],
    [['{"q":"a=b"}'], "JSON goes after --args"]
  ])("turns down %j", (words, message) => expect(read(schema, words)).toContain(message))
})

it.each<[unknown, string, string, string]>([
  [{ type: "integer", minimum: 18, maximum: 99 }, "18", "17", "x must be 18 to 99."],
  [{ type: "number", minimum: -Number.MAX_SAFE_INTEGER, maximum: 0 }, "0", "0.1", "x must be at most 0."],
  [{ type: "string", maxLength: 1 }, "😀", "ab", "x must have at most 1 character."],
  [{ ...list("number"), minItems: 2 }, "1,2", "1", "x must have at least 2 items."],
  [{ type: "string", format: "email" }, "zoë@example.com", "zoë", "x must be an email address."],
  [{ type: "string", format: "uri" }, "https://example.com", "example.com", "x must be a URL with its scheme."],
  [{ type: "string", format: "date" }, "2026-02-01", "1/2/2026", "x must be a date such as 2026-01-31."],
  [
    { type: "string", format: "date-time" },
    "2026-02-01T10:00:00.5+01:00",
    "2026-02-01T10:00",
    "x must be a time such as 2026-01-31T09:30:00Z."
  ],
  [{ type: "string", format: "other" }, "any", "", "x is required."]
])("a form's field %j takes %j, and not %j", (x, good, bad, message) => {
  const faults = (text: string) =>
    fieldsOf({ properties: { x } }).map((field) => Either.getOrUndefined(Either.flip(answerOf(text, field)))?.message)
  expect([...faults(good), ...faults(bad)]).toEqual([undefined, message])
})
