/** Watches an HTTP/2 connection for the two ways in which it can end without a word. */
import type { ClientHttp2Session } from "node:http2"
import type { Socket } from "node:net"
import { setTimeout } from "node:timers"
import { afterALook } from "./idleness.js"

export interface Watched {
  /** Whether a call waits on it. */
  readonly busy: boolean
  /** The server has been silent for long, and has not answered a PING. It may be gone, or only busy. */
  onSilence(): void
  /**
   * Node has given the connection up. After some faults of the server's, such as a header that it cannot unpack, it
   * emits nothing, and only stops reading and writing.
   */
  onAbandoned(): void
}

/** In ticks of silence. A server that is merely busy answers a PING late, so it loses new requests before old ones. */
const silence = { ping: 2, doubt: 3, long: 6 }

/** The ms between two checks while a call waits. */
const checkLength = 250

/** So many bytes fit in any system's buffers, so a write cannot be waiting for the server to read them. */
const buffered = 32 * 1024

export class Pulse {
  /** About how many bytes of requests have been written, and how many of those the server is known to have read. */
  private sent = 0
  private taken = 0
  private silentFor = 0
  /** The socket's `bytesRead` at the last tick, the last check, and the last PING or its answer. */
  private read = { ticked: 0, checked: 0, pinged: 0 }
  /** Its `bytesWritten` just before a PING that has yet to be seen leaving. */
  private writtenBeforePing: number | undefined
  private timer: NodeJS.Timeout | undefined

  constructor(
    private readonly connection: Watched,
    private readonly session: ClientHttp2Session,
    private readonly socket: Socket
  ) {}

  get doubtful(): boolean {
    return this.silentFor >= silence.doubt
  }

  /** Gives the mark for `onAnswer`. */
  onRequest(bytes: number): number {
    this.checkSoon()
    return (this.sent += bytes) - bytes
  }

  onAnswer(mark: number): void {
    this.taken = Math.max(this.taken, mark)
  }

  /** Counting ticks, not time, means that a stall of this process condemns no connection. */
  tick(): void {
    const { bytesRead } = this.socket
    this.silentFor = bytesRead === this.read.ticked ? this.silentFor + 1 : 0
    this.read.ticked = bytesRead
    if (this.silentFor === silence.ping) this.ping()
    // After a GOAWAY Node sends no PING, so silence proves nothing, and TCP's own probes take over.
    if (this.silentFor >= silence.long && !this.session.closed) this.connection.onSilence()
  }

  private checkSoon(): void {
    this.timer ??= setTimeout(() => afterALook(() => this.check()), checkLength).unref()
  }

  /** What was read last may have ended the connection, so a PING follows it. Only its leaving is waited for. */
  private check(): void {
    const { read, session, socket } = this
    this.timer = undefined
    if (session.destroyed) return
    const isStuck = socket.bytesWritten === this.writtenBeforePing && this.sent - this.taken < buffered
    if (isStuck) return this.connection.onAbandoned()
    this.writtenBeforePing = undefined
    if (!this.connection.busy) return
    if (socket.bytesRead === read.checked && read.checked !== read.pinged) this.ping()
    read.checked = socket.bytesRead
    this.checkSoon()
  }

  private ping(): void {
    const { sent, session, socket } = this
    if (session.destroyed || session.closed) return
    this.read.pinged = socket.bytesRead
    const isQueued = session.ping((error) => {
      if (error) return
      this.read.pinged = socket.bytesRead
      this.onAnswer(sent)
    })
    this.writtenBeforePing = isQueued ? socket.bytesWritten : undefined
    this.checkSoon()
  }
}
