import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { type CallError, InvalidResult } from "../../McpError.js"
import { isObject } from "../protocol/messages.js"
import { type ListKind, lists } from "../protocol/results.js"
import { paramHeadersOf } from "../protocol/routing.js"
import { excerpt } from "../protocol/text.js"
import type { JsonObject } from "../protocol/types.js"
import type { Requester } from "./Requester.js"
import { allPages } from "../connection/pages.js"

/** Some servers give no schema to a tool that takes no arguments. */
const withInputSchema = (tool: JsonObject): JsonObject =>
  tool.inputSchema ? tool : { ...tool, inputSchema: { type: "object" } }

/** The items of every page, each once. One that is malformed is left out with a warning, and hides no other. */
export const listAll = <A extends JsonObject>(
  requester: Requester,
  kind: ListKind<A>,
  received: (page: JsonObject) => void
): Effect.Effect<Array<A>, CallError> =>
  Effect.gen(function* () {
    const { is, key, member, method } = kind
    const isTools = method === lists.tools.method
    const routed = isTools && requester.stamp !== undefined && requester.session.origin !== undefined
    const items = new Map<unknown, A>()
    for (const page of yield* allPages(method, (params) => Effect.tap(requester.call(method, params), received))) {
      // Go writes an empty list as null.
      const found = page[member] === null ? [] : page[member]
      if (!Array.isArray(found)) {
        return yield* new InvalidResult({
          message: `The result of ${method} has no "${member}" list.`,
          delivery: "answered"
        })
      }
      for (const listed of found.filter(isObject)) {
        const item = isTools ? withInputSchema(listed) : listed
        const headers = routed ? paramHeadersOf(item.inputSchema) : undefined
        const problem = headers && Either.isLeft(headers) ? headers.left : undefined
        if (!problem && is(item)) items.set(item[key], item)
        else
          yield* Effect.logWarning(
            `${method}: left out "${excerpt(String(item[key]), 80)}": ${problem ?? "it is malformed"}.`
          )
      }
    }
    return [...items.values()]
  })
