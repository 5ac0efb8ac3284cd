/** Keeps one client connected, and lends it to whoever opens the socket. */
import * as Deferred from "#compat/Deferred"
import * as Effect from "#compat/Effect"
import * as Exit from "effect/Exit"
import * as FiberSet from "effect/FiberSet"
import * as Scope from "#compat/Scope"
import * as Stream from "effect/Stream"
import * as SubscriptionRef from "#compat/SubscriptionRef"
import type { ClientOptions, McpClient } from "effect-mcp-client/McpClient"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { JsonObject } from "effect-mcp-client/Protocol"
import type { Socket } from "node:net"
import { Questions } from "#hosts/serving/Questions"
import { serve } from "#hosts/serving/serve"
import { lend } from "#hosts/serving/sharing"
import { OnEnd } from "../trace/Tap.js"
import { channelOn, listen } from "./socket.js"

export interface Options<E> {
  /** The caller has claimed it. */
  readonly path: string
  /** In milliseconds. */
  readonly idleTimeout: number
  readonly about: JsonObject
  readonly connect: (options: ClientOptions) => Effect.Effect<McpClient, E, Scope.Scope>
  readonly onReady: Effect.Effect<void>
}

/** Ends when it is told to stop, or when no borrower has used the server for `idleTimeout`. */
export const keep = <E>({
  about,
  connect,
  idleTimeout,
  onReady,
  path
}: Options<E>): Effect.Effect<void, E | InvalidOption> =>
  Effect.gen(function* () {
    const conversations = yield* FiberSet.make()
    const run = yield* FiberSet.runtime(conversations)()
    // The answer to "stop" comes once the server has ended, so the conversations outlast this scope.
    const running = yield* Effect.acquireRelease(Scope.make(), (scope, exit) => Scope.close(scope, exit))
    const stopped = yield* Deferred.make<void>()
    const uses = yield* SubscriptionRef.make(0)
    const count = (step: number) => SubscriptionRef.update(uses, (now) => now + step)

    const questions = new Questions()
    let endings = 0
    const connecting = Effect.provideService(connect({ onElicit: questions.onElicit }), OnEnd, () => void endings++)
    const client = yield* Scope.provide(connecting, running)
    const offering = lend(client, {
      questions,
      endings: () => endings,
      about,
      used: Effect.acquireRelease(count(1), () => count(-1)),
      stop: Effect.uninterruptible(Effect.tap(Scope.close(running, Exit.void), Deferred.succeed(stopped, undefined)))
    })
    const converse = (socket: Socket) => {
      const { incoming, send } = channelOn(socket)
      run(
        Effect.ensuring(
          Effect.ignore(serve(offering, incoming, send)),
          Effect.sync(() => socket.destroy())
        )
      )
    }
    yield* Scope.provide(listen(path, converse), running)
    yield* onReady

    const idle = SubscriptionRef.changes(uses).pipe(
      Stream.debounce(idleTimeout),
      Stream.filter((now) => now === 0),
      Stream.runHead
    )
    yield* Effect.race(idle, Deferred.await(stopped))
    yield* Scope.close(running, Exit.void)
    yield* Effect.timeoutOption(FiberSet.awaitEmpty(conversations), "1 second")
  }).pipe(Effect.scoped)
