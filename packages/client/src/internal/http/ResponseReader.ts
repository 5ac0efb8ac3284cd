import * as Effect from "effect/Effect"
import * as Exit from "#compat/Exit"
import { Io, type TooLarge, type WireError } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { beginsAnEvent } from "../protocol/quirks.js"
import { isWholeJson } from "../protocol/messages.js"
import { tooHeavy, tooLarge } from "../protocol/values/weight.js"
import type * as Wire from "../../Wire.js"
import type { Congestion } from "../runtime/Feed.js"
import type { Sink } from "../stream/StreamBody.js"
import { BodyText } from "./BodyText.js"
import { type Deadline, type Expiry, within } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"

export type ReadError = WireError | Expiry | TooLarge

const earlyLimit = 64 * 1024
/** Fewer than the shortest message has, so that waiting for them holds none back. */
const peekBytes = 20
const openingBrace = 0x7b

const utf8 = new TextDecoder()

const noHead: Wire.Head = { status: 0, headers: {}, cookies: [] }
const discard: Sink = { chunk: () => {}, end: () => {} }

/** ASCII alone, which leaves out a byte order mark. */
const startOf = (chunks: ReadonlyArray<Uint8Array>): string => {
  let start = ""
  for (const chunk of chunks) {
    for (let i = 0; i < chunk.length && start.length < peekBytes; i++) {
      const byte = chunk[i] ?? 0
      if (byte < 0x80) start += String.fromCharCode(byte)
    }
  }
  return start
}

/** One response, as Effects. Chunks that come before a reader does are kept; for a small reply that is all of them. */
export class ResponseReader implements Wire.Receiver {
  head = noHead
  paused = false
  /** The body came to its end. */
  whole = false
  private control: Wire.Control | undefined
  private early: Array<Uint8Array> = []
  private earlyBytes = 0
  private sink: Sink | undefined
  private outcome: Exit.Exit<void, WireError | TooLarge> | undefined
  private stopped = false
  private lingering = false
  private wake: (() => void) | undefined

  private constructor(private deadline: Deadline) {}

  /** Succeeds once the head has come. The deadline frees the connection. */
  static open(wire: Wire.Wire, request: Wire.Request, deadline: Deadline): Effect.Effect<ResponseReader, ReadError> {
    return deadline.wait<ResponseReader, ReadError>((resume) => {
      const reader = new ResponseReader(deadline)
      reader.wake = () => {
        if (reader.head !== noHead) resume(Effect.succeed(reader))
        else if (reader.outcome?._tag === "Failure") resume(Effect.failCause(reader.outcome.cause))
      }
      deadline.own(reader)
      reader.control = wire.exchange(request, reader)
    })
  }

  get isOver(): boolean {
    return this.outcome !== undefined
  }

  onHead(head: Wire.Head): void {
    this.head = head
    this.signal()
  }

  onChunk(chunk: Uint8Array): void {
    if (this.outcome) return
    if (this.sink) return this.sink.chunk(chunk)
    this.early.push(chunk)
    this.earlyBytes += chunk.length
    if (this.earlyBytes > earlyLimit) this.pause()
    this.signal()
  }

  onEnd(): void {
    if (this.outcome) return
    this.whole = true
    this.sink?.end()
    this.settle(Exit.void)
  }

  onError(error: WireError): void {
    this.settle(Exit.fail(error))
  }

  abort(): void {
    if (!this.outcome) this.control?.abort()
    this.settle(Exit.void)
  }

  leave(): void {
    this.control?.disown?.()
  }

  /** It was the reply to another request. Ours may yet come on that connection, and must reach nobody. */
  disown(place: string): Effect.Effect<never, Io> {
    this.leave()
    const message = `${place} sent the reply to another request. See the log of the server, and of any proxy in front of it.`
    return Effect.fail(new Io({ message, reason: "broken", delivery: "unknown" }))
  }

  /** A sink's way to fail the read. */
  refuse(error: TooLarge | Io): void {
    if (!this.outcome) this.control?.abort()
    this.outcome = Exit.fail(error)
    this.sink?.close?.()
    this.signal()
  }

  /** Ends the wait in `read`. The sink goes on getting what comes. */
  stop(): void {
    this.stopped = true
    this.signal()
  }

  /** Reads no more until a slow consumer has caught up. `silence` is a deadline that this must not run out. */
  yieldTo(congestion: Congestion, silence?: Deadline): void {
    if (this.paused || this.outcome) return
    this.pause()
    silence?.pause()
    congestion.onRoom(() => {
      silence?.unpause()
      this.resume()
    })
  }

  /** The body, if it is a JSON object that has come whole in one chunk with its head. Most replies are. */
  smallObject(limit: number): string | undefined {
    const [chunk] = this.early
    return this.whole && this.early.length === 1 && this.earlyBytes <= limit && chunk?.[0] === openingBrace
      ? utf8.decode(chunk)
      : undefined
  }

  /** The first bytes of the body as text, left in place. A stream may begin with a short event, and then stay quiet. */
  peek(): Effect.Effect<string, ReadError> {
    return Effect.suspend(() =>
      this.earlyBytes >= peekBytes || this.outcome || this.stopped || beginsAnEvent(startOf(this.early))
        ? Effect.succeed(startOf(this.early))
        : Effect.flatMap(this.next(), () => this.peek())
    )
  }

  read(sink: Sink): Effect.Effect<void, ReadError> {
    return Effect.suspend(() => {
      this.attach(sink)
      return this.result()
    })
  }

  /** `read` with a callback for the end, in place of a fiber that waits for it. */
  pipe(sink: Sink, onEnd: (error: ReadError | undefined) => void): void {
    this.attach(sink)
    this.wake = () => {
      const { outcome } = this
      onEnd(Exit.errorOf(outcome) ?? this.deadline.failure)
    }
    if (this.outcome) this.signal()
  }

  declaresMoreThan(limit: number): boolean {
    return Number(this.head.headers["content-length"]) > limit
  }

  /** JSON shows its own end, so a whole value counts although the connection then breaks. */
  text(limit: number): Effect.Effect<string, ReadError> {
    const body = new BodyText(limit)
    const chunk = (bytes: Uint8Array) =>
      body.size + bytes.length > limit ? this.refuse(tooLarge(limit)) : body.append(bytes)
    if (this.declaresMoreThan(limit)) return Effect.fail(tooLarge(limit))
    return Effect.matchEffect(this.read({ chunk, end: discard.end }), {
      onSuccess: () => Effect.succeed(body.finish()),
      onFailure: (error) => {
        const text = error._tag === "Io" && error.reason === "broken" ? body.finish() : ""
        return !tooHeavy(text, limit) && isWholeJson(text) ? Effect.succeed(text) : Effect.fail(error)
      }
    })
  }

  /** As much of a refusal's body as comes quickly. The status has said what matters, so this cannot fail. */
  start(lifetime: Lifetime): Effect.Effect<string> {
    const body = new BodyText(limits.refusalBytes)
    const chunk = (bytes: Uint8Array) => {
      body.append(bytes.subarray(0, limits.refusalBytes - body.size))
      if (body.size < limits.refusalBytes) return
      this.whole = false
      this.abort()
    }
    this.linger(lifetime)
    return Effect.map(Effect.ignore(this.read({ chunk, end: discard.end })), () => body.finish())
  }

  /** Lets the body run out by itself, briefly, so that the connection can be used again. */
  release(lifetime: Lifetime): void {
    this.sink ??= discard
    this.linger(lifetime)
  }

  private attach(sink: Sink): void {
    const { early, outcome, paused } = this
    this.sink = sink
    this.early = []
    // The sink may find that it has to pause again.
    this.paused = false
    for (const chunk of early) if (this.outcome === outcome) sink.chunk(chunk)
    if (this.outcome === outcome && outcome?._tag === "Success" && !this.deadline.failure) sink.end()
    if (paused && !this.paused && !this.outcome) this.control?.resume()
  }

  private linger(lifetime: Lifetime): void {
    if (this.outcome || lifetime.closed) return
    this.deadline.disown()
    this.deadline = lifetime.start("The end of a body", within(limits.lingerTimeout))
    this.deadline.own(this)
    this.lingering = true
  }

  private result(): Effect.Effect<void, ReadError> {
    if (this.stopped) return Effect.void
    if (this.deadline.failure) return Effect.fail(this.deadline.failure)
    return this.outcome ?? Effect.flatMap(this.next(), () => this.result())
  }

  private next(): Effect.Effect<void, Expiry> {
    return this.deadline.wait<void>((resume) => {
      if (this.outcome || this.stopped) resume(Effect.void)
      else this.wake = () => resume(Effect.void)
    })
  }

  private settle(outcome: Exit.Exit<void, WireError>): void {
    if (this.outcome) return
    this.outcome = outcome
    this.sink?.close?.()
    this.signal()
    if (this.lingering) this.deadline.finish()
  }

  private signal(): void {
    const wake = this.wake
    this.wake = undefined
    wake?.()
  }

  private pause(): void {
    if (!this.paused) this.control?.pause()
    this.paused = true
  }

  private resume(): void {
    const wasPaused = this.paused
    this.paused = false
    if (wasPaused && !this.outcome) this.control?.resume()
  }
}
