/** A GET stream that reconnects itself. A call's stream and the listener's go through the same loop. */
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import type * as Schedule from "effect/Schedule"
import type * as Stream from "effect/Stream"
import type { ServerEvent } from "./internal/http/eventStream.js"
import type {
  MediaType,
  MissingMediaType,
  NoSessionYet,
  RequestError,
  ResumeExhausted,
  StreamEnded,
  TransportError
} from "./McpError.js"

export type { ServerEvent }

export interface OpenOptions {
  /** The id of the last event that you have. */
  readonly cursor?: string | undefined
  /** Fail with `NoSessionYet` if the server has issued no session. */
  readonly requireSession?: boolean | undefined
  /** A connection that is silent for this long counts as broken. There is no limit by default. */
  readonly readTimeout?: Duration.DurationInput | undefined
}

export interface Options extends OpenOptions {
  /** The budget for reconnecting, which starts afresh with each event. The default is the transport's `resume`. */
  readonly schedule?: Schedule.Schedule<unknown, TransportError> | undefined
}

export type OpenError = RequestError | MediaType | MissingMediaType | NoSessionYet

export interface ResumableStream {
  /**
   * Opens nothing until pulled, and resumes from the last event delivered. A break after an event without an id is
   * `StreamEnded`, since resuming would repeat that event. It ends when the server ends it without a `retry` field.
   */
  open(options?: Options): Stream.Stream<ServerEvent, OpenError | StreamEnded | ResumeExhausted>
}

/** `HttpTransport.layer` provides it. */
export const ResumableStream: Context.Tag<ResumableStream, ResumableStream> = Context.GenericTag(
  "effect-mcp-client/ResumableStream"
)
