/** Rewrites a repaired schema in the part of JSON Schema that a provider takes, with the way back for each value. */
import { isObject, objectOr, parseJson } from "#internal/protocol/messages"
import type { JsonObject } from "#internal/protocol/types"
import type { Dialect } from "./dialects.js"
import {
  branchesOf,
  hasType,
  isAnnotation,
  mapValues,
  noting,
  notingRules,
  only,
  requiredOf,
  typeOfValue,
  typesOf,
  valuesOf
} from "./keywords.js"

export interface Narrowed {
  readonly schema: JsonObject
  /** Whether a value has this shape. It tells the branches of a union apart, and validates nothing. */
  readonly fits: (value: unknown) => boolean
  /** The value that the server's schema asks for. What does not fit passes as it is, for the server to judge. */
  readonly restore: (value: unknown) => unknown
  /** The model writes the value as JSON inside a string. */
  readonly isText?: boolean
}

/** OpenAI's bounds on one schema. Gemini names none, but refuses large ones too. */
const limits = { depth: 10, properties: 5_000, values: 1_000, valueCharacters: 15_000 }

const same = (value: unknown): unknown => value

const wordsOf = (schema: JsonObject): JsonObject => only(schema, (keyword) => keyword === "description")

/** Keywords that the narrowed schema says in its own way, or has no need of. */
const rewritten = new Set([
  "additionalProperties",
  "const",
  "enum",
  "items",
  "nullable",
  "properties",
  "required",
  "type"
])

const concerns = new Map([
  ["string", /^(m..Length|pattern|format)$/],
  ["number", /^(m..imum|exclusiveM..imum|multipleOf)$/],
  ["array", /^(m..|unique)Items$/]
])

/** A schema with several types holds the rules of them all. */
const appliesTo = (type: string, keyword: string): boolean =>
  [...concerns].every(([owner, keywords]) => !keywords.test(keyword) || owner === type.replace("integer", "number"))

/** For what a dialect cannot describe: a map, a tuple, or any value at all. */
const asText = (schema: JsonObject): Narrowed => {
  const rules = only(schema, (keyword) => keyword !== "description")
  const types = typesOf(schema)
  const fits = (value: unknown) => {
    if (typeof value !== "string") return false
    const parsed = parseJson(value)
    return parsed !== undefined && (types.length === 0 || types.some((type) => hasType(parsed, type)))
  }
  const note = `Write this value as JSON inside a string. Its schema: ${JSON.stringify(rules)}`
  return {
    schema: noting({ type: "string", ...wordsOf(schema) }, note),
    fits,
    restore: (value) => (fits(value) ? parseJson(String(value)) : value),
    isText: true
  }
}

/** A schema as alternatives that have one type each, or none that can be told. */
const alternativesOf = (schema: JsonObject, room = { left: limits.values }): Array<JsonObject> => {
  // Unions within unions multiply.
  if (room.left-- <= 0) return [{}]
  const rules = only(schema, (name) => name !== "nullable" && !isAnnotation(name))
  if (schema.nullable === true) return [...alternativesOf(rules, room), { type: "null" }]
  const branches = branchesOf(schema)
  if (branches) return branches.flatMap((branch) => alternativesOf(branch, room))
  const values = valuesOf(schema)
  const named = typesOf(schema)
  const types = named.length > 0 ? named : [...new Set(values?.map(typeOfValue))]
  if (types.length === 0) return [schema]
  const inhabited = types.filter((type) => values?.some((value) => hasType(value, type)) ?? true)
  return inhabited.map((type) => ({ ...(inhabited.length > 1 ? rules : schema), type }))
}

const nothing: Narrowed = { schema: { type: "null" }, fits: (value) => value === null, restore: same }

/** Narrows the arguments as a whole, which are an object. */
export const narrow = (root: JsonObject, dialect: Dialect): Narrowed => {
  const room = { ...limits }

  /** The keywords that the dialect has, and the others as words. */
  const base = (schema: JsonObject, type: string): JsonObject => {
    const rules = only(
      dialect.restate(schema),
      (name) => name === "default" || (!rewritten.has(name) && !isAnnotation(name) && appliesTo(type, name))
    )
    const unsaid = only(rules, (name, value) => !dialect.takes(name, value))
    return notingRules({ type, ...wordsOf(schema), ...only(rules, dialect.takes) }, unsaid)
  }

  const choice = (schema: JsonObject, type: string, values: ReadonlyArray<unknown>): Narrowed => {
    const spelled = !dialect.listsValuesOf(type)
    const listed = spelled ? values.map((value) => JSON.stringify(value)) : values
    room.values -= listed.length
    room.valueCharacters -= listed.join("").length
    const list = { enum: listed }
    const own = spelled ? { type: "string", ...wordsOf(schema) } : base(schema, type)
    const fits = (value: unknown) => listed.some((member) => member === value)
    const isRefused = room.values < 0 || room.valueCharacters < 0 || (!dialect.listsEmptyText && listed.includes(""))
    return {
      schema: isRefused ? notingRules(own, list) : { ...own, ...list },
      fits,
      restore: (value) => (spelled && fits(value) ? parseJson(String(value)) : value),
      isText: spelled
    }
  }

  const array = (schema: JsonObject, depth: number): Narrowed => {
    // An array counts as a property, or arrays of unions of arrays would multiply without bound.
    if (schema.prefixItems || !isObject(schema.items ?? {}) || room.properties-- <= 0) return asText(schema)
    const item = visit(objectOr(schema.items), depth + 1)
    return {
      schema: { ...base(schema, "array"), items: item.schema },
      fits: (value) => Array.isArray(value) && value.every(item.fits),
      restore: (value) => (Array.isArray(value) ? value.map(item.restore) : value)
    }
  }

  const object = (schema: JsonObject, depth: number): Narrowed => {
    const required = new Set(requiredOf(schema))
    const undeclared = Object.fromEntries([...required].map((name) => [name, objectOr(schema.additionalProperties)]))
    const declared = only(objectOr(schema.properties), (_, member) => member !== false)
    const all = Object.entries({ ...declared, ...only(undeclared, (name) => !Object.hasOwn(declared, name)) })
    if (depth > 1 && (all.length === 0 || all.length > room.properties)) return asText(schema)
    room.properties -= all.length
    const standsForAbsent = (name: string) => dialect.requiresAll && !required.has(name)
    const members = new Map(
      all.map(([name, member]) => [name, visit(objectOr(member), depth + 1, standsForAbsent(name))])
    )
    const properties = Object.fromEntries([...members].map(([name, member]) => [name, member.schema]))
    const closing = dialect.requiresAll
      ? { required: [...members.keys()], additionalProperties: false }
      : { required: [...required] }
    return {
      schema: { ...base(schema, "object"), properties, ...closing },
      fits: (value) =>
        isObject(value) &&
        closing.required.every((name) => Object.hasOwn(value, name)) &&
        Object.entries(value).every(([name, member]) => members.get(name)?.fits(member)),
      restore: (value) => {
        if (!isObject(value)) return value
        // Also where the server allows null: a model that must send every member would otherwise clear them all.
        const given = only(value, (name, member) => member !== null || !members.has(name) || !standsForAbsent(name))
        return mapValues(given, (member, name) => (members.get(name)?.restore ?? same)(member))
      }
    }
  }

  const single = (schema: JsonObject, depth: number): Narrowed => {
    const [type = ""] = typesOf(schema)
    const values = valuesOf(schema)?.filter((value) => hasType(value, type))
    if (values) return choice(schema, type, values)
    if (type === "object" && depth <= limits.depth) return object(schema, depth)
    if (type === "array" && depth <= limits.depth) return array(schema, depth)
    if (!["string", "number", "integer", "boolean"].includes(type)) return asText(schema)
    return { schema: base(schema, type), fits: (value) => hasType(value, type), restore: same }
  }

  const visit = (schema: JsonObject, depth: number, orNull = false): Narrowed => {
    const alternatives = alternativesOf(schema)
    const others = alternatives.filter(({ type }) => type !== "null")
    const narrowed = others.map((alternative) => single(alternative, depth))
    const strings = narrowed.filter((branch) => branch.schema.type === "string")
    // A string that may or may not hold JSON could be read back in two ways.
    const isUnclear = narrowed.length === 0 || (strings.length > 1 && strings.some((branch) => branch.isText))
    const branches = isUnclear ? [asText(schema)] : narrowed
    const nullable = orNull || others.length < alternatives.length
    const readers = nullable ? [nothing, ...branches] : branches
    const wasSplit = !isUnclear && (alternatives.length > 1 || branchesOf(schema) !== undefined)
    const defaults = only(schema, (name, value) => name === "default" && value !== null)
    return {
      schema: dialect.union(
        branches.map((branch) => branch.schema),
        nullable,
        wasSplit ? notingRules(wordsOf(schema), defaults) : {}
      ),
      fits: (value) => readers.some((reader) => reader.fits(value)),
      restore: (value) => {
        const nearest = branches.find((branch) => hasType(value, String(branch.schema.type)))
        return ((readers.find((reader) => reader.fits(value)) ?? nearest)?.restore ?? same)(value)
      }
    }
  }

  return object(root, 1)
}
