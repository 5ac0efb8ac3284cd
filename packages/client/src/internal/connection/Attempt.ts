import type * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { TransportError } from "../../McpError.js"
import type { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type * as Wire from "../../Wire.js"
import type { Delivery } from "../protocol/Delivery.js"
import type { Envelope, JsonObject, Notification, Progress, Request, RequestId } from "../protocol/types.js"
import type { Feed } from "../runtime/Feed.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Caller } from "../runtime/Lifetime.js"
import type { Timeouts } from "../runtime/settings.js"
import type { Stall } from "../runtime/Stall.js"
import type { Question } from "./questions/Question.js"

export interface EnvelopeOptions extends Timeouts {
  /** For this request alone. */
  readonly headers?: Readonly<Record<string, string | undefined>> | undefined
  /** Running it twice does no harm, so it may be sent again when its fate is unknown. `false` forbids that. */
  readonly safe?: boolean | undefined
  /** Gets the notifications that belong to this request, in order and before its reply, in place of the queue. */
  readonly onNotification?: ((notification: Notification) => void) | undefined
}

/** An error that may mean that the session is gone, and may as well be a tool's own. */
export interface Complaint {
  readonly status: number
  /** Its code and message, or else its body. */
  readonly words: string
}

/** All that another process needs to read the rest of a call's stream. */
export interface StreamPlace {
  readonly sessionId: string | undefined
  readonly protocolVersion: string | undefined
  readonly requestId: RequestId
  readonly cursor: string
}

/** What the client's own parts can set beside a caller's options. */
export interface RequestSettings extends EnvelopeOptions {
  /** `in-session` is never moved to a new session; `once` is never sent again at all. */
  readonly recovery?: "in-session" | "once" | undefined
  /** The JSON text to send first, where the caller wrote it. */
  readonly body?: string | undefined
  /** Where progress goes. `unwanted` when its token is there only to keep the deadline alive. */
  readonly progress?: Feed<Progress> | "unwanted" | undefined
  /** For a `subscriptions/listen`: gets its acknowledgement, and says of each notification whether to hand it on. */
  readonly listening?: { acknowledged(filter: JsonObject): void; admits(event: Notification): boolean } | undefined
  /** Takes a complaint as it is, for the request that tests another's. */
  readonly onComplaint?: ((complaint: Complaint) => void) | undefined
  /** Answers the server's requests on this call's own stream, in place of the owner's handler. */
  readonly handler?: ServerRequestHandler | undefined
  /** Told, as the call's own stream is read, where it could be resumed. */
  readonly onResumable?: ((place: StreamPlace) => void) | undefined
  /** Only `safe: true` lets it be sent again once it may have run. A tool's hints do not. */
  readonly ignoresHints?: boolean | undefined
  /** A 202 ends the call with no reply, rather than have it wait on the listener. */
  readonly acceptsSilence?: boolean | undefined
  /** No caller waits for it. */
  readonly background?: boolean | undefined
  /** A 401 or 403 fails it, and is not taken to the `BearerAuth`. */
  readonly noSignIn?: boolean | undefined
  /** It goes on while the client closes. */
  readonly parting?: boolean | undefined
}

/** What the attempts at one message share. */
export interface Sending {
  readonly settings: RequestSettings
  readonly deadline: Deadline
  readonly delivery: Delivery
  readonly caller: Caller
}

/** One attempt at a request, from when it is written until its reply has come. */
export class Attempt implements Sending {
  readonly settings: RequestSettings
  readonly deadline: Deadline
  readonly delivery: Delivery
  readonly caller: Caller
  outcome: Exit.Exit<Envelope, TransportError> | undefined
  wake: (() => void) | undefined
  /** The HTTP status that its reply came with. */
  status = 200
  /** Its reply is due on a stream that is not its own. */
  elsewhere = false
  /** Its own stream was opened. */
  streamed = false
  /** An error under another id, or a reply in an event of another type. It is the reply if nothing better comes. */
  lastResort: Envelope | undefined
  /** The server's questions that it is taken to be waiting for. */
  questions: Set<Question> | undefined
  /** Its own stream waits for a slow reader. */
  stall: Stall | undefined
  /** The dispatcher's count when it was sent, or last made progress. */
  activeAt = 0
  lastProgress: number

  constructor(
    readonly request: Request,
    readonly body: string,
    readonly headers: Wire.Headers | undefined,
    sending: Sending,
    readonly generation: number,
    /** Progress up to here has been reported, by an earlier attempt or connection. */
    public progressFloor: number
  ) {
    this.settings = sending.settings
    this.deadline = sending.deadline
    this.delivery = sending.delivery
    this.caller = sending.caller
    this.lastProgress = progressFloor
  }

  answer(reply: Envelope): void {
    this.settle(Exit.succeed(reply))
  }

  fail(error: TransportError): void {
    this.settle(Exit.fail(error))
  }

  awaitOutcome(): Effect.Effect<Envelope, TransportError> {
    return this.deadline.wait<Envelope, TransportError>((resume) => {
      this.wake = () => this.outcome && resume(this.outcome)
      this.wake()
    })
  }

  private settle(outcome: Exit.Exit<Envelope, TransportError>): void {
    if (this.outcome) return
    this.outcome = outcome
    this.wake?.()
  }
}

/** Stands for the reply to a request that was accepted with a bare 202. */
export const silence: Envelope = Object.freeze({})
