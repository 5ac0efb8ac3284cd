/** Whole envelopes under the caller's own ids, for a proxy. It recovers just as `ClientTransport` does. */
import * as Context from "#compat/Context"
import type * as Effect from "effect/Effect"
import type { EnvelopeOptions } from "./internal/call/options.js"
import type { NoSessionYet, NotifyError, TransportError } from "./McpError.js"
import type { Envelope, Notification, Request } from "./internal/protocol/types.js"

export type { EnvelopeOptions }

export interface BridgePeer {
  /** Gives the peer's reply, unknown members and all. One that declines the request is a value like any other. */
  send(request: Request, options?: EnvelopeOptions): Effect.Effect<Envelope, TransportError>
  /** Sends a notification, or the reply to a server's request. */
  notify(envelope: Envelope): Effect.Effect<void, NotifyError>
  /** Opens the session's listener, which then keeps itself open. Fails if the first attempt does. */
  readonly listen: Effect.Effect<void, TransportError | NoSessionYet>
  /** Takes what the server has volunteered, on any stream. Without a handler, that includes its requests. */
  readonly takePending: Effect.Effect<ReadonlyArray<Notification>>
  /** Waits until `takePending` may have something. */
  readonly waitPending: Effect.Effect<void>
  /** Ends the session. Unlike closing the scope, it reports a server that did not take that. */
  readonly close: Effect.Effect<void, NotifyError>
}

export const BridgePeer: Context.Service<BridgePeer, BridgePeer> = Context.Service("effect-mcp-client/BridgePeer")
