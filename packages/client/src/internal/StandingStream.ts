import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Schedule from "effect/Schedule"
import { type TransportError, Unanswered } from "../McpError.js"
import { limits } from "../protocol/limits.js"
import { Position } from "../protocol/Position.js"
import { mayReopen } from "../protocol/retry.js"
import { type Allowance, type Deadline, unlimited } from "./Deadline.js"
import type { Peer } from "./Peer.js"
import { reconnect, streamEnded } from "./resume.js"

/** How often a stream that has never worked is tried, when the refusal does not look like a passing one. */
const triesUnproven = 3

/** A GET that a proxy swallows would leave the client deaf for good. Once open, a stream may stay quiet. */
const opening: Allowance = { idle: limits.timeout, total: Infinity }

/** The session era's GET stream, kept open. Its troubles fail no call but one whose reply was due on it. */
export class StandingStream {
  running = false
  private fiber: Fiber.RuntimeFiber<void> | undefined
  private firstOpen: Deferred.Deferred<void, TransportError> | undefined
  private reopens = true
  private worked = false
  private missed = false

  constructor(private readonly peer: Peer) {}

  /** Starts it unless it runs. The Effect waits for how the first attempt goes. */
  start(reopens = true): Effect.Effect<void, TransportError> {
    if (!this.running || !this.firstOpen) {
      this.reopens = reopens
      this.firstOpen = Deferred.unsafeMake(FiberId.none)
      this.restart(false)
    }
    return Deferred.await(this.firstOpen)
  }

  /** For a new session, where the old cursor means nothing, and what is pushed before the stream opens is missed. */
  restart(missed = true): void {
    if (!this.firstOpen) return
    const { lifetime, status } = this.peer.session
    this.fiber?.unsafeInterruptAsFork(FiberId.none)
    status.recovered(this)
    this.running = true
    this.missed = missed
    const keep = lifetime.run("The listener", unlimited, (deadline) => this.keep(deadline))
    this.fiber = lifetime.fork(Effect.catchAll(keep, (error) => this.stopped(error)))
  }

  private keep(deadline: Deadline): Effect.Effect<void, TransportError> {
    const { peer } = this
    const { lifetime, settings } = peer.session
    const position = new Position()
    const read = Effect.suspend(() =>
      peer.session.lost
        ? Effect.zipRight(peer.renewal.await(deadline), Effect.never)
        : lifetime.run("Opening the listener", opening, (own) =>
            peer.driver.listen(position, own, () => {
              own.hold()
              this.opened()
            })
          )
    )
    return Effect.catchAll(read, (cause) => {
      let refusals = 0
      const decide = (error: TransportError) => {
        // Some servers send no head until their first event, so silence is no refusal and no cause to back off.
        const silent = error._tag === "Timeout"
        position.progressed ||= silent && this.reopens
        return this.afterBreak(error, position, silent || mayReopen(error) ? 0 : ++refusals)
      }
      const policy = this.reopens ? settings.reconnect : Schedule.stop
      return reconnect({ lifetime, deadline, position, policy, read, decide }, cause)
    })
  }

  private opened(): void {
    const { hub, status } = this.peer.session
    this.worked = true
    this.report(Exit.void)
    status.recovered(this)
    if (this.missed) hub.signalGap("The listener's stream was down, and could not be resumed.")
    this.missed = false
  }

  private afterBreak(cause: TransportError, position: Position, refusals: number): Effect.Effect<void, TransportError> {
    const { inbox, session } = this.peer
    this.report(Exit.fail(cause))
    const notOffered = cause._tag === "Refused" && cause.status === 405
    const childDied = cause._tag === "Io" && cause.reason === "process"
    if (notOffered || childDied || (!this.worked && refusals >= triesUnproven)) return Effect.fail(cause)
    if (this.worked) session.status.troubled(this, cause)
    const aboutTheCursor =
      cause._tag === "SessionLost" || cause._tag === "TooLarge" || (cause._tag === "Refused" && refusals > 0)
    if (!position.resumable || aboutTheCursor) {
      position.abandon()
      this.missed = true
      if (!session.lost && this.worked)
        inbox.failWaiting(streamEnded(`The stream that the reply was due on broke. ${cause.message}`))
    }
    if (cause._tag !== "SessionLost" || session.lost) return Effect.void
    // Some servers answer every GET with 404, so only a request can show that the session is gone, and renew it.
    return Effect.ignore(
      this.peer.request({ jsonrpc: "2.0", id: session.nextRequestId(), method: "ping" }, { background: true })
    )
  }

  private stopped(error: TransportError): Effect.Effect<void> {
    const { hub, lifetime, status } = this.peer.session
    this.running = false
    this.report(Exit.fail(error))
    if (lifetime.closed) return Effect.void
    status.recovered(this)
    const message = `The server accepted a request without replying, and has no stream for the reply. ${error.message}`
    this.peer.inbox.failWaiting(new Unanswered({ message, delivery: "unknown" }))
    if (this.worked) hub.signalGap(`The listener has stopped. ${error.message}`)
    return Effect.logDebug(`The MCP listener has stopped. ${error.message}`)
  }

  private report(outcome: Exit.Exit<void, TransportError>): void {
    if (this.firstOpen) Deferred.unsafeDone(this.firstOpen, outcome)
  }
}
