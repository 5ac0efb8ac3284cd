import type * as Context from "effect/Context"
import * as Effect from "#compat/Effect"
import type * as Scope from "effect/Scope"
import type { InvalidOption } from "../../McpError.js"
import { ChannelDriver, type OpenChannel } from "../connection/ChannelDriver.js"
import { makeParts, open, provided } from "../connection/compose.js"
import type { Local } from "../call/identity.js"
import { Core } from "../connection/Core.js"
import { type Services, servicesOf } from "../connection/services.js"
import type { TransportOptions } from "../runtime/settings.js"

/** A transport over a channel. `local` is given for a server that is a process. */
export const overChannel = (
  channel: OpenChannel,
  options: TransportOptions,
  local?: Local
): Effect.Effect<Context.Context<Services>, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    const given = yield* provided
    const core = new Core(yield* makeParts(options, given), { local })
    return servicesOf(yield* open(core, given, (dispatcher) => new ChannelDriver(channel, core, dispatcher)))
  })
