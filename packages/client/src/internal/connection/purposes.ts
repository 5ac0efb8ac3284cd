/** Why a message is sent, and what follows from that. */
import type { SignOfLoss } from "../protocol/quirks.js"
import type { Notification, RequestId } from "../protocol/types.js"
import type { Congestion } from "../runtime/Feed.js"

export interface Purpose {
  /** Where it may be sent again, if `maySendAgain` agrees: in a new session too, only in this one, or not at all. */
  readonly again: "anywhere" | "in-session" | "never"
  /** After a 401 or 403. `quietly` asks no person, since no caller waits. */
  readonly signIn: "ask" | "quietly" | "never"
}

export const purposes = {
  call: { again: "anywhere", signIn: "ask" },
  /** Finds the era. Some gateways give a 401 to any method that they do not know. */
  probe: { again: "anywhere", signIn: "never" },
  /** No caller waits for it. */
  upkeep: { again: "anywhere", signIn: "quietly" },
  /** It sets a session up, or answers a question that was asked in one. */
  ofSession: { again: "in-session", signIn: "ask" },
  once: { again: "never", signIn: "ask" },
  /** As `once`, for a caller of the bare transport. A 202 ends it with no reply. */
  raw: { again: "never", signIn: "ask" },
  /** It stays open for its notifications. Its reader opens it again, since only that knows what was missed. */
  stream: { again: "never", signIn: "quietly" }
} as const satisfies Record<string, Purpose>

/** Takes the notifications that belong to one request. */
export interface OwnReader {
  /** Says whether it has the notification. If not, that goes to the client's subscribers. */
  takes(notification: Notification, bytes: number): boolean
  /** A message that may have been for it could not be read. Without this, the subscribers are told. */
  missed?(cause: string): void
  /** The stream waits for it. */
  readonly congestion?: Congestion
}

/** How one request of a call is sent. */
export interface Manner {
  readonly purpose: Purpose
  /** The JSON text to send first, where the caller wrote it. */
  readonly body?: string | undefined
  /** The id that it must have. */
  readonly id?: RequestId
  readonly reader?: OwnReader | undefined
  /** For the request that tests whether the session is gone. */
  readonly onSignOfLoss?: (sign: SignOfLoss) => void
}

export const ordinary: Manner = { purpose: purposes.call }

/** For the `onNotification` of one envelope. */
export const readerOf = (onNotification: ((notification: Notification) => void) | undefined): OwnReader | undefined =>
  onNotification && { takes: (notification) => (onNotification(notification), true) }
