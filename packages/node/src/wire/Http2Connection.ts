/** One HTTP/2 connection, carrying as many exchanges as the server allows. */
import { constVoid } from "effect/Function"
import type { ClientHttp2Session, ClientHttp2Stream } from "node:http2"
import type { Socket } from "node:net"
import { setImmediate } from "node:timers"
import { ShortLivedMap } from "#internal/runtime/ShortLivedMap"
import type { Carrier, User } from "./carrier.js"
import { errorOf, hungUp } from "./faults.js"
import { afterALook, worthALook } from "./idleness.js"
import { hasBody, headOf, longestHead } from "./reply.js"
import { http2Head } from "./request.js"

export interface Http2Owner {
  /** The server's limit on the streams of one connection, as last heard. */
  streamLimit: number | undefined
  place(user: User): void
  onHttp1Required(): void
  onClosed(connection: Http2Connection): void
}

/** RFC 9113, section 7. */
const codes = { noError: 0, refusedStream: 7, cancel: 8, http1Required: 13 }

/** What a paused stream may hold. The protocol's own 64 KiB would be all that a reply could move in a round trip. */
const streamWindow = 4 << 20

/** The least limit on streams that RFC 9113 recommends. */
export const usualStreamLimit = 100

/** The ms between two calls of `tick`. */
export const tickLength = 5000

/** In ticks of silence. A server that is merely busy answers a PING late, so it loses new requests before old ones. */
const silence = { ping: 2, doubt: 3, dead: 6 }

const idleTicks = 60

/** Servers take many resets for an attack, nghttp2 from 1,000 on, and end the connection with every call on it. */
const mostResets = 500

interface Carried {
  readonly stream: ClientHttp2Stream
  answered: boolean
  /** Bytes of the body still to come, or NaN if its length is unknown. */
  awaited: number
}

export class Http2Connection implements Carrier {
  private readonly session: ClientHttp2Session
  private readonly carried = new ShortLivedMap<User, Carried>()
  /**
   * Those that wait for a look at the socket, or to hear the server's limit: Node would queue a stream past it behind
   * streams that never end.
   */
  private readonly held = new Set<User>()
  /** Unset until the server's SETTINGS. */
  private limit: number | undefined
  /** It takes no more requests, and closes after the last. */
  private retired = false
  private resets = 0
  private bytesRead = 0
  private silentFor = 0
  private idleFor = 0
  private tickedAt = Date.now()
  private lookedAt = Date.now()

  constructor(
    private readonly owner: Http2Owner,
    origin: string,
    private readonly socket: Socket
  ) {
    // These come before Node's own listeners, which discard what a paused stream holds.
    socket.on("error", (error) => this.fail(error)).on("close", () => this.fail(hungUp()))
    // "close" may come a turn later, when a request would already have set out.
    socket.on("end", () => this.retire())
    this.session = process.getBuiltinModule("node:http2").connect(origin, {
      createConnection: () => socket,
      settings: { enablePush: false, initialWindowSize: streamWindow, maxHeaderListSize: longestHead },
      maxHeaderListPairs: longestHead / 32,
      // In MB. Node counts unsent bodies, and past its default of 10 it would reset other calls' streams.
      maxSessionMemory: 1 << 20
    })
    this.session
      .on("connect", () => this.session.destroyed || this.session.setLocalWindowSize(4 * streamWindow))
      .on("remoteSettings", ({ maxConcurrentStreams = Infinity }) => this.onLimit(maxConcurrentStreams))
      .on("goaway", (code, lastId) => this.onGoaway(code, lastId))
      .on("error", (error) => this.fail(error))
      .on("close", () => this.fail(hungUp()))
  }

  get hasRoom(): boolean {
    if (this.retired || this.session.destroyed || this.silentFor >= silence.doubt || this.overslept) return false
    return this.load < (this.limit ?? this.owner.streamLimit ?? usualStreamLimit)
  }

  private get load(): number {
    return this.carried.size + this.held.size
  }

  /** The machine slept, or the event loop stood still, so nothing recent is known of the connection. */
  private get overslept(): boolean {
    return Date.now() - this.tickedAt > 2 * tickLength
  }

  send(user: User): void {
    user.carrier = this
    this.idleFor = 0
    if (this.load === 0) this.socket.ref()
    if (this.carried.size > 0 && (this.limit ?? this.owner.streamLimit) === undefined) return void this.held.add(user)
    if (Date.now() - this.lookedAt >= worthALook) return this.sendAfterALook(user)
    const { body } = user.request
    let stream: ClientHttp2Stream
    try {
      stream = this.session.request(http2Head(user.request), { endStream: !body })
    } catch (error) {
      this.retire()
      return user.onUnsent(errorOf(error))
    }
    user.onSent(this.limit !== undefined)
    this.follow(user, stream)
    if (body) stream.end(body)
  }

  pause(user: User): void {
    this.carried.get(user)?.stream.pause()
  }

  resume(user: User): void {
    this.carried.get(user)?.stream.resume()
  }

  drop(user: User): void {
    const stream = this.carried.get(user)?.stream
    this.carried.delete(user)
    this.held.delete(user)
    if (stream !== undefined) this.cancel(stream)
    this.restIfIdle()
  }

  /** Looks for signs of life. Counting ticks, not time, means that a stall of this process condemns no connection. */
  tick(): void {
    const { bytesRead } = this.socket
    this.silentFor = bytesRead === this.bytesRead ? this.silentFor + 1 : 0
    this.bytesRead = bytesRead
    if (this.overslept || (this.load === 0 && ++this.idleFor > idleTicks)) this.retire()
    this.tickedAt = Date.now()
    if (this.silentFor === silence.ping && !this.session.destroyed) this.session.ping(constVoid)
    // After a GOAWAY Node sends no PING, so silence proves nothing, and TCP's own probes take over.
    if (this.silentFor >= silence.dead && !this.session.closed) {
      this.fail(Object.assign(new Error("the server stopped answering PING"), { code: "ETIMEDOUT" }))
    }
  }

  retire(): void {
    this.retired = true
    if (this.load === 0) this.close()
  }

  /** A server that closes without a GOAWAY leaves no proof of what it never took. */
  private sendAfterALook(user: User): void {
    this.held.add(user)
    afterALook(() => {
      this.lookedAt = Date.now()
      if (this.held.has(user)) this.placeHeld()
    })
  }

  private placeHeld(): void {
    const held = [...this.held]
    this.held.clear()
    for (const user of held) if (user.carrier === this) this.owner.place(user)
    this.restIfIdle()
  }

  private restIfIdle(): void {
    if (this.load > 0) return
    if (this.retired) this.close()
    else this.socket.unref()
  }

  private cancel(stream: ClientHttp2Stream): void {
    // Node says "end" just before it closes a stream, and would still send a reset.
    if (stream.readableEnded && stream.writableFinished) return
    if (!stream.closed && ++this.resets >= mostResets) this.retired = true
    // Node keeps a stream until all of it has been read.
    stream.resume().close(codes.cancel)
  }

  private follow(user: User, stream: ClientHttp2Stream): void {
    const carried: Carried = { stream, answered: false, awaited: NaN }
    this.carried.set(user, carried)
    stream
      .on("response", (headers, _flags, fields: ReadonlyArray<string> = []) => {
        if (this.carried.get(user) !== carried) return
        const head = headOf(headers[":status"] ?? 0, fields)
        carried.answered = true
        carried.awaited = hasBody(head.status) ? Number(head.headers["content-length"]) : 0
        // No sooner, since Node puts off this event and would let the body overtake it.
        stream.on("data", (chunk: Buffer) => this.deliver(user, carried, chunk))
        user.onHead(head)
      })
      .on("end", () => this.settle(user, carried))
      .on("error", (error) => this.settle(user, carried, error))
      .on("close", () => this.settle(user, carried, stream.readableEnded ? undefined : hungUp()))
  }

  private deliver(user: User, carried: Carried, chunk: Buffer): void {
    carried.awaited -= chunk.length
    if (this.carried.get(user) === carried) user.onData(chunk)
  }

  /** Node also says "end" of a stream that was reset, so the outcome is read from the code. */
  private settle(user: User, carried: Carried, error?: Error): void {
    // What came before a break is delivered even to a reader that has paused. It may be the whole reply.
    while (carried.answered && carried.stream.readableLength > 0) {
      const chunk: Buffer | null = carried.stream.removeAllListeners("data").read()
      if (chunk === null) break
      this.deliver(user, carried, chunk)
    }
    if (this.carried.get(user) !== carried) return
    const code = carried.stream.rstCode ?? codes.noError
    const whole = error === undefined && code === codes.noError && carried.answered && !(carried.awaited > 0)
    if (code === codes.http1Required) this.owner.onHttp1Required()
    this.drop(user)
    if (whole) return user.onComplete()
    if (code === codes.refusedStream && !carried.answered) user.onUnsent(new Error("the server refused the stream"))
    else user.onBreak(error ?? new Error(`the server reset the stream with code ${code}`))
  }

  private onLimit(limit: number): void {
    // A limit of 0 is meant to pass. More connections would not help, so one stream waits on each.
    this.limit = this.owner.streamLimit = Math.max(limit, 1)
    this.placeHeld()
  }

  private onGoaway(code: number, lastId: number): void {
    this.retire()
    if (code === codes.http1Required) this.owner.onHttp1Required()
    for (const [user, { answered, stream }] of this.carried) {
      if (answered || (stream.id ?? Infinity) <= lastId) continue
      this.drop(user)
      user.onUnsent(new Error("the server is closing the connection"))
    }
    // Node would give each stream the connection's code, and a REFUSED_STREAM there proves nothing of the stream.
    if (code !== codes.noError) this.fail(new Error(`the server closed it with HTTP/2 code ${code}`))
  }

  private fail(error: Error): void {
    this.retire()
    for (const [user, carried] of this.carried) {
      const { stream } = carried
      this.settle(user, carried, stream.closed && !stream.destroyed ? undefined : error)
    }
    for (const user of this.held) {
      this.drop(user)
      user.onUnsent(error)
    }
  }

  private close(): void {
    this.owner.onClosed(this)
    this.socket.unref()
    // Put off, since Node may be in the middle of reading frames. It waits for a dead peer, so the socket goes too.
    setImmediate(() => {
      this.session.destroy()
      setImmediate(() => this.socket.destroy())
    })
  }
}
