/** `McpClient` on the Node wire: the one-line default. */
import * as Config from "#compat/Config"
import * as Effect from "#compat/Effect"
import * as Layer from "#compat/Layer"
import type * as Scope from "effect/Scope"
import * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { Wire } from "effect-mcp-client/Wire"
import { invalidOption } from "#internal/protocol/errors"
import { reasonOf } from "#internal/protocol/values/text"
import { clientOn, type Credentials } from "#internal/assembly/clientOn"
import { withServices } from "#internal/client/questions/withServices"
import { privateWires, standIn } from "#internal/http/wires"
import { rememberingEra } from "./eras.js"
import * as NodeWire from "./NodeWire.js"
import type { Options as StdioOptions } from "./stdio/options.js"

export interface Options<E = never, R = never, RE = never, RS = never>
  extends McpClient.Options<RE, RS>, NodeWire.Options, Credentials<E, R> {
  /** Used in place of a wire of its own, and of a test server's. */
  readonly wire?: Wire | undefined
}

/** A local server, spoken to over its standard input and output. */
export interface Command<RE = never, RS = never> extends StdioOptions, McpClient.ClientOptions<RE, RS> {}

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

const overHttp = <E, R>(
  options: Options<E, R>
): Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope> =>
  Effect.gen(function* () {
    const given = options.wire ?? (yield* standIn)
    if (given) return yield* clientOn(given, options)
    const wire = yield* NodeWire.make(options)
    privateWires.add(wire)
    return yield* rememberingEra(options, (hinted) => clientOn(wire, hinted))
  })

/** Connects to a URL, or starts a command. */
export const make = <E = never, R = never, RE = never, RS = never>(
  options: Options<E, R, RE, RS> | Command<RE, RS>
): Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope | RE | RS> =>
  !("url" in options) && "command" in options
    ? Effect.flatMap(withServices(options), overStdio)
    : Effect.flatMap(withServices(options), (ready) => overHttp<E, R>(ready))

export const layer = <E = never, R = never, RE = never, RS = never>(
  options: Options<E, R, RE, RS> | Command<RE, RS>
): Layer.Layer<McpClient.McpClient, CallError | E, Exclude<Exclude<R, Wire> | RE | RS, Scope.Scope>> =>
  Layer.effect(McpClient.McpClient, make(options))

/** Options from configuration, over those that cannot come from there, such as handlers. */
export const layerConfig = <E = never, R = never, RE = never, RS = never>(
  config: Config.Wrap<Configurable>,
  options?: Partial<Options<E, R, RE, RS>>
): Layer.Layer<
  McpClient.McpClient,
  CallError | Config.ConfigError | E,
  Exclude<Exclude<R, Wire> | RE | RS, Scope.Scope>
> =>
  Layer.effect(
    McpClient.McpClient,
    Effect.flatMap(Config.unwrap(config), (configured) => make<E, R, RE, RS>({ ...options, ...configured }))
  )
