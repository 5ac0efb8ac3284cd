/**
 * One HTTP exchange, and nothing of MCP. It speaks in callbacks because a `Stream` for each reply would cost more
 * than the rest of a call together.
 */
import * as Context from "#compat/Context"
import type { WireError } from "./McpError.js"

/** Names are in lower case. */
export type Headers = Readonly<Record<string, string>>

/** Where to connect when it is not the URL's host. */
export type SocketAddress =
  | { readonly _tag: "Unix"; readonly path: string }
  | { readonly _tag: "Vsock"; readonly cid: number; readonly port: number }

/** Which IP addresses the host name of a request may lead to. */
export interface AddressFilter {
  /** Filters with the same key admit the same, so their requests may share connections. */
  readonly key: string
  /** `undefined` is an address that only a proxy knows. */
  admits(address: string | undefined): boolean
}

/** The `code` of the `Io` error for a name that leads to an address which the filter does not admit. */
export const barredAddress = "ERR_BARRED_ADDRESS"

export interface Request {
  readonly method: "GET" | "POST" | "DELETE"
  readonly url: URL
  readonly headers: Headers
  readonly body?: string | undefined
  readonly socket?: SocketAddress | undefined
  /** For a URL that a server has named. A wire that does not resolve names itself cannot heed it. */
  readonly addresses?: AddressFilter | undefined
  /** It opens a stream that may be silent for any time, and that is opened again if it breaks. */
  readonly reopens?: boolean | undefined
}

export interface Head {
  readonly status: number
  /** Repeated headers are joined with a comma. `set-cookie` is not among them. */
  readonly headers: Headers
  /** The value of each `set-cookie` header. */
  readonly cookies: ReadonlyArray<string>
}

/**
 * Gets `onHead`, any number of `onChunk`, then `onEnd`; or `onError` at any point, as the last call. The first call
 * may come before `exchange` returns.
 */
export interface Receiver {
  onHead(head: Head): void
  /** Bytes of the body, already decompressed. The receiver may keep them. */
  onChunk(chunk: Uint8Array): void
  onEnd(): void
  /** `delivery` is `not-run` only when the wire is sure that the request never left. */
  onError(error: WireError): void
}

export interface Control {
  /** Stops reading from the network. Chunks that were already read may still arrive. */
  pause(): void
  resume(): void
  /** Frees the connection. The receiver hears no more. Harmless once the exchange is over. */
  abort(): void
  /** The next reply on this connection could be taken for another's, so it must carry no more. It may come after the end. */
  disown?(): void
}

/** A wire follows no redirect, keeps no cookie, retries nothing, and sets no time limit once it has connected. */
export interface Wire {
  exchange(request: Request, receiver: Receiver): Control
  /** It may say who a request is from, unseen by the client. Without an `account`, nothing private is then reused. */
  readonly addsCredentials?: boolean | undefined
  /** No reply can go to the wrong request, as in memory. Otherwise a process's clients never use the same request id. */
  readonly neverStrays?: boolean | undefined
}

export const Wire: Context.Service<Wire, Wire> = Context.Service("effect-mcp-client/Wire")
