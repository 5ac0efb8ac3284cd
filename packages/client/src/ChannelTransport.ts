/** MCP over any two-way line of messages: a child's stdio, a WebSocket, a worker's port. */
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { type Channel, ChannelDriver, type OpenChannel } from "./internal/connection/ChannelDriver.js"
import { makeCore } from "./internal/connection/compose.js"
import { Connection } from "./internal/connection/Connection.js"
import { type Services, servicesOf } from "./internal/connection/services.js"
import type { TransportOptions } from "./internal/runtime/settings.js"
import type { InvalidOption } from "./McpError.js"

export type { Channel, Services, TransportOptions }

export interface Options extends TransportOptions {
  /** Runs for the first message. When `incoming` ends, pending calls fail at once, and the next one runs it again. */
  readonly open: OpenChannel
}

export const make = (options: Options): Effect.Effect<Context.Context<Services>, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    const core = yield* makeCore(options)
    const connection = yield* Connection.make(core, (dispatcher) => new ChannelDriver(options.open, core, dispatcher))
    core.hangUp = connection.driver.hangUp
    return servicesOf(connection)
  })

export const layer = (options: Options): Layer.Layer<Services, InvalidOption> => Layer.scopedContext(make(options))
