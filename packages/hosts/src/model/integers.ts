/**
 * Large integers on their way to a model and back. Frameworks and providers read JSON with doubles, so an integer that
 * names something is shown as text, and text that the model sends for one becomes the integer again.
 */
import { holds, isLargeInteger, mapLargeIntegers, numberOf } from "#internal/protocol/values/largeIntegers"
import { isObject, objectOr } from "#internal/protocol/messages"
import type { JsonObject } from "#internal/protocol/types"
import { listOr, mapValues, typesOf, valuesOf } from "./keywords.js"

const bound = /^(m..(imum|Length|Items|Properties)|exclusiveM..imum|multipleOf)$/

/** Validators refuse a schema whose bounds are not numbers. A bound names nothing, so the nearest will do. */
export const withPlainBounds = (value: unknown): unknown =>
  mapLargeIntegers(value, (integer, name) =>
    bound.test(name) ? Math.max(-Number.MAX_VALUE, Math.min(Number(integer.digits), Number.MAX_VALUE)) : integer
  )

/** Below what `repair` writes out. */
const deepest = 200

const asText = (value: unknown, depth: number): unknown => {
  if (isLargeInteger(value)) return value.digits
  if (depth > deepest) return value
  if (Array.isArray(value)) return value.map((item) => asText(item, depth + 1))
  if (!isObject(value)) return value
  const copy = mapValues(value, (member) => asText(member, depth + 1))
  const choices = valuesOf(value)
  if (!choices?.some(isLargeInteger) || value.type === undefined) return copy
  return { ...copy, type: choices.every(isLargeInteger) ? "string" : [...new Set([...typesOf(value), "string"])] }
}

/** The schema as plain JSON, or itself if it is that already. */
export const plainSchema = (schema: JsonObject): JsonObject =>
  holds(schema) ? objectOr(asText(withPlainBounds(schema), 0)) : schema

const withBranches = (schema: unknown): Array<JsonObject> =>
  isObject(schema) ? [schema, ...[schema.anyOf, schema.oneOf].flatMap(listOr).flatMap(withBranches)] : []

const integerIn = (text: string, schemas: ReadonlyArray<JsonObject>): unknown => {
  if (!/^-?[1-9]\d{15}\d*$/.test(text)) return text
  const types = schemas.flatMap(typesOf)
  const isChoice = schemas.some((schema) => valuesOf(schema)?.some((one) => isLargeInteger(one) && one.digits === text))
  const mustBeNumber = !types.includes("string") && (types.includes("integer") || types.includes("number"))
  return isChoice || mustBeNumber ? numberOf(text) : text
}

/** What a model sent, with the long runs of digits as numbers where the repaired schemas take no text. */
export const withIntegers = (value: unknown, ...given: ReadonlyArray<unknown>): unknown => {
  const schemas = given.flatMap(withBranches)
  if (typeof value === "string") return integerIn(value, schemas)
  if (Array.isArray(value) && schemas.some(({ items }) => items)) {
    const at = (index: number) => schemas.map(({ items, prefixItems }) => listOr(prefixItems)[index] ?? items)
    return value.map((item, index) => withIntegers(item, ...at(index)))
  }
  if (!isObject(value) || !schemas.some((schema) => schema.properties || schema.additionalProperties)) return value
  const under = (name: string) => schemas.map((one) => objectOr(one.properties)[name] ?? one.additionalProperties)
  return mapValues(value, (member, name) => withIntegers(member, ...under(name)))
}
