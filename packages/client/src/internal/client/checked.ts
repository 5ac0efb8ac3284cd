/** Results as their types, or as `InvalidResult`. */
import * as Effect from "effect/Effect"
import type { InvalidResult } from "../../McpError.js"
import { invalidResult } from "../protocol/errors.js"
import { withContentList } from "../protocol/quirks.js"
import { isCallToolResult, isCompletion, isGetPromptResult, isReadResourceResult } from "../protocol/results.js"
import type { CallToolResult, JsonObject } from "../protocol/types.js"

const checked =
  <A extends JsonObject>(is: (result: JsonObject) => result is A, method: string, member: string) =>
  (result: JsonObject): Effect.Effect<A, InvalidResult> =>
    is(result)
      ? Effect.succeed(result)
      : Effect.fail(invalidResult(`The result of ${method} has no well-formed "${member}" list.`, result))

const toolContent = checked(isCallToolResult, "tools/call", "content")
export const resourceResult = checked(isReadResourceResult, "resources/read", "contents")
export const promptResult = checked(isGetPromptResult, "prompts/get", "messages")
export const completion = checked(isCompletion, "completion/complete", "values")

/** The tool has run, so its answer is put into shape wherever the meaning is plain. */
export const toolResult = (result: JsonObject): Effect.Effect<CallToolResult, InvalidResult> =>
  isCallToolResult(result) ? Effect.succeed(result) : toolContent(withContentList(result))
