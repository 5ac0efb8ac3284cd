import type * as Effect from "effect/Effect"
import type { NotifyError, TransportError } from "../../McpError.js"
import type * as Wire from "../../Wire.js"
import type { OpenStream } from "../listener/Listened.js"
import type { Envelope } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Position } from "../stream/Position.js"
import type { Attempt, Sending } from "./Attempt.js"

/** A message that has no reply. */
export interface Notice extends Sending {
  readonly message: Envelope
  readonly body: string
  readonly headers: Wire.Headers | undefined
}

/** How messages travel. It makes one attempt at each, and hands all that arrives to the dispatcher. */
export interface Driver {
  /** Every reply comes on one stream, so closing a request's own cannot cancel it. */
  readonly sharesOneStream: boolean
  /** Succeeds once the attempt has its outcome, or once the server has accepted it without replying. */
  request(attempt: Attempt): Effect.Effect<void, TransportError>
  notify(notice: Notice): Effect.Effect<void, NotifyError>
  /** Opens one connection of the listener. Finishing the deadline closes it. */
  listen(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError>
  /** Where the session is a connection, ends that. The next message opens another. */
  readonly hangUp: Effect.Effect<void>
  /** Ends the session at the server, where that takes a request. */
  end(deadline: Deadline): Effect.Effect<unknown, NotifyError>
}
