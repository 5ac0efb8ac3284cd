// What each provider takes, and a model that follows a schema and the words in it. Neither uses the code under test.
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker"
import { Ajv2020 } from "ajv/dist/2020.js"
import * as fc from "effect/FastCheck"
import { sdkClient } from "effect-mcp-client/adapters"
import { expect } from "vitest"

export const forms = [undefined, "openai", "gemini"] as const

const validator = new CfWorkerJsonSchemaValidator({ draft: "2020-12" })
export const complaint = (schema, value) => validator.getValidator(structuredClone(schema))(value).errorMessage

/** The schema that a model is offered, and what the server gets for the model's arguments. */
export const offer = async (inputSchema, schemas?) => {
  let received
  const source = {
    listTools: async () => [{ name: "tool", inputSchema }],
    callTool: async (_, args) => ((received = args), { content: [] })
  }
  const client = sdkClient(source, { schemas })
  const schema: Record<string, never> = (await client.listTools()).tools[0]!.inputSchema as never
  return { schema, send: async (args) => (await client.callTool({ name: "tool", arguments: args }), received) }
}

const common = "type description properties required items enum anyOf format pattern minimum maximum"
const keywords = {
  openai: `${common} minLength maxLength minItems maxItems additionalProperties exclusiveMinimum exclusiveMaximum multipleOf`,
  gemini: `${common} minLength maxLength minItems maxItems nullable`
}

const expectStrict = (schema, form, depth) => {
  expect(keywords[form].split(" ")).toEqual(expect.arrayContaining(Object.keys(schema)))
  if (schema.anyOf) {
    if (form === "gemini") expect(Object.keys(schema)).toEqual(["anyOf"])
    return schema.anyOf.forEach((branch) => expectStrict(branch, form, depth))
  }
  expect(schema.type).toMatch(form === "gemini" ? /^(?!null)[a-z]+$/ : /^[a-z]+$/)
  if (form === "gemini" && schema.enum) expect(schema.type).toBe("string")
  if (schema.type === "array") expectStrict(schema.items, form, depth + 1)
  if (schema.type !== "object") return
  const names = Object.keys(schema.properties)
  expect(depth).toBeLessThanOrEqual(10)
  if (depth > 1) expect(names).not.toEqual([])
  expect(names).toEqual(expect.arrayContaining(schema.required))
  if (form === "openai") expect(schema).toMatchObject({ required: names, additionalProperties: false })
  for (const name of names) expectStrict(schema.properties[name], form, depth + 1)
}

const metaSchema = new Ajv2020().getSchema("https://json-schema.org/draft/2020-12/schema")!

export const expectValid = (schema) =>
  expect(metaSchema(schema), JSON.stringify([metaSchema.errors, schema])).toBe(true)

export const expectAcceptable = (schema, form) => {
  expectValid(schema)
  expect(schema.type).toBe("object")
  expect(Object.getPrototypeOf(schema.properties)).toBe(Object.prototype)
  expect(Object.keys(schema).filter((keyword) => /Of$|^(not|enum)$/.test(keyword))).toEqual([])
  expect(JSON.stringify(schema)).not.toContain(`"$ref"`)
  if (form) expectStrict(schema, form, 1)
}

const said = (schema, lead) => {
  const lines = (schema.description ?? "").split("\n").filter((line) => line.includes(lead))
  return lines.map((line) => JSON.parse(line.slice(line.indexOf(lead) + lead.length)))
}

const anything = fc.constantFrom(1, "a", "2", null, true, [1], { a: null })

const number = ({ exclusiveMaximum = 99, exclusiveMinimum = -99, maximum = 99, minimum = -99, type }) =>
  fc
    .integer({
      min: Math.max(minimum, exclusiveMinimum + 1, -50),
      max: Math.min(maximum, exclusiveMaximum - 1, 50)
    })
    .map((whole) => (type === "number" && whole + 1 < Math.min(maximum, exclusiveMaximum) ? whole + 0.5 : whole))

const object = ({ additionalProperties, properties = {}, required = [] }) => {
  const names = [...new Set([...Object.keys(properties), ...required])]
  if (names.length === 0 && typeof additionalProperties === "object") {
    return fc.dictionary(fc.constantFrom("x", "y"), valuesFor(additionalProperties), { noNullPrototype: true })
  }
  const members = Object.fromEntries(names.map((name) => [name, valuesFor(properties[name] ?? {})]))
  return fc.record(members, { requiredKeys: required }).map((value) => ({ ...value }))
}

export const valuesFor = (given): fc.Arbitrary<unknown> => {
  const schema = Object.assign({}, given, ...said(given, "Also: "))
  const [inner] = said(schema, "Its schema: ")
  if (schema.nullable) return fc.oneof(fc.constant(null), valuesFor({ ...given, nullable: false }))
  if (inner) return valuesFor(inner).map((value) => JSON.stringify(value))
  if ("const" in schema) return fc.constant(schema.const)
  if (schema.enum) return fc.constantFrom(...schema.enum)
  if (schema.anyOf ?? schema.oneOf) return fc.oneof(...(schema.anyOf ?? schema.oneOf).map(valuesFor))
  if (Array.isArray(schema.type)) return fc.oneof(...schema.type.map((type) => valuesFor({ ...schema, type })))
  if (schema.prefixItems) return fc.tuple(...schema.prefixItems.map(valuesFor))
  switch (schema.type) {
    case "object":
      return object(schema)
    case "array":
      return fc.array(valuesFor(schema.items ?? {}), { minLength: schema.minItems ?? 0, maxLength: 2 })
    case "string":
      return schema.format === "uri" ? fc.constant("https://example.com/") : fc.constantFrom("a", "1", "{}", "null")
    case "integer":
    case "number":
      return number(schema)
    case "boolean":
      return fc.boolean()
    case "null":
      return fc.constant(null)
    default:
      return anything
  }
}

/** Whatever a model may send for the offered schema satisfies the server's, once it is mapped back. */
export const expectRoundTrip = async (original, form, seed: number) => {
  const { schema, send } = await offer(original, form)
  expectAcceptable(schema, form)
  for (const args of fc.sample(valuesFor(schema), { seed, numRuns: 6 })) {
    const received = await send(args)
    expect(complaint(original, received), JSON.stringify({ schema, args, received })).toBeUndefined()
  }
}
