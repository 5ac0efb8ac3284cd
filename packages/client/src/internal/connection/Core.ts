import * as Effect from "effect/Effect"
import type { Tracer } from "effect/Tracer"
import type { Listener } from "../../Listener.js"
import type { RequestError } from "../../McpError.js"
import type { ResumableStream } from "../../ResumableStream.js"
import type { ServerRequestHandler } from "../../ServerRequestHandler.js"
import type { Session } from "../../Session.js"
import type { Endpoint } from "../protocol/endpoint.js"
import type { RequestId } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import type { Settings } from "../runtime/settings.js"
import type { Hub } from "../listener/Hub.js"
import type { Reception } from "../session/Reception.js"
import type { Known } from "../session/SessionState.js"
import { Status } from "../session/Status.js"

/** What the layers above HTTP need to know of it. */
export interface HttpSide {
  readonly endpoint: Endpoint
  /** Counts each new token and each cookie set: after either, the server may take the client for someone else. */
  readonly credentialChanges: number
  readonly signs: boolean
  /** Whose credentials its `BearerAuth` has, if that says. */
  readonly account: string | undefined
  /** There is a `BearerAuth` to take a challenge to. */
  readonly recovers: boolean
  /** Brings `credentialChanges` up to date without sending anything. */
  checkCredential(deadline: Deadline): Effect.Effect<void, RequestError>
  /** What requests carry at present that no error may, with the headers that one call added. */
  secrets(added?: Readonly<Record<string, string | undefined>>): ReadonlyArray<string | undefined>
}

/** What the client, or the bridge, on top of a connection tells it. */
export interface Owner {
  readonly isClient?: boolean
  /** Without one, a server's requests wait in the queue with its notifications. */
  readonly handler?: ServerRequestHandler | undefined
  readonly tracesContent?: boolean
  /** Makes every span, in place of the tracer of each call's fiber. */
  readonly tracer?: Tracer | undefined
  /** The listener was refused in a way that a server of the other era would refuse it. */
  readonly doubtEra?: () => void
  /** Hands over what is still queued, when the connection has closed. */
  readonly flush?: () => Effect.Effect<void>
}

/** The services of one connection, resolved once. */
export interface Parts {
  readonly session: Session
  readonly listener: Listener
  readonly reception: Reception
  readonly resume: NonNullable<ResumableStream["resume"]>
  readonly lifetime: Lifetime
  readonly settings: Settings
}

/** What every part of one connection shares. */
export class Core implements Parts {
  readonly session: Session
  readonly listener: Listener
  readonly reception: Reception
  readonly resume: Parts["resume"]
  readonly lifetime: Lifetime
  readonly settings: Settings
  readonly hub: Hub
  readonly status: Status
  owner: Owner = {}
  /** Set by the HTTP transports. */
  http: HttpSide | undefined
  /** Set where the server is a process or a channel: ends it, so that the next message starts it afresh. */
  hangUp: Effect.Effect<void> | undefined
  /** Set where the server is a process: its program and arguments, which a journal knows it by. */
  command: ReadonlyArray<string> | undefined
  private requests = 0
  private idPrefix: string | undefined
  private questions: Effect.Semaphore | undefined

  /** `standsIn`: its transport is one of the user's own. */
  constructor(
    parts: Parts,
    readonly standsIn: boolean
  ) {
    this.session = parts.session
    this.listener = parts.listener
    this.reception = parts.reception
    this.resume = parts.resume
    this.lifetime = parts.lifetime
    this.settings = parts.settings
    this.hub = parts.reception.hub
    this.status = new Status(parts.session)
  }

  get known(): Known {
    return this.session.known()
  }

  nextRequestId(): RequestId {
    return this.idPrefix === undefined ? ++this.requests : `${this.idPrefix}-${++this.requests}`
  }

  /** From now on, ids cannot clash with those of another process or of a bridged host. */
  shareIds(): void {
    this.idPrefix ??= crypto.getRandomValues(new Uint32Array(2)).reduce((text, n) => text + n.toString(36), "")
  }

  /** Runs a handler once fewer than `maxOpenQuestions` are running. */
  inTurn<A, E>(answer: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return (this.questions ??= Effect.unsafeMakeSemaphore(this.settings.maxOpenQuestions)).withPermits(1)(answer)
  }

  end(): Effect.Effect<void> {
    this.status.close()
    this.hub.end()
    return Effect.zipRight(
      this.owner.flush?.() ?? Effect.void,
      Effect.suspend(() => this.lifetime.end())
    )
  }
}
