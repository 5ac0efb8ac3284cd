/** A server's tool as a typed function, from schemas of `effect/Schema` or of `@effect/schema`. */
import * as ToolSchema from "#compat/ToolSchema"
import { type TypedTool, typedTool } from "./internal/client/typed/typedTool.js"
import type { CallToolResult, JsonObject } from "./internal/protocol/types.js"

export type { TypedTool }

export type { AnySchema } from "#compat/ToolSchema"

const notASchema = (): never => {
  throw new TypeError("McpTool.make takes Effect schemas, such as Schema.Struct({ … }). For others, use StandardTool.")
}

/**
 * `parameters` encodes the arguments and `result` decodes the result. Without `parameters` the arguments are sent as
 * they are, and without `result` the function gives the whole `CallToolResult`.
 */
export function make<Args = JsonObject | void, A = CallToolResult, R1 = never, R2 = never>(
  name: string,
  schemas?: {
    readonly parameters?: ToolSchema.Encoder<Args, R1>
    readonly result?: ToolSchema.Decoder<A, R2>
  }
): TypedTool<Args, A, R1 | R2>
export function make<R>(
  name: string,
  schemas: {
    readonly parameters?: ToolSchema.Encoder<unknown, R>
    readonly result?: ToolSchema.Decoder<unknown, R>
  } = {}
): TypedTool<unknown, unknown, R> {
  const { parameters, result } = schemas
  return typedTool(
    name,
    parameters && (ToolSchema.encoding(parameters) ?? notASchema()),
    result && (ToolSchema.decoding(result) ?? notASchema())
  )
}
