/**
 * When an idle HTTP/1.1 connection may still be used. A request that crosses the server's closing of the connection
 * may or may not have run, so it fails and cannot be sent again. These rules keep clear of that moment. Times are in ms.
 */

/** Covers a round trip, by which the server's count of the idle time is ahead of ours when a request reaches it. */
const margin = 1000

/** Below the 5 seconds of uvicorn, Apache and Node. */
const usuallySafe = 4000

const longest = 60_000

/** The limit that a `Keep-Alive` header gives. */
export const announcedLimit = (header: string | undefined): number | undefined => {
  const seconds = header === undefined ? undefined : /timeout=(\d+)/i.exec(header)?.[1]
  return seconds === undefined ? undefined : Math.min(Number(seconds) * 1000 - 2 * margin, longest)
}

/** The limit for a server that announces none. It may have been seen to close a connection after `closedAfter`. */
export const guessedLimit = (closedAfter = longest): number => Math.max(closedAfter - margin, usuallySafe)

/** People set timeouts to multiples of 5 seconds, and timers run a little late. */
export const nearLikelyTimeout = (idleFor: number): boolean =>
  idleFor >= usuallySafe && (idleFor + margin) % 5000 < margin * 1.5
