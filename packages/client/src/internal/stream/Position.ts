import { isHeaderValue } from "../protocol/endpoint.js"
import { limits } from "../protocol/limits.js"
import { checksum } from "../protocol/values/text.js"

const space = 0x20
const comma = 0x2c
const openingBrace = 0x7b
const closingBrace = 0x7d

/** The sum of a hash of each JSON member, because an event store may hand members back in another order. */
const hashOfData = (data: string): number => {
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

/** An id that ends in a number, that many steps on. */
const stepped = (id: string, steps: number): string =>
  id.replace(/\d{1,15}$/, (digits) => String(Number(digits) + steps).padStart(digits.length, "0"))

/** Two ids differ only in their last number, and by more than a step. */
const jumps = (from: string, to: string): boolean =>
  from.replace(/\d+$/, "") === to.replace(/\d+$/, "") && to !== stepped(from, 1)

const startsACount = (id: string): boolean => /(^|[_:-])[01]$/.test(id)

/** The latest events, in a ring. */
interface Memory {
  /** From the hash of an id to its event's number. */
  readonly numbers: Map<number, number>
  readonly ids: Array<number>
  readonly data: Array<number>
  count: number
}

/** A connection that was opened with a cursor. */
interface Resumption {
  readonly cursor: string
  /** The number of the last event replayed; `undefined` once a new one has come. */
  replayed: number | undefined
}

/** How far one stream has been read, across its connections, and whether the server's ids can be believed. Pure. */
export class Position {
  /** The id of the last event read. */
  cursor: string | undefined
  /** The server's `retry` field. */
  retry: number | undefined
  delivered = 0
  /** Something was gained since the last break, so the budget starts afresh. */
  progressed = false
  /** No id has stood for two events and no cursor was ignored, so a cursor names one place. */
  trusted = true
  /** Why what was read since this was last cleared shows that the server did not go on from the cursor. */
  doubt: string | undefined
  private unnumberedSinceCursor = false
  private memory: Memory | undefined
  private resumption: Resumption | undefined
  private first: string | undefined
  private moves = 0

  /** Servers on the Java SDK give every event the session id as its id, and attach no listener to a GET that names it. */
  constructor(
    start?: string,
    private readonly sessionId?: string
  ) {
    this.cursor = start
  }

  /** A connection has been opened, with the cursor if there is one. */
  connected(): void {
    this.resumption = this.cursor === undefined ? undefined : { cursor: this.cursor, replayed: -1 }
  }

  /** Records an event that has data, and says whether to hand it on. Only a replay at the start of a resumption is not. */
  admit(id: string | undefined, data: string): boolean {
    if (!id) return true
    const memory = (this.memory ??= { numbers: new Map(), ids: [], data: [], count: 0 })
    // The id itself is a slice of a chunk, and would keep all of that alive.
    const key = checksum(id)
    const hash = hashOfData(data)
    const earlier = memory.numbers.get(key)
    if (this.resumption && this.isReplay(this.resumption, id, earlier, hash)) {
      this.doubt = "The server replayed events from before the cursor."
      return false
    }
    if (this.resumption) this.check(this.resumption, id, earlier !== undefined)
    if (earlier !== undefined) this.trusted = false
    const slot = memory.count % limits.rememberedEvents
    const oldest = memory.ids[slot]
    if (oldest !== undefined) memory.numbers.delete(oldest)
    memory.numbers.set((memory.ids[slot] = key), memory.count++)
    memory.data[slot] = hash
    return true
  }

  /** Moves past an event that was handed on. An id that every event shares marks no place. */
  deliver(id: string | undefined): void {
    this.delivered++
    this.progressed = true
    this.unnumberedSinceCursor = !id || id === this.cursor
    if (id) this.move(id)
  }

  /** Moves past an event that held nothing: a priming event or a heartbeat. */
  pass(id: string | undefined): void {
    const { cursor, resumption } = this
    // A server that is being polled may well prime each connection with the cursor. Another may be counting anew.
    if (id && id === cursor && resumption?.replayed === -1 && this.retry === undefined) {
      if (startsACount(id)) this.distrust("The server began its event ids again.")
      else this.doubt = "The server primed the stream with its cursor, which does not show that it went on from there."
    }
    if (!id || id === cursor) return
    // A primer may come ahead of a replay, so it does not end one.
    if (resumption?.cursor === this.cursor && this.skips(id)) this.distrust("The server did not go on from the cursor.")
    // One id shows no habit, so a primer that jumps from it may have passed over events.
    else if (resumption && resumption.cursor === cursor && this.moves <= 1 && jumps(resumption.cursor, id))
      this.doubt = "The server primed the stream at a later place than its cursor."
    this.move(id)
    this.unnumberedSinceCursor = false
    // With `retry`, the server is being polled at the pace that it asked for.
    if (this.retry !== undefined) this.progressed = true
  }

  /** The peer holds no cursor for an event without an id, so resuming past one would repeat it. */
  get resumable(): boolean {
    return this.lastEventId !== undefined && !this.unnumberedSinceCursor && this.cursor !== this.sessionId
  }

  /** The cursor as a header: its UTF-8 bytes, one to a character. */
  get lastEventId(): string | undefined {
    if (this.cursor === undefined || this.cursor.length > limits.cursorLength) return undefined
    const bytes = Array.from(new TextEncoder().encode(this.cursor), (byte) => String.fromCharCode(byte)).join("")
    return isHeaderValue(bytes) ? bytes : undefined
  }

  /** Gives up the place, to go on from wherever the stream is now. */
  abandon(): void {
    this.cursor = this.first = this.memory = undefined
    this.moves = 0
  }

  /** The same id and content as before, in the same order, ahead of anything new, from a server that reuses no id. */
  private isReplay(resumption: Resumption, id: string, earlier: number | undefined, hash: number): boolean {
    if (resumption.replayed === undefined || !this.trusted) return false
    // Of a cursor that the caller gave, only the id is known.
    if (earlier === undefined) return id === resumption.cursor && this.delivered === 0 && this.moves === 0
    if (earlier <= resumption.replayed || this.memory?.data[earlier % limits.rememberedEvents] !== hash) return false
    resumption.replayed = earlier
    return true
  }

  private check(resumption: Resumption, id: string, isKnown: boolean): void {
    if (this.trusted && (isKnown || id === resumption.cursor || id === this.first)) {
      this.distrust("The server sent an event id again, so events may have been missed or repeated.")
    } else if (resumption.cursor === this.cursor && this.skips(id))
      this.distrust("The server did not go on from the cursor.")
    resumption.replayed = undefined
  }

  /** A server that has once been caught out may not be the next time, so each later resumption is in doubt. */
  private distrust(doubt: string): void {
    this.trusted = false
    this.doubt = doubt
  }

  /** Ids are opaque, but where they have counted up by one all along, any other step is a sign. */
  private skips(id: string): boolean {
    const { cursor, first, moves } = this
    if (cursor === undefined || first === undefined) return false
    const counted = moves > 1 ? stepped(first, moves - 1) === cursor : startsACount(first)
    return counted && id !== stepped(cursor, 1)
  }

  private move(id: string): void {
    this.first ??= id
    if (id !== this.cursor) this.moves++
    this.cursor = id
  }
}
