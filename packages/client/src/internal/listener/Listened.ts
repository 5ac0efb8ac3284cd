import type * as Effect from "effect/Effect"
import type { NotifyError, TransportError } from "../../McpError.js"
import type { Envelope, JsonObject, Notification, RequestId } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import type { Settings } from "../runtime/settings.js"
import type { Known } from "../session/SessionState.js"
import type { Status } from "../session/Status.js"
import type { Position } from "../stream/Position.js"
import type { Resume } from "../stream/resume.js"
import type { Continuity } from "./Continuity.js"
import type { Hub } from "./Hub.js"

/** What a listener takes of a connection's core. */
export interface Parts {
  readonly hub: Hub
  readonly lifetime: Lifetime
  readonly settings: Pick<Settings, "reconnect">
  readonly status: Status
  readonly known: Known
  readonly resume: Resume
}

/** Reads a stream into the dispatcher, and says why when it ends. It takes no fiber, since most streams sit idle. */
export type OpenStream = (onEnd: (cause: TransportError) => void) => void

/** A connection, as its listeners see it. */
export interface Listened {
  readonly core: Parts
  /** Session era: opens one connection of the listener. Finishing the deadline closes it. */
  openListener(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError>
  /** Stateless era: sends one `subscriptions/listen`. `takes` says of each notification whether it goes no further. */
  subscribe(
    params: JsonObject,
    onId: (id: RequestId) => void,
    takes: (notification: Notification) => boolean
  ): Effect.Effect<Envelope, TransportError>
  /** Waits for a new session, if the last one was lost. */
  renewed(deadline: Deadline): Effect.Effect<void, NotifyError>
  /** Sends a ping, which renews the session if it is gone. */
  checkSession(): Effect.Effect<void>
  /** The stream that replies were due on is gone. */
  failWaiting(error: TransportError): void
  /** The listener was refused in a way that a server of the other era would refuse it. */
  doubtEra(): void
  /** Names the stream on which the server has undertaken to announce a change of its tools. */
  vouch(continuity: Continuity | undefined): void
}
