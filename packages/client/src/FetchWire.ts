/** The `Wire` for browsers, workers and any other runtime that has `fetch`. */
import type * as Effect from "effect/Effect"
import * as Layer from "#compat/Layer"
import type * as Scope from "effect/Scope"
import * as HostedWire from "./internal/http/hostedWire.js"
import { unlessStoodIn } from "./internal/http/wires.js"
import { Unsupported } from "./McpError.js"
import { type Control, type Head, type Request, Wire } from "./Wire.js"

export interface Options {
  /** Used in place of the global `fetch`. It must pass on `redirect` and `signal`. */
  readonly fetch?: ((url: URL, init: RequestInit) => Promise<Response>) | undefined
}

const headOf = ({ headers, status }: Response): Head => ({
  status,
  headers: Object.fromEntries([...headers].filter(([name]) => name !== "set-cookie")),
  cookies: headers.getSetCookie()
})

/** The request has left by now, so its fate is unknown. */
const notStandard = (): Unsupported =>
  new Unsupported({
    message:
      "fetch must give a standard Response, whose body is a web stream. That of undici is, and node-fetch's is not.",
    delivery: "unknown"
  })

const start = (send: Options["fetch"] = fetch, request: Request, outlet: HostedWire.Outlet): Control => {
  const controller = new AbortController()
  let paused = false
  let wake: (() => void) | undefined
  const resume = (): void => {
    paused = false
    wake?.()
  }
  const run = async (): Promise<void> => {
    const response = await send(request.url, {
      method: request.method,
      headers: request.headers,
      body: request.body ?? null,
      redirect: "manual",
      // A browser's cache makes a second GET of a URL wait for the first, and a stream never ends.
      cache: "no-store",
      signal: controller.signal
    })
    if (!response?.headers?.getSetCookie || (response.body && !response.body.getReader)) throw notStandard()
    outlet.head(headOf(response))
    const reader = response.body?.getReader()
    while (reader !== undefined) {
      if (paused) await new Promise<void>((resolve) => (wake = resolve))
      if (controller.signal.aborted) return reader.cancel()
      const { done, value } = await reader.read()
      if (done) break
      outlet.chunk(value)
    }
  }
  run().then(outlet.end, outlet.fail)
  return {
    pause: () => void (paused = true),
    resume,
    abort: () => {
      controller.abort()
      resume()
    }
  }
}

/** Closing the scope fails the exchanges still running. */
export const make = (options: Options = {}): Effect.Effect<Wire, never, Scope.Scope> =>
  HostedWire.make((request, outlet) => start(options.fetch, request, outlet), options.fetch !== undefined)

/** Over the global `fetch`. */
export const layer: Layer.Layer<Wire> = Layer.effect(Wire, unlessStoodIn(make()))
