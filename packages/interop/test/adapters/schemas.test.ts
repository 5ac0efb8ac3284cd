import * as fc from "effect/FastCheck"
import { connect } from "effect-mcp-client/promise"
import { createRequire } from "node:module"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { everythingStdio } from "../../src/servers/index.js"
import { expectAcceptable, expectRoundTrip, forms, offer } from "./forms.js"

const object = (properties, required = [], rest = {}) => ({ type: "object", properties, required, ...rest })
const string = { type: "string" }

describe("repairs", () => {
  it.for([
    [{}, {}],
    [{ type: "object" }, {}],
    [{ type: "object", properties: [] }, {}],
    [{ type: ["object", "null"], properties: null, required: null }, {}],
    [{ properties: { a: [], b: true, c: false } }, { a: {}, b: {} }],
    [{ properties: { a: { properties: [] } } }, { a: { type: "object", properties: {} } }],
    [{ properties: { a: { type: "array" } } }, { a: { type: "array", items: {} } }],
    [{ properties: { a: { type: "array", items: [] } } }, { a: { type: "array", items: {} } }],
    [{ properties: { a: { enum: ["x"], required: true } } }, { a: { type: "string", enum: ["x"] } }],
    [{ properties: { a: { $ref: "https://example.com/a.json" }, b: { $ref: "#/%" } } }, { a: {}, b: {} }],
    [{ $ref: "#/definitions/a~1b%20c", definitions: { "a/b c": { properties: { a: string } } } }, { a: string }],
    [
      { properties: { a: { ...string, description: "A" }, b: { $ref: "#/properties/a", description: "B" } } },
      { a: { ...string, description: "A" }, b: { ...string, description: "B" } }
    ],
    [{ allOf: [{ properties: { a: string } }, { properties: { b: string } }] }, { a: string, b: string }],
    [
      { properties: { id: string, definitions: { ...string, default: { $ref: "#" } } } },
      { id: string, definitions: { ...string, default: { $ref: "#" } } }
    ]
  ])("%j", async ([given, properties]) => {
    expect((await offer(given)).schema).toEqual({ type: "object", properties })
  })

  it.each(forms)("end on a schema that is recursive, very deep, or stands for billions, in form %s", async (form) => {
    const $defs = { d0: string }
    for (let n = 1; n < 40; n++)
      $defs[`d${n}`] = object({ a: { $ref: `#/$defs/d${n - 1}` }, b: { $ref: `#/$defs/d${n - 1}` } })
    const deep = Array.from({ length: 50_000 }).reduce((inner) => object({ inner }), string)
    const loop = { properties: { a: { $ref: "#/$defs/a" } }, $defs: { a: { $ref: "#/$defs/a" } } }
    const anyOf = [1, 2, 3, 4, 5, 6].map((minItems) => ({ minItems }))
    const lists = object({ a: Array.from({ length: 9 }).reduce((items) => ({ type: "array", items, anyOf }), string) })
    for (const given of [lists, object({ self: { $ref: "#" } }), loop, deep, { $ref: "#/$defs/d39", $defs }]) {
      const { schema } = await offer(given, form)
      expectAcceptable(schema, form)
      expect(JSON.stringify(schema).length).toBeLessThan(1_000_000)
    }
  })
})

describe("arguments are mapped back", () => {
  const given = object(
    {
      path: string,
      limit: { type: "integer", exclusiveMinimum: 0, default: 5 },
      level: { enum: [1, 2] },
      labels: { type: "object", additionalProperties: string },
      edits: { type: "array", items: object({ old: string, dry: { type: "boolean" } }, ["old"]) }
    },
    ["path"]
  )

  it("from OpenAI's form, where null stands for a member that is left out", async () => {
    const { schema, send } = await offer(given, "openai")
    expect(schema.properties).toMatchObject({
      limit: { anyOf: [{ exclusiveMinimum: 0, description: `Also: {"default":5}` }, { type: "null" }] }
    })
    const args = { path: "null", limit: null, level: 2, labels: `{"a":"b"}`, edits: [{ old: "x", dry: null }] }
    expect(await send(args)).toEqual({ path: "null", level: 2, labels: { a: "b" }, edits: [{ old: "x" }] })
  })

  it("from Gemini's form, where a listed value is a string", async () => {
    const { schema, send } = await offer(given, "gemini")
    expect(schema.properties).toMatchObject({ limit: { minimum: 1 }, level: { type: "string", enum: ["1", "2"] } })
    expect(await send({ path: "1", level: "2" })).toEqual({ path: "1", level: 2 })
  })

  it.each(forms)("and those that are in the server's form already pass as they are, in form %s", async (form) => {
    const args = { path: "a", level: 1, labels: { a: "b" }, unknown: null }
    expect(await (await offer(given, form)).send(args)).toEqual(args)
  })

  it.each(forms)("from under `input`, where the top of a schema is a choice, in form %s", async (form) => {
    const { send } = await offer({ oneOf: [object({ id: string }, ["id"]), object({ url: string }, ["url"])] }, form)
    expect(await send({ input: { url: "u" } })).toEqual({ url: "u" })
    expect(await send({ id: "i" })).toEqual({ id: "i" })
  })

  it("whatever a member is called", async () => {
    const odd = JSON.parse(`{"properties":{"__proto__":{"type":"object"},"constructor":{"type":"string"}}}`)
    const sent = await (await offer(odd, "openai")).send(JSON.parse(`{"__proto__":"{\\"a\\":1}","constructor":null}`))
    expect(JSON.stringify(sent)).toBe(`{"__proto__":{"a":1}}`)
  })
})

const $defs = {
  name: { type: "string", minLength: 1 },
  tree: object({ label: { $ref: "#/$defs/name" }, children: { type: "array", items: { $ref: "#/$defs/tree" } } })
}

const { top } = fc.letrec((tie) => {
  const members = fc
    .dictionary(fc.constantFrom("a", "b", "input"), fc.tuple(tie("any"), fc.boolean()), { maxKeys: 3 })
    .map(Object.entries)
  const record = fc.tuple(members, fc.constantFrom({}, { additionalProperties: false })).map(([entries, rest]) =>
    object(
      Object.fromEntries(entries.map(([name, [schema]]) => [name, schema])),
      entries.flatMap(([name, [, isRequired]]) => (isRequired ? [name] : [])),
      rest
    )
  )
  const tagged = (kind) =>
    record.map((one) => object({ ...one.properties, kind: { const: kind } }, [...one.required, "kind"]))
  const choice = fc.tuple(tagged("x"), tagged(2)).map((oneOf) => ({ oneOf }))
  const map = tie("any").map((additionalProperties) => ({ type: "object", additionalProperties }))
  const merged = record.map(({ additionalProperties: _, ...open }) => ({ allOf: [open, object({ z: string }, ["z"])] }))
  const leaf = fc.constantFrom(
    ...[{}, string, { type: "boolean" }, { type: "null" }, { type: "object" }, { type: "array" }],
    ...[{ type: ["string", "integer", "null"] }, { type: "string", format: "uri" }],
    ...[
      { type: "integer", exclusiveMinimum: 0, maximum: 3 },
      { type: "number", exclusiveMaximum: -48 }
    ],
    ...[{ enum: ["a", "b"] }, { enum: [1, 2.5] }, { enum: ["1", 1, null] }, { const: true }, { const: { a: [] } }],
    ...[{ $ref: "#/$defs/name" }, { $ref: "#/$defs/tree" }]
  )
  return {
    top: fc.oneof({ arbitrary: record, weight: 5 }, choice, map, merged).map((schema) => ({ ...schema, $defs })),
    any: fc.oneof(
      { maxDepth: 3 },
      { arbitrary: leaf, weight: 4 },
      record,
      choice,
      map,
      merged,
      tie("any").map((items) => ({ type: "array", items })),
      fc.tuple(tie("any"), tie("any")).map((prefixItems) => ({ type: "array", prefixItems })),
      fc.tuple(tie("any"), tie("any")).map((anyOf) => ({ anyOf }))
    )
  }
})

it.each(forms)("any schema becomes acceptable, and its arguments satisfy the original, in form %s", (form) =>
  fc.assert(
    fc.asyncProperty(top, fc.nat(), (schema, seed) => expectRoundTrip(schema, form, seed)),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 150) }
  )
)

const { resolve } = createRequire(import.meta.url)
const real = {
  "server-everything": everythingStdio.args,
  "server-filesystem": [resolve("@modelcontextprotocol/server-filesystem/dist/index.js"), import.meta.dirname],
  Playwright: [join(resolve("@playwright/mcp/package.json"), "../cli.js"), "--headless", "--isolated"]
}

it.for(Object.entries(real))("the tools of %s pass through every form", async ([, args]) => {
  const client = await connect({ command: process.execPath, args, onStderr: () => {} })
  const tools = await client.listTools().finally(() => client.close())
  expect(tools.length).toBeGreaterThan(10)
  for (const { inputSchema } of tools) for (const form of forms) await expectRoundTrip(inputSchema, form, 1)
})
