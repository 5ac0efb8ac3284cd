import * as Result from "#compat/Result"
import { objectOr } from "../../protocol/messages.js"
import { type ListKind, lists } from "../../protocol/results.js"
import { type ParamHeader, paramHeadersOf } from "../../protocol/routing.js"
import type { JsonObject } from "../../protocol/types.js"

type List = Pick<ListKind<JsonObject>, "key" | "member" | "method">

/** The list that says which arguments a request with this method has to mirror in headers, if any does. */
export const listFor = (method: string): List | undefined =>
  method === "tools/call" ? lists.tools : /^events\/(?!list)/.test(method) ? lists.events : undefined

/** What the lists of tools and of events that passed by said of `x-mcp-header`. A stale one is refused, and mended then. */
export class MirroredArguments {
  private readonly known = new Map<string, ReadonlyArray<ParamHeader>>()

  learn({ member }: List, page: JsonObject): void {
    const items = page[member]
    for (const { inputSchema, name } of Array.isArray(items) ? items.map(objectOr) : []) {
      if (typeof name !== "string") continue
      const headers = Result.getOrElse(paramHeadersOf(inputSchema), () => [])
      if (headers.length > 0) this.known.set(`${member} ${name}`, headers)
      else this.known.delete(`${member} ${name}`)
    }
  }

  of(method: string, name: unknown): ReadonlyArray<ParamHeader> | undefined {
    return this.known.size > 0 && typeof name === "string"
      ? this.known.get(`${listFor(method)?.member} ${name}`)
      : undefined
  }
}
