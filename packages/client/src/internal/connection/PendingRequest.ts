import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import { SessionLost, type TransportError, Unanswered } from "../../McpError.js"
import type * as Wire from "../../Wire.js"
import { Delivery, isHarmless, maySendAgain } from "../protocol/Delivery.js"
import { encode } from "../protocol/errors.js"
import { Code, errorOf, objectOr } from "../protocol/messages.js"
import { isStateless } from "../protocol/routing.js"
import type { Envelope, Request } from "../protocol/types.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Caller } from "../runtime/Lifetime.js"
import { callEnded } from "../listener/Continuity.js"
import { Attempt, type Complaint, type RequestSettings, type Sending, silence } from "./Attempt.js"
import type { Connection, Errand } from "./Connection.js"
import { type Resendable, retry } from "./retry.js"
import { complaintIn, complaintOf } from "../session/SessionCheck.js"

type Reply = Effect.Effect<Envelope, TransportError>

const unreached = new Set(["connect", "dns", "process", "proxy", "tls"])

/** One request through all its attempts. */
export class PendingRequest implements Sending, Errand, Resendable<Envelope, TransportError> {
  readonly delivery = new Delivery()
  /** The latest attempt, and whether it has been wound up. */
  private latest: Attempt | undefined
  private left = false
  private failedAt = 0
  private mended = false

  constructor(
    private readonly connection: Connection,
    readonly request: Request,
    readonly headers: Wire.Headers | undefined,
    readonly settings: RequestSettings,
    readonly deadline: Deadline,
    readonly caller: Caller
  ) {}

  get generation(): number {
    return this.latest?.generation ?? -1
  }

  get movable(): boolean {
    return !this.settings.recovery && this.request.method !== "initialize" && !isStateless(this.request)
  }

  run(): Reply {
    const { connection } = this
    if (connection.core.known.lost && this.movable) return retry(connection, this)
    return Effect.catchAll(this.attempt(), (cause) =>
      this.settings.recovery === "once" ? Effect.fail(this.delivery.explain(cause)) : retry(connection, this, cause)
    )
  }

  attempt(): Reply {
    const { connection, latest, settings } = this
    const { core, dispatcher } = connection
    const keepsId = !latest && !dispatcher.find(this.request.id)
    const request = keepsId ? this.request : { ...this.request, id: core.nextRequestId() }
    const body = keepsId && settings.body ? Either.right(settings.body) : encode(request)
    if (body._tag === "Left") return Effect.fail(body.left)
    const headers = connection.headersFor(request, this.headers)
    const attempt = new Attempt(
      request,
      body.right,
      headers,
      this,
      core.known.generation,
      latest?.lastProgress ?? -Infinity
    )
    this.latest = attempt
    this.left = false
    this.delivery.retried()
    dispatcher.expect(attempt)
    const askedAt = request.method === "tools/list" ? core.lifetime.tick() : 0
    return Effect.matchEffect(connection.driver.request(attempt), {
      onFailure: (error) => this.reject(attempt, error),
      onSuccess: () =>
        attempt.outcome?._tag === "Success"
          ? this.accept(attempt, attempt.outcome.value, askedAt)
          : Effect.matchEffect(attempt.outcome ?? this.awaitElsewhere(attempt), {
              onFailure: (error) => this.reject(attempt, error),
              onSuccess: (reply) => this.accept(attempt, reply, askedAt)
            })
    })
  }

  maySendAgain(): Effect.Effect<boolean> {
    return Effect.gen(this, function* () {
      const { hints, core } = this.connection
      const { method, params } = this.request
      const evidence = { delivery: this.delivery.ofRequest, method, safe: this.settings.safe }
      const verdict = maySendAgain(evidence)
      const trusted = core.settings.trustHints && !this.settings.ignoresHints
      if (verdict !== "if-hinted" || !trusted) return verdict === "yes"
      const repeatable = yield* hints.prove(objectOr(params).name, this.failedAt, this)
      return maySendAgain({ ...evidence, repeatable }) === "yes"
    })
  }

  /** Frees what it holds. */
  finish(exit: Exit.Exit<unknown, TransportError>): void {
    const { deadline, latest } = this
    const { status } = this.connection.core
    const error = Exit.isFailure(exit) ? Option.getOrUndefined(Cause.failureOption(exit.cause)) : undefined
    deadline.finish()
    if (latest) this.leave(latest, error)
    if (error?._tag === "Io" && unreached.has(error.reason)) status.unreachable(error)
    status.recovered(deadline)
  }

  /** Whatever an attempt started ends with it: its questions, its work at the server, and our claim to have heard all. */
  private leave(attempt: Attempt, error?: TransportError): void {
    if (this.left) return
    this.left = true
    const { connection, delivery, settings } = this
    const { method } = attempt.request
    const replied = attempt.outcome?._tag === "Success"
    connection.dispatcher.forget(attempt)
    if (attempt.questions) {
      // A caller of the bare transport may have a use for the answer after its reply.
      const outlives = replied && settings.acceptsSilence
      for (const question of [...attempt.questions]) {
        if (outlives) question.close()
        else question.waiterEnded(replied)
      }
    }
    if (replied || delivery.ofAttempt === "not-run") return
    callEnded(connection.core, method, attempt.streamed, error)
    // Only in the session era can a call's stream announce a change of the tools.
    if (attempt.streamed && method === "tools/call" && !isStateless(attempt.request)) connection.hints.outdate()
    if (!error) connection.cancel(attempt, "The caller gave up")
    else if (error._tag === "Timeout") connection.cancel(attempt, "The request timed out")
    else if (!isHarmless(method) && error._tag !== "SessionLost")
      connection.cancel(attempt, "The reply cannot be received")
  }

  private awaitElsewhere(attempt: Attempt): Reply {
    const { dispatcher, listener } = this.connection
    if (!attempt.elsewhere && this.settings.acceptsSilence) attempt.answer(silence)
    else if (!attempt.elsewhere && !listener.running) {
      const message = `The server accepted ${attempt.request.method} without replying, and no stream is open for the reply.`
      return Effect.fail(new Unanswered({ message, delivery: "unknown" }))
    }
    dispatcher.expectElsewhere(attempt)
    return attempt.awaitOutcome()
  }

  private reject(attempt: Attempt, error: TransportError): Reply {
    this.leave(attempt, error)
    this.failedAt = this.connection.core.lifetime.tick()
    const complaint = error._tag === "Refused" ? complaintOf(error) : undefined
    return complaint ? this.suspect(attempt, complaint, Effect.fail(error)) : Effect.fail(error)
  }

  private accept(attempt: Attempt, reply: Envelope, askedAt: number): Reply {
    const { id } = this.request
    const mine = Effect.succeed(reply.id === id || reply === silence ? reply : { ...reply, id })
    const error = errorOf(reply)
    if (!error) {
      this.connection.learn(this, reply, askedAt)
      return mine
    }
    this.leave(attempt)
    this.failedAt = this.connection.core.lifetime.tick()
    if (error.code === Code.headerMismatch && this.mayMend()) return this.mend(attempt, mine)
    const complaint = complaintIn(attempt.status, error)
    return complaint ? this.suspect(attempt, complaint, mine) : mine
  }

  /** The error may be the tool's own, so only another request can tell whether the session is really gone. */
  private suspect(attempt: Attempt, complaint: Complaint, asItIs: Reply): Reply {
    const { connection, delivery, request } = this
    const { core } = connection
    this.settings.onComplaint?.(complaint)
    if (!this.movable || !core.known.handshake) return asItIs
    const verdict = connection.check.test(complaint, attempt.generation, this)
    return Effect.flatMap(verdict, (found) => {
      // Only the very refusal that any request gets, under a status that is given in place of running, shows "not run".
      if (found !== "refuses-all" || attempt.status === 200) delivery.mayHaveRun()
      if (found === "alive") return asItIs
      core.session.transition({ _tag: "Lost", generation: attempt.generation })
      if (found === "gone" && !isHarmless(request.method)) return asItIs
      const message = "The server no longer knows the session."
      return Effect.fail(new SessionLost({ message, delivery: delivery.ofAttempt }))
    })
  }

  private mayMend(): boolean {
    const { request } = this
    return !this.settings.recovery && !this.mended && request.method === "tools/call" && isStateless(request)
  }

  /** A tool wants headers that the client did not know of. Unless it does, the code was a tool's own, passed on. */
  private mend(attempt: Attempt, refusal: Reply): Reply {
    const { connection, request } = this
    this.mended = true
    return Effect.gen(this, function* () {
      yield* connection.hints.relist(this, false)
      const changed = JSON.stringify(connection.headersFor(request, this.headers)) !== JSON.stringify(attempt.headers)
      return yield* changed && (yield* this.maySendAgain()) ? this.attempt() : refusal
    })
  }
}
