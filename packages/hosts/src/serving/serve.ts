/** The server's side of one session-era conversation. `Bridge` puts a host of any era in front of it. */
import * as Cause from "#compat/Cause"
import * as Effect from "#compat/Effect"
import * as FiberMap from "effect/FiberMap"
import * as Queue from "#compat/Queue"
import type * as Scope from "effect/Scope"
import * as Stream from "#compat/Stream"
import type { Channel } from "effect-mcp-client/ChannelTransport"
import type { CallOptions } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import { Downstream } from "../bridge/Downstream.js"
import { declinedFor, failure, notice, success } from "../bridge/envelopes.js"
import { initializeResult } from "../bridge/translate.js"
import { encode } from "#internal/protocol/errors"
import { writeJson } from "#internal/protocol/values/json"
import { keyOf } from "#internal/protocol/values/largeIntegers"
import {
  Code,
  type Declined,
  isReply,
  isRequest,
  messagesIn,
  metaOf,
  objectOr,
  parseJson
} from "#internal/protocol/messages"
import { once } from "#internal/protocol/once"
import { reasonOf } from "#internal/protocol/values/text"
import type { Envelope, JsonObject, Notification, Request, ServerDescription } from "#internal/protocol/types"
import type { Questions } from "./Questions.js"

/** What is served. */
export interface Offering {
  readonly server: ServerDescription
  /** In place of those of `server`, as they stand when a host connects. */
  readonly instructions?: Effect.Effect<string | undefined>
  readonly questions: Questions
  /** Tells the host what comes unasked, until the scope closes. What it gives waits until all so far has been told. */
  forward(host: Downstream): Effect.Effect<Effect.Effect<void>, never, Scope.Scope>
  /** The scope is the conversation's. */
  perform(method: string, params: JsonObject, options: CallOptions): Effect.Effect<JsonObject, CallError, Scope.Scope>
  readonly decline: (error: CallError) => Declined
}

/** Waits while the host is behind with its reading. */
export const tell = (host: Downstream, notification: Notification): Effect.Effect<void> =>
  Effect.suspend(() => (host.tell(notification), host.room()))

/** The host has its own timeouts, and cancels what it no longer waits for. */
const timeout = "24 hours"

/** Ends when `incoming` does, and cancels the calls that are still open. */
export const serve = <E>(
  offering: Offering,
  incoming: Stream.Stream<string, E>,
  send: (text: string) => Effect.Effect<void, E>
): Effect.Effect<void, E> =>
  Effect.gen(function* () {
    const host = new Downstream()
    const writer = yield* host.start(({ text }) => send(text))
    const running = yield* FiberMap.make<unknown>()
    let capabilities: JsonObject = {}

    const caughtUp = yield* offering.forward(host)

    const optionsFor = (request: Request): CallOptions => {
      const { progressToken, [once]: mark, ...meta } = metaOf(request)
      const safe = mark === undefined ? undefined : false
      const options = { timeout, safe, meta: Object.keys(meta).length > 0 ? meta : undefined } as const
      if (progressToken === undefined) return options
      let progress = 0
      // To wait for a host that is behind would hold up the server's other calls. A later report replaces this one.
      const report = (params: JsonObject) =>
        Effect.sync(
          () => host.outbox.load < 1 && host.tell(notice("notifications/progress", { ...params, progressToken }))
        )
      return {
        ...options,
        onProgress: (params) => report({ ...params, progress: (progress = params.progress) }),
        onTask: ({ statusMessage }) => report({ progress: ++progress, message: statusMessage })
      }
    }

    const perform = (request: Request): Effect.Effect<JsonObject, CallError, Scope.Scope> => {
      const { _meta, ...params } = objectOr(request.params)
      if (request.method === "initialize") {
        capabilities = objectOr(params.capabilities)
        const { server } = offering
        return Effect.map(offering.instructions ?? Effect.succeed(server.instructions), (instructions) =>
          initializeResult({ ...server, instructions }, params.protocolVersion)
        )
      }
      const performed = offering.perform(request.method, params, optionsFor(request))
      return offering.questions.during(performed, host, capabilities.elicitation !== undefined)
    }

    const reply = (request: Request) =>
      Effect.match(perform(request), {
        onSuccess: (result) => success(request.id, result),
        onFailure: (error) => failure(request.id, declinedFor(request, error, offering.decline))
      }).pipe(
        Effect.tap(caughtUp),
        Effect.flatMap((reply) => Effect.fromResult(encode(reply))),
        Effect.catchCause((cause) =>
          Effect.succeed(
            writeJson(failure(request.id, { code: Code.internal, message: reasonOf(Cause.squash(cause)) }))
          )
        ),
        Effect.map((text) => host.write(text))
      )

    const take = (message: Envelope) => {
      if (isRequest(message)) return FiberMap.run(running, keyOf(message.id), reply(message))
      if (isReply(message)) return Effect.sync(() => host.answered(message))
      const isCancel = message.method === "notifications/cancelled"
      return isCancel ? FiberMap.remove(running, keyOf(objectOr(message.params).requestId)) : Effect.void
    }

    const reader = Stream.runForEach(incoming, (text) => Effect.forEach(messagesIn(parseJson(text)), take))
    yield* Effect.raceFirst(reader, writer)
  }).pipe(Effect.scoped)

/** The client's end of a conversation within this process. */
export const channelTo = (offering: Offering): Effect.Effect<Channel, never, Scope.Scope> =>
  Effect.gen(function* () {
    const [there, back] = [yield* Queue.unbounded<string, Cause.Done>(), yield* Queue.bounded<string, Cause.Done>(64)]
    const post = (mailbox: Queue.Queue<string, Cause.Done>) => (text: string) =>
      Effect.asVoid(Queue.offer(mailbox, text))
    yield* Effect.forkScoped(Effect.interruptible(serve(offering, Stream.fromQueue(there), post(back))))
    return { send: post(there), incoming: Stream.fromQueue(back) }
  })
