/** What a `KeyValueStore` gives for a key, and so what a journal's or a catalog's store gives. */
export type Text = string | undefined

export const of = (text: string | null | undefined): Text => text ?? undefined

export const read = (stored: Text): string | undefined => stored
