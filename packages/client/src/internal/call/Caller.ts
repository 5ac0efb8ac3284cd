import type * as Fiber from "effect/Fiber"
import type { Headers } from "../../Wire.js"

/** Who made a call. Every request on the call's behalf is built from it: answers, cancelling, resuming, polling, listing. */
export interface Caller {
  /** Callbacks, tokens and the wire run with this fiber's context. */
  readonly fiber: Fiber.RuntimeFiber<unknown, unknown>
  /** The call's own, which may hold a user's token. */
  readonly headers: Headers | undefined
}

/** Equal for callers that a server cannot tell apart by their headers, so that what came for one can serve the other. */
export const headersKey = ({ headers }: Caller): string => JSON.stringify(headers ?? {})
