/** The operations of `HttpTransport` that deal in bodies and events rather than in messages. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import type {
  MediaType,
  MissingMediaType,
  NoSessionYet,
  RequestError,
  ResumeExhausted,
  StreamEnded
} from "../../McpError.js"
import { parseHeaders } from "../protocol/endpoint.js"
import { objectOr, parseJson } from "../protocol/messages.js"
import { Position } from "../protocol/Position.js"
import { mediaTypeOf } from "../protocol/responses.js"
import { mayReopen } from "../protocol/retry.js"
import type * as ResumableStream from "../../ResumableStream.js"
import type * as Wire from "../../Wire.js"
import { Budget } from "../runtime/Budget.js"
import { type Deadline, unlimited } from "../runtime/Deadline.js"
import { eventStream, type Pump, type ServerEvent } from "./eventStream.js"
import type { ResponseReader } from "./ResponseReader.js"
import type { HttpLink } from "./HttpLink.js"
import type { Connection } from "../connection/Connection.js"
import { reconnect, streamEnded, unresumable } from "../connection/resume.js"
import { noSessionYet } from "../connection/services.js"
import { allowanceOf, parseMillis, type Timeouts } from "../runtime/settings.js"

export interface HttpResponse {
  readonly status: number
  readonly headers: Wire.Headers
  readonly body: string
}

export type HttpReply =
  | ({ readonly _tag: "Complete" } & HttpResponse)
  | {
      readonly _tag: "Streaming"
      readonly status: number
      readonly headers: Wire.Headers
      /** Run it once, within the scope. */
      readonly events: Stream.Stream<ServerEvent, RequestError>
    }

export interface PostOptions extends Timeouts {
  /** Fail with `NoSessionYet` if the server has issued no session. */
  readonly requireSession?: boolean | undefined
  /** For this request alone. */
  readonly headers?: Readonly<Record<string, string | undefined>> | undefined
}

export type ListenOptions = Pick<PostOptions, "headers"> & Pick<ResumableStream.OpenOptions, "readTimeout">

type WrongType = MediaType | MissingMediaType
type OpenError = RequestError | WrongType

export class RawHttp {
  constructor(
    private readonly link: HttpLink,
    private readonly connection: Connection
  ) {}

  post(body: string, options: PostOptions): Effect.Effect<HttpResponse, RequestError | WrongType | NoSessionYet> {
    return Effect.scoped(
      Effect.flatMap(this.open(body, options), ([exchange]): Effect.Effect<HttpResponse, RequestError | WrongType> =>
        mediaTypeOf(exchange.head) === "text/event-stream"
          ? this.link.wrongType(exchange, "a whole body (postStreaming takes a stream)")
          : this.whole(exchange)
      )
    )
  }

  postStreaming(
    body: string,
    options: PostOptions
  ): Effect.Effect<HttpReply, RequestError | NoSessionYet, Scope.Scope> {
    return Effect.flatMap(this.open(body, options), ([exchange, deadline]): Effect.Effect<HttpReply, RequestError> => {
      const { headers, status } = exchange.head
      if (mediaTypeOf(exchange.head) !== "text/event-stream") {
        return Effect.map(this.whole(exchange), (response) => ({ _tag: "Complete", ...response }))
      }
      const events = eventStream(this.link.session, (pump) => pump(exchange, new Position(), deadline))
      return Effect.succeed({ _tag: "Streaming", status, headers, events })
    })
  }

  delete(): Effect.Effect<HttpResponse, RequestError | NoSessionYet> {
    const { session } = this.link
    const end = session.lifetime.run("DELETE", session.settings.allowance, (deadline) =>
      Effect.flatMap(this.link.delete(deadline), (exchange) => this.whole(exchange))
    )
    return this.needSession(true).pipe(
      Effect.zipRight(end),
      Effect.tap(() => void (session.token = undefined))
    )
  }

  openStream(options: ResumableStream.OpenOptions): Stream.Stream<ServerEvent, ResumableStream.OpenError> {
    return eventStream(this.link.session, (pump) =>
      Effect.zipRight(
        this.needSession(options.requireSession),
        this.get(pump, new Position(options.cursor), options, () => {})
      )
    )
  }

  openListen(body: string, options: ListenOptions): Stream.Stream<ServerEvent, RequestError | WrongType> {
    return eventStream(this.link.session, (pump) =>
      this.timed(options, (deadline) =>
        this.send(body, options, deadline).pipe(
          Effect.flatMap((exchange) => this.link.asStream(exchange)),
          Effect.flatMap((exchange) => pump(exchange, new Position(), deadline))
        )
      )
    )
  }

  resumable(
    options: ResumableStream.Options
  ): Stream.Stream<ServerEvent, ResumableStream.OpenError | StreamEnded | ResumeExhausted> {
    const { session } = this.link
    const { lifetime } = session
    return eventStream(session, (pump) => {
      const position = new Position(options.cursor)
      const { generation } = session
      let opened = false
      const read = Effect.suspend((): Effect.Effect<void, OpenError | StreamEnded> =>
        generation === session.generation
          ? Effect.flatMap(
              this.get(pump, position, options, () => (opened = true)),
              () =>
                position.retry === undefined ? Effect.void : streamEnded("The server ended the stream, to be polled.")
            )
          : streamEnded("The session that the stream belonged to was lost.")
      )
      const decide = (cause: OpenError | StreamEnded): Effect.Effect<void, OpenError | StreamEnded> => {
        if (generation !== session.generation) return Effect.fail(cause)
        if (cause._tag !== "Timeout" && !mayReopen(cause)) return Effect.fail(cause)
        return opened && !position.resumable ? unresumable(position, cause) : Effect.void
      }
      const budget = new Budget(options.schedule ?? session.settings.resume)
      const kept = Effect.catchAll(read, (cause) =>
        lifetime.run("The stream", unlimited, (deadline) =>
          reconnect({ lifetime, deadline, position, budget, read, decide }, cause)
        )
      )
      return Effect.zipRight(this.needSession(options.requireSession), kept)
    })
  }

  private get(pump: Pump, position: Position, options: ResumableStream.OpenOptions, onOpen: () => void) {
    return this.timed(options, (deadline) =>
      Effect.flatMap(this.link.get(position.lastEventId, deadline, false), (exchange) => {
        onOpen()
        return pump(exchange, position, deadline)
      })
    )
  }

  private timed<E>({ readTimeout }: ListenOptions, use: (deadline: Deadline) => Effect.Effect<void, E>) {
    return Effect.flatMap(parseMillis("readTimeout", readTimeout, Infinity), (idle) =>
      this.link.session.lifetime.run("The stream", { idle, total: Infinity }, use)
    )
  }

  private open(body: string, options: PostOptions) {
    const { lifetime, settings } = this.link.session
    return Effect.gen(this, function* () {
      yield* this.needSession(options.requireSession)
      const allowance = allowanceOf(settings, options)
      if ("_tag" in allowance) return yield* allowance
      const deadline = yield* Effect.acquireRelease(
        Effect.sync(() => lifetime.start("The POST", allowance)),
        (started) => Effect.sync(() => started.finish())
      )
      return [yield* this.send(body, options, deadline), deadline] as const
    })
  }

  private send(body: string, { headers = {} }: ListenOptions, deadline: Deadline) {
    const message = objectOr(parseJson(body))
    return Effect.flatMap(parseHeaders(headers), (own) =>
      this.link.post(message, body, this.connection.headersFor(message, own), deadline)
    )
  }

  private whole(exchange: ResponseReader): Effect.Effect<HttpResponse, RequestError> {
    const { headers, status } = exchange.head
    return Effect.map(exchange.text(this.link.session.settings.maxMessageSize), (body) => ({ status, headers, body }))
  }

  private needSession(required: boolean | undefined): Effect.Effect<void, NoSessionYet> {
    return Effect.suspend(() => (required && this.link.session.token === undefined ? noSessionYet() : Effect.void))
  }
}
