/** A server's tool as a typed function, from Standard Schemas such as those of Zod, Valibot and ArkType. */
import type { StandardSchemaV1 } from "@standard-schema/spec"
import { type TypedTool, typedTool } from "./internal/client/typed/typedTool.js"
import { standardCheck } from "./internal/client/typed/standardCheck.js"
import type { CallToolResult, JsonObject } from "./internal/protocol/types.js"

/** As `McpTool.make`. A Standard Schema works in one direction, so what `parameters` puts out is what is sent. */
export function make<Args = JsonObject | void, A = CallToolResult>(
  name: string,
  schemas?: {
    readonly parameters?: StandardSchemaV1<Args, object>
    readonly result?: StandardSchemaV1<unknown, A>
  }
): TypedTool<Args, A>
export function make(
  name: string,
  { parameters, result }: { readonly parameters?: StandardSchemaV1; readonly result?: StandardSchemaV1 } = {}
): TypedTool<unknown, unknown> {
  return typedTool(name, parameters && standardCheck(parameters), result && standardCheck(result))
}
