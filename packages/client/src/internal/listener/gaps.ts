/** Every way in which a reader can miss something, and the gap that it is given for that. */
import { gap } from "../protocol/messages.js"
import { excerpt } from "../protocol/values/text.js"
import type { Gap } from "../protocol/types.js"

/** What each kind of loss has to say. */
interface Losses {
  ListenerLate: object
  /** It has been down for a while, and is still being tried. */
  ListenerDown: { readonly cause: string }
  ListenerNotResumed: object
  ListenerStopped: { readonly cause: string }
  ListenerError: object
  ListenerUnattached: object
  NobodyListened: object
  /** The server has turned a subscription down. Unless that is final, it is asked again. */
  Declined: { readonly subject: string; readonly cause: string; readonly final: boolean }
  /** It has taken up one that it had turned down. */
  Restored: { readonly subject: string }
  Narrowed: { readonly missing: ReadonlyArray<string> }
  InexactHandover: object
  CursorIgnored: { readonly how: string }
  CallResumedInDoubt: { readonly method: string }
  CallStreamEnded: { readonly method: string }
  Unreadable: { readonly cause: string }
  SessionReplaced: object
  SessionAttached: object
  SignedOut: object
  EraChanged: { readonly protocolVersion: string }
  ServerStopped: object
  /** A feed that holds nobody up was full. */
  Overflow: { readonly dropped: number }
  ClosedWhileHeldBack: object
  ClosedUnread: { readonly dropped: number }
  EventsInterrupted: object
  EventsDown: { readonly cause: string }
  EventsTruncated: object
  EventIdReused: object
}

export type Loss<Tag extends keyof Losses = keyof Losses> = { [T in Tag]: { readonly _tag: T } & Losses[T] }[Tag]

const table: { readonly [Tag in keyof Losses]: (loss: Losses[Tag]) => Gap } = {
  ListenerLate: () => gap("The listener opened late, after the client had gone on."),
  ListenerDown: ({ cause }) => gap(`The listener is down, and is still being tried. ${cause}`),
  ListenerNotResumed: () => gap("The listener was down, and could not be resumed."),
  ListenerStopped: ({ cause }) => gap(`The listener has stopped. ${cause}`, { final: true }),
  ListenerError: () => gap("The server reported an error on the listener."),
  ListenerUnattached: () =>
    gap("No transport has taken this Listener. Provide it to the transport's Layer.", { final: true }),
  NobodyListened: () => gap("Nobody was subscribed, so the server was not being listened to."),
  Declined: ({ cause, final, subject }) =>
    gap(`The server declined to report ${excerpt(subject)}: ${excerpt(cause)}`, final ? { final } : {}),
  Restored: ({ subject }) => gap(`The server reports ${excerpt(subject)} again.`),
  Narrowed: ({ missing }) => gap(`The server does not report ${excerpt(missing.join(", "))}.`),
  InexactHandover: () => gap("Events came while the subscriptions were being changed."),
  CursorIgnored: ({ how }) => gap(how),
  CallResumedInDoubt: ({ method }) =>
    gap("A call's stream was resumed at a server whose event ids cannot be believed.", { method }),
  CallStreamEnded: ({ method }) => gap(`The stream for ${excerpt(method, 60)} ended before its reply.`, { method }),
  Unreadable: ({ cause }) => gap(cause),
  SessionReplaced: () => gap("The session was lost and a new one opened."),
  SessionAttached: () => gap("The session was attached to, so what came before was not seen."),
  SignedOut: () => gap("The user has signed out, so their streams were ended."),
  EraChanged: ({ protocolVersion }) => gap(`The server has changed to MCP ${protocolVersion}.`),
  ServerStopped: () => gap("The server was idle, and was stopped."),
  Overflow: ({ dropped }) => gap("Nobody was reading, so the oldest were dropped.", { dropped }),
  ClosedWhileHeldBack: () => gap("The client was closed while a slow reader held its streams back.", { final: true }),
  ClosedUnread: ({ dropped }) => gap("The client was closed before these were read.", { dropped, final: true }),
  EventsInterrupted: () => gap("The subscription was interrupted, and the server cannot replay its events."),
  EventsDown: ({ cause }) => gap(`The subscription is down, and is still being tried. ${cause}`),
  EventsTruncated: () => gap("The server no longer has all the events since the cursor."),
  EventIdReused: () => gap("The server sent an event id again, so an event may be repeated.")
}

export const gapFor = <Tag extends keyof Losses>(loss: Loss<Tag>): Gap => table[loss._tag](loss)
