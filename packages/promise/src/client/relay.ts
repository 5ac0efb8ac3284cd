/** The bridge, with the facade's options, for `sdkTransport`. */
import type * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import * as Effect from "#compat/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Queue from "effect/Queue"
import * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as HttpTransport from "effect-mcp-client/HttpTransport"
import type { CallError } from "effect-mcp-client/McpError"
import { Wire } from "effect-mcp-client/Wire"
import type { Platform } from "../Platform.js"
import { type Budgets, budgetsOf } from "./budgets.js"
import { misconfigured } from "./misuse.js"
import { credentialsOf, isCommand } from "./open.js"
import type { Command, Options } from "./types.js"
import type { Line } from "#hosts/bridge/Downstream"
import { serve } from "#hosts/bridge/serve"
import { CurrentCaller } from "../caller.js"
import { attempt } from "../attempt.js"
import { asThisCaller, run } from "../run.js"

export interface Relay {
  /** Takes one envelope of the host's, as JSON text. */
  readonly send: (text: string) => void
  readonly close: () => Promise<void>
}

export type Start = (
  target: string | URL | Command,
  options: Options,
  receive: (text: string) => void
) => Promise<Relay>

type Transport = Layer.Layer<HttpTransport.Services, CallError>

const remote = (platform: Platform, url: string | URL, options: Options, budgets: Budgets): Transport => {
  const { auth = Layer.empty, signer = Layer.empty } = credentialsOf(platform, url, options)
  return HttpTransport.layer({ ...options, ...budgets, url }).pipe(
    Layer.provide(auth),
    Layer.provide(signer),
    Layer.provide(Layer.effect(Wire, platform.wire(options)))
  )
}

export const relayOn =
  (platform: Platform, local: (options: Command & Budgets) => Transport): Start =>
  (target, options, receive) => {
    const send = ({ caller, text }: Line) => {
      const whose = caller && Context.get(caller, CurrentCaller)
      // Async, since the official client handles a notification a microtask later than a reply, and would drop a
      // call's last progress.
      return Effect.orDie(Effect.suspend(() => attempt(async () => receive(text), whose)))
    }
    const start = (scope: Scope.Closeable) =>
      Effect.gen(function* () {
        yield* misconfigured(target, options) ?? Effect.void
        const budgets = yield* Effect.fromResult(budgetsOf(options))
        const transport = isCommand(target)
          ? local({ ...options, ...target, ...budgets })
          : remote(platform, target, options, budgets)
        const services = yield* Layer.buildWithScope(transport, scope)
        const inbox = yield* Queue.unbounded<Line, Cause.Done>()

        const { protocolVersion } = options
        const bridge = yield* serve(Stream.fromQueue(inbox), send, { protocolVersion }).pipe(
          Effect.provide(services),
          Effect.onExit((exit) => Scope.close(scope, exit)),
          Effect.forkDetach
        )
        return {
          send: (text: string) => void Queue.offerUnsafe(inbox, { text, caller: asThisCaller() }),
          close: () => run(Effect.andThen(Queue.end(inbox), Fiber.join(bridge)))
        }
      }).pipe(Effect.onExit((exit) => (exit._tag === "Failure" ? Scope.close(scope, exit) : Effect.void)))
    return run(Effect.flatMap(Scope.make(), start), options.signal)
  }
