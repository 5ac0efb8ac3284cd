import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { InvalidOption } from "../../McpError.js"
import { ChannelDriver, type OpenChannel } from "../connection/ChannelDriver.js"
import { makeParts, open, provided } from "../connection/compose.js"
import { Core } from "../connection/Core.js"
import { type Services, servicesOf } from "../connection/services.js"
import type { TransportOptions } from "../runtime/settings.js"

/** A transport over a channel. `command` is the program and the arguments of a server that is a process. */
export const overChannel = (
  channel: OpenChannel,
  options: TransportOptions,
  command?: ReadonlyArray<string>
): Effect.Effect<Context.Context<Services>, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    const given = yield* provided
    const core = new Core(yield* makeParts(options, given), { command })
    return servicesOf(yield* open(core, given, (dispatcher) => new ChannelDriver(channel, core, dispatcher)))
  })
