/** `@effect/schema` builds the same syntax tree as `effect/Schema`, but keeps its annotations under other symbols. */
import { isRecord } from "effect/Predicate"

const copies = new WeakMap<object, unknown>()

/** The old symbols stay, since a declaration hands its type parameters back to its own library. */
const withNewSymbols = (annotations: object): object => {
  const renamed = Object.getOwnPropertySymbols(annotations).map((key) => [
    Symbol.for(String(key.description).replace("@effect/schema/", "effect/")),
    Reflect.get(annotations, key)
  ])
  return { ...annotations, ...Object.fromEntries(renamed) }
}

const translate = (node: unknown): unknown => {
  if (Array.isArray(node)) return node.map(translate)
  if (!isRecord(node)) return node
  if (copies.has(node)) return copies.get(node)
  const copy: Record<string, unknown> = Object.create(Object.getPrototypeOf(node))
  for (const [name, member] of Object.entries(node)) {
    if (name === "annotations" && isRecord(member)) copy[name] = withNewSymbols(member)
    else if (node._tag === "Suspend" && typeof member === "function") copy[name] = () => translate(member())
    else copy[name] = translate(member)
  }
  copies.set(node, copy)
  return copy
}

/** Without this, such a schema would lose its messages, parse options and fallbacks. Any other is given back. */
export const modernized = <S extends { readonly ast: unknown }>(schema: S): S =>
  Symbol.for("@effect/schema/Schema") in schema
    ? Object.create(schema, { ast: { value: translate(schema.ast) } })
    : schema
