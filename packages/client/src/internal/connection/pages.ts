import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import { type CallError, TooLarge } from "../../McpError.js"
import { withDelivery } from "../protocol/errors.js"
import { keyOf } from "../protocol/values/largeIntegers.js"
import { limits } from "../protocol/limits.js"
import { isId, objectOr } from "../protocol/messages.js"
import { meantTheEnd } from "../protocol/quirks.js"
import type { ListKind } from "../protocol/results.js"
import type { JsonObject } from "../protocol/types.js"
import { tooLarge, weightOf } from "../protocol/values/weight.js"
import type { Settings } from "../runtime/settings.js"

const isRejection = (error: CallError): boolean =>
  error._tag === "RpcError" || (error._tag === "Refused" && error.status === 400)

/**
 * Every page of a list. A cursor is opaque: an empty one leads on, and so does one that comes again, for as long as its
 * pages bring something new. After one that the server declines, the list begins again.
 */
export const allPages = (
  { key, member, method }: Pick<ListKind<JsonObject>, "key" | "member" | "method">,
  { maxMessageSize }: Pick<Settings, "maxMessageSize">,
  ask: (params: JsonObject) => Effect.Effect<JsonObject, CallError>,
  restarts: number = limits.listRestarts
): Effect.Effect<ReadonlyArray<JsonObject>, CallError> =>
  Effect.gen(function* () {
    const limit = Math.max(limits.listBytes, maxMessageSize / 2)
    const cursors = new Set<unknown>()
    const keys = new Set<unknown>()
    let page = yield* ask({})
    let weight = 0
    for (const pages = [page]; ; pages.push(page)) {
      const { nextCursor: cursor, [member]: items } = page
      if (!isId(cursor)) return pages
      const known = keys.size
      for (const item of Array.isArray(items) ? items : []) keys.add(objectOr(item)[key])
      if (cursors.has(keyOf(cursor)) && keys.size === known) return pages
      cursors.add(keyOf(cursor))
      weight += weightOf(page)
      if (weight > limit) return yield* withDelivery(tooLarge(limit, `The list of ${method}`), "answered")
      if (pages.length >= limits.pages) {
        const message = `${method} goes on past the limit of ${limits.pages} pages.`
        return yield* new TooLarge({ message, limit: limits.pages, delivery: "answered" })
      }
      const next = yield* Effect.result(ask({ cursor }))
      if (Result.isSuccess(next)) page = next.success
      else if (isRejection(next.failure) && meantTheEnd(cursor)) return pages
      else if (!isRejection(next.failure) || restarts === 0) return yield* next.failure
      else return undefined
    }
  }).pipe(
    Effect.flatMap((pages) =>
      pages ? Effect.succeed(pages) : allPages({ key, member, method }, { maxMessageSize }, ask, restarts - 1)
    )
  )
