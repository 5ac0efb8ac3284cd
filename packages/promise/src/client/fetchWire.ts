import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Runtime from "#compat/Runtime"
import type * as Scope from "effect/Scope"
import * as FetchWire from "effect-mcp-client/FetchWire"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import { inBrowser } from "#internal/runtime/inBrowser"
import { fibersCaller } from "../caller.js"
import type { WireOptions } from "../Platform.js"

/** To ignore one of these would send requests by a way that the caller has ruled out. */
const routes = ["tls", "proxy", "vsock"] as const

/** A request starts in its call's fiber, which may have been woken in any other caller's context. */
const asCaller =
  (own: WireOptions["fetch"]): NonNullable<FetchWire.Options["fetch"]> =>
  (url, init) => {
    const send = async () => {
      const context = Runtime.fiberContextUnsafe() ?? Context.empty()
      const sent = (own ?? fetch)(url, init)
      return Effect.isEffect(sent) ? Effect.runPromiseWith(context)(sent, { signal: init.signal ?? undefined }) : sent
    }
    const caller = fibersCaller()
    return caller ? caller.runInAsyncScope(send) : send()
  }

export const fetchWire = (options: WireOptions): Effect.Effect<Wire, InvalidOption, Scope.Scope> => {
  const { fetch } = options
  if (fetch !== undefined && typeof fetch !== "function") return Effect.fail(invalidOption("fetch must be a function."))
  const route = routes.find((name) => options[name])
  return route
    ? Effect.fail(invalidOption(`${route} has no effect on fetch. Set it up in a fetch of your own.`))
    : Effect.map(FetchWire.make({ fetch: asCaller(fetch) }), (wire) => ({
        ...wire,
        addsCredentials: fetch !== undefined || inBrowser
      }))
}
