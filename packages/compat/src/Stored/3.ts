/** What a `KeyValueStore` gives for a key, and so what a journal's or a catalog's store gives. */
import * as Option from "effect/Option"

export type Text = Option.Option<string>

export const of = (text: string | null | undefined): Text => Option.fromNullable(text)

export const read = (stored: Text): string | undefined => Option.getOrUndefined(stored)
