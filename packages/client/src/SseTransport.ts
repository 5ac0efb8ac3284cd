/** The HTTP+SSE transport of 2024-11-05. `McpClient` finds it unaided; this is for skipping the detection. */
import type * as Context from "effect/Context"
import * as Effect from "#compat/Effect"
import * as Layer from "#compat/Layer"
import type * as Scope from "effect/Scope"
import { HttpLink, type HttpOptions } from "./internal/http/HttpLink.js"
import { open, provided } from "./internal/connection/compose.js"
import { type Services, servicesOf } from "./internal/connection/services.js"
import { endingWithSignIn } from "./internal/http/signOut.js"
import { sseDriver } from "./internal/http/sse2024.js"
import type { InvalidOption, Url } from "./McpError.js"
import type { Wire } from "./Wire.js"

export type Options = HttpOptions

export const make = (
  options: Options
): Effect.Effect<Context.Context<Services>, Url | InvalidOption, Wire | Scope.Scope> =>
  Effect.gen(function* () {
    const given = yield* provided
    const link = yield* HttpLink.make(options, given)
    const { core } = link
    const opened = yield* open(core, given, (dispatcher) => sseDriver(link, dispatcher))
    yield* endingWithSignIn(link, opened.connection)
    return servicesOf(opened)
  })

export const layer = (options: Options): Layer.Layer<Services, Url | InvalidOption, Wire> =>
  Layer.effectContext(make(options))
