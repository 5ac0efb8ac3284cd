/**
 * The parts of `@effect/platform` that OAuth keeps credentials with. `/node` can sign in, so a bundler reaches OAuth
 * from every program that uses it, and lets the package be absent only if each import is dynamic and has a `catch`.
 */
import type { KeyValueStore } from "@effect/platform/KeyValueStore"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"

export const Store = Context.GenericTag<KeyValueStore>("@effect/platform/KeyValueStore")

const missing = (cause: unknown): never => {
  throw new Error("OAuth needs @effect/platform, which cannot be loaded. Install it.", { cause })
}

export const loadStores = Effect.promise(() => import("@effect/platform/KeyValueStore").catch(missing))

export const loadErrors = Effect.promise(() => import("@effect/platform/Error").catch(missing))
