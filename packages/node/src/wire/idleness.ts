/**
 * When an idle connection may still be used. A request that crosses the server's closing of the connection
 * may or may not have run, so it fails and cannot be sent again. These rules keep clear of that moment. Times are in ms.
 */
import { performance } from "node:perf_hooks"
import { setImmediate } from "node:timers"

/** Covers a round trip, by which the server's count is ahead of ours when a request reaches it, and a busy server. */
const margin = 2000

const longest = 60_000

/** A server that closes a connection this soon after a reply has hung up without saying that it would. */
const hangUp = 100

/**
 * Some servers hang up after a reply without saying so, and their closing may come a moment behind it. So a connection
 * rests before it is used again: briefly the first time, and for longer for a while after any such hang-up.
 */
export class Wariness {
  private rest = 10
  private times = 1

  /** How much longer a connection that has been idle for this long must rest. */
  restAfter(idleFor: number): number {
    return this.times > 0 ? Math.min(this.rest - idleFor, this.rest) : 0
  }

  onStillOpen(): void {
    if (this.times > 0) this.times--
  }

  onClosed(idleFor: number): void {
    if (idleFor >= hangUp) return
    this.rest = hangUp
    this.times = 10
  }
}

/** What the pool has learned of its server. */
export interface Patience {
  /** The last timeout that it announced. Node leaves `Keep-Alive` out of a reply that sets `Connection` itself. */
  announced: number | undefined
  /** The shortest idle time after which it has closed a connection. */
  closedAfter: number | undefined
  readonly wariness: Wariness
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

let due: Array<() => void> = []

const look = (): void => {
  const batch = due
  due = []
  setImmediate(() => {
    for (const then of batch) then()
  })
}

/**
 * Calls back once all that has come to any socket has been read, as the server's closing must be before a write. Sockets
 * are polled between two turns of `setImmediate`. With many calls at once, one look serves them all.
 */
export const afterALook = (then: () => void): void => {
  if (due.push(then) === 1) setImmediate(look)
}
