/** One socket, carrying one exchange at a time. It never reconnects, so it cannot send a request twice. */
import type { Head } from "effect-mcp-client/Wire"
import { setTimeout } from "node:timers"
import type { Carrier, User } from "./carrier.js"
import type { Link } from "./dialing/dial.js"
import { errorOf, hungUp } from "./faults.js"
import { afterALook, afterClosing, announcedIn, type Idle, isExpired, isUsable } from "./idleness.js"
import { type Patience, timeWaited } from "./idleness.js"
import { type Reader, ReplyParser } from "./ReplyParser.js"
import { http1Message } from "./request.js"

export interface Http1Owner extends Patience {
  place(user: User): void
  onIdle(connection: Http1Connection): void
  onIdleClosed(connection: Http1Connection): void
}

/** So many bytes leave at once, although TLS may say so only after the reply has come. */
const oneWrite = 16 * 1024

export class Http1Connection implements Carrier, Reader {
  private user: User | undefined
  /** Set from the writing of a request to the end of its reply. */
  private parser: ReplyParser | undefined
  /** By the wall clock, which unlike the monotonic one runs on while the machine sleeps. Unset until first idle, and during a reply. */
  private idleSince: number | undefined
  private sentAt = 0
  private condemned = false
  /** `timeWaited` when the request was written. A pause unsets it, since a reply may then lie unread for any time. */
  private waitedBefore: number | undefined
  /** The longest that the end of the last reply can have lain unread. */
  private readLateBy = 0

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
    return isExpired(this.owner, this.idle)
  }

  /** No burst of calls is using it. */
  get spare(): boolean {
    return this.idle.least >= 1000
  }

  get usable(): boolean {
    return isUsable(this.owner, this.idle)
  }

  private get idle(): Idle {
    const least = this.idleSince === undefined ? 0 : Date.now() - this.idleSince
    return { least, most: least + this.readLateBy }
  }

  send(user: User): void {
    this.user = user
    user.carrier = this
    this.link.socket.ref()
    if (this.idleSince === undefined) return this.write()
    const rest = this.owner.wariness.restAfter(Date.now() - this.idleSince)
    const look = (): void => afterALook(() => this.writeIfUsable())
    if (rest > 0) setTimeout(look, rest).unref()
    else look()
  }

  pause(): void {
    this.waitedBefore = undefined
    this.link.socket.pause()
  }

  resume(): void {
    this.link.socket.resume()
  }

  drop(): void {
    this.user = this.parser = this.idleSince = undefined
    this.link.socket.destroy()
  }

  /** A request that has been written meanwhile may still get its own reply. */
  condemn(): void {
    this.condemned = true
    this.idleSince = undefined
    if (this.parser === undefined) this.fail()
  }

  onHead(head: Head): void {
    this.idleSince = undefined
    this.owner.announced = announcedIn(head.headers["keep-alive"]) ?? this.owner.announced
    this.user?.onHead(head)
  }

  onData(chunk: Buffer): void {
    this.user?.onData(chunk)
  }

  /** Other work may have held up the event loop since this connection was chosen. */
  private writeIfUsable(): void {
    const { user } = this
    if (user === undefined) return
    if (this.usable) {
      this.owner.wariness.onStillOpen()
      return this.write()
    }
    this.drop()
    this.owner.place(user)
  }

  private write(): void {
    const { link, user } = this
    if (user === undefined) return
    if (!link.socket.writable) return this.fail()
    this.parser = new ReplyParser(this)
    this.sentAt = Date.now()
    this.waitedBefore = timeWaited()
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
    if (reusable && !this.condemned && user.settings.keepAlive && socket.writableLength < oneWrite) {
      this.user = this.parser = undefined
      this.idleSince = Date.now()
      const waited = this.waitedBefore === undefined ? 0 : timeWaited() - this.waitedBefore
      this.readLateBy = Math.max(this.idleSince - this.sentAt - waited, 0)
      socket.resume().unref()
      this.owner.onIdle(this)
    } else this.drop()
    user.onComplete()
  }

  private onClosed(): void {
    if (this.parser?.endsAtClose) return this.complete(false)
    if (this.parser === undefined && !this.link.socket.destroyed)
      this.owner.closedAfter = afterClosing(this.owner, this.idle)
    this.fail()
  }

  private fail(error?: Error): void {
    const { idleSince, parser, user } = this
    if (idleSince !== undefined) this.owner.wariness.onClosed(Date.now() - idleSince)
    this.drop()
    if (user === undefined) this.owner.onIdleClosed(this)
    // That an old connection has closed says nothing of the server, so it is not the request's one move.
    else if (parser === undefined && idleSince !== undefined) this.owner.place(user)
    else if (parser === undefined) user.onUnsent(error ?? hungUp())
    else user.onBreak(error ?? hungUp())
  }
}
