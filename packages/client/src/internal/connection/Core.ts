import * as Effect from "effect/Effect"
import * as Semaphore from "#compat/Semaphore"
import type { RequestError } from "../../McpError.js"
import type { Session } from "../../Session.js"
import type { Hub } from "../listener/Hub.js"
import type { Local, Remote } from "../call/identity.js"
import { RequestIds } from "../protocol/messages.js"
import type { RequestId } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import type { Settings } from "../runtime/settings.js"
import type { Known } from "../session/SessionState.js"
import type { Status } from "../session/Status.js"
import type { Resume } from "../stream/resume.js"

/** What the layers above HTTP need to know of it. */
export interface HttpSide extends Remote {
  readonly ids: RequestIds
  readonly credentials: Remote["credentials"] & {
    /** Counts each new token and each cookie set: after either, the server may take the client for someone else. */
    readonly changes: number
    /** The last that was sent. */
    readonly token: string | undefined
    readonly mayChangeUnseen: boolean
    /** Whose they are, if the `BearerAuth` says. */
    readonly account: string | undefined
    /** There is a `BearerAuth` to take a challenge to. */
    readonly recovers: boolean
    /** Counts the challenges that it has mended. */
    readonly recoveries: number
    /** Brings `changes` up to date without sending anything. */
    check(deadline: Deadline): Effect.Effect<void, RequestError>
  }
  /** What requests carry at present that no error may, with the headers that one call added. */
  secrets(added?: Readonly<Record<string, string>>): ReadonlyArray<string | undefined>
}

/** What a connection has on any transport. */
export interface Parts {
  readonly session: Session
  readonly status: Status
  readonly hub: Hub
  readonly resume: Resume
  readonly lifetime: Lifetime
  readonly settings: Settings
}

/** How the server is reached. Another kind of channel has neither. */
export interface Reach {
  readonly http?: HttpSide | undefined
  readonly local?: Local | undefined
}

/** What the parts of one connection share. It is complete when it is built. */
export class Core implements Parts, Reach {
  readonly session: Session
  readonly status: Status
  readonly hub: Hub
  readonly resume: Resume
  readonly lifetime: Lifetime
  readonly settings: Settings
  readonly http: HttpSide | undefined
  readonly local: Local | undefined
  readonly ids: RequestIds
  private idPrefix: string | undefined
  private questions: Semaphore.Semaphore | undefined

  constructor(parts: Parts, reach: Reach) {
    this.session = parts.session
    this.status = parts.status
    this.hub = parts.hub
    this.resume = parts.resume
    this.lifetime = parts.lifetime
    this.settings = parts.settings
    this.http = reach.http
    this.local = reach.local
    this.ids = reach.http?.ids ?? new RequestIds()
  }

  get known(): Known {
    return this.session.known()
  }

  nextRequestId(): RequestId {
    const number = this.ids.next()
    return this.idPrefix === undefined ? number : `${this.idPrefix}-${number}`
  }

  /** From now on, ids cannot clash with those of another process or of a bridged host. */
  shareIds(): void {
    this.idPrefix ??= crypto.getRandomValues(new Uint32Array(2)).reduce((text, n) => text + n.toString(36), "")
  }

  /** Runs a handler once fewer than `maxOpenQuestions` are running. */
  inTurn<A, E>(answer: Effect.Effect<A, E>): Effect.Effect<A, E> {
    return (this.questions ??= Semaphore.makeUnsafe(this.settings.maxOpenQuestions)).withPermits(1)(answer)
  }
}
