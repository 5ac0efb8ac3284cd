/** Puts one schema's own keywords into JSON Schema 2020-12. What has no plain meaning is left out, which allows more. */
import { isObject, objectOr } from "#internal/protocol/messages"
import type { JsonObject } from "#internal/protocol/types"
import { holds } from "#internal/protocol/values/largeIntegers"
import { holdsList, holdsNamed, holdsOne, listOr, mapValues, notingRules, only } from "../keywords.js"
import { wellFormed } from "./text.js"

const typeNames = Object.entries({
  string: /^(string|str|text|char|uuid|date|time|date-?time)$/,
  integer: /^(integer|u?int\d*|long|short|bigint|[iu]\d+)$/,
  number: /^(number|numeric|float\d*|double|decimal|f\d+)$/,
  boolean: /^bool(ean)?$/,
  object: /^(object|dict|dictionary|map|record)(\[.+\]|<.+>)?$/,
  array: /^(array|list|tuple|set)(\[.+\]|<.+>)?$|^\w+\[\]$/,
  null: /^(null|nil|none)$/
})

/** One type that cannot be told may be any, so then none is named. */
const typeFor = (given: unknown): unknown => {
  const meant = (name: unknown) =>
    typeof name === "string" || name === null
      ? typeNames.find(([, names]) => names.test(String(name).trim().toLowerCase()))?.[0]
      : undefined
  if (!Array.isArray(given)) return meant(given)
  const types = [...new Set(given.map(meant))]
  return types.length === 0 || types.includes(undefined) ? undefined : types
}

/** Gives the value as 2020-12 has it, or `undefined`. */
type Reader = (value: unknown) => unknown

const numberFor = (value: unknown): number | undefined => {
  const number = typeof value === "string" && value.trim() !== "" ? Number(value) : value
  return typeof number === "number" && Number.isFinite(number) ? number : undefined
}

const numberIf =
  (test: (number: number) => boolean): Reader =>
  (value) => {
    const number = numberFor(value)
    return number !== undefined && test(number) ? number : undefined
  }

const flagFor: Reader = (value) =>
  value === true || value === "true" ? true : value === false || value === "false" ? false : undefined

const textFor: Reader = (value) => (typeof value === "string" ? value : undefined)

const namesFor: Reader = (value) =>
  Array.isArray(value) ? [...new Set(value.filter((name) => typeof name === "string"))] : undefined

/** PHP writes an empty object as `[]`. */
const schemaFor: Reader = (value) =>
  isObject(value) ? value : Array.isArray(value) && value.length === 0 ? {} : flagFor(value)

const isGiven = (_: string, value: unknown): boolean => value !== undefined

const each = (keywords: Iterable<string>, reader: Reader) => [...keywords].map((name) => [name, reader] as const)

const readers = new Map<string, Reader>([
  ["type", typeFor],
  ["required", namesFor],
  ["dependentRequired", (value) => only(mapValues(objectOr(value), namesFor), isGiven)],
  ["enum", (value) => (listOr(value).length > 0 ? [...new Set(listOr(value))] : undefined)],
  ["examples", (value) => (Array.isArray(value) ? value : [value])],
  ["multipleOf", numberIf((number) => number > 0)],
  ["$schema", (value) => (value === "https://json-schema.org/draft/2020-12/schema" ? value : undefined)],
  ...each(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"], numberFor),
  ...each(
    ["Length", "Items", "Properties", "Contains"].flatMap((what) => [`min${what}`, `max${what}`]),
    numberIf((number) => Number.isInteger(number) && number >= 0)
  ),
  ...each(["uniqueItems", "deprecated", "readOnly", "writeOnly", "nullable"], flagFor),
  ...each(["title", "description", "$comment", "format", "pattern", "contentEncoding", "contentMediaType"], textFor),
  ...each(holdsOne, schemaFor),
  ...each(holdsList, (value) => (listOr(value).length > 0 ? value : undefined)),
  ...each(holdsNamed, objectOr)
])

const isWithin = (value: unknown, levels: number): boolean =>
  typeof value !== "object" ||
  value === null ||
  (levels > 0 && Object.values(value).every((inner) => isWithin(inner, levels - 1)))

const read = (value: unknown, keyword: string): unknown => {
  // Servers in Go and PHP write `null` for a keyword that they do not set.
  if (value === null) return keyword === "const" || keyword === "default" ? null : undefined
  const holdsSchemas = [holdsOne, holdsList, holdsNamed].some((keywords) => keywords.has(keyword))
  // A value can be too deep for `JSON.stringify`.
  if (!holdsSchemas && !isWithin(value, 64)) return undefined
  const reader = readers.get(keyword)
  return reader ? reader(value) : value
}

/** In draft 4, a flag makes the bound beside it exclusive. */
const withBounds = (schema: JsonObject): JsonObject => ({
  ...schema,
  ...(flagFor(schema.exclusiveMinimum) === true && { exclusiveMinimum: schema.minimum, minimum: undefined }),
  ...(flagFor(schema.exclusiveMaximum) === true && { exclusiveMaximum: schema.maximum, maximum: undefined })
})

/** Before 2020-12, a list under `items` made a tuple. */
const withTuple = ({ additionalItems, ...schema }: JsonObject): JsonObject =>
  listOr(schema.items).length > 0
    ? { ...schema, prefixItems: schema.prefixItems ?? schema.items, items: additionalItems }
    : schema

/** Before 2019-09, one keyword held both kinds. */
const withDependents = ({ dependencies, ...schema }: JsonObject): JsonObject => {
  const given = mapValues(objectOr(dependencies), (value) => (typeof value === "string" ? [value] : value))
  const moved = (keyword: string, test: (value: unknown) => boolean) => {
    const some = only(given, (_, value) => test(value))
    return Object.keys(some).length > 0 && { [keyword]: { ...some, ...objectOr(schema[keyword]) } }
  }
  return {
    ...schema,
    ...moved("dependentRequired", Array.isArray),
    ...moved("dependentSchemas", (value) => isObject(value) || typeof value === "boolean")
  }
}

/** Servers also write patterns in the syntax of Python, Go or Java. */
const isPattern = (pattern: string): boolean => {
  try {
    new RegExp(pattern, "u")
    return pattern === wellFormed(pattern)
  } catch {
    return false
  }
}

/** The schema with each of its own patterns that is not taken as words. */
export const withPatterns = (schema: JsonObject, takes: (pattern: string) => boolean): JsonObject => {
  const { pattern, ...rest } = schema
  if (typeof pattern === "string" && !takes(pattern)) return withPatterns(notingRules(rest, { pattern }), takes)
  const patterns = Object.keys(objectOr(schema.patternProperties))
  if (patterns.every(takes)) return schema
  // The rules for other members would now hold for those that match, too.
  const open = only(schema, (keyword) => !/^(pattern|additional|unevaluated)Properties$/.test(keyword))
  return notingRules({ ...open, additionalProperties: true }, { namesMayMatch: patterns })
}

const isNewer = (part: unknown): boolean =>
  isObject(part) && ["prefixItems", "dependentRequired", "dependentSchemas"].some((keyword) => keyword in part)

/** Most servers name draft 7, which providers take. It stays while the repaired schema means the same in both. */
export const labelOf = ({ $schema }: JsonObject, repaired: JsonObject): JsonObject =>
  $schema === "http://json-schema.org/draft-07/schema#" && !holds(repaired, isNewer) ? { $schema } : {}

export const modernized = (schema: JsonObject): JsonObject =>
  withPatterns(only(mapValues(withDependents(withTuple(withBounds(schema))), read), isGiven), isPattern)
