/**
 * When an idle connection may still be used. A request that crosses the server's closing of the connection
 * may or may not have run, so it fails and cannot be sent again. These rules keep clear of that moment. Times are in ms.
 */
import { performance } from "node:perf_hooks"
import { setImmediate } from "node:timers"

/** Covers a round trip, by which the server's count is ahead of ours when a request reaches it, and a busy server. */
const margin = 2000

const longest = 60_000

/** What the pool has learned of its server. */
export interface Patience {
  /** The last timeout that it announced. Node leaves `Keep-Alive` out of a reply that sets `Connection` itself. */
  announced: number | undefined
  /** The shortest idle time after which it has closed a connection. */
  closedAfter: number | undefined
}

/** The server began to count when it wrote the end of its reply, which we may have read much later. */
export interface Idle {
  readonly least: number
  readonly most: number
}

/** The timeout in a `Keep-Alive` header. */
export const announcedIn = (header: string | undefined): number | undefined => {
  const seconds = header === undefined ? undefined : /timeout=(\d+)/i.exec(header)?.[1]
  return seconds === undefined ? undefined : Number(seconds) * 1000
}

/** A connection that is closed within a second was not closed for being idle. */
export const afterClosing = ({ closedAfter }: Patience, { least }: Idle): number | undefined =>
  least < 1000 ? closedAfter : Math.min(least, closedAfter ?? least)

const limitOf = ({ announced, closedAfter }: Patience): number => {
  if (announced !== undefined) return announced - margin
  return closedAfter === undefined ? longest : Math.max(closedAfter - margin, closedAfter / 2)
}

/** A clock that was set back proves nothing. */
export const isExpired = (server: Patience, { least, most }: Idle): boolean =>
  least < 0 || most >= Math.min(limitOf(server), longest)

/**
 * People set timeouts to multiples of 5 seconds, and timers run a little late. The 5 seconds of uvicorn, Apache and
 * Node are by far the likeliest, and Node adds one more, so they get the whole margin.
 */
const nearLikelyTimeout = ({ least, most }: Idle): boolean => {
  if (least < 5000 + margin) return most >= 5000 - margin
  const next = Math.ceil((least - 500) / 5000) * 5000
  return most >= next - 1000
}

export const isUsable = (server: Patience, idle: Idle): boolean =>
  !isExpired(server, idle) && (server.announced !== undefined || !nearLikelyTimeout(idle))

/** How long the event loop has waited for events, in all. While it waits, no byte lies unread on a flowing socket. */
export const timeWaited = (): number => performance.eventLoopUtilization().idle

/** After so long, the server's closing may lie unread behind work that held up the event loop. */
export const worthALook = 500

/** Sockets are polled between two turns of `setImmediate`. */
export const afterALook = (then: () => void): void => void setImmediate(() => setImmediate(then))
