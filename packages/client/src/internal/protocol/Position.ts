import { isHeaderValue } from "./endpoint.js"
import { limits } from "./limits.js"

const space = 0x20
const comma = 0x2c
const openingBrace = 0x7b
const closingBrace = 0x7d

/** The sum of a hash of each JSON member, because an event store may hand members back in another order. */
const sumOfMembers = (data: string): number => {
  let sum = 0
  let member = 0
  for (let i = Math.min(data.length, 4096) - 1; i >= 0; i--) {
    const code = data.charCodeAt(i)
    if (code === comma || code === openingBrace || code === closingBrace) {
      sum = (sum + Math.imul(member ^ (member >>> 15), 0x85ebca6b)) | 0
      member = 0
    } else if (code > space) member = Math.imul(member ^ code, 0x01000193)
  }
  return sum ^ member
}

/**
 * 53 bits that stand for an event, so that no text is kept. The data counts as well as the id, because some servers
 * number each connection from 1, and some take the time for an id.
 */
const fingerprint = (id: string, data: string): number => {
  let high = sumOfMembers(data)
  let low = 0
  for (let i = 0; i < id.length; i++) {
    high = Math.imul(high ^ id.charCodeAt(i), 0x01000193)
    low = (Math.imul(low, 0x5bd1e995) + id.charCodeAt(i)) | 0
  }
  return (high >>> 0) * 0x200000 + (low & 0x1fffff)
}

/** How far one stream has been read, across its connections. */
export class Position {
  /** The id of the last event read. */
  cursor: string | undefined
  /** The server's `retry` field. */
  retry: number | undefined
  delivered = 0
  /** Something was gained since the last break, so the budget starts afresh. */
  progressed = false
  private unnumberedSinceCursor = false
  private recent: { readonly prints: Set<number>; readonly order: Array<number> } | undefined
  private numbered = 0
  private firstPrint: number | undefined
  private replaysToSkip = 0

  constructor(private readonly start?: string) {
    this.cursor = start
  }

  /** Records an event that has data, and says whether it is new. */
  admit(id: string | undefined, data: string): boolean {
    if (!id) return true
    if (id === this.start) return false
    const print = fingerprint(id, data)
    const { order, prints } = (this.recent ??= { prints: new Set(), order: [] })
    if (prints.has(print)) {
      this.replaysToSkip = 0
      return false
    }
    // A server that ignores the cursor starts over, which may be further back than is remembered.
    if (print === this.firstPrint) this.replaysToSkip = this.numbered - order.length
    if (this.replaysToSkip > 0) {
      this.replaysToSkip--
      return false
    }
    const slot = this.numbered++ % limits.rememberedEvents
    const oldest = order[slot]
    if (oldest !== undefined) prints.delete(oldest)
    prints.add((order[slot] = print))
    this.firstPrint ??= print
    return true
  }

  /** Moves past an event that was handed on. An id that every event shares marks no place. */
  deliver(id: string | undefined): void {
    this.delivered++
    this.progressed = true
    this.unnumberedSinceCursor = !id || id === this.cursor
    if (id) this.cursor = id
  }

  /** Moves past an event that held nothing: a priming event or a heartbeat. */
  pass(id: string | undefined): void {
    if (!id || id === this.cursor) return
    this.cursor = id
    this.unnumberedSinceCursor = false
    // With `retry`, the server is being polled at the pace that it asked for.
    if (this.retry !== undefined) this.progressed = true
  }

  /** The peer holds no cursor for an event without an id, so resuming past one would repeat it. */
  get resumable(): boolean {
    return this.lastEventId !== undefined && !this.unnumberedSinceCursor
  }

  /** The cursor as a header: its UTF-8 bytes, one to a character. */
  get lastEventId(): string | undefined {
    if (this.cursor === undefined) return undefined
    const bytes = Array.from(new TextEncoder().encode(this.cursor), (byte) => String.fromCharCode(byte)).join("")
    return isHeaderValue(bytes) ? bytes : undefined
  }

  /** Gives up the place, to go on from wherever the stream is now. */
  abandon(): void {
    this.cursor = undefined
    this.unnumberedSinceCursor = false
  }
}
