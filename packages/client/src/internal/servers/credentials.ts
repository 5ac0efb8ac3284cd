import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { BearerAuth } from "../../BearerAuth.js"
import * as McpClient from "../../McpClient.js"
import type { CallError } from "../../McpError.js"
import type { RequestSigner } from "../../RequestSigner.js"
import { Wire } from "../../Wire.js"

export interface Credentials<E, R> {
  /** Built on this client's wire, so that its TLS and proxy settings apply to signing in too. */
  readonly auth?: Layer.Layer<BearerAuth, E, R> | undefined
  readonly signer?: Layer.Layer<RequestSigner, E, R> | undefined
}

const withLayer = <A, E, R, S, E2, R2>(
  effect: Effect.Effect<A, E, R>,
  layer: Layer.Layer<S, E2, R2> | undefined
): Effect.Effect<A, E | E2, R | R2 | Scope.Scope> =>
  layer ? Effect.flatMap(Layer.build(layer), (built) => Effect.provide(effect, built)) : effect

/** A client on `wire`, with the credentials that its options name. */
export const clientOn = <E, R>(
  wire: Wire,
  options: McpClient.Options & Credentials<E, R>
): Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope> =>
  Effect.provideService(withLayer(withLayer(McpClient.make(options), options.auth), options.signer), Wire, wire)
