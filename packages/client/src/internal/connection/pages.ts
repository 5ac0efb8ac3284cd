import * as Effect from "effect/Effect"
import { type CallError, TooLarge } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { isId } from "../protocol/messages.js"
import type { JsonObject } from "../protocol/types.js"

const isRejection = (error: CallError): boolean =>
  error._tag === "RpcError" || (error._tag === "Refused" && error.status === 400)

/**
 * Every page of a list. An empty cursor leads on, as the specification has it, and so does an offset that was left a
 * number. One that comes again does not.
 */
export const allPages = (
  method: string,
  page: (params: JsonObject) => Effect.Effect<JsonObject, CallError>
): Effect.Effect<ReadonlyArray<JsonObject>, CallError> =>
  Effect.gen(function* () {
    const pages = [yield* page({})]
    const seen = new Set<string | number>()
    for (;;) {
      const cursor = pages.at(-1)?.nextCursor
      if (!isId(cursor) || seen.has(cursor)) return pages
      if (pages.length >= limits.pages) {
        const message = `${method} goes on past the limit of ${limits.pages} pages.`
        return yield* new TooLarge({ message, limit: limits.pages, delivery: "answered" })
      }
      seen.add(cursor)
      const next = yield* Effect.either(page({ cursor }))
      if (next._tag === "Right") pages.push(next.right)
      // Go servers write "no more" as an empty string, and then do not know it for a cursor.
      else if (cursor === "" && isRejection(next.left)) return pages
      else return yield* next.left
    }
  })
