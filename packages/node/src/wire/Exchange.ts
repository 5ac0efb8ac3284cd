/** One request and its reply: a connection's `User` on one side and the caller's `Control` on the other. */
import { Body, type WireError } from "effect-mcp-client/McpError"
import type { Control, Head, Receiver, Request } from "effect-mcp-client/Wire"
import type { Duplex } from "node:stream"
import type { ShortLivedMap } from "#internal/runtime/ShortLivedMap"
import type { Carrier, User } from "./carrier.js"
import { codingsIn, decoderFor, faultIn } from "./codings.js"
import type { Settings } from "./dialing/dial.js"
import { brokenFault, closedFault, errorOf, type Stage } from "./faults.js"
import type { Pool } from "./Pool.js"
import { headerFault } from "./request.js"

/** What the exchanges of one wire have in common. */
export interface Shared extends Settings {
  readonly running: ShortLivedMap<Exchange, Exchange>
}

export class Exchange implements Control, User {
  carrier: Carrier | undefined
  private stage: Stage = "unsent"
  private moved = false
  private paused = false
  private codings: ReadonlyArray<string> | undefined
  private decoder: Duplex | undefined
  /** The connection that the reply came on. */
  private answeredOn: Carrier | undefined
  /** A break that is told once the decoder has given up what came before it. */
  private lateFault: WireError | undefined

  constructor(
    readonly settings: Shared,
    private readonly pool: Pool,
    readonly request: Request,
    /** Unset once the exchange is over. */
    private receiver: Receiver | undefined
  ) {}

  get waits(): boolean {
    return this.receiver !== undefined && this.stage !== "answered"
  }

  start(): void {
    const fault = headerFault(this.request.headers)
    if (fault !== undefined) return this.onBreak(fault)
    this.settings.running.set(this, this)
    this.pool.place(this)
  }

  pause(): void {
    this.paused = true
    if (this.decoder !== undefined) this.decoder.pause()
    else if (this.stage === "answered") this.carrier?.pause(this)
  }

  resume(): void {
    if (!this.paused) return
    this.paused = false
    if (this.decoder !== undefined) this.decoder.resume()
    else if (this.stage === "answered") this.carrier?.resume(this)
  }

  abort(): void {
    this.finish()
  }

  disown(): void {
    this.answeredOn?.condemn?.()
  }

  /** The wire's scope has closed. */
  close(): void {
    this.fail(closedFault(this.pool.route.place, this.stage))
  }

  onSent(proven: boolean): void {
    this.stage = !proven && this.request.url.protocol === "https:" ? "greeting" : "sent"
  }

  onHead(head: Head): void {
    this.stage = "answered"
    this.answeredOn = this.carrier
    const encoding = head.headers["content-encoding"]
    if (encoding !== undefined) this.codings = codingsIn(encoding)
    if (this.paused && this.codings === undefined) this.carrier?.pause(this)
    try {
      this.receiver?.onHead(head)
    } catch (error) {
      this.fail(this.broken(errorOf(error)))
    }
  }

  onData(chunk: Buffer): void {
    try {
      if (this.codings === undefined) this.receiver?.onChunk(chunk)
      else this.decode(this.codings, chunk)
    } catch (error) {
      this.fail(this.broken(errorOf(error)))
    }
  }

  onComplete(): void {
    this.carrier = undefined
    if (this.decoder === undefined) this.finish()?.onEnd()
    else this.decoder.end()
  }

  onBreak(error: Error): void {
    this.carrier = undefined
    if (this.decoder === undefined) return this.fail(this.broken(error))
    this.lateFault = this.broken(error)
    this.decoder.end()
  }

  /** One move gets past a connection that was closing. A server that refuses again needs the caller's back-off. */
  onUnsent(error: Error): void {
    this.carrier = undefined
    this.stage = "unsent"
    if (this.moved || this.receiver === undefined) return this.onBreak(error)
    this.moved = true
    this.pool.place(this)
  }

  onUnreached(error: WireError): void {
    this.carrier = undefined
    this.fail(error)
  }

  /** The decoder is made on the first byte, so an empty body may claim any coding. */
  private decode(codings: ReadonlyArray<string>, chunk: Buffer): void {
    if (this.decoder === undefined) {
      const undecodable = (cause: string): void =>
        this.fail(new Body({ message: `The reply from ${this.pool.route.place} ${cause}.`, delivery: "unknown" }))
      const fault = faultIn(codings)
      if (fault !== undefined) return undecodable(fault)
      this.decoder = decoderFor(codings)
        .on("data", (decoded: Buffer) => this.receiver?.onChunk(decoded))
        .on("drain", () => this.carrier?.resume(this))
        .on("end", () => (this.lateFault ? this.fail(this.lateFault) : this.finish()?.onEnd()))
        .on("error", (error) => undecodable(`is not valid ${codings.join(", ")}: ${error.message}`))

      // From here on the decoder alone holds the connection back.
      this.carrier?.resume(this)
      if (this.paused) this.decoder.pause()
    }
    if (!this.decoder.write(chunk)) this.carrier?.pause(this)
  }

  private broken(error: Error): WireError {
    return brokenFault(error, this.pool.route.place, this.stage)
  }

  private fail(error: WireError): void {
    this.finish()?.onError(error)
  }

  /** Frees all that the exchange holds, and gives the receiver if it is yet to hear the outcome. */
  private finish(): Receiver | undefined {
    const { carrier, receiver } = this
    this.carrier = this.receiver = undefined
    this.settings.running.delete(this)
    this.decoder?.destroy()
    carrier?.drop(this)
    return receiver
  }
}
