import * as Either from "effect/Either"
import { isGap, objectOr } from "../protocol/messages.js"
import { type ParamHeader, paramHeadersOf } from "../protocol/routing.js"
import type { JsonObject, Notification } from "../protocol/types.js"

const none: ReadonlyArray<ParamHeader> = []

/** What the tool lists that passed by said of each tool: which arguments to mirror, and whether it may run twice. */
export class ToolHints {
  private mirrored: Map<string, ReadonlyArray<ParamHeader>> | undefined
  private repeatable: Map<string, boolean> | undefined

  learn(page: JsonObject, routed: boolean): void {
    for (const tool of Array.isArray(page.tools) ? page.tools : []) {
      const { annotations, inputSchema, name } = objectOr(tool)
      if (typeof name !== "string") continue
      const { idempotentHint, readOnlyHint } = objectOr(annotations)
      ;(this.repeatable ??= new Map()).set(name, readOnlyHint === true || idempotentHint === true)
      const headers = routed ? Either.getOrElse(paramHeadersOf(inputSchema), () => none) : none
      if (headers.length > 0) (this.mirrored ??= new Map()).set(name, headers)
      else this.mirrored?.delete(name)
    }
  }

  /** A stale header is refused before the tool runs, and mended then. A stale hint could run a tool twice. */
  observe(notification: Notification): void {
    if (notification.method === "notifications/tools/list_changed" || isGap(notification)) this.repeatable = undefined
  }

  headersOf(name: unknown): ReadonlyArray<ParamHeader> {
    return this.mirrored?.get(String(name)) ?? none
  }

  /** `undefined` for a tool that no current list has shown. */
  mayRunTwice(name: unknown): boolean | undefined {
    return this.repeatable?.get(String(name))
  }
}
