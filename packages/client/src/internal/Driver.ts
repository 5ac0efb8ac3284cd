import type * as Effect from "effect/Effect"
import type { NotifyError, TransportError } from "../McpError.js"
import type { Position } from "../protocol/Position.js"
import type { Envelope } from "../protocol/types.js"
import type * as Wire from "../Wire.js"
import type { Call } from "./Call.js"
import type { Deadline } from "./Deadline.js"

/** How messages travel. It makes one attempt at each, and hands all that arrives to the inbox. */
export interface Driver {
  /** Every reply comes on one stream, so closing a request's own cannot cancel it. */
  readonly sharesOneStream: boolean
  /** Succeeds once the call has its outcome, or once the server has accepted it without replying. */
  request(call: Call): Effect.Effect<void, TransportError>
  notify(
    message: Envelope,
    body: string,
    headers: Wire.Headers | undefined,
    deadline: Deadline
  ): Effect.Effect<void, NotifyError>
  /** One connection of the standing stream. It always ends in failure: `StreamEnded` at best. */
  listen(position: Position, deadline: Deadline, onOpen: () => void): Effect.Effect<never, TransportError>
  /** Ends the session at the server, where that takes a request. */
  end(deadline: Deadline): Effect.Effect<unknown, NotifyError>
}
