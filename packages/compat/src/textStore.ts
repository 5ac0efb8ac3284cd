import type { Effect } from "effect/Effect"

/** Why a store failed, in words for its user. */
export interface Fault {
  readonly description: string
  readonly path?: string | undefined
  /** What it holds cannot be read. */
  readonly damaged?: boolean | undefined
}

/** All that a `KeyValueStore` of texts needs. */
export interface Texts {
  get(key: string): Effect<string | undefined, Fault>
  set(key: string, text: string): Effect<void, Fault>
  remove(key: string): Effect<void, Fault>
  readonly clear: Effect<void, Fault>
  readonly keys: Effect<ReadonlyArray<string>, Fault>
}
