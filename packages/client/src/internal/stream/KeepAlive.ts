import { Io } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Lifetime } from "../runtime/Lifetime.js"
import type { StreamBody } from "./StreamBody.js"

/** Beats that come closer together than this are one burst, and show no rhythm. */
const shortestInterval = 50

/** Two intervals show a rhythm. One may be a greeting and a stray comment. */
const intervalsNeeded = 2

/**
 * Learns the rhythm of a stream's keep-alives, and breaks the stream when they stop. A connection that a NAT has
 * forgotten looks just like a quiet one, so a stream that never had a rhythm is left alone.
 */
export class KeepAlive {
  private lastBeatAt: number
  private lastHeardAt: number
  private longest = 0
  private intervals = 0
  private timer: Deadline | undefined

  /** `mayBreak`: nothing is lost by breaking the stream. A server's beats also stop while a tool blocks its loop. */
  constructor(
    private readonly lifetime: Lifetime,
    private readonly reader: StreamBody,
    private readonly mayBreak: () => boolean
  ) {
    this.lastBeatAt = this.lastHeardAt = lifetime.now()
  }

  /** A chunk came, with or without a beat in it. */
  heard(beat: boolean): void {
    const now = (this.lastHeardAt = this.lifetime.now())
    if (!beat || now - this.lastBeatAt < shortestInterval) return
    this.longest = Math.max(this.longest, now - this.lastBeatAt)
    this.lastBeatAt = now
    if (++this.intervals >= intervalsNeeded && !this.timer) this.check()
  }

  stop(): void {
    this.timer?.finish()
  }

  private check(): void {
    const patience = Math.max(limits.silence, 3 * this.longest)
    if (this.reader.paused || !this.mayBreak()) this.lastHeardAt = this.lifetime.now()
    const left = this.lastHeardAt + patience - this.lifetime.now()
    if (left > 0) return void (this.timer = this.lifetime.timer(left, () => this.check()))
    const message = `The server's keep-alives stopped for ${Math.round(patience / 1_000)} seconds.`
    this.reader.refuse(new Io({ message, reason: "broken", delivery: "unknown" }))
  }
}
