/** The store that OAuth keeps credentials in. Nothing here loads `@effect/platform` before a store has failed. */
import type { PlatformError } from "@effect/platform/Error"
import type { KeyValueStore } from "@effect/platform/KeyValueStore"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Fault, Texts } from "../textStore.js"
import { type Store, textStore } from "./standIn3.js"

export type { Fault, KeyValueStore, PlatformError as KeyValueStoreError, Store }
export { memoryStore as makeMemory, Store as Service } from "./standIn3.js"

export const get = (store: Store, key: string): Effect.Effect<string | undefined, PlatformError> =>
  Effect.map(store.get(key), Option.getOrUndefined)

export const faultOf = (error: PlatformError): Fault => ({
  description: error.description ?? error.message,
  ...(error._tag === "SystemError" && {
    path: error.pathOrDescriptor?.toString(),
    damaged: error.reason === "InvalidData"
  })
})

const missing = (cause: unknown): never => {
  throw new Error("OAuth needs @effect/platform, which cannot be loaded. Install it.", { cause })
}

const failing = <A>(method: string, step: Effect.Effect<A, Fault>): Effect.Effect<A, PlatformError> =>
  Effect.catchAll(step, ({ damaged, description, path }) =>
    Effect.flatMap(
      Effect.promise(() => import("@effect/platform/Error").catch(missing)),
      ({ SystemError }) => {
        const reason = damaged ? "InvalidData" : "Unknown"
        return new SystemError({ module: "KeyValueStore", method, reason, pathOrDescriptor: path, description })
      }
    )
  )

export const fromTexts = (texts: Texts): Store =>
  textStore({
    get: (key) => failing("get", Effect.map(texts.get(key), Option.fromNullable)),
    set: (key, text) => failing("set", texts.set(key, text)),
    remove: (key) => failing("remove", texts.remove(key)),
    clear: failing("clear", texts.clear),
    size: Effect.map(failing("size", texts.keys), (keys) => keys.length)
  })
