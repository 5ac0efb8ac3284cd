/** MCP over any two-way line of messages: a child's stdio, a WebSocket, a worker's port. */
import type * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Layer from "#compat/Layer"
import type * as Scope from "effect/Scope"
import { overChannel } from "./internal/assembly/channel.js"
import type { Channel, OpenChannel } from "./internal/connection/ChannelDriver.js"
import type { Services } from "./internal/connection/services.js"
import type { TransportOptions } from "./internal/runtime/settings.js"
import type { InvalidOption } from "./McpError.js"

export type { Channel, Services, TransportOptions }

export interface Options extends TransportOptions {
  /** Runs for the first message. When `incoming` ends, pending calls fail at once, and the next one runs it again. */
  readonly open: OpenChannel
}

export const make = (options: Options): Effect.Effect<Context.Context<Services>, InvalidOption, Scope.Scope> =>
  overChannel(options.open, options)

export const layer = (options: Options): Layer.Layer<Services, InvalidOption> => Layer.effectContext(make(options))
