import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as FiberId from "effect/FiberId"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { Io, type NotifyError, SessionLost, type TransportError } from "../../McpError.js"
import type { Position } from "../protocol/Position.js"
import type { Envelope } from "../protocol/types.js"
import type { Session } from "../../Session.js"
import type * as Wire from "../../Wire.js"
import type { Attempt } from "./Attempt.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Driver, OpenStream } from "./Driver.js"
import { withDelivery } from "../protocol/errors.js"
import type { Dispatcher } from "./Dispatcher.js"
import { streamEnded } from "./resume.js"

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

  constructor(
    private readonly open: OpenChannel,
    private readonly session: Session,
    private readonly dispatcher: Dispatcher
  ) {}

  request(call: Attempt): Effect.Effect<void, TransportError> {
    const { deadline } = call
    return Effect.flatMap(this.connected(call.request, deadline), ([line, channel]) => {
      if (line !== this.line) return Deferred.await(line.ended)
      call.elsewhere = true
      deadline.delivery = "unknown"
      // Apart from the caller, whose interruption must not leave half a message on the line.
      const sent = this.send(line, channel, call.body, call.headers, call)
      return Effect.sync(() => void this.session.lifetime.fork(sent, call.caller))
    })
  }

  notify(
    message: Envelope,
    body: string,
    headers: Wire.Headers | undefined,
    deadline: Deadline
  ): Effect.Effect<void, NotifyError> {
    if (!this.line && deadline.parting) return Effect.void
    return this.connected(message, deadline).pipe(
      Effect.flatMap(([line, channel]) => {
        deadline.delivery = "unknown"
        return deadline.guard(this.send(line, channel, body, headers))
      }),
      Effect.mapError(asNotifyError)
    )
  }

  listen(_position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError> {
    return Effect.map(this.connected({}, deadline), ([line]) => (onEnd) => {
      this.session.lifetime.fork(Effect.map(Effect.flip(Deferred.await(line.ended)), onEnd))
    })
  }

  end(): Effect.Effect<void> {
    return Effect.void
  }

  private connected(message: Envelope, deadline: Deadline): Effect.Effect<readonly [Line, Channel], TransportError> {
    if (deadline.failure) return Effect.fail(deadline.failure)
    if (!this.line && this.session.lost && message.method !== "initialize") {
      return Effect.fail(new SessionLost({ message: "The session ended with its connection.", delivery: "not-run" }))
    }
    const line = this.line ?? this.start()
    return Effect.flatMap(Deferred.poll(line.opened), (done) =>
      Effect.mapBoth(done._tag === "Some" ? done.value : deadline.guard(Deferred.await(line.opened)), {
        onSuccess: (channel) => [line, channel] as const,
        onFailure: (error) => withDelivery(error, "not-run")
      })
    )
  }

  private send(
    line: Line,
    channel: Channel,
    text: string,
    headers?: Wire.Headers,
    call?: Attempt
  ): Effect.Effect<void, TransportError> {
    return Effect.tapError(channel.send(text, headers), (error) =>
      Effect.sync(() => {
        call?.fail(error)
        if (error._tag === "SessionLost") this.drop(line, error)
      })
    )
  }

  private start(): Line {
    const line: Line = { opened: Deferred.unsafeMake(FiberId.none), ended: Deferred.unsafeMake(FiberId.none) }
    this.line = line
    const read = this.open.pipe(
      Effect.tap((channel) => Deferred.succeed(line.opened, channel)),
      Effect.flatMap((channel) => Stream.runForEach(channel.incoming, (text) => this.receive(text))),
      Effect.zipRight(streamEnded("The server closed the connection.")),
      Effect.catchAll((error) => Effect.sync(() => this.drop(line, error)))
    )
    this.session.lifetime.fork(Effect.scoped(Effect.raceFirst(read, Deferred.await(line.ended))))
    return line
  }

  private receive(text: string): Effect.Effect<void> {
    this.dispatcher.receive(text)
    const { congestion } = this.dispatcher
    if (!congestion) return Effect.void
    return Effect.async<void>((resume) =>
      congestion.load < 1 ? resume(Effect.void) : congestion.onRoom(() => resume(Effect.void))
    )
  }

  private drop(line: Line, error: TransportError): void {
    if (this.line !== line) return
    this.line = undefined
    this.session.lose(this.session.generation)
    this.dispatcher.failWaiting(withDelivery(error, "unknown"))
    Deferred.unsafeDone(line.opened, Exit.fail(error))
    Deferred.unsafeDone(line.ended, Exit.fail(error))
  }
}
