import * as Deferred from "#compat/Deferred"
import * as Effect from "#compat/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "#compat/Fiber"
import * as Schedule from "effect/Schedule"
import { type TransportError, Unanswered } from "../../McpError.js"
import { streamEnded } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { lossInRefusal } from "../protocol/quirks.js"
import { mayReopen } from "../protocol/responses.js"
import { Budget } from "../runtime/Budget.js"
import { type Allowance, type Deadline, unlimited } from "../runtime/Deadline.js"
import { Continuity } from "./Continuity.js"
import { Position } from "../stream/Position.js"
import { creditSteadiness, reconnect } from "../stream/resume.js"
import type { Listened, OpenStream } from "./Listened.js"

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

/** A server that loses each session as soon as it is opened must not be asked for new ones in a tight loop. */
const pauseAfter = (fruitlessSessions: number): number =>
  fruitlessSessions < 2 ? 0 : Math.min(30_000, 250 * 2 ** fruitlessSessions)

/** The session era's listener: one GET, kept open. Its troubles fail no call but one whose reply was due on it. */
export class SessionListener {
  running = false
  /** Only while connecting: an open stream needs none. */
  private fiber: Fiber.Fiber<void> | undefined
  private stream: Deadline | undefined
  private position: Position | undefined
  private continuity: Continuity | undefined
  private budget: Budget | undefined
  private refusals = 0
  private fruitlessSessions = 0
  /** How the first attempt went, or those who wait to hear. */
  private firstOpen: Deferred.Deferred<void, TransportError> | Exit.Exit<void, TransportError> | undefined
  private reopens = true

  constructor(private readonly connection: Listened) {}

  /** Starts it unless it runs. The Effect waits for how the first attempt goes. */
  start(reopens = true): Effect.Effect<void, TransportError> {
    if (!this.running || !this.firstOpen) {
      this.reopens = reopens
      this.firstOpen = Deferred.makeUnsafe<void, TransportError>()
      this.begin((this.continuity ??= new Continuity(this.connection.core)), 0)
    }
    return Exit.isExit(this.firstOpen) ? this.firstOpen : Deferred.await(this.firstOpen)
  }

  /** For a new session, where the old cursor means nothing, and what is pushed before the stream opens is missed. */
  restart(): void {
    const { continuity } = this
    if (!continuity) return
    this.noteProgress(continuity)
    continuity.broke("Its session was replaced.")
    this.begin(continuity, pauseAfter(this.fruitlessSessions++))
  }

  /** Until the next session, which it does not ask for: that could ask a person to sign in. */
  suspend(): void {
    this.halt()
    this.continuity?.stopped()
  }

  /** The server has no sessions any more. */
  stop(): void {
    this.halt()
    this.continuity?.stopped()
    this.running = false
    this.continuity = undefined
  }

  private halt(): void {
    Fiber.interruptUnsafe(this.fiber)
    this.hangUp()
    this.connection.core.status.recovered(this)
  }

  private begin(continuity: Continuity, pause: number): void {
    const position = (this.position = new Position(undefined, this.connection.core.known.token))
    this.halt()
    this.running = true
    this.budget = undefined
    this.refusals = 0
    const opened = Effect.catch(this.open(position, continuity), (cause) => this.reopen(position, continuity, cause))
    this.fork(continuity, pause > 0 ? Effect.delay(opened, pause) : opened)
  }

  private fork(continuity: Continuity, connecting: Effect.Effect<void, TransportError>): void {
    const { lifetime } = this.connection.core
    const fiber = lifetime.fork(Effect.catch(connecting, (error) => this.givenUp(continuity, error)))
    this.fiber = fiber
    fiber.addObserver(() => this.fiber === fiber && (this.fiber = undefined))
  }

  private open(position: Position, continuity: Continuity): Effect.Effect<void, TransportError> {
    const { connection } = this
    const { core } = connection
    const { lifetime } = core
    return Effect.suspend(() => {
      // A renewal that succeeds starts the stream afresh.
      if (core.known.lost) return lifetime.run("The listener", unlimited, (deadline) => connection.renewed(deadline))
      const stream = (this.stream = lifetime.start("Opening the listener", opening))
      return Effect.map(connection.openListener(position, stream), (read) =>
        this.opened(stream, position, continuity, read)
      )
    })
  }

  private opened(stream: Deadline, position: Position, continuity: Continuity, read: OpenStream): void {
    if (stream !== this.stream) return
    const { core } = this.connection
    stream.rest()
    core.status.recovered(this)
    continuity.opened(position)
    this.connection.vouch(core.known.server?.capabilities.tools?.listChanged ? continuity : undefined)
    this.report(Exit.void)
    read((cause) => {
      if (stream !== this.stream) return
      this.noteProgress(continuity)
      continuity.broke(cause.message)
      // Not at once, since the wire may be in the middle of a callback.
      this.fork(continuity, Effect.andThen(Effect.yieldNow, this.reopen(position, continuity, cause)))
    })
  }

  private noteProgress({ open }: Continuity): void {
    const { position } = this
    if (position) creditSteadiness(this.connection.core.lifetime, position, open?.time)
    if (position?.progressed || !this.running) this.fruitlessSessions = 0
  }

  private reopen(
    position: Position,
    continuity: Continuity,
    cause: TransportError
  ): Effect.Effect<void, TransportError> {
    const { core } = this.connection
    const budget = (this.budget ??= new Budget(this.reopens ? core.settings.reconnect : Schedule.recurs(0)))
    const decide = (cause: TransportError) => this.decide(position, continuity, cause)
    return core.lifetime.run("The listener", unlimited, (deadline) =>
      reconnect(
        core,
        { kind: "listener", deadline, position, budget, reopen: this.open(position, continuity), decide },
        cause
      )
    )
  }

  private hangUp(): void {
    const { stream } = this
    this.stream = undefined
    stream?.finish()
  }

  private decide(
    position: Position,
    continuity: Continuity,
    cause: TransportError
  ): Effect.Effect<void, TransportError> {
    const { connection } = this
    const { core } = connection
    const { worked } = continuity
    this.hangUp()
    continuity.broke(cause.message)
    this.report(Exit.fail(cause))
    // Some servers send no head until their first event, so silence is no refusal and no cause to back off.
    const silent = cause._tag === "Timeout"
    position.progressed ||= silent && this.reopens
    const isRefusal = !silent && !mayReopen(cause)
    if (isRefusal && worked) connection.doubtEra()
    const notOffered = cause._tag === "Refused" && cause.status === 405
    const childDied = cause._tag === "Io" && cause.reason === "process"
    if (notOffered || childDied || (isRefusal && ++this.refusals >= triesUnproven && !worked)) return Effect.fail(cause)
    if (worked) core.status.troubled(this, cause)
    if (!position.resumable || mayBeTheCursor(cause, this.budget?.spent ?? 0)) {
      position.abandon()
      const broke = streamEnded(`The stream that the reply was due on broke. ${cause.message}`)
      if (!core.known.lost && worked) connection.failWaiting(broke)
    }
    const saysGone = cause._tag === "SessionLost" || (cause._tag === "Refused" && lossInRefusal(cause) !== undefined)
    if (!saysGone || core.known.lost) return Effect.void
    // Some servers answer every GET with 404, so only a request can show that the session is gone, and renew it.
    return connection.checkSession()
  }

  private givenUp(continuity: Continuity, error: TransportError): Effect.Effect<void> {
    const { core } = this.connection
    this.running = false
    this.report(Exit.fail(error))
    if (core.lifetime.closed) return Effect.void
    core.status.recovered(this)
    const message = `The server accepted a request without replying, and has no stream for the reply. ${error.message}`
    this.connection.failWaiting(new Unanswered({ message, delivery: "unknown" }))
    continuity.givenUp(error)
    return Effect.logDebug(`The MCP listener has stopped. ${error.message}`)
  }

  private report(outcome: Exit.Exit<void, TransportError>): void {
    const waiting = this.firstOpen
    if (!waiting || Exit.isExit(waiting)) return
    this.firstOpen = outcome
    Deferred.doneUnsafe(waiting, outcome)
  }
}
