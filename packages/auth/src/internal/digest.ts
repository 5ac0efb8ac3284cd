import * as Effect from "effect/Effect"
import * as Encoding from "#compat/Encoding"

/** A name for these values that gives none of them away, in characters and a length that any store takes. */
export const digest = (...parts: ReadonlyArray<unknown>): Effect.Effect<string> =>
  Effect.promise(() => crypto.subtle.digest("SHA-256", new TextEncoder().encode(JSON.stringify(parts)))).pipe(
    Effect.map((hash) => Encoding.encodeHex(new Uint8Array(hash, 0, 16)))
  )
