/** One request and its reply: undici's handler on one side and the caller's `Control` on the other, in one object. */
import * as Cause from "effect/Cause"
import type * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Option from "effect/Option"
import { Body, type WireError } from "effect-mcp-client/McpError"
import type { Control, Receiver, Request } from "effect-mcp-client/Wire"
import type { Transform } from "node:stream"
import { dial, type Route, type Settings } from "./dial.js"
import { brokenFault, closedFault, type Stage } from "./faults.js"
import { Connection, type Pool, type User } from "./pool.js"
import { codingOf, decoderFor, headOf } from "./reply.js"

/** What the exchanges of one wire have in common. */
export interface Shared extends Settings {
  readonly pool: Pool
  readonly keepAlive: boolean
  readonly clock: Clock.Clock
  readonly running: Set<Exchange>
}

export class Exchange implements Control, User {
  private stage: Stage = "unsent"
  private dialling: Fiber.RuntimeFiber<void> | undefined
  private connection: Connection | undefined
  private paused = false
  private resumeParser: (() => void) | undefined
  /** Bytes of the body still to come, or NaN if its length is unknown. */
  private awaited = NaN
  private coding: string | undefined
  private decoder: Transform | undefined
  /** A break that is told once the decoder has given up what came before it. */
  private lateFault: WireError | undefined

  constructor(
    private readonly shared: Shared,
    private readonly route: Route,
    private readonly request: Request,
    /** Unset once the exchange is over. */
    private receiver: Receiver | undefined
  ) {}

  start(): void {
    const { keepAlive, pool, running } = this.shared
    running.add(this)
    const idle = keepAlive ? pool.take(this.route) : undefined
    if (idle === undefined) this.connect()
    else this.send(idle)
  }

  pause(): void {
    this.paused = true
    this.decoder?.pause()
  }

  resume(): void {
    if (!this.paused) return
    this.paused = false
    if (this.decoder === undefined) this.readOn()
    else this.decoder.resume()
  }

  abort(): void {
    this.finish()
  }

  /** The wire's scope has closed. */
  close(): void {
    this.fail(closedFault(this.route.place, this.stage))
  }

  onStale(): void {
    if (this.stage !== "unsent" || !this.connection?.proven) return this.onError(new Error("other side closed"))
    this.hangUp()
    this.connect()
  }

  /** undici calls this just before it writes the request. */
  onConnect(): void {
    this.stage = !this.connection?.proven && this.route.origin.startsWith("https:") ? "greeting" : "sent"
  }

  onHeaders(status: number, raw: Array<Buffer>, resume: () => void): boolean {
    if (status < 200) return true
    const head = headOf(status, raw)
    this.stage = "answered"
    this.resumeParser = resume
    this.awaited = Number(head.headers["content-length"])
    this.coding = codingOf(head)
    this.receiver?.onHead(head)
    return true
  }

  onData(chunk: Buffer): boolean {
    // undici flushes its parser with an empty chunk when it resumes.
    if (this.receiver === undefined || chunk.length === 0) return true
    this.awaited -= chunk.length
    if (this.coding !== undefined) return this.decode(this.coding, chunk) || this.awaited === 0
    this.receiver.onChunk(chunk)
    // Paused on a body's last byte, undici would take the server's closing of the connection for a break.
    return !this.paused || this.awaited === 0
  }

  onComplete(): void {
    if (this.shared.keepAlive) {
      this.connection?.release()
      this.connection = undefined
    }
    if (this.decoder === undefined) return this.finish()?.onEnd()
    this.hangUp()
    this.decoder.end()
  }

  onError(error: Error): void {
    if (this.connection === undefined) return
    const fault = brokenFault(error, this.route.place, this.stage)
    if (this.decoder === undefined) return this.fail(fault)
    this.lateFault = fault
    this.hangUp()
    this.decoder.end()
  }

  private connect(): void {
    const { route, shared } = this
    const fiber = dial(route, shared, (link) => {
      this.dialling = undefined
      if (this.receiver === undefined) link.socket.destroy()
      else this.send(new Connection(shared.pool, route, link))
    }).pipe(
      Effect.catchAllCause((cause) =>
        Effect.sync(() => {
          const defect = (): WireError => brokenFault(new Error(String(Cause.squash(cause))), route.place, this.stage)
          this.fail(Option.getOrElse(Cause.failureOption(cause), defect))
        })
      ),
      Effect.withClock(shared.clock),
      Effect.runFork
    )
    if (this.receiver !== undefined && this.connection === undefined) this.dialling = fiber
  }

  private send(connection: Connection): void {
    this.connection = connection
    connection.send(this.request, this.shared.keepAlive, this)
  }

  /** Put off, since undici has one parser for all connections and the caller may be inside it. */
  private readOn(): void {
    queueMicrotask(() => {
      if (this.connection !== undefined) this.resumeParser?.()
    })
  }

  /** Says whether the decoder wants more. It is made on the first byte, so an empty body may claim any coding. */
  private decode(coding: string, chunk: Buffer): boolean {
    if (this.decoder === undefined) {
      const undecodable = (cause: string): void =>
        this.fail(new Body({ message: `The reply from ${this.route.place} ${cause}.`, delivery: "unknown" }))
      this.decoder = decoderFor(coding)
        ?.on("data", (decoded: Buffer) => this.receiver?.onChunk(decoded))
        .on("drain", () => this.readOn())
        .on("end", () => (this.lateFault ? this.fail(this.lateFault) : this.finish()?.onEnd()))
        .on("error", (error) => undecodable(`is not valid ${coding}: ${error.message}`))
      if (this.decoder === undefined) {
        undecodable(`has the content coding ${JSON.stringify(coding.slice(0, 40))}; only gzip, deflate and br are read`)
      }
      if (this.paused) this.decoder?.pause()
    }
    return this.decoder?.write(chunk) ?? true
  }

  private hangUp(): void {
    const { connection } = this
    this.connection = undefined
    connection?.destroy()
  }

  private fail(error: WireError): void {
    this.finish()?.onError(error)
  }

  /** Frees all that the exchange holds, and gives the receiver if it is yet to hear the outcome. */
  private finish(): Receiver | undefined {
    const { receiver } = this
    this.receiver = undefined
    this.shared.running.delete(this)
    this.dialling?.unsafeInterruptAsFork(FiberId.none)
    this.dialling = undefined
    this.decoder?.destroy()
    this.hangUp()
    return receiver
  }
}
