/**
 * Connections, and those of them that are idle. undici's own `Pool` looks through every busy connection for each
 * request, which is slow beside thousands of open streams, and cannot give up on one that is still connecting.
 */
import { constVoid } from "effect/Function"
import type { Request } from "effect-mcp-client/Wire"
import type * as Undici from "undici"
// @ts-expect-error: only undici's index has types, and it takes several times as long to load.
import UntypedClient from "undici/lib/dispatcher/client.js"
import type { Link, Route } from "./dial.js"
import { codeOf } from "./faults.js"

const Client: typeof Undici.Client = UntypedClient

export interface User extends Undici.Dispatcher.DispatchHandler {
  /** The socket turned out to be closed before the request was written. */
  onStale(): void
}

/** One socket, carrying one exchange at a time. It never reconnects, so undici cannot send a request twice. */
export class Connection {
  /** Whether it has carried a whole exchange. */
  proven = false
  private user: User | undefined
  private readonly client: Undici.Client

  constructor(
    private readonly pool: Pool,
    readonly route: Route,
    private readonly link: Link
  ) {
    let given = false
    this.client = new Client(route.origin, {
      headersTimeout: 0,
      bodyTimeout: 0,
      keepAliveMaxTimeout: 60_000,
      maxHeaderSize: 64 * 1024,
      // undici loses a request whose connector answers at once.
      connect: (_, callback) =>
        queueMicrotask(() => {
          if (given) return this.user?.onStale()
          given = true
          callback(null, link.socket)
        })
    })
    this.client.on("disconnect", () => {
      if (this.user === undefined) pool.forget(this)
    })
    link.socket.on("error", (error) => {
      // A TLS alert leaves the socket open, and undici would report only the closing that follows it.
      if (codeOf(error)?.startsWith("ERR_SSL_")) this.user?.onError?.(error)
    })
  }

  send({ body, headers, method, url }: Request, keepAlive: boolean, user: User): void {
    const { relay } = this.link
    const path = url.pathname + url.search
    this.user = user
    this.client.dispatch(
      {
        method,
        path: relay === undefined ? path : this.route.origin + path,
        headers: relay?.authorization ? { ...headers, "proxy-authorization": relay.authorization } : headers,
        body: body ?? null,
        reset: !keepAlive
      },
      user
    )
  }

  /** The exchange is complete, and another may follow. */
  release(): void {
    this.user = undefined
    this.proven = true
    this.pool.put(this)
  }

  destroy(): void {
    this.user = undefined
    this.client.destroy(null, constVoid)
    this.link.socket.destroy()
  }
}

/** Holds idle connections only, so open streams never use it up. */
export class Pool {
  private readonly idle = new Map<string, Array<Connection>>()
  private wires = 0

  /** The one used last: it is the least likely to have been closed, and lets the others run out. */
  take(route: Route): Connection | undefined {
    const stack = this.idle.get(route.key)
    const connection = stack?.pop()
    if (stack?.length === 0) this.idle.delete(route.key)
    return connection
  }

  put(connection: Connection): void {
    const stack = this.idle.get(connection.route.key)
    if (stack === undefined) this.idle.set(connection.route.key, [connection])
    else stack.push(connection)
  }

  forget(connection: Connection): void {
    const stack = this.idle.get(connection.route.key) ?? []
    const at = stack.indexOf(connection)
    if (at !== -1) stack.splice(at, 1)
    if (stack.length === 0) this.idle.delete(connection.route.key)
  }

  join(): void {
    this.wires++
  }

  /** The last wire to leave closes the idle connections. */
  leave(): void {
    if (--this.wires > 0) return
    for (const stack of this.idle.values()) for (const connection of stack) connection.destroy()
    this.idle.clear()
  }
}
