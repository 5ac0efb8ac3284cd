/** Has `oauth4webapi` write a request without sending it. */
import * as Effect from "effect/Effect"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import * as oauth from "oauth4webapi"
import { failedTo } from "../../internal/failure.js"

export interface Capture {
  readonly [oauth.allowInsecureRequests]: boolean
  readonly [oauth.customFetch]: (
    url: string,
    init: { readonly headers: Record<string, string>; readonly body?: unknown }
  ) => Promise<Response>
}

/**
 * The POST that `oauth4webapi` would send. Its `fetch` only takes the request down, so that the exchange itself runs
 * as an Effect, with the caller's clock and interruption. Addresses were vetted when they were discovered.
 */
export const compose = (write: (capture: Capture) => Promise<unknown>): Effect.Effect<Wire.Request, Authorization> =>
  Effect.tryPromise({
    try: () =>
      new Promise<Wire.Request>((resolve, reject) => {
        write({
          [oauth.allowInsecureRequests]: true,
          [oauth.customFetch]: async (url, { body, headers }) => {
            resolve({ method: "POST", url: new URL(url), headers, body: String(body ?? "") })
            return new Response()
          }
        }).catch(reject)
      }),
    catch: failedTo("write an OAuth request")
  })
