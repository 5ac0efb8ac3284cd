/** A server's tool as a typed function, from schemas of `effect/Schema` or of `@effect/schema`. */
import * as Effect from "effect/Effect"
// The interpreter alone: `effect/Schema` takes far longer to load, and every user of the index would wait for it.
import * as ParseResult from "effect/ParseResult"
import type * as Schema from "effect/Schema"
import { modernized } from "./internal/client/typed/olderSchema.js"
import { type Check, type TypedTool, typedTool } from "./internal/client/typed/typedTool.js"
import type { CallToolResult, JsonObject } from "./internal/protocol/types.js"

export type { TypedTool }

/** What the schemas of both libraries have in common, so that these declarations name neither. */
export interface AnySchema<A, I, R> {
  readonly Type: A
  readonly Encoded: I
  readonly Context: R
  readonly ast: { readonly _tag: string }
}

/** The two libraries differ in their brand, and build the same syntax tree, which is all that the interpreter reads. */
const isInterpretable = <A, R>(schema: AnySchema<A, unknown, R>): schema is Schema.Schema<A, unknown, R> =>
  typeof schema.ast?._tag === "string"

const checkOf = <A, R>(schema: AnySchema<A, unknown, R>, direction: "encodeUnknown" | "decodeUnknown") => {
  if (!isInterpretable(schema)) {
    throw new TypeError(
      "McpTool.make takes Effect schemas, such as Schema.Struct({ … }). For others, use StandardTool."
    )
  }
  const parse = ParseResult[direction](modernized(schema), { errors: "all" })
  const check: Check<unknown, R> = (value) =>
    Effect.catchAll(parse(value), (issue) => Effect.flip(ParseResult.ArrayFormatter.formatIssue(issue)))
  return check
}

/**
 * `parameters` encodes the arguments and `result` decodes the result. Without `parameters` the arguments are sent as
 * they are, and without `result` the function gives the whole `CallToolResult`.
 */
export function make<Args = JsonObject | void, A = CallToolResult, R1 = never, R2 = never>(
  name: string,
  schemas?: {
    readonly parameters?: AnySchema<Args, object, R1>
    readonly result?: AnySchema<A, unknown, R2>
  }
): TypedTool<Args, A, R1 | R2>
export function make<R>(
  name: string,
  schemas: {
    readonly parameters?: AnySchema<unknown, object, R>
    readonly result?: AnySchema<unknown, unknown, R>
  } = {}
): TypedTool<unknown, unknown, R> {
  const { parameters, result } = schemas
  return typedTool(name, parameters && checkOf(parameters, "encodeUnknown"), result && checkOf(result, "decodeUnknown"))
}
