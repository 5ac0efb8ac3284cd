import * as Deferred from "#compat/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "#compat/Fiber"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { Io, type NotifyError, type TransportError } from "../../McpError.js"
import type { Position } from "../stream/Position.js"
import { isStateless } from "../protocol/routing.js"
import type { Envelope } from "../protocol/types.js"
import type { Core } from "./Core.js"
import type * as Wire from "../../Wire.js"
import type { Attempt } from "./Attempt.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Driver, Notice } from "./Driver.js"
import { streamEnded, withDelivery } from "../protocol/errors.js"
import type { Dispatcher } from "./Dispatcher.js"
import type { OpenStream } from "../listener/Listened.js"
import { roomIn } from "../runtime/Feed.js"
import { loseSession, sessionLost } from "../session/lose.js"

/** A two-way line that carries whole messages as JSON text. */
export interface Channel {
  /** Fail with `SessionLost` to have the channel closed and opened again. */
  send(text: string, headers?: Wire.Headers): Effect.Effect<void, TransportError>
  readonly incoming: Stream.Stream<string, TransportError>
}

export type OpenChannel = Effect.Effect<Channel, TransportError, Scope.Scope>

interface Line {
  readonly opened: Deferred.Deferred<Channel, TransportError>
  readonly ended: Deferred.Deferred<never, TransportError>
}

const asNotifyError = (error: TransportError): NotifyError => {
  switch (error._tag) {
    case "Frame":
    case "MediaType":
    case "MissingMediaType":
    case "NotAMessage":
    case "ResumeExhausted":
    case "StreamEnded":
    case "Unanswered":
      return new Io({ message: error.message, reason: "broken", delivery: error.delivery })
    default:
      return error
  }
}

/** stdio and the HTTP+SSE transport of 2024. The channel is the session: it opens on need, and ends with it. */
export class ChannelDriver implements Driver {
  readonly sharesOneStream = true
  private line: Line | undefined
  /** Reads the latest line, and closes it. */
  private reader: Fiber.Fiber<unknown, unknown> | undefined

  constructor(
    private readonly open: OpenChannel,
    private readonly core: Pick<Core, "http" | "known" | "lifetime" | "session">,
    private readonly dispatcher: Dispatcher
  ) {}

  get hangUp(): Effect.Effect<void> {
    return Effect.sync(
      () => this.line && this.drop(this.line, streamEnded("The client hung up on a server that did not answer."))
    )
  }

  request(attempt: Attempt): Effect.Effect<void, TransportError> {
    const { caller, deadline, delivery } = attempt.call
    return Effect.flatMap(this.connected(attempt.request, deadline), ([line, channel]) => {
      if (line !== this.line) return Deferred.await(line.ended)
      this.dispatcher.expectElsewhere(attempt)
      delivery.sent()
      deadline.setAtServer(!this.core.http)
      const sent = Effect.tapError(channel.send(attempt.body, attempt.headers), (error) =>
        Effect.sync(() => {
          if (
            error.delivery === "not-run" &&
            !attempt.outcome &&
            this.dispatcher.find(attempt.request.id) === attempt
          ) {
            delivery.turnedAway()
          }
          attempt.fail(error)
          if (error._tag === "SessionLost") this.drop(line, error)
        })
      )
      // Apart from the caller, whose interruption must not leave half a message on the line.
      return Effect.sync(() => void this.core.lifetime.fork(Effect.ignore(sent), caller.context))
    })
  }

  notify({ body, call: { deadline, delivery }, headers, message }: Notice): Effect.Effect<void, NotifyError> {
    if (!this.line && deadline.parting) return Effect.void
    return this.connected(message, deadline).pipe(
      Effect.flatMap(([line, channel]) => {
        delivery.sent()
        return Effect.tapError(deadline.guard(channel.send(body, headers)), (error) =>
          Effect.sync(() => {
            if (error.delivery === "not-run") delivery.turnedAway()
            if (error._tag === "SessionLost") this.drop(line, error)
          })
        )
      }),
      Effect.mapError(asNotifyError)
    )
  }

  listen(_position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError> {
    return Effect.map(this.connected({}, deadline), ([line]) => (onEnd) => {
      this.core.lifetime.fork(Effect.map(Effect.flip(Deferred.await(line.ended)), onEnd))
    })
  }

  end(): Effect.Effect<void> {
    return Effect.void
  }

  private connected(message: Envelope, deadline: Deadline): Effect.Effect<readonly [Line, Channel], TransportError> {
    if (deadline.failure) return Effect.fail(deadline.failure)
    if (!this.line && this.core.known.lost && message.method !== "initialize" && !isStateless(message)) {
      return Effect.fail(sessionLost("The session ended with its connection."))
    }
    const line = this.line ?? this.start()
    return Effect.flatMap(Deferred.poll(line.opened), (done) =>
      Effect.mapBoth(done._tag === "Some" ? done.value : deadline.guard(Deferred.await(line.opened)), {
        onSuccess: (channel) => [line, channel] as const,
        onFailure: (error) => withDelivery(error, "not-run")
      })
    )
  }

  private start(): Line {
    const line: Line = { opened: Deferred.makeUnsafe(), ended: Deferred.makeUnsafe() }
    this.line = line
    // A server may hold a port or a lock, so the last one is gone before the next starts.
    const read = Effect.andThen(this.reader ? Fiber.await(this.reader) : Effect.void, this.open).pipe(
      Effect.tap((channel) => Deferred.succeed(line.opened, channel)),
      Effect.flatMap((channel) => Stream.runForEach(channel.incoming, (text) => this.receive(text))),
      Effect.andThen(streamEnded("The server closed the connection.")),
      Effect.tapError((error) => Effect.sync(() => this.drop(line, error)))
    )
    this.reader = this.core.lifetime.fork(
      Effect.ignore(Effect.scoped(Effect.raceFirst(read, Deferred.await(line.ended))))
    )
    return line
  }

  private receive(text: string): Effect.Effect<void> {
    this.dispatcher.receive(text)
    const { congestion } = this.dispatcher
    if (!congestion) return Effect.void
    this.dispatcher.stall(congestion)
    return roomIn(congestion)
  }

  private drop(line: Line, error: TransportError): void {
    if (this.line !== line) return
    this.line = undefined
    loseSession(this.core.session, this.core.known.generation)
    this.dispatcher.failWaiting(withDelivery(error, "unknown"))
    Deferred.doneUnsafe(line.opened, Exit.fail(error))
    Deferred.doneUnsafe(line.ended, Exit.fail(error))
  }
}
