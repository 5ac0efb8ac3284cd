import * as fc from "effect/FastCheck"
import { describe, expect, it, onTestFinished } from "vitest"
import { answerProblem } from "../src/internal/protocol/answers.js"
import { errorWithoutSecrets } from "../src/internal/protocol/errors.js"
import { Place, parseCursor } from "../src/internal/extensions/events/Place.js"
import { readJson, writeJson } from "../src/internal/protocol/values/json.js"
import { isLargeInteger, numberOf, rounded } from "../src/internal/protocol/values/largeIntegers.js"
import { canonical, isObject, objectOr, parseJson } from "../src/internal/protocol/messages.js"

const digits = "1234567890123456789"
const id = numberOf(digits)
const seeded = { seed: 53, numRuns: 300 }

const integer = fc.oneof(fc.bigInt(-(2n ** 80n), 2n ** 80n), fc.bigInt(2n ** 53n - 3n, 2n ** 53n + 3n)).map(String)
const word = fc
  .oneof(
    fc.string(),
    integer,
    fc.constantFrom("__proto__", "isLosslessNumber", "digits", "toJSON", "\\", `":${digits}`)
  )
  .map((text) => JSON.stringify(text))

/** JSON text, whose objects may name a member twice. */
const { json } = fc.letrec<{ json: string }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 4 },
    fc.oneof(integer, word, fc.constantFrom("null", "true", "-0", `0.${digits}`, `${digits}.5`, `1e-${digits}`)),
    fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
    fc.array(tie("json"), { maxLength: 4 }).map((items) => `[${items.join(", ")}]`),
    fc.array(fc.tuple(word, tie("json")), { maxLength: 4 }).map((all) => `{${all.map((one) => one.join(":\n"))}}`)
  )
}))

describe("against the platform's JSON", () => {
  it("reads the same, but for the digits", () =>
    fc.assert(
      fc.property(json, (text) => {
        expect(JSON.stringify(rounded(readJson(text)))).toBe(JSON.stringify(JSON.parse(text)))
      }),
      seeded
    ))

  it("refuses the same texts", () =>
    fc.assert(
      fc.property(json, fc.nat(), fc.constantFrom("", '"', "0", "-", ":", digits), (text, place, slip) => {
        const at = place % text.length
        const damaged = text.slice(0, at) + slip + text.slice(at + 1)
        if (parseJson(damaged) === undefined) expect(() => JSON.parse(damaged)).toThrow()
        else expect(() => JSON.parse(damaged)).not.toThrow()
      }),
      seeded
    ))

  it("writes the same of plain values", () =>
    fc.assert(
      fc.property(json, (text) => {
        const value = [JSON.parse(text), new Date(0), undefined, digits]
        expect(writeJson(value, undefined, 2)).toBe(JSON.stringify(value, undefined, 2))
      }),
      seeded
    ))

  it("gives back every integer as it came", () =>
    fc.assert(
      fc.property(integer, word, (numeral, text) => {
        const message = `[${text},{"__proto__":${numeral}},"${numeral}"]`
        expect(writeJson(readJson(message))).toBe(message)
        expect(writeJson([BigInt(numeral)])).toBe(`[${numeral}]`)
      }),
      seeded
    ))
})

describe("a large integer", () => {
  it("converts without loss, and is no object", () => {
    const value = parseJson(digits)
    expect([isLargeInteger(value), isObject(value), String(value)]).toEqual([true, false, digits])
    expect(JSON.stringify({ value })).toBe(`{"value":"${digits}"}`)
    expect(id.valueOf()).toBe(BigInt(digits))
    expect(isLargeInteger(parseJson(`{"digits":"${digits}"}`))).toBe(false)
  })

  it.each([5.972e24, 1 / 3, Number.MAX_SAFE_INTEGER, -(2 ** 53), 1e20])("is not made of %d", (value) =>
    expect(parseJson(String(value))).toBe(value)
  )

  it.each([
    [`{"a":${digits},"a":"${digits}"}`, `{"a":"${digits}"}`],
    [`{"a":"x","a":${digits}}`, `{"a":${digits}}`],
    [`[{"isLosslessNumber":true},-${digits}.00]`, `[{"isLosslessNumber":true},-${digits}]`]
  ])("in %s is written as in %s", (text, written) => expect(writeJson(parseJson(text))).toBe(written))

  it("is compared by its digits", () => {
    expect(canonical({ b: id, a: 1n })).toBe(`{"a":1,"b":${digits}}`)
  })

  it("is sent as a number where the program has given bigint a toJSON", () => {
    Object.defineProperty(BigInt.prototype, "toJSON", { value: () => "text", configurable: true })
    onTestFinished(() => void Reflect.deleteProperty(BigInt.prototype, "toJSON"))
    expect(writeJson({ n: 5n })).toBe(`{"n":5}`)
  })

  it("is read at any depth and any length", () => {
    const [depth, long] = [100_000, "7".repeat(1_000_000)]
    let value = parseJson("[".repeat(depth) + digits + "]".repeat(depth))
    while (Array.isArray(value)) value = value[0]
    expect(value).toEqual(id)
    expect(writeJson(parseJson(`[${long}]`)) === `[${long}]`).toBe(true)
  })

  it("stays in an error's data, unless it is a secret", () => {
    const reply = { error: { code: 1, message: "No", data: [id] } }
    expect(errorWithoutSecrets(reply, ["password"])).toEqual(reply)
    expect(errorWithoutSecrets(reply, [digits])).toMatchObject({ error: { data: ["<redacted>"] } })
  })

  it.each<[string, unknown, boolean]>([
    [`"maximum":9223372036854775807`, 5, true],
    [`"maximum":9223372036854775807`, 9223372036854775807n, true],
    [`"maximum":9223372036854775807`, numberOf("9223372036854775808"), false],
    [`"enum":[${digits}]`, id, true],
    [`"enum":[${digits}]`, BigInt(digits), true],
    [`"enum":[${digits}]`, BigInt(digits) + 1n, false]
  ])("in a form with %s, %s fits: %s", (rule, n, fits) => {
    const requestedSchema = parseJson(`{"properties":{"n":{"type":"integer",${rule}}}}`)
    const problem = answerProblem("elicitation/create", { requestedSchema }, { action: "accept", content: { n } })
    expect(problem === undefined).toBe(fits)
  })

  it("leaves a cursor of events usable after JSON, for that id alone", () => {
    const topic = { name: "paid", arguments: { id } }
    const [item] = new Place(topic, undefined).reached({ cursor: "1" })
    const saved = JSON.parse(JSON.stringify(objectOr(item).cursor))
    expect(parseCursor(saved, topic)).toMatchObject({ success: { position: "1" } })
    expect(parseCursor(saved, { ...topic, arguments: { id: numberOf("1234567890123456788") } })._tag).toBe("Failure")
  })
})
