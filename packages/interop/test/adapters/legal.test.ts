import * as fc from "effect/FastCheck"
import { describe, expect, it } from "vitest"
import { parametersOf } from "#hosts/model/offer"
import { complaint, expectAcceptable, expectRoundTrip, expectValid, forms, offer } from "./forms.js"

const string = { type: "string" }
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest })
const memberOf = async (schema, form?) => (await offer(object({ a: schema }, { required: ["a"] }), form)).schema

const keywords =
  `type enum const required minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength
  minItems maxItems uniqueItems minContains maxContains minProperties maxProperties pattern format title description
  default examples deprecated readOnly writeOnly nullable contentEncoding contentMediaType id $id $schema $ref $anchor
  $comment $vocabulary $dynamicRef $dynamicAnchor $recursiveRef $recursiveAnchor dependentRequired`.split(/\s+/)
const ofOne = `items additionalItems additionalProperties contains contentSchema if then else not propertyNames
  unevaluatedItems unevaluatedProperties`.split(/\s+/)
const ofList = ["allOf", "anyOf", "oneOf", "prefixItems", "items"]
const ofNamed = ["properties", "patternProperties", "dependentSchemas", "dependencies", "definitions", "$defs"]

const junk = fc.constantFrom(
  ...[
    null,
    true,
    false,
    0,
    -1,
    1.5,
    3,
    "3",
    "",
    "#",
    "#/$defs/a",
    "int",
    "string",
    "object",
    "array",
    "(?i)a",
    "\ud83d"
  ],
  ...[[], {}, ["a", "a", "$b"], ["int", "integer"], ["string", 7], [""], { a: ["$b", "$b", 1] }, { a: 1 }]
)
const name = fc.constantFrom("a", "$b", "", "a b", "名", "\ud83d", "(", "x".repeat(65), "__proto__")

const { wild } = fc.letrec((tie) => {
  const inner = fc.oneof({ maxDepth: 3, depthIdentifier: "schema" }, junk, { arbitrary: tie("wild"), weight: 5 })
  const named = fc.array(fc.tuple(name, inner), { maxLength: 3 }).map(Object.fromEntries)
  const entry = fc.oneof(
    { arbitrary: fc.tuple(fc.constantFrom(...keywords), junk), weight: 5 },
    fc.tuple(fc.constantFrom("type", ...ofOne, ...ofList, ...ofNamed), junk),
    fc.tuple(fc.constantFrom(...ofOne), inner),
    fc.tuple(fc.constantFrom(...ofList), fc.array(inner, { maxLength: 2 })),
    fc.tuple(fc.constantFrom("properties", ...ofNamed), named)
  )
  return { wild: fc.array(entry, { maxLength: 6 }).map(Object.fromEntries) }
})

const expectLegal = (schema) => {
  expectValid(schema)
  JSON.stringify(schema, (key, value) => {
    expect(key.isWellFormed() && (typeof value !== "string" || value.isWellFormed())).toBe(true)
    if (key === "properties") for (const member of Object.keys(value)) expect(member).toMatch(/^[\w.-]{1,64}$/)
    if (key === "pattern") expect(() => new RegExp(value, "u")).not.toThrow()
    return value
  })
}

it.each(forms)("whatever a server lists is offered as valid 2020-12 with legal names, in form %s", (form) =>
  fc.assert(
    fc.asyncProperty(wild, wild, async (top, member) => {
      for (const given of [top, object({ $b: member }, { $defs: { a: top } })]) {
        expectLegal((await offer(given, form)).schema)
        // The toolkits keep references.
        expectLegal(parametersOf(given, form, true).schema)
      }
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 200) }
  )
)

it.for([
  [
    { minimum: 0, exclusiveMinimum: true, maximum: 9, exclusiveMaximum: false },
    { exclusiveMinimum: 0, maximum: 9 }
  ],
  [
    { type: "int", minimum: "1", multipleOf: 0 },
    { type: "integer", minimum: 1 }
  ],
  [{ type: ["String", "str", null], maxLength: -1 }, { type: ["string", "null"] }],
  [{ type: ["string", "Widget"] }, {}],
  ["bool", { type: "boolean" }],
  [
    { items: [string], additionalItems: false },
    { type: "array", prefixItems: [string], items: false }
  ],
  [{ dependencies: { a: ["b"], c: {} } }, { dependentRequired: { a: ["b"] }, dependentSchemas: { c: {} } }],
  [{ pattern: "(?i)a" }, { description: `Also: {"pattern":"(?i)a"}` }],
  [{ anyOf: [], enum: [], not: 5, examples: "x" }, { examples: ["x"] }],
  [{ default: Array.from({ length: 50_000 }).reduce((inner) => [inner], 1) }, {}]
])("keeps the meaning of an older or home-made keyword, case %#", async ([given, expected]) => {
  expect((await memberOf(given)).properties).toEqual({ a: expected })
})

it.for([
  ["openai", { pattern: "^\\p{L}+$" }],
  ["openai", { pattern: "^\\P{N}" }],
  ["openai", { pattern: "^(?!a)" }],
  ["gemini", { enum: ["open", ""] }]
] as const)("in form %s, %j moves into the description", async ([form, rule]) => {
  const schema = await memberOf({ ...string, ...rule }, form)
  expectAcceptable(schema, form)
  expect(schema.properties).toEqual({ a: { ...string, description: `Also: ${JSON.stringify(rule)}` } })
})

it("names an older draft only while that is true", async () => {
  const labelled = async (draft, a) =>
    (await offer(object({ a }, { $schema: `http://json-schema.org/draft-0${draft}/schema#` }))).schema.$schema
  expect(await labelled(7, string)).toContain("draft-07")
  expect([await labelled(7, { items: [string] }), await labelled(4, string)]).toEqual([undefined, undefined])
})

describe("the names of arguments", () => {
  const closed = (properties) => object(properties, { required: Object.keys(properties), additionalProperties: false })
  const inner = closed({ "Sent<": string, "Sent>": { type: "integer" }, Sent_: string, "": string })

  it.each(forms)("are mapped back at every level, in form %s", async (form) => {
    const given = closed({
      $filter: inner,
      ["x".repeat(65)]: { type: "array", items: inner },
      名: { anyOf: [inner, { type: "null" }] },
      map: { type: "object", additionalProperties: inner },
      pair: { type: "array", prefixItems: [string, inner] }
    })
    expectLegal((await offer(given, form)).schema)
    await expectRoundTrip(given, form, 1)
    await expectRoundTrip({ oneOf: [inner, closed({ $top: string })] }, form, 1)
  })

  it("are explained, and are left alone where the schema does not name them", async () => {
    const { schema, send } = await offer(object({ $filter: string, free: { type: "object" } }))
    const [key] = Object.keys(schema.properties)
    expect(schema.properties[key]).toEqual({ ...string, description: `Stands for "$filter".` })
    expect(await send({ [key]: "a", free: { [key]: 1 } })).toEqual({ $filter: "a", free: { [key]: 1 } })
    expect(await send({ $filter: "a" })).toEqual({ $filter: "a" })
  })

  it("are mapped back through a recursive schema, and changed in its examples", () => {
    const given = object({ $not: { $ref: "#" } }, { additionalProperties: false, examples: [{ $not: { $not: {} } }] })
    const { restore, schema } = parametersOf(given, undefined, true)
    expect(complaint(schema, schema.examples[0])).toBeUndefined()
    expect(restore(schema.examples[0])).toEqual(given.examples[0])
  })

  it.each(forms)("and a choice with half an emoji reaches the server as it was listed, in form %s", async (form) => {
    const { send } = await offer(object({ a: { enum: ["x\ud83d", "y"] } }), form)
    expect(await send({ a: "x\ufffd" })).toEqual({ a: "x\ud83d" })
  })
})
