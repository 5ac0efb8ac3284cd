import type { StandardSchemaV1 } from "@standard-schema/spec"
import * as Effect from "effect/Effect"
import { reasonOf } from "../../protocol/values/text.js"
import type { Check, Issue } from "./typedTool.js"

const issueOf = ({ message, path = [] }: StandardSchemaV1.Issue): Issue => ({
  message,
  path: Array.from(path, (step) => (typeof step === "object" ? step.key : step))
})

export const standardCheck = (schema: object & Partial<StandardSchemaV1>): Check<unknown, never> => {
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
