/** `McpClient` on the Node wire: the one-line default. */
import * as Config from "effect/Config"
import type { ConfigError } from "effect/ConfigError"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import { reasonOf } from "#internal/protocol/values/text"
import { clientOn, type Credentials } from "#internal/assembly/clientOn"
import { rememberingEra } from "./eras.js"
import * as NodeWire from "./NodeWire.js"
import type { Options as StdioOptions } from "./stdio/options.js"

export interface Options<E = never, R = never> extends McpClient.Options, NodeWire.Options, Credentials<E, R> {
  /** Used in place of the network, as a `TestServer`'s is. */
  readonly wire?: Wire | undefined
}

/** A local server, spoken to over its standard input and output. */
export interface Command extends StdioOptions, McpClient.ClientOptions {}

/** The options that can come from configuration. */
export type Configurable = Pick<
  Options,
  "url" | "headers" | "timeout" | "maxTimeout" | "protocolVersion" | "listen" | "tls" | "proxy" | "keepAlive" | "http2"
>

const overStdio = (command: Command): Effect.Effect<McpClient.McpClient, CallError, Scope.Scope> =>
  Effect.tryPromise({
    // A program with only URLs never loads it.
    try: () => import("./stdio/client.js"),
    catch: (cause) => invalidOption(`The stdio transport could not be loaded: ${reasonOf(cause)}`)
  }).pipe(Effect.flatMap(({ make }) => make(command)))

/** Connects to a URL, or starts a command. */
export const make = <E = never, R = never>(
  options: Options<E, R> | Command
): Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope> => {
  if (!("url" in options) && "command" in options) return overStdio(options)
  return options.wire
    ? clientOn(options.wire, options)
    : Effect.flatMap(NodeWire.make(options), (wire) => rememberingEra(options, (hinted) => clientOn(wire, hinted)))
}

export const layer = <E = never, R = never>(
  options: Options<E, R> | Command
): Layer.Layer<McpClient.McpClient, CallError | E, Exclude<Exclude<R, Wire>, Scope.Scope>> =>
  Layer.scoped(McpClient.McpClient, make(options))

/** Options from configuration, over those that cannot come from there, such as handlers. */
export const layerConfig = <E = never, R = never>(
  config: Config.Config.Wrap<Configurable>,
  options?: Partial<Options<E, R>>
): Layer.Layer<McpClient.McpClient, CallError | ConfigError | E, Exclude<Exclude<R, Wire>, Scope.Scope>> =>
  Layer.unwrapEffect(Effect.map(Config.unwrap(config), (configured) => layer({ ...options, ...configured })))
