/** What a model is told of a call, in the form that `@effect/ai` gives it: JSON, which can hold no image. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { CallError } from "effect-mcp-client/McpError"
import type { CallToolResult, Tool } from "effect-mcp-client/Protocol"
import { failureText } from "#internal/model/fate"
import { tell, textOf } from "#internal/model/tell"
import type { Failure } from "./McpToolkit.js"

interface Output {
  readonly output: unknown
  /** Text that came beside structured content, and says something else. */
  readonly text?: string | undefined
}

const outputOf = (result: CallToolResult, maxResultLength: number): Output => {
  const { beside, structured } = tell(result, { images: false, maxResultLength })
  return structured === undefined ? { output: beside } : { output: structured, ...(beside && { text: beside }) }
}

const resultOf = ({ output, text }: Output): CallToolResult =>
  typeof output === "string"
    ? { content: [{ type: "text", text: output }] }
    : { content: text ? [{ type: "text", text }] : [], structuredContent: output }

const isResult = (value: unknown): value is CallToolResult => Predicate.hasProperty(value, "content")

export type Success = Schema.Schema<CallToolResult, Output>

/** The application gets the whole result, and the model its encoded side. */
export const success = (maxResultLength: number): Success =>
  Schema.transform(
    Schema.Struct({
      output: Schema.Unknown.pipe(Schema.filter(Predicate.isNotUndefined)),
      text: Schema.optional(Schema.String)
    }),
    Schema.declare(isResult),
    { encode: (result) => outputOf(result, maxResultLength), decode: resultOf }
  )

export const Failed: Schema.Schema<Failure> = Schema.Struct({ error: Schema.String, kind: Schema.String })

const reported = (result: CallToolResult, maxResultLength: number): Effect.Effect<CallToolResult, Failure> => {
  const { isError, parts } = tell(result, { images: false, maxResultLength })
  return isError
    ? Effect.fail({ error: textOf(parts) || "The tool gave no reason.", kind: "ToolError" })
    : Effect.succeed(result)
}

/** A call whose every failure is one for the model to read. */
export const answer = (
  call: Effect.Effect<CallToolResult, CallError>,
  tool: Tool,
  maxResultLength: number
): Effect.Effect<CallToolResult, Failure> =>
  Effect.matchEffect(call, {
    onFailure: (error) => Effect.fail({ error: failureText(error, tool, maxResultLength), kind: error._tag }),
    onSuccess: (result) => reported(result, maxResultLength)
  })
