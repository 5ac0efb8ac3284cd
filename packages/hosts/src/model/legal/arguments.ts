/** Gives the members of a repaired schema, at every level, names that providers take, and finds the way back. */
import { isObject, objectOr } from "#internal/protocol/messages"
import type { JsonObject } from "#internal/protocol/types"
import { isLargeInteger } from "#internal/protocol/values/largeIntegers"
import { listOr, mapSchemas, mapValues, noting, only, requiredOf, valuesOf } from "../keywords.js"
import { argumentName, renamesOf } from "./names.js"
import { wellFormed, wellFormedJson } from "./text.js"

/** A recursive schema follows a value as deep as that goes. */
const deepest = 200

const namesIn = (schema: JsonObject): Array<string> =>
  [
    ...[schema.properties, schema.dependentRequired, schema.dependentSchemas].map(objectOr).flatMap(Object.keys),
    ...requiredOf(schema),
    ...Object.values(objectOr(schema.dependentRequired)).flat()
  ].filter((name) => typeof name === "string")

/** These schemas, and those within them that speak of the same value. */
const applying = (given: ReadonlyArray<unknown>, $defs: JsonObject): Array<JsonObject> => {
  const found = new Set(given.filter(isObject))
  for (const schema of found) {
    const within = [
      ...[schema.allOf, schema.anyOf, schema.oneOf].flatMap(listOr),
      ...[schema.if, schema.then, schema.else, schema.not],
      ...Object.values(objectOr(schema.dependentSchemas)),
      typeof schema.$ref === "string" && $defs[schema.$ref.slice("#/$defs/".length)]
    ]
    for (const inner of within.filter(isObject)) found.add(inner)
  }
  return [...found]
}

const forItem = (schema: JsonObject, index: number): Array<unknown> => [
  listOr(schema.prefixItems)[index] ?? schema.items,
  schema.contains,
  schema.unevaluatedItems
]

const forMember = (schema: JsonObject, name: string): Array<unknown> =>
  Object.hasOwn(objectOr(schema.properties), name)
    ? [objectOr(schema.properties)[name]]
    : [schema.additionalProperties, schema.unevaluatedProperties, ...Object.values(objectOr(schema.patternProperties))]

/** A choice is offered without its lone surrogates. */
const choiceFor = (text: string, schemas: ReadonlyArray<JsonObject>): string => {
  const choices = schemas.flatMap((schema) => valuesOf(schema) ?? []).filter((value) => typeof value === "string")
  return choices.includes(text) ? text : (choices.find((choice) => wellFormed(choice) === text) ?? text)
}

export interface Renamed {
  readonly schema: JsonObject
  /** Only a member that the schema names at its place is renamed, so the keys of a map pass as they are. */
  readonly restore: (args: JsonObject) => JsonObject
}

export const withLegalNames = (root: JsonObject): Renamed => {
  const names = new Set<string>()
  mapSchemas(root, (schema) => (namesIn(schema).forEach((name) => names.add(name)), schema))
  const renames = renamesOf(names, { legal: argumentName })
  if (renames.size === 0 && wellFormedJson(root) === root) return { schema: root, restore: (args) => args }
  const originals = new Map([...renames].map(([own, offered]) => [offered, own]))
  const offered = (name: string) => renames.get(name) ?? name

  const convert = (value: unknown, given: ReadonlyArray<unknown>, isBack: boolean, depth = 0): unknown => {
    const schemas = applying(given, objectOr(root.$defs))
    if (schemas.length === 0 || depth > deepest || isLargeInteger(value)) return value
    if (typeof value === "string") return isBack ? choiceFor(value, schemas) : value
    const under = (inner: unknown, pick: (schema: JsonObject) => Array<unknown>) =>
      convert(inner, schemas.flatMap(pick), isBack, depth + 1)
    if (Array.isArray(value)) return value.map((item, index) => under(item, (schema) => forItem(schema, index)))
    if (!isObject(value)) return value
    const named = new Set(schemas.flatMap(namesIn))
    return Object.fromEntries(
      Object.entries(value).map(([name, member]) => {
        const own = isBack ? (originals.get(name) ?? name) : name
        const converted = under(member, (schema) => forMember(schema, named.has(own) ? own : name))
        return [named.has(own) ? (isBack ? own : offered(own)) : name, converted]
      })
    )
  }

  const rekeyed = (members: unknown, change: (value: unknown, name: string) => unknown): JsonObject =>
    Object.fromEntries(Object.entries(objectOr(members)).map(([name, value]) => [offered(name), change(value, name)]))

  const offeredAll = (list: unknown) => listOr(list).map(String).map(offered)

  /** The signs that a name loses may be all that tells it from the next, as in `Sent<` and `Sent>`. */
  const explained = (member: unknown, name: string) =>
    renames.has(name) && member !== false ? noting(objectOr(member), `Stands for ${JSON.stringify(name)}.`) : member

  const rename = (schema: JsonObject, original: JsonObject): JsonObject => {
    const example = (value: unknown) => convert(value, [original], false)
    const isRenamed = namesIn(schema).some((name) => renames.has(name))
    const kept = only(schema, (keyword) => !isRenamed || keyword !== "propertyNames")
    return mapValues(kept, (value, keyword) => {
      if (keyword === "properties") return rekeyed(value, explained)
      if (keyword === "dependentSchemas") return rekeyed(value, (member) => member)
      if (keyword === "dependentRequired") return rekeyed(value, offeredAll)
      if (keyword === "required") return offeredAll(value)
      if (keyword === "enum" || keyword === "examples") return listOr(value).map(example)
      return keyword === "const" || keyword === "default" ? example(value) : value
    })
  }

  return {
    schema: objectOr(wellFormedJson(mapSchemas(root, rename))),
    restore: (args) => objectOr(convert(args, [root], true))
  }
}
