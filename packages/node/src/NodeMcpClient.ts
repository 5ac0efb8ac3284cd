/** `McpClient` on the Node wire: the one-line default. */
import * as Config from "effect/Config"
import type { ConfigError } from "effect/ConfigError"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { RequestSigner } from "effect-mcp-client/RequestSigner"
import { Wire } from "effect-mcp-client/Wire"
import * as NodeWire from "./NodeWire.js"

export interface Options<E = never, R = never> extends McpClient.Options, NodeWire.Options {
  /** Built on this client's wire, so that its TLS and proxy settings apply to signing in too. */
  readonly auth?: Layer.Layer<BearerAuth, E, R> | undefined
  readonly signer?: Layer.Layer<RequestSigner, E, R> | undefined
}

/** The options that can come from configuration. */
export type Configurable = Pick<
  Options,
  "url" | "headers" | "timeout" | "maxTimeout" | "protocolVersion" | "listen" | "tls" | "proxy" | "keepAlive" | "http2"
>

const withLayer = <A, E, R, S, E2, R2>(
  effect: Effect.Effect<A, E, R>,
  layer: Layer.Layer<S, E2, R2> | undefined
): Effect.Effect<A, E | E2, R | R2 | Scope.Scope> =>
  layer ? Effect.flatMap(Layer.build(layer), (built: Context.Context<S>) => Effect.provide(effect, built)) : effect

export const make = <E = never, R = never>(
  options: Options<E, R>
): Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope> =>
  Effect.flatMap(NodeWire.make(options), (wire) =>
    Effect.provideService(withLayer(withLayer(McpClient.make(options), options.auth), options.signer), Wire, wire)
  )

export const layer = <E = never, R = never>(
  options: Options<E, R>
): Layer.Layer<McpClient.McpClient, CallError | E, Exclude<Exclude<R, Wire>, Scope.Scope>> =>
  Layer.scoped(McpClient.McpClient, make(options))

/** Options from configuration, over those that cannot come from there, such as handlers. */
export const layerConfig = <E = never, R = never>(
  config: Config.Config.Wrap<Configurable>,
  options?: Partial<Options<E, R>>
): Layer.Layer<McpClient.McpClient, CallError | ConfigError | E, Exclude<Exclude<R, Wire>, Scope.Scope>> =>
  Layer.unwrapEffect(Effect.map(Config.unwrap(config), (configured) => layer({ ...options, ...configured })))
