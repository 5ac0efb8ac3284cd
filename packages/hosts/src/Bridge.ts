/** Serves a remote server to a local host, whichever era each of them speaks. */
import type * as Duration from "#compat/Duration"
import type * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { serve } from "./bridge/serve.js"
import type { BridgePeer } from "effect-mcp-client/BridgePeer"
import type { ClientTransport } from "effect-mcp-client/ClientTransport"
import type { Listener } from "effect-mcp-client/Listener"
import type { Revision } from "#internal/protocol/types"
import type { Session } from "effect-mcp-client/Session"

export interface Options<E = never> {
  /** The host's envelopes, each as JSON text: one message, or one batch. */
  readonly incoming: Stream.Stream<string, E>
  /** Takes one envelope to the host, as JSON text on one line. While it waits, the server's streams are slowed. */
  readonly send: (text: string) => Effect.Effect<void, E>
  /** Speak this revision to the server, in place of finding out which it speaks. */
  readonly protocolVersion?: Revision | undefined
  /** A tool whose name does not pass is neither listed nor run. */
  readonly filter?: ((name: string) => boolean) | undefined
  /** Pings the server this often, for one that ends a quiet session. */
  readonly pingInterval?: Duration.Input | undefined
}

/**
 * Relays until `incoming` ends, gives the calls under way a second, and ends the session. The transport must be one
 * that nothing else uses. Only the host's side can fail it: trouble with the server becomes a reply.
 */
export const run = <E>(
  options: Options<E>
): Effect.Effect<void, E, BridgePeer | ClientTransport | Listener | Session> =>
  serve(
    Stream.map(options.incoming, (text) => ({ text })),
    ({ text }) => options.send(text),
    options
  )
