import type * as Runtime from "#compat/Runtime"
import type { Headers } from "../../Wire.js"

/** Who made a call. Every request on the call's behalf is built from it: answers, cancelling, resuming, polling, listing. */
export interface Caller {
  /** Its fiber's. Callbacks, tokens and the wire run with it. */
  readonly context: Runtime.FiberContext
  /** The call's own, which may hold a user's token. */
  readonly headers: Headers | undefined
}

/** Equal for callers that a server cannot tell apart by their headers, so that what came for one can serve the other. */
export const headersKey = ({ headers }: Caller): string => JSON.stringify(headers ?? {})
