/** A server's tool as a typed function, from Standard Schemas such as those of Zod, Valibot and ArkType. */
import type { StandardSchemaV1 } from "@standard-schema/spec"
import * as Effect from "effect/Effect"
import { type Check, type Issue, type TypedTool, typedTool } from "./internal/client/typed/typedTool.js"
import { reasonOf } from "./internal/protocol/values/text.js"
import type { CallToolResult, JsonObject } from "./internal/protocol/types.js"

const issueOf = ({ message, path = [] }: StandardSchemaV1.Issue): Issue => ({
  message,
  path: Array.from(path, (step) => (typeof step === "object" ? step.key : step))
})

const checkOf = (schema: StandardSchemaV1): Check<unknown, never> => {
  const standard = schema["~standard"]
  if (!standard) {
    throw new TypeError(
      "A tool takes Standard Schemas, such as z.object({ … }). " +
        "Wrap one of Effect 3 in Schema.standardSchemaV1, and one of Effect 4 in Schema.toStandardSchemaV1."
    )
  }
  return (value) =>
    Effect.flatMap(
      Effect.tryPromise({
        try: async () => standard.validate(value),
        catch: (cause) => [{ message: reasonOf(cause), path: [] }]
      }),
      (result) => (result.issues ? Effect.fail(result.issues.map(issueOf)) : Effect.succeed(result.value))
    )
}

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
  return typedTool(name, parameters && checkOf(parameters), result && checkOf(result))
}
