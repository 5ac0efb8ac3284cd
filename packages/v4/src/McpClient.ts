/** The root's `McpClient`, but `make` and its Layers need no `Wire`, and start a local server too. */
import * as Config from "effect/Config"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Redacted from "effect/Redacted"
import type * as Scope from "effect/Scope"
import { McpClient } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { withServices } from "#internal/client/questions/withServices"
import { open } from "./open.js"
import type { Local, Remote } from "./options.js"

export * from "effect-mcp-client/McpClient"
export type { McpError } from "effect-mcp-client/McpError"
export type { State } from "effect-mcp-client/Session"
export type { Auth } from "./options.js"

/** All options but those that name the server. */
export type ClientOptions<RE = never, RS = never, E = never, R = never> = Omit<Remote<RE, RS, E, R>, "url">

/** A server at `url`, or a local one that `command` starts. */
export type Options<RE = never, RS = never, E = never, R = never> = Remote<RE, RS, E, R> | Local<RE, RS>

/**
 * Connects to a server of any era. Closing the scope ends the session. It uses the `Wire`, the `CallJournal` and the
 * other services that are provided, and makes the rest itself.
 */
export const make = <RE = never, RS = never, E = never, R = never>(
  options: Options<RE, RS, E, R>
): Effect.Effect<McpClient, CallError | E, Scope.Scope | RE | RS | Exclude<R, Wire>> =>
  "command" in options
    ? Effect.flatMap(withServices(options), (ready) => open<E, R>(ready))
    : Effect.flatMap(withServices(options), (ready) => open<E, R>(ready))

export const layer = <RE = never, RS = never, E = never, R = never>(
  options: Options<RE, RS, E, R>
): Layer.Layer<McpClient, CallError | E, Exclude<RE | RS | Exclude<R, Wire>, Scope.Scope>> =>
  Layer.effect(McpClient, make(options))

/** The options that can come from configuration. */
type Configurable = { readonly auth?: { readonly token: Redacted.Redacted } } & Pick<
  Remote,
  "url" | "headers" | "timeout" | "maxTimeout" | "protocolVersion" | "listen" | "tls" | "proxy" | "keepAlive" | "http2"
>

/** Options from configuration, over those that cannot come from there, such as handlers. */
export const layerConfig = <RE = never, RS = never, E = never, R = never>(
  config: Config.Wrap<Configurable>,
  options?: ClientOptions<RE, RS, E, R>
): Layer.Layer<McpClient, CallError | Config.ConfigError | E, Exclude<RE | RS | Exclude<R, Wire>, Scope.Scope>> =>
  Layer.effect(
    McpClient,
    Effect.flatMap(Config.unwrap<Configurable>(config), (configured) =>
      make<RE, RS, E, R>({ ...options, ...configured })
    )
  )
