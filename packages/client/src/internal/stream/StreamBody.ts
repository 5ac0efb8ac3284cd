import type { Io, TooLarge } from "../../McpError.js"

/** Takes the bytes of a response. */
export interface Sink {
  chunk(bytes: Uint8Array): void
  end(): void
  /** The response is over, whichever way. */
  close?(): void
}

/** What a sink can see of the response that feeds it. */
export interface StreamBody {
  /** It waits for a slow reader. */
  readonly paused: boolean
  readonly isOver: boolean
  /** Fails the read, and frees the connection. */
  refuse(error: TooLarge | Io): void
}
