/** The stateless era's listener: a `subscriptions/listen`, kept open. It has no cursor, so each reopening is a gap. */
import * as Deferred from "#compat/Deferred"
import * as Effect from "#compat/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "#compat/Fiber"
import type { Subscription } from "../../Listener.js"
import { type CallError, type TransportError, Unanswered } from "../../McpError.js"
import { rpcError, streamEnded } from "../protocol/errors.js"
import { listsOffered, missingFrom, urisIn } from "../protocol/freshness.js"
import { limits } from "../protocol/limits.js"
import { acknowledgement, Code, errorOf, objectOr } from "../protocol/messages.js"
import { isPassing } from "../protocol/responses.js"
import { excerpt } from "../protocol/values/text.js"
import type { Envelope, JsonObject, Notification, RequestId } from "../protocol/types.js"
import { Budget } from "../runtime/Budget.js"
import { type Deadline, unlimited } from "../runtime/Deadline.js"
import { Continuity } from "./Continuity.js"
import { Handover } from "./Handover.js"
import { Position } from "../stream/Position.js"
import { creditSteadiness, reconnect } from "../stream/resume.js"
import type { Listened } from "./Listened.js"

/** Asking again would get the same answer. Any other, such as a server's limit on streams, may pass. */
const declinesForGood = new Set<number>([Code.methodNotFound, Code.invalidParams, Code.invalidRequest])

/** One filter, across its connections. */
class Listen {
  readonly firstAnswer = Deferred.makeUnsafe<JsonObject, CallError>()
  readonly continuity: Continuity
  readonly filter: JsonObject
  readonly fiber: Fiber.Fiber<void>
  id: RequestId | undefined
  /** Set while another stream is open beside it. */
  sharing: { acknowledged?(): void; admits(event: Notification): boolean } | undefined
  private readonly position = new Position()
  private readonly awaited: boolean

  /** `expected` is what an acknowledgement must hold, if nothing is to be missed. */
  constructor(
    private readonly connection: Listened,
    private readonly params: JsonObject,
    public expected: JsonObject
  ) {
    const { core } = connection
    this.filter = objectOr(params.notifications)
    // Whoever subscribes to resources waits for the answer, and is told of a refusal by that.
    this.awaited = Object.keys(this.filter).every((name) => name === "resourceSubscriptions")
    this.continuity = new Continuity(core, this.awaited)
    const budget = new Budget(core.settings.reconnect)
    const reopen = Effect.flatMap(
      Effect.suspend(() => this.listen()),
      (reply) => this.ended(reply)
    )
    const decide = (cause: TransportError) => this.decide(cause)
    const kept = Effect.catch(reopen, (cause) =>
      core.lifetime.run("The listener", unlimited, (deadline) =>
        reconnect(core, { kind: "listener", deadline, position: this.position, budget, reopen, decide }, cause)
      )
    )
    this.fiber = core.lifetime.fork(Effect.catch(kept, (error) => Effect.sync(() => this.givenUp(error))))
    this.fiber.addObserver(() => {
      this.continuity.stopped()
      core.status.recovered(this)
      this.answer(Exit.fail(streamEnded("The subscription was stopped.")))
    })
  }

  private acknowledged(agreed: JsonObject): void {
    const { core } = this.connection
    const missing = missingFrom(agreed, this.expected)
    core.status.recovered(this)
    this.sharing?.acknowledged?.()
    this.continuity.opened()
    if (missing.length > 0) core.hub.lose({ _tag: "Narrowed", missing })
    if (this.filter.toolsListChanged) this.connection.vouch(agreed.toolsListChanged ? this.continuity : undefined)
    this.expected = agreed
    this.answer(Exit.succeed(agreed))
  }

  /** Says whether the event goes no further. */
  private takes(event: Notification): boolean {
    if (event.method === acknowledgement) return (this.acknowledged(objectOr(event.params?.notifications)), true)
    this.position.progressed = true
    return this.sharing?.admits(event) === false
  }

  private listen(): Effect.Effect<Envelope, TransportError> {
    return this.connection.subscribe(
      this.params,
      (id) => (this.id = id),
      (event) => this.takes(event)
    )
  }

  private ended(reply: Envelope): Effect.Effect<never, TransportError> {
    const error = errorOf(reply)
    if (!error) return streamEnded("The server ended the subscription.")
    const { continuity } = this
    const message = `The server declined to report changes: ${excerpt(error.message)}`
    this.answer(Exit.fail(rpcError(error)))
    this.connection.doubtEra()
    if (!continuity.worked && (this.awaited || declinesForGood.has(error.code))) {
      return new Unanswered({ message, delivery: "answered" })
    }
    continuity.down({ _tag: "Declined", subject: "changes", cause: error.message, final: false })
    return streamEnded(message)
  }

  private decide(cause: TransportError): Effect.Effect<void, TransportError> {
    const { continuity, position } = this
    const { core } = this.connection
    const mayPass = isPassing(cause) || cause._tag === "Timeout"
    if (!mayPass && cause._tag === "Refused") this.connection.doubtEra()
    if (!mayPass && !continuity.worked) return Effect.fail(cause)
    creditSteadiness(core.lifetime, position, continuity.open?.time)
    continuity.broke(cause.message)
    return Effect.sync(() => core.status.troubled(this, cause))
  }

  private givenUp(error: TransportError): void {
    this.continuity.givenUp(error, true)
    this.answer(Exit.fail(error))
  }

  private answer(outcome: Exit.Exit<JsonObject, CallError>): void {
    Deferred.doneUnsafe(this.firstAnswer, outcome)
  }
}

export const follow = (connection: Listened, params: JsonObject): Subscription => {
  const { core } = connection
  const offered = listsOffered(core.known.server?.capabilities ?? {}, objectOr(params.notifications))
  let current = new Listen(connection, params, offered)
  /** The stream that is being replaced: the time that it has left, and the way to close it. */
  let retiring: { readonly timer: Deadline; close(): void } | undefined

  const retire = (old: Listen, next: Listen, handover: Handover, before: Continuity["open"]) => {
    const close = () => {
      retiring?.timer.finish()
      retiring = next.sharing = undefined
      const unbroken = before !== undefined && old.continuity.open === before && !core.hub.congested
      if (!unbroken || !handover.isExact) core.hub.lose({ _tag: "InexactHandover" })
      old.sharing = { admits: () => false }
      Fiber.interruptUnsafe(old.fiber)
    }
    current = next
    retiring = { timer: core.lifetime.timer(limits.handover, close), close }
  }

  const change = (params: JsonObject) =>
    Effect.uninterruptibleMask((restore) => {
      retiring?.close()
      const old = current
      const { open } = old.continuity
      const wanted = new Set(urisIn(objectOr(params.notifications)))
      const handover = new Handover(new Set(urisIn(old.filter).filter((uri) => !wanted.has(uri))))
      const kept = { resourceSubscriptions: urisIn(old.expected).filter((uri) => wanted.has(uri)) }
      const next = new Listen(connection, params, kept)
      old.sharing = { admits: (event) => handover.fromOld(event) }
      next.sharing = { acknowledged: () => handover.acknowledge(), admits: (event) => handover.fromNew(event) }
      return Effect.onExit(restore(Deferred.await(next.firstAnswer)), (exit) => {
        if (exit._tag === "Success") return Effect.sync(() => retire(old, next, handover, open))
        old.sharing = undefined
        return Fiber.interrupt(next.fiber)
      })
    })

  return {
    acknowledged: Deferred.await(current.firstAnswer),
    currentId: () => current.id,
    change,
    stop: Effect.suspend(() => (retiring?.close(), Effect.asVoid(Fiber.interrupt(current.fiber))))
  }
}
