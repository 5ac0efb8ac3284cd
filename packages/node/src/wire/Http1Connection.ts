/** One socket, carrying one exchange at a time. It never reconnects, so it cannot send a request twice. */
import type { Head } from "effect-mcp-client/Wire"
import { setImmediate } from "node:timers"
import type { Carrier, User } from "./carrier.js"
import type { Link } from "./dial.js"
import { errorOf, hungUp } from "./faults.js"
import { announcedLimit, guessedLimit, nearLikelyTimeout } from "./idleness.js"
import { type Reader, ReplyParser } from "./ReplyParser.js"
import { http1Message } from "./request.js"

export interface Http1Owner {
  /** How long the last connection had been idle that the server closed. */
  closedAfter: number | undefined
  onIdle(connection: Http1Connection): void
  onIdleClosed(connection: Http1Connection): void
}

/** After so many idle ms, the server's closing may lie unread behind work that held up the event loop. */
const worthALook = 500

export class Http1Connection implements Carrier, Reader {
  /** With many calls at once, reading all that is ready and then writing all that is due takes a sixth less CPU. */
  private static readonly due: Array<Http1Connection> = []

  private static writeDue(): void {
    for (const connection of Http1Connection.due.splice(0)) connection.write()
  }

  private user: User | undefined
  /** Set from the writing of a request to the end of its reply. */
  private parser: ReplyParser | undefined
  private announced: number | undefined
  /** By the wall clock, which unlike the monotonic one runs on while the machine sleeps. Unset until first idle. */
  private idleSince: number | undefined

  constructor(
    private readonly owner: Http1Owner,
    private readonly link: Link
  ) {
    const closed = (): void => this.onClosed()
    link.socket
      .on("data", (bytes: Buffer) => this.read(bytes))
      .on("error", (error) => this.fail(error))
      .on("end", closed)
      .on("close", closed)
      .resume()
  }

  get expired(): boolean {
    const { idleFor } = this
    return idleFor < 0 || idleFor >= (this.announced ?? guessedLimit(this.owner.closedAfter))
  }

  get usable(): boolean {
    return !this.expired && (this.announced !== undefined || !nearLikelyTimeout(this.idleFor))
  }

  private get idleFor(): number {
    return this.idleSince === undefined ? 0 : Date.now() - this.idleSince
  }

  send(user: User): void {
    this.user = user
    user.carrier = this
    this.link.socket.ref()
    // Sockets are polled between two turns of `setImmediate`.
    if (this.idleFor >= worthALook) setImmediate(() => setImmediate(() => this.write()))
    else if (!user.crowded) this.write()
    else if (Http1Connection.due.push(this) === 1) setImmediate(Http1Connection.writeDue)
  }

  pause(): void {
    this.link.socket.pause()
  }

  resume(): void {
    this.link.socket.resume()
  }

  drop(): void {
    this.user = this.parser = undefined
    this.link.socket.destroy()
  }

  onHead(head: Head): void {
    this.announced = announcedLimit(head.headers["keep-alive"])
    this.user?.onHead(head)
  }

  onData(chunk: Buffer): void {
    this.user?.onData(chunk)
  }

  private write(): void {
    const { link, user } = this
    if (user === undefined) return
    if (!link.socket.writable) return this.fail()
    this.parser = new ReplyParser(this)
    user.onSent(this.idleSince !== undefined)
    link.socket.write(http1Message(user.request, user.settings.keepAlive, link.relay))
  }

  private read(bytes: Buffer): void {
    const { parser } = this
    // Some servers say 408 as they close an idle connection.
    if (parser === undefined) return this.onClosed()
    try {
      if (!parser.push(bytes)) return
    } catch (error) {
      return this.fail(errorOf(error))
    }
    this.complete(parser.reusable)
  }

  private complete(reusable: boolean): void {
    const { user } = this
    const { socket } = this.link
    if (user === undefined) return
    // A server that answers before it has the whole request may never read the rest.
    if (reusable && user.settings.keepAlive && socket.writableLength === 0) {
      this.user = this.parser = undefined
      this.idleSince = Date.now()
      socket.resume().unref()
      this.owner.onIdle(this)
    } else this.drop()
    user.onComplete()
  }

  private onClosed(): void {
    if (this.parser?.endsAtClose) return this.complete(false)
    if (this.parser === undefined && !this.link.socket.destroyed) this.owner.closedAfter = this.idleFor
    this.fail()
  }

  private fail(error?: Error): void {
    const { parser, user } = this
    this.drop()
    if (user === undefined) this.owner.onIdleClosed(this)
    else if (parser === undefined) user.onUnsent(error ?? hungUp())
    else user.onBreak(error ?? hungUp())
  }
}
