/** `client.tool`, which takes schemas of either kind. It is loaded on first use. */
import type { StandardSchemaV1 } from "@standard-schema/spec"
import * as Effect from "#compat/Effect"
import * as ToolSchema from "#compat/ToolSchema"
import { standardCheck } from "./standardCheck.js"
import { type Check, type TypedTool, typedTool } from "./typedTool.js"

export interface ToolSchemas<Args, A, R1, R2> {
  readonly parameters?: ToolSchema.Encoder<Args, R1> | StandardSchemaV1<Args, object> | undefined
  readonly result?: ToolSchema.Decoder<A, R2> | StandardSchemaV1<unknown, A> | undefined
}

const checkOf = <Native extends object, R>(
  schema: Native | StandardSchemaV1,
  native: (schema: Native) => Check<unknown, R> | undefined
): Check<unknown, R> => {
  const isNative = (one: Native | StandardSchemaV1): one is Native => "ast" in one
  const own = isNative(schema) ? native(schema) : undefined
  if (!own) return standardCheck(schema)
  if (!("~standard" in schema)) return own
  // A Schema that has been made a Standard Schema may be given its input, which is the encoded side.
  const standard = standardCheck(schema)
  return (value) => Effect.catch(own(value), (issues) => Effect.mapError(standard(value), () => issues))
}

export function toolOf<Args, A, R1, R2>(
  name: string,
  schemas: ToolSchemas<Args, A, R1, R2>
): TypedTool<Args, A, R1 | R2>
export function toolOf<R>(
  name: string,
  { parameters, result }: ToolSchemas<unknown, unknown, R, R>
): TypedTool<unknown, unknown, R> {
  return typedTool(
    name,
    parameters && checkOf<ToolSchema.Encoder<unknown, R>, R>(parameters, ToolSchema.encoding),
    result && checkOf<ToolSchema.Decoder<unknown, R>, R>(result, ToolSchema.decoding)
  )
}
