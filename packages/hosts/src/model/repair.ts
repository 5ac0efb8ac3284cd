/** Mends what servers get wrong in a schema, and writes out what providers cannot follow. */
import { isObject, objectOr } from "#internal/protocol/messages"
import type { JsonObject } from "#internal/protocol/types"
import { both, listOr, mapChildren, only, typeOfValue, typesOf, valuesOf } from "./keywords.js"
import { labelOf, modernized } from "./legal/drafts.js"

/** A few references can stand for billions of schemas, so writing them out is bounded. */
const limits = { depth: 64, copiedCharacters: 200_000 }

const servesReferences = /^(\$(anchor|defs|id|ref|vocabulary|(dynamic|recursive)(Anchor|Ref))|definitions|id)$/

/** The schemas that have a name of their own, by the reference that means each. TypeBox writes these. */
const namedIn = (root: JsonObject): ReadonlyMap<string, JsonObject> => {
  const named = new Map<string, JsonObject>()
  const parts = new Set<unknown>([root])
  for (const part of parts) {
    if (isObject(part)) {
      for (const id of [part.id, part.$id]) if (typeof id === "string") named.set(id, part)
      for (const name of [part.$dynamicAnchor, part.$anchor]) if (typeof name === "string") named.set(`#${name}`, part)
    }
    if (typeof part === "object" && part !== null) for (const inner of Object.values(part)) parts.add(inner)
  }
  return named
}

const pointedAt = (root: unknown, pointer: string): unknown => {
  try {
    return decodeURIComponent(pointer)
      .split("/")
      .slice(1)
      .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
      .reduce<unknown>((at, step) => Object.getOwnPropertyDescriptor(at ?? {}, step)?.value, root)
  } catch {
    return undefined
  }
}

/** Finds what a reference within the document points at. No other is ever fetched. */
const resolverIn = (root: JsonObject): ((reference: string) => unknown) => {
  let named: ReadonlyMap<string, JsonObject> | undefined
  const find = (name: string) => (named ??= namedIn(root)).get(name)
  return (reference) => {
    const [document = "", fragment = ""] = reference.split(/#(.*)/s)
    const base = document === "" ? root : find(document)
    return fragment === "" || fragment.startsWith("/") ? pointedAt(base, fragment) : base && find(`#${fragment}`)
  }
}

const impliedType = (schema: JsonObject): string | undefined => {
  if (schema.properties) return "object"
  if (schema.items || schema.prefixItems) return "array"
  const types = new Set(valuesOf(schema)?.map(typeOfValue))
  if (types.has("number")) types.delete("integer")
  return types.size === 1 ? [...types][0] : undefined
}

/** Providers want a `type` wherever one can be told, and OpenAI refuses an array with no `items`. */
const completed = (schema: JsonObject): JsonObject => {
  const type = schema.type ?? impliedType(schema)
  const typed = type === undefined ? schema : { ...schema, type }
  return typesOf(typed).includes("array") && typed.items === undefined ? { ...typed, items: {} } : typed
}

/** Stands where a schema is not written out. It allows more, and the server has the last word. */
const outline = (given: JsonObject, description: string): JsonObject => {
  const schema = modernized(given)
  const type = schema.type ?? impliedType(schema)
  return completed({ ...(type !== undefined && { type }), description })
}

/** What copying a schema costs, without the schemas that it holds. */
const weightOf = (schema: JsonObject): number =>
  40 + (typeof schema.description === "string" ? schema.description.length : 0) + 10 * listOr(schema.enum).length

/**
 * The schema in 2020-12, with no `$ref`, and with `allOf` merged. One that needs nothing comes out equal. With `refers`,
 * what cannot be written out stays a `$ref`, into `$defs`.
 */
export const repair = (root: JsonObject, refers = false): JsonObject => {
  const resolve = resolverIn(root)
  const defined = new Map<JsonObject, string>()
  const enclosing = new Set<unknown>()
  let copying = 0
  let copied = 0

  const follow = (reference: string, depth: number): JsonObject => {
    const target = resolve(reference)
    if (!isObject(target)) return {}
    if (refers && (defined.has(target) || enclosing.has(target) || copied > limits.copiedCharacters)) {
      if (!defined.has(target)) defined.set(target, `schema${defined.size + 1}`)
      return { $ref: `#/$defs/${defined.get(target)}` }
    }
    const name = reference === "#" ? "the arguments as a whole" : reference.slice(reference.lastIndexOf("/") + 1)
    if (enclosing.has(target)) return outline(target, `Nested: it has the form of ${name}, which encloses it.`)
    if (copied > limits.copiedCharacters) return outline(target, `It has the form of ${name}.`)
    copying++
    const copy = visit(target, depth + 1)
    copying--
    return copy
  }

  /** Some servers write a type's name alone. PHP's `[]` is read by `objectOr` as the empty object that was meant. */
  const child = (schema: unknown, depth: number): unknown =>
    typeof schema === "boolean"
      ? schema
      : visit(typeof schema === "string" ? { type: schema } : objectOr(schema), depth)

  const visit = (schema: JsonObject, depth: number): JsonObject => {
    if (depth > limits.depth) return outline(schema, "Nested too deeply to describe.")
    if (copying > 0) copied += weightOf(schema)
    enclosing.add(schema)
    const kept = modernized(only(schema, (keyword) => !servesReferences.test(keyword)))
    const { allOf, ...own } = mapChildren(kept, (inner) => child(inner, depth + 1))
    const reference = schema.$ref ?? schema.$dynamicRef ?? schema.$recursiveRef
    const referred = typeof reference === "string" ? [follow(reference, depth)] : []
    enclosing.delete(schema)
    return completed([...referred, ...listOr(allOf).filter(isObject)].reduce(both, own))
  }

  const repaired = visit(root, 0)
  const $defs: Record<string, JsonObject> = {}
  // Writing one out may add another, which the loop then reaches.
  for (const [target, name] of defined) $defs[name] = visit(target, 0)
  return defined.size === 0 ? { ...labelOf(root, repaired), ...repaired } : { ...repaired, $defs }
}
