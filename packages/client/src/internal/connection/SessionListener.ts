import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import type * as Fiber from "effect/Fiber"
import * as FiberId from "effect/FiberId"
import * as Schedule from "effect/Schedule"
import { type TransportError, Unanswered } from "../../McpError.js"
import { limits } from "../protocol/limits.js"
import { Position } from "../protocol/Position.js"
import { mayReopen } from "../protocol/retry.js"
import { Budget } from "../runtime/Budget.js"
import { type Allowance, type Deadline, unlimited } from "../runtime/Deadline.js"
import type { OpenStream } from "./Driver.js"
import type { Connection } from "./Connection.js"
import { creditSteadiness, reconnect, streamEnded } from "./resume.js"

/** How often a stream that has never worked is tried, when the refusal does not look like a passing one. */
const triesUnproven = 3

/** A GET that a proxy swallows would leave the client deaf for good. Once open, a stream may stay quiet. */
const opening: Allowance = { idle: limits.timeout, total: Infinity }

/** An event store that has forgotten the cursor may answer 500, but so does a server in passing trouble. */
const triesWithCursor = 6

/** Asking from the same place would fail the same way. Credentials are no reason to lose one's place. */
const mayBeTheCursor = (cause: TransportError, tries: number): boolean => {
  if (cause._tag !== "Refused") return cause._tag === "SessionLost" || cause._tag === "TooLarge"
  return cause.status === 500 ? tries >= triesWithCursor : !mayReopen(cause) && ![401, 403, 407].includes(cause.status)
}

/** The session era's GET stream, kept open. Its troubles fail no call but one whose reply was due on it. */
export class SessionListener {
  running = false
  /** Only while connecting: an open stream needs none. */
  private fiber: Fiber.RuntimeFiber<void> | undefined
  private stream: Deadline | undefined
  private position = new Position()
  private budget: Budget | undefined
  private refusals = 0
  /** How the first attempt went, or those who wait to hear. */
  private firstOpen: Deferred.Deferred<void, TransportError> | Exit.Exit<void, TransportError> | undefined
  private reopens = true
  private worked = false
  private missed = false

  constructor(private readonly connection: Connection) {}

  /** Starts it unless it runs. The Effect waits for how the first attempt goes. */
  start(reopens = true): Effect.Effect<void, TransportError> {
    if (!this.running || !this.firstOpen) {
      this.reopens = reopens
      this.firstOpen = Deferred.unsafeMake<void, TransportError>(FiberId.none)
      this.restart(false)
    }
    return this.firstOpen
  }

  /** For a new session, where the old cursor means nothing, and what is pushed before the stream opens is missed. */
  restart(missed = true): void {
    if (!this.firstOpen) return
    this.fiber?.unsafeInterruptAsFork(FiberId.none)
    this.hangUp()
    this.connection.session.status.recovered(this)
    this.running = true
    this.missed = missed
    this.position = new Position()
    this.budget = undefined
    this.refusals = 0
    this.fork(Effect.catchAll(this.open(), (cause) => this.reopen(cause)))
  }

  private fork(connecting: Effect.Effect<void, TransportError>): void {
    const fiber = this.connection.session.lifetime.fork(Effect.catchAll(connecting, (error) => this.stopped(error)))
    this.fiber = fiber
    fiber.addObserver(() => this.fiber === fiber && (this.fiber = undefined))
  }

  private open(): Effect.Effect<void, TransportError> {
    const { driver, renewal, session } = this.connection
    const { lifetime } = session
    return Effect.suspend(() => {
      // A renewal that succeeds starts the stream afresh.
      if (session.lost) return lifetime.run("The listener", unlimited, (deadline) => renewal.await(deadline))
      const stream = (this.stream = lifetime.start("Opening the listener", opening))
      return Effect.map(driver.listen(this.position, stream), (read) => this.opened(stream, read))
    })
  }

  private opened(stream: Deadline, read: OpenStream): void {
    if (stream !== this.stream) return
    const { hub, lifetime, status } = this.connection.session
    const openedAt = lifetime.now()
    stream.rest()
    this.worked = true
    this.report(Exit.void)
    status.recovered(this)
    if (this.missed) hub.signalGap("The listener's stream was down, and could not be resumed.")
    this.missed = false
    read((cause) => this.broke(stream, openedAt, cause))
  }

  private broke(stream: Deadline, openedAt: number, cause: TransportError): void {
    if (stream !== this.stream) return
    creditSteadiness(this.connection.session.lifetime, this.position, openedAt)
    // Not at once, since the wire may be in the middle of a callback.
    this.fork(Effect.zipRight(Effect.yieldNow(), this.reopen(cause)))
  }

  private reopen(firstCause: TransportError): Effect.Effect<void, TransportError> {
    const { position } = this
    const { lifetime, settings } = this.connection.session
    const budget = (this.budget ??= new Budget(this.reopens ? settings.reconnect : Schedule.stop))
    const decide = (cause: TransportError) => {
      this.hangUp()
      // Some servers send no head until their first event, so silence is no refusal and no cause to back off.
      const silent = cause._tag === "Timeout"
      position.progressed ||= silent && this.reopens
      return this.afterBreak(cause, position, silent || mayReopen(cause) ? 0 : ++this.refusals)
    }
    return lifetime.run("The listener", unlimited, (deadline) =>
      reconnect({ lifetime, deadline, position, budget, read: this.open(), decide }, firstCause)
    )
  }

  private hangUp(): void {
    const { stream } = this
    this.stream = undefined
    stream?.finish()
  }

  private afterBreak(cause: TransportError, position: Position, refusals: number): Effect.Effect<void, TransportError> {
    const { dispatcher, session } = this.connection
    this.report(Exit.fail(cause))
    const notOffered = cause._tag === "Refused" && cause.status === 405
    const childDied = cause._tag === "Io" && cause.reason === "process"
    if (notOffered || childDied || (!this.worked && refusals >= triesUnproven)) return Effect.fail(cause)
    if (this.worked) session.status.troubled(this, cause)
    if (!position.resumable || mayBeTheCursor(cause, this.budget?.spent ?? 0)) {
      position.abandon()
      this.missed = true
      if (!session.lost && this.worked)
        dispatcher.failWaiting(streamEnded(`The stream that the reply was due on broke. ${cause.message}`))
    }
    if (cause._tag !== "SessionLost" || session.lost) return Effect.void
    // Some servers answer every GET with 404, so only a request can show that the session is gone, and renew it.
    return Effect.ignore(
      this.connection.request({ jsonrpc: "2.0", id: session.nextRequestId(), method: "ping" }, { background: true })
    )
  }

  private stopped(error: TransportError): Effect.Effect<void> {
    const { hub, lifetime, status } = this.connection.session
    this.running = false
    this.report(Exit.fail(error))
    if (lifetime.closed) return Effect.void
    status.recovered(this)
    const message = `The server accepted a request without replying, and has no stream for the reply. ${error.message}`
    this.connection.dispatcher.failWaiting(new Unanswered({ message, delivery: "unknown" }))
    if (this.worked) hub.signalGap(`The listener has stopped. ${error.message}`, { final: true })
    return Effect.logDebug(`The MCP listener has stopped. ${error.message}`)
  }

  private report(outcome: Exit.Exit<void, TransportError>): void {
    const waiting = this.firstOpen
    if (!waiting || !(Deferred.DeferredTypeId in waiting)) return
    this.firstOpen = outcome
    Deferred.unsafeDone(waiting, outcome)
  }
}
