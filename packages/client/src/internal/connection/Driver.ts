import type * as Effect from "effect/Effect"
import type { NotifyError, TransportError } from "../../McpError.js"
import type { Position } from "../protocol/Position.js"
import type { Envelope } from "../protocol/types.js"
import type * as Wire from "../../Wire.js"
import type { Attempt } from "./Attempt.js"
import type { Deadline } from "../runtime/Deadline.js"

/** Reads a stream into the dispatcher, and says why when it ends. It takes no fiber, since most streams sit idle. */
export type OpenStream = (onEnd: (cause: TransportError) => void) => void

/** How messages travel. It makes one attempt at each, and hands all that arrives to the dispatcher. */
export interface Driver {
  /** Every reply comes on one stream, so closing a request's own cannot cancel it. */
  readonly sharesOneStream: boolean
  /** Succeeds once the call has its outcome, or once the server has accepted it without replying. */
  request(call: Attempt): Effect.Effect<void, TransportError>
  notify(
    message: Envelope,
    body: string,
    headers: Wire.Headers | undefined,
    deadline: Deadline
  ): Effect.Effect<void, NotifyError>
  /** Opens one connection of the standing stream. Finishing the deadline closes it. */
  listen(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError>
  /** Ends the session at the server, where that takes a request. */
  end(deadline: Deadline): Effect.Effect<unknown, NotifyError>
}
