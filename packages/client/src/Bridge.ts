/** Serves a remote server to a local host, whichever era each of them speaks. */
import type { DurationInput } from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { Downstream } from "./internal/bridge/Downstream.js"
import { coreBehind } from "./internal/connection/compose.js"
import { Switchboard } from "./internal/bridge/Switchboard.js"
import { BridgePeer } from "./BridgePeer.js"
import { ClientTransport } from "./ClientTransport.js"
import { Listener } from "./Listener.js"
import type { Revision } from "./internal/protocol/types.js"
import { Session } from "./Session.js"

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
  readonly pingInterval?: DurationInput | undefined
}

/**
 * Relays until `incoming` ends, gives the calls under way a second, and ends the session. The transport must be one
 * that nothing else uses. Only the host's side can fail it: trouble with the server becomes a reply.
 */
export const run = <E>(
  options: Options<E>
): Effect.Effect<void, E, BridgePeer | ClientTransport | Listener | Session> =>
  Effect.gen(function* () {
    const [peer, transport, listener, session] = yield* Effect.all([BridgePeer, ClientTransport, Listener, Session])
    const core = yield* Effect.orDie(coreBehind(transport, listener, session))
    const host = new Downstream()
    const writer = yield* host.start(options.send)
    const board = yield* Switchboard.make(
      { host, peer, transport, listener, core },
      options.protocolVersion,
      options.filter
    )
    if (options.pingInterval) yield* Effect.forkScoped(Effect.forever(Effect.delay(board.ping(), options.pingInterval)))
    const reader = Stream.runForEach(options.incoming, (text) => (board.receive(text), host.room()))
    yield* Effect.raceFirst(Effect.zipRight(reader, board.finish()), writer)
  }).pipe(Effect.scoped)
