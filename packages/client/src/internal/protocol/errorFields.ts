// The Promise API's declarations reach this file, so it imports only plain types.
import type { CallToolResult, Delivery } from "./types.js"

/** An alias, so that a user's own declarations can write it out. They could not name an interface. */
type Common = {
  /** The cause and, where there is one, the remedy. */
  readonly message: string
  /** Whether the request may have taken effect. */
  readonly delivery: Delivery
}

/** What each error carries, by its tag. The classes of `McpError` and the Promise API's type are both made from this. */
export interface ErrorFields {
  readonly Io: Common & {
    /**
     * `dns`, `connect`, `tls` and `proxy` name the step at which no connection came about. `broken` is a connection
     * that failed in use, `process` a local server that did not start or has died, `closed` a client that was closed.
     */
    readonly reason: "dns" | "connect" | "tls" | "proxy" | "broken" | "process" | "closed"
    /** The system's name for the fault, such as `ECONNREFUSED`. */
    readonly code?: string | undefined
  }
  readonly Refused: Common & {
    readonly status: number
    readonly headers: Readonly<Record<string, string>>
    /** The start of the body. */
    readonly body: string
  }
  readonly MediaType: Common & { readonly mediaType: string }
  readonly Authorization: Common & {
    /** The authorization server's name for the fault, such as `invalid_grant`. */
    readonly code?: string | undefined
    /** Set, with the code `sign_in_required`, when the user is signed in and has only to grant these scopes. */
    readonly missingScopes?: ReadonlyArray<string> | undefined
  }
  readonly ResumeExhausted: Common & {
    /** Reconnections since the stream last made progress. */
    readonly attempts: number
    /** Events delivered in all. */
    readonly delivered: number
    /** The id of the last event delivered. */
    readonly cursor: string | undefined
  }
  readonly TooLarge: Common & { readonly limit: number }
  readonly Unsupported: Common & {
    /** What the server gave, where that is what cannot be used. */
    readonly result?: unknown
  }
  readonly InvalidResult: Common & {
    /** What the server gave. */
    readonly result?: unknown
  }
  readonly RpcError: Common & { readonly code: number; readonly data?: unknown }
  readonly ToolError: Common & { readonly tool: string; readonly result: CallToolResult }
  readonly Body: Common
  readonly Frame: Common
  readonly InvalidOption: Common
  readonly MissingMediaType: Common
  readonly NoSessionYet: Common
  readonly NotAMessage: Common
  readonly SessionId: Common
  readonly SessionLost: Common
  readonly StreamEnded: Common
  readonly Timeout: Common
  readonly Unanswered: Common
  readonly Url: Common
}
