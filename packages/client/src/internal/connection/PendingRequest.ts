import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { type TransportError, Unanswered } from "../../McpError.js"
import { Code, errorOf, objectOr } from "../protocol/messages.js"
import { isHarmless } from "../protocol/retry.js"
import { declaredRevision } from "../protocol/routing.js"
import type { Envelope, Request } from "../protocol/types.js"
import type { Session } from "../../Session.js"
import type * as Wire from "../../Wire.js"
import { Attempt, type CallSettings, silence } from "./Attempt.js"
import type { Deadline, Expiry } from "../runtime/Deadline.js"
import { encode } from "../protocol/errors.js"
import type { Caller } from "../runtime/Lifetime.js"
import type { Connection } from "./Connection.js"
import { retry, type Resendable } from "./retry.js"

type Reply = Effect.Effect<Envelope, TransportError>

/** One request through all its attempts. */
export class PendingRequest implements Resendable<Envelope, TransportError> {
  mayHaveRun = false
  readonly session: Session
  private call: Attempt | undefined
  private progressFloor = -Infinity
  private mended = false

  constructor(
    private readonly connection: Connection,
    private readonly request: Request,
    private readonly headers: Wire.Headers | undefined,
    private readonly settings: CallSettings,
    readonly deadline: Deadline,
    private readonly caller: Caller
  ) {
    this.session = connection.session
  }

  get generation(): number {
    return this.call?.generation ?? -1
  }

  get renewed(): Effect.Effect<void, TransportError> | undefined {
    return this.movable ? this.connection.renewal.await(this.deadline) : undefined
  }

  private get movable(): boolean {
    return !this.settings.recovery && this.request.method !== "initialize"
  }

  run(): Reply {
    if (this.session.lost && this.movable) return retry(this)
    if (this.settings.recovery === "once") return this.attempt()
    return Effect.catchAll(this.attempt(), (cause) => retry(this, cause))
  }

  attempt(): Reply {
    const { deadline, connection, session, settings } = this
    const earlier = this.call
    if (earlier) this.leave(earlier)
    const keepsId = !earlier && !connection.dispatcher.find(this.request.id)
    const request = keepsId ? this.request : { ...this.request, id: session.nextRequestId() }
    const body = (keepsId && settings.body) || encode(request)
    if (typeof body !== "string") return Effect.fail(body)
    const headers = connection.headersFor(request, this.headers)
    const call = new Attempt(
      request,
      body,
      headers,
      settings,
      deadline,
      this.caller,
      session.generation,
      this.progressFloor
    )
    this.call = call
    deadline.delivery = "not-run"
    connection.dispatcher.expect(call)
    return Effect.flatMap(connection.driver.request(call), () =>
      call.outcome?._tag === "Success"
        ? this.accept(call, call.outcome.value)
        : Effect.flatMap(call.outcome ?? this.awaitElsewhere(call), (reply) => this.accept(call, reply))
    )
  }

  isSafe(): Effect.Effect<boolean> {
    const { hints } = this.connection
    const { method, params } = this.request
    const name = objectOr(params).name
    const known = this.settings.safe ?? (method === "tools/call" ? hints.mayRunTwice(name) : isHarmless(method))
    if (known !== undefined) return Effect.succeed(known)
    // A list that does not come in time must not hide why the call failed.
    return Effect.map(Effect.ignore(this.listTools()), () => hints.mayRunTwice(name) === true)
  }

  /** Frees what it holds, and tells the server if it has been given up on. */
  finish(exit: Exit.Exit<unknown, TransportError>): void {
    const { call, deadline, connection } = this
    deadline.finish()
    this.session.status.recovered(deadline)
    if (!call) return
    connection.dispatcher.forget(call)
    const timedOut = deadline.failure?._tag === "Timeout"
    const givenUp = Exit.isFailure(exit) && (timedOut || Exit.isInterrupted(exit))
    if (givenUp && !call.outcome && deadline.delivery !== "not-run") {
      connection.cancel(call, timedOut ? "The request timed out" : "The caller gave up")
      connection.dispatcher.abandonAnswersFor(call)
    }
  }

  private leave(call: Attempt): void {
    this.connection.dispatcher.forget(call)
    this.progressFloor = Math.max(this.progressFloor, call.lastProgress)
    if (call.streamed) this.session.hub.signalGap(`The stream for ${call.request.method} broke, and it was sent again.`)
  }

  private awaitElsewhere(call: Attempt): Reply {
    if (!call.elsewhere && this.settings.acceptsSilence) return Effect.succeed(silence)
    if (!call.elsewhere && !this.connection.listener.running) {
      const message = `The server accepted ${call.request.method} without replying, and no stream is open for the reply.`
      return Effect.fail(new Unanswered({ message, delivery: "unknown" }))
    }
    call.elsewhere = true
    return call.awaitOutcome()
  }

  private accept(call: Attempt, reply: Envelope): Reply {
    const { id } = this.request
    const mine = reply.id === id || reply === silence ? reply : { ...reply, id }
    if (!reply.error) this.connection.learn(this.request, reply)
    else if (errorOf(reply)?.code === Code.headerMismatch && this.mayMend()) return this.mend(call, mine)
    return Effect.succeed(mine)
  }

  private mayMend(): boolean {
    const { request } = this
    return this.movable && !this.mended && request.method === "tools/call" && declaredRevision(request) !== undefined
  }

  /** A tool wants headers that the client did not know of. Under a 200 the code may be a tool's own, passed on. */
  private mend(call: Attempt, refusal: Envelope): Reply {
    this.mended = true
    if (call.turnedAway) this.deadline.delivery = "not-run"
    return Effect.flatMap(this.listTools(), () => {
      const changed =
        JSON.stringify(this.connection.headersFor(this.request, this.headers)) !== JSON.stringify(call.headers)
      return call.turnedAway || changed ? this.attempt() : Effect.succeed(refusal)
    })
  }

  private listTools(): Effect.Effect<void, Expiry> {
    return this.deadline.guard(this.connection.refreshHints(this.request, this.headers))
  }
}
