import type * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type { TransportError } from "../../McpError.js"
import type { Envelope, JsonObject, Notification, Progress, Request, RequestId } from "../protocol/types.js"
import type { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type * as Wire from "../../Wire.js"
import type { Backlog } from "../runtime/Backlog.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Caller } from "../runtime/Lifetime.js"
import type { Timeouts } from "../runtime/settings.js"

export interface EnvelopeOptions extends Timeouts {
  /** For this request alone. */
  readonly headers?: Readonly<Record<string, string | undefined>> | undefined
  /** Running it twice does no harm, so it may be sent again when its fate is unknown. `false` forbids that. */
  readonly safe?: boolean | undefined
  /** Gets the notifications that belong to this request, in order and before its reply, in place of the queue. */
  readonly onNotification?: ((notification: Notification) => void) | undefined
}

export interface CallSettings extends EnvelopeOptions {
  /** `in-session` is never moved to a new session; `once` is never sent again at all. */
  readonly recovery?: "in-session" | "once" | undefined
  /** The JSON text to send first, where the caller wrote it. */
  readonly body?: string | undefined
  /** Where progress goes. `unwanted` when its token is there only to keep the deadline alive. */
  readonly progress?: Backlog<Progress> | "unwanted" | undefined
  readonly onAcknowledged?: ((filter: JsonObject) => void) | undefined
  /** Answers the server's requests on this call's own stream, in place of the session's handler. */
  readonly handler?: ServerRequestHandler | undefined
  /** A 202 ends the call with no reply, rather than have it wait on the standing stream. */
  readonly acceptsSilence?: boolean | undefined
  readonly background?: boolean | undefined
}

/** One attempt at a request, from when it is written until its reply has come. */
export class Attempt {
  outcome: Exit.Exit<Envelope, TransportError> | undefined
  wake: (() => void) | undefined
  /** Its reply is due on a stream that is not its own. */
  elsewhere = false
  /** Its reply came with a status that says it did not run. */
  turnedAway = false
  /** Its own stream was opened. */
  streamed = false
  /** An error under another id, which is its reply if nothing better comes. */
  strayError: Envelope | undefined
  /** The server's requests that came on its own stream. */
  questions: Array<RequestId> | undefined
  lastProgress = -Infinity

  constructor(
    readonly request: Request,
    readonly body: string,
    readonly headers: Wire.Headers | undefined,
    readonly settings: CallSettings,
    readonly deadline: Deadline,
    readonly caller: Caller,
    readonly generation: number,
    /** Progress up to here was reported by an earlier attempt. */
    readonly progressFloor: number
  ) {}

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
