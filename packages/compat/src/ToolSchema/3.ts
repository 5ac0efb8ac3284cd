/** A user's schema, of `effect/Schema` or of `@effect/schema`, as a check of a tool's arguments or its result. */
import * as Effect from "effect/Effect"
// The interpreter alone: `effect/Schema` takes far longer to load, and every user of the index would wait for it.
import * as ParseResult from "effect/ParseResult"
import type * as Schema from "effect/Schema"
import type { Check } from "../issues.js"
import { modernized } from "./olderSchema3.js"

export type { Check, Issue } from "../issues.js"

/** What the schemas of both libraries have in common, so that these declarations name neither. */
export interface AnySchema<A, I, R> {
  readonly Type: A
  readonly Encoded: I
  readonly Context: R
  readonly ast: { readonly _tag: string }
}

export type Encoder<A, R> = AnySchema<A, object, R>

export type Decoder<A, R> = AnySchema<A, unknown, R>

/** The two libraries differ in their brand, and build the same syntax tree, which is all that the interpreter reads. */
const isInterpretable = <A, R>(schema: Decoder<A, R>): schema is Schema.Schema<A, unknown, R> =>
  typeof schema.ast?._tag === "string"

const checkOf = <R>(schema: Decoder<unknown, R>, direction: "encodeUnknown" | "decodeUnknown") => {
  if (!isInterpretable(schema)) return undefined
  const parse = ParseResult[direction](modernized(schema), { errors: "all" })
  const check: Check<unknown, R> = (value) =>
    Effect.catchAll(parse(value), (issue) => Effect.flip(ParseResult.ArrayFormatter.formatIssue(issue)))
  return check
}

/** Each gives `undefined` for what is no schema of this Effect. */
export const encoding = <R>(schema: Encoder<unknown, R>): Check<unknown, R> | undefined =>
  checkOf(schema, "encodeUnknown")

export const decoding = <R>(schema: Decoder<unknown, R>): Check<unknown, R> | undefined =>
  checkOf(schema, "decodeUnknown")
