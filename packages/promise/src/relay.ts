/** The bridge, with the facade's options, for `sdkTransport`. It is built beside the facade, and shares its chunks. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Mailbox from "effect/Mailbox"
import * as Scope from "effect/Scope"
import * as Bridge from "effect-mcp-client/Bridge"
import * as HttpTransport from "effect-mcp-client/HttpTransport"
import type { CallError } from "effect-mcp-client/McpError"
import { NodeWire } from "effect-mcp-client/node"
import { type Budgets, budgetsOf } from "./client/budgets.js"
import { misconfigured } from "./client/misuse.js"
import { credentialsOf, isCommand } from "./client/open.js"
import type { Command, Options } from "./client/types.js"
import { run } from "./run.js"

export interface Relay {
  /** Takes one envelope of the host's, as JSON text. */
  readonly send: (text: string) => void
  readonly close: () => Promise<void>
}

const transportOf = (
  target: string | URL | Command,
  options: Options,
  budgets: Budgets
): Layer.Layer<HttpTransport.Services, CallError> => {
  if (isCommand(target)) {
    const loaded = Effect.promise(() => import("./client/stdio.js"))
    return Layer.unwrapEffect(Effect.map(loaded, ({ stdioLayer }) => stdioLayer({ ...options, ...target, ...budgets })))
  }
  const { auth = Layer.empty, signer = Layer.empty } = credentialsOf(target, options)
  return HttpTransport.layer({ ...options, ...budgets, url: target }).pipe(
    Layer.provide(auth),
    Layer.provide(signer),
    Layer.provide(NodeWire.layer(options))
  )
}

export const relay = (
  target: string | URL | Command,
  options: Options,
  receive: (text: string) => void
): Promise<Relay> => {
  // The official client handles a notification a microtask later than a reply, and would drop a call's last progress.
  const send = (text: string) => Effect.promise(async () => receive(text))
  const start = (scope: Scope.CloseableScope) =>
    Effect.gen(function* () {
      yield* misconfigured(target, options) ?? Effect.void
      const services = yield* Layer.buildWithScope(transportOf(target, options, yield* budgetsOf(options)), scope)
      const inbox = yield* Mailbox.make<string>()
      const { protocolVersion } = options
      const bridge = yield* Bridge.run({ incoming: Mailbox.toStream(inbox), send, protocolVersion }).pipe(
        Effect.provide(services),
        Effect.onExit((exit) => Scope.close(scope, exit)),
        Effect.forkDaemon
      )
      return {
        send: (text: string) => void inbox.unsafeOffer(text),
        close: () => run(Effect.zipRight(inbox.end, Fiber.join(bridge)))
      }
    }).pipe(Effect.onExit((exit) => (exit._tag === "Failure" ? Scope.close(scope, exit) : Effect.void)))
  return run(Effect.flatMap(Scope.make(), start), options.signal)
}
