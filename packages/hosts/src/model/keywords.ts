/** Reading and combining JSON Schemas, for `repair.ts` and `narrow.ts`. */
import { isLargeInteger } from "#internal/protocol/values/largeIntegers"
import { isObject, objectOr } from "#internal/protocol/messages"
import type { JsonObject } from "#internal/protocol/types"

export const listOr = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

export const mapValues = <A>(object: JsonObject, change: (value: unknown, name: string) => A): Record<string, A> =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value, name)]))

export const only = (object: JsonObject, keep: (name: string, value: unknown) => boolean): JsonObject =>
  Object.fromEntries(Object.entries(object).filter(([name, value]) => keep(name, value)))

export const holdsOne: ReadonlySet<string> = new Set([
  "additionalProperties",
  "contains",
  "contentSchema",
  "else",
  "if",
  "items",
  "not",
  "propertyNames",
  "then",
  "unevaluatedItems",
  "unevaluatedProperties"
])
export const holdsList: ReadonlySet<string> = new Set(["allOf", "anyOf", "oneOf", "prefixItems"])
export const holdsNamed: ReadonlySet<string> = new Set(["$defs", "dependentSchemas", "patternProperties", "properties"])

/** The schema with each one that it holds directly changed. */
export const mapChildren = (schema: JsonObject, change: (child: unknown) => unknown): JsonObject =>
  mapValues(schema, (value, keyword) => {
    if (holdsNamed.has(keyword)) return mapValues(objectOr(value), change)
    if (holdsList.has(keyword)) return listOr(value).map(change)
    return holdsOne.has(keyword) ? change(value) : value
  })

/** Changes every schema within a repaired one, from the inside out. `original` has the ones within it unchanged. */
export const mapSchemas = (
  root: JsonObject,
  change: (schema: JsonObject, original: JsonObject) => JsonObject
): JsonObject =>
  change(
    mapChildren(root, (child) => (isObject(child) ? mapSchemas(child, change) : child)),
    root
  )

export const requiredOf = (schema: JsonObject): Array<string> =>
  listOr(schema.required).filter((name) => typeof name === "string")

/** Empty for a schema that names no type. */
export const typesOf = ({ type }: JsonObject): Array<string> => [type].flat().filter((name) => typeof name === "string")

export const typeOfValue = (value: unknown): string =>
  value === null
    ? "null"
    : Array.isArray(value)
      ? "array"
      : Number.isInteger(value) || isLargeInteger(value)
        ? "integer"
        : typeof value

export const hasType = (value: unknown, type: string): boolean =>
  typeOfValue(value) === type || (type === "number" && typeOfValue(value) === "integer")

/** The only values that a schema allows, if it lists them. */
export const valuesOf = (schema: JsonObject): ReadonlyArray<unknown> | undefined =>
  "const" in schema ? [schema.const] : Array.isArray(schema.enum) ? schema.enum : undefined

/** The schema with one more sentence in its description. */
export const noting = (schema: JsonObject, note: string): JsonObject => ({
  ...schema,
  description: typeof schema.description === "string" ? `${schema.description}\n${note}` : note
})

/** A rule that a provider would refuse as a keyword still reaches the model as words. */
export const notingRules = (schema: JsonObject, rules: JsonObject): JsonObject =>
  Object.keys(rules).length === 0 ? schema : noting(schema, `Also: ${JSON.stringify(rules)}`)

/** Keywords that rule nothing out. */
export const isAnnotation = (keyword: string): boolean =>
  /^(\$|x-)/.test(keyword) ||
  ["title", "description", "default", "examples", "deprecated", "discriminator"].includes(keyword)

const commonTypes = (a: JsonObject, b: JsonObject): unknown => {
  const within = (types: Array<string>) => (type: string) =>
    types.includes(type) || (type === "integer" && types.includes("number"))
  const types = [...new Set([...typesOf(a).filter(within(typesOf(b))), ...typesOf(b).filter(within(typesOf(a)))])]
  return types.length > 1 ? types : types[0]
}

/** One value of `keyword` that says what both schemas say with theirs, or `undefined` if there is none. */
const combined = (keyword: string, a: JsonObject, b: JsonObject): unknown => {
  const [first, second] = [a[keyword], b[keyword]]
  if (first === second || isAnnotation(keyword)) return first
  if (keyword === "type") return commonTypes(a, b)
  if (keyword === "required") return [...new Set([...requiredOf(a), ...requiredOf(b)])]
  if (keyword === "allOf") return [...listOr(first), ...listOr(second)]
  if (keyword === "enum") {
    const allowed = new Set(listOr(second).map((value) => JSON.stringify(value)))
    const common = listOr(first).filter((value) => allowed.has(JSON.stringify(value)))
    return common.length > 0 ? common : undefined
  }
  if (keyword === "items" && isObject(first) && isObject(second)) return both(first, second)
  if (keyword === "properties") {
    const [ours, theirs] = [objectOr(first), objectOr(second)]
    return mapValues({ ...ours, ...theirs }, (schema, name) =>
      Object.hasOwn(ours, name) && isObject(ours[name]) && isObject(schema) ? both(ours[name], schema) : schema
    )
  }
  if (typeof first !== "number" || typeof second !== "number") return undefined
  if (/^(min|exclusiveMin)/.test(keyword)) return Math.max(first, second)
  return /^(max|exclusiveMax)/.test(keyword) ? Math.min(first, second) : undefined
}

/** One schema for what satisfies both. The first one's annotations win, and what cannot be combined stays in `allOf`. */
export const both = (a: JsonObject, b: JsonObject): JsonObject => {
  const shared = mapValues(
    only(b, (keyword) => Object.hasOwn(a, keyword)),
    (_, keyword) => combined(keyword, a, b)
  )
  const merged: JsonObject = { ...b, ...a, ...only(shared, (_, value) => value !== undefined) }
  const apart = only(b, (keyword) => Object.hasOwn(shared, keyword) && shared[keyword] === undefined)
  return Object.keys(apart).length === 0 ? merged : { ...merged, allOf: [...listOr(merged.allOf), apart] }
}

/** The branches of an `anyOf` or a `oneOf`, each with the rules that stood beside it. */
export const branchesOf = (schema: JsonObject): Array<JsonObject> | undefined => {
  const keyword = ["anyOf", "oneOf"].find((name) => listOr(schema[name]).length > 0)
  if (keyword === undefined) return undefined
  const common = only(schema, (name) => name !== keyword && !isAnnotation(name))
  return listOr(schema[keyword]).flatMap((branch) => (branch === false ? [] : [both(objectOr(branch), common)]))
}
