/** Holds a structured result to its tool's `outputSchema`. The validator interprets, so it runs where `eval` does not. */
import type { SchemaDraft } from "@cfworker/json-schema"
import * as Effect from "effect/Effect"
import { toolResult, type ToolResults } from "../../client/checked.js"
import { listAll } from "../../client/lists.js"
import type { Requester } from "../../client/Requester.js"
import { describe } from "../../client/typed/typedTool.js"
import { invalidResult } from "../../protocol/errors.js"
import { outdates } from "../../protocol/freshness.js"
import { isObject } from "../../protocol/messages.js"
import { lists } from "../../protocol/results.js"
import { excerpt, reasonOf } from "../../protocol/text.js"
import type { CallToolResult, JsonObject, Tool } from "../../protocol/types.js"

const draftOf = ({ $schema }: JsonObject): SchemaDraft => {
  const named = typeof $schema === "string" ? $schema : ""
  if (named.includes("draft-04")) return "4"
  return /draft-0[67]/.test(named) ? "7" : named.includes("2019-09") ? "2019-09" : "2020-12"
}

/** Why a result is not what its tool promises, if it is not. */
const problemOf = (tool: Tool | undefined, { structuredContent }: CallToolResult): Effect.Effect<string | undefined> =>
  Effect.gen(function* () {
    const schema = tool?.outputSchema
    if (!isObject(schema)) return undefined
    if (structuredContent === undefined) return "has no structuredContent, though the tool has an outputSchema."
    const { Validator } = yield* Effect.promise(() => import("@cfworker/json-schema"))
    try {
      const { errors } = new Validator(schema, draftOf(schema)).validate(structuredContent)
      // An error comes after those that only say that it is there, so the last is the one that names the cause.
      const issues = errors
        .slice(-1)
        .map(({ error, instanceLocation }) => ({ message: error, path: instanceLocation.split("/").slice(1) }))
      return issues.length > 0 ? `does not fit its outputSchema: ${describe(issues)}` : undefined
    } catch (cause) {
      return `cannot be checked, since its outputSchema is unusable: ${excerpt(reasonOf(cause))}`
    }
  })

export const checkOutput = (requester: Requester): ToolResults => {
  /** The last list. It is read again before a result is refused, since not every change is announced. */
  let known: ReadonlyMap<string, Tool> | undefined
  requester.core.hub.observe((notification) => {
    if (outdates(notification, lists.tools)) known = undefined
  })
  const relist = Effect.map(
    listAll(requester, lists.tools, () => {}),
    (tools) => (known = new Map(tools.map((tool) => [tool.name, tool])))
  )
  return (name) => (given) =>
    Effect.gen(function* () {
      const result = yield* toolResult(given)
      const tool = known?.get(name)
      if (result.isError || (tool && !(yield* problemOf(tool, result)))) return result
      const problem = yield* Effect.matchEffect(relist, {
        onSuccess: (tools) => problemOf(tools.get(name), result),
        onFailure: ({ message }) => Effect.succeed(`cannot be checked, since the tools could not be listed: ${message}`)
      })
      return problem ? yield* invalidResult(`The result of ${excerpt(name, 60)} ${problem}`, result) : result
    })
}
