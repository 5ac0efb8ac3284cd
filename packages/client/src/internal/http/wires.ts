/** Which wire a client is on, where it has not been told. */
import * as Context from "#compat/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { Wire } from "../../Wire.js"

/** A test server's. Under it, whatever would have made a wire to the network takes this one. */
export class StandIn extends Context.Service<StandIn, Wire>()("effect-mcp-client/StandIn") {}

export const standIn: Effect.Effect<Wire | undefined> = Effect.map(Effect.serviceOption(StandIn), Option.getOrUndefined)

export const unlessStoodIn = <E, R>(make: Effect.Effect<Wire, E, R>): Effect.Effect<Wire, E, R> =>
  Effect.flatMap(standIn, (wire) => (wire ? Effect.succeed(wire) : make))

/** Those that one client made for itself. Its callbacks find it in their context, but it may hold a certificate. */
export const privateWires = new WeakSet<Wire>()
