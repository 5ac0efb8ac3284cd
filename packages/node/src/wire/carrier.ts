/** How an exchange and its connection see each other, whichever version of HTTP that speaks. */
import type { WireError } from "effect-mcp-client/McpError"
import type { Head, Request } from "effect-mcp-client/Wire"
import type { Settings } from "./dialing/dial.js"

/** An exchange. After `onComplete`, `onBreak`, `onUnsent` or `onUnreached`, its carrier has let go of it. */
export interface User {
  readonly request: Request
  readonly settings: Settings

  /** It has had no head, and is not over. */
  readonly waits: boolean
  carrier: Carrier | undefined
  /** From here on the server may have the request. A connection is `proven` once the server has spoken on it. */
  onSent(proven: boolean): void
  onHead(head: Head): void
  onData(chunk: Buffer): void
  onComplete(): void
  onBreak(error: Error): void
  /** There is proof that the server has not acted on the request, and never will. */
  onUnsent(error: Error): void
  onUnreached(error: WireError): void
}

/** What holds an exchange: a connection, or a dial that will give it one. */
export interface Carrier {
  pause(user: User): void
  resume(user: User): void
  /** Frees all that is held for the user, who hears no more. */
  drop(user: User): void
  /** It is to carry no more. Only a connection that tells replies apart by their order needs this. */
  condemn?(): void
}
