/** What a model is told of a call, in the form that `@effect/ai` gives it: JSON, which can hold no image. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import type { CallError } from "effect-mcp-client/McpError"
import type { CallToolResult, Tool } from "effect-mcp-client/Protocol"
import { type Failure, failureOf, isResult, type Output, outputOf, refusalIn, resultOf } from "#hosts/model/toolkit"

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

/** A call whose every failure is one for the model to read. */
export const answer = (
  call: Effect.Effect<CallToolResult, CallError>,
  tool: Tool,
  maxResultLength: number
): Effect.Effect<CallToolResult, Failure> =>
  Effect.matchEffect(call, {
    onFailure: (error) => Effect.fail(failureOf(error, tool, maxResultLength)),
    onSuccess: (result) => {
      const failure = refusalIn(result, maxResultLength)
      return failure ? Effect.fail(failure) : Effect.succeed(result)
    }
  })
