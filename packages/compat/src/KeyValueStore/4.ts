/** The store that OAuth keeps credentials in. */
import * as Effect from "effect/Effect"
import { KeyValueStore, KeyValueStoreError, makeStringOnly } from "effect/persistence/KeyValueStore"
import type { Fault, Texts } from "../textStore.js"

export type { Fault, KeyValueStore, KeyValueStoreError, KeyValueStore as Store }
export { KeyValueStore as Service }

export const get = (store: KeyValueStore, key: string): Effect.Effect<string | undefined, KeyValueStoreError> =>
  store.get(key)

const faults = new WeakMap<KeyValueStoreError, Fault>()

export const faultOf = (error: KeyValueStoreError): Fault => faults.get(error) ?? { description: error.message }

const failing = <A>(method: string, step: Effect.Effect<A, Fault>): Effect.Effect<A, KeyValueStoreError> =>
  Effect.mapError(step, (fault) => {
    const place = fault.path === undefined ? "" : ` (${fault.path})`
    const error = new KeyValueStoreError({ method, message: `KeyValueStore.${method}${place}: ${fault.description}` })
    faults.set(error, fault)
    return error
  })

export const fromTexts = (texts: Texts): KeyValueStore =>
  makeStringOnly({
    get: (key) => failing("get", texts.get(key)),
    set: (key, text) => failing("set", texts.set(key, text)),
    remove: (key) => failing("remove", texts.remove(key)),
    clear: failing("clear", texts.clear),
    keys: failing("keys", texts.keys),
    size: Effect.map(failing("size", texts.keys), (keys) => keys.length)
  })

export const makeMemory = (): KeyValueStore => {
  const entries = new Map<string, string>()
  return fromTexts({
    get: (key) => Effect.sync(() => entries.get(key)),
    set: (key, text) => Effect.sync(() => void entries.set(key, text)),
    remove: (key) => Effect.sync(() => void entries.delete(key)),
    clear: Effect.sync(() => entries.clear()),
    keys: Effect.sync(() => [...entries.keys()])
  })
}
