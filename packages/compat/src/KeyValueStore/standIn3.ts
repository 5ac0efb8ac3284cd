/**
 * The `KeyValueStore` that OAuth keeps credentials in, made without loading `@effect/platform`. `/node` can sign in, so
 * a bundler reaches OAuth from every program that uses it, and lets the package be absent only if each import is dynamic
 * and has a `catch`. A Layer that waited for such an import could not be built by `Effect.runSync`.
 */
import type { PlatformError } from "@effect/platform/Error"
import type { KeyValueStore, SchemaStore, SchemaStoreTypeId, TypeId } from "@effect/platform/KeyValueStore"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Encoding from "effect/Encoding"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

/** The brands are there at run time, but only the package's own symbols have their types. */
export interface Store extends Omit<KeyValueStore, TypeId | "forSchema"> {
  forSchema<A, I, R>(schema: Schema.Schema<A, I, R>): Omit<SchemaStore<A, R>, SchemaStoreTypeId>
}

const id = "@effect/platform/KeyValueStore"

export const Store = Context.GenericTag<KeyValueStore, Store>(id)

const brand = (name: string): object => ({ [Symbol.for(name)]: Symbol.for(name) })

type Basics = Pick<Store, "clear" | "get" | "getUint8Array" | "remove" | "set" | "size">

const modifying =
  <A, E, R>(
    get: (key: string) => Effect.Effect<Option.Option<A>, E, R>,
    set: (key: string, value: A) => Effect.Effect<void, E, R>
  ) =>
  (key: string, change: (value: A) => A) =>
    Effect.flatMap(
      Effect.map(get(key), Option.map(change)),
      Effect.transposeMapOption((value) => Effect.as(set(key, value), value))
    )

const storeOf = ({ clear, get, getUint8Array, remove, set, size }: Basics): Store => {
  const has = (key: string) => Effect.map(get(key), Option.isSome)
  const common = { clear, has, isEmpty: Effect.map(size, (count) => count === 0), remove, size }
  return {
    ...brand(id),
    ...common,
    get,
    getUint8Array,
    set,
    modify: modifying(get, set),
    modifyUint8Array: modifying(getUint8Array, set),
    forSchema: (schema) => {
      const json = Schema.parseJson(schema)
      const read = (key: string) => Effect.flatMap(get(key), Effect.transposeMapOption(Schema.decode(json)))
      const write = (key: string, value: typeof schema.Type) =>
        Effect.flatMap(Schema.encode(json)(value), (text) => set(key, text))
      return { ...brand(`${id}/SchemaStore`), ...common, get: read, set: write, modify: modifying(read, write) }
    }
  }
}

const textOf = (value: string | Uint8Array): string =>
  typeof value === "string" ? value : Encoding.encodeBase64(value)

const bytesOf = (value: string | Uint8Array): Uint8Array =>
  typeof value === "string" ? new TextEncoder().encode(value) : value

/** As `KeyValueStore.layerMemory` has it. */
export const memoryStore = (): Store => {
  const entries = new Map<string, string | Uint8Array>()
  const find = (key: string) => Effect.sync(() => Option.fromNullable(entries.get(key)))
  return storeOf({
    get: (key) => Effect.map(find(key), Option.map(textOf)),
    getUint8Array: (key) => Effect.map(find(key), Option.map(bytesOf)),
    set: (key, value) => Effect.sync(() => void entries.set(key, value)),
    remove: (key) => Effect.sync(() => void entries.delete(key)),
    clear: Effect.sync(() => entries.clear()),
    size: Effect.sync(() => entries.size)
  })
}

interface TextBasics extends Omit<Basics, "getUint8Array" | "set"> {
  readonly set: (key: string, text: string) => Effect.Effect<void, PlatformError>
}

/** As `KeyValueStore.makeStringOnly` has it: bytes are kept in base 64. */
export const textStore = (basics: TextBasics): Store => {
  const decode = (text: string) => Either.getOrElse(Encoding.decodeBase64(text), () => bytesOf(text))
  return storeOf({
    ...basics,
    getUint8Array: (key) => Effect.map(basics.get(key), Option.map(decode)),
    set: (key, value) => Effect.suspend(() => basics.set(key, textOf(value)))
  })
}
