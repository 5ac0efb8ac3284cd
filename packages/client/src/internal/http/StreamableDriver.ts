import * as Effect from "effect/Effect"
import {
  Body,
  NotAMessage,
  type NotifyError,
  SessionLost,
  type TransportError,
  Unanswered,
  Unsupported
} from "../../McpError.js"
import { errorOf, hasMethod, messagesIn, parseJson, sameId } from "../protocol/messages.js"
import { Position } from "../protocol/Position.js"
import { declinedIn, holdsEvents, isLostSession, mediaTypeOf } from "../protocol/responses.js"
import { mayReopen } from "../protocol/retry.js"
import { declaredRevision } from "../protocol/routing.js"
import type { Envelope } from "../protocol/types.js"
import type * as Wire from "../../Wire.js"
import { Budget } from "../runtime/Budget.js"
import type { Attempt } from "../connection/Attempt.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Driver, OpenStream } from "../connection/Driver.js"
import { sseDecoder } from "./sseDecoder.js"
import { type ResponseReader, type Sink, tooLarge } from "./ResponseReader.js"
import type { HttpLink } from "./HttpLink.js"
import type { Dispatcher } from "../connection/Dispatcher.js"
import { creditSteadiness, reconnect, streamEnded, unresumable } from "../connection/resume.js"

type Step = Effect.Effect<void, TransportError>

/** The reply may come on this connection or on another. */
const stopAtReply = (call: Attempt, exchange: ResponseReader): void => {
  call.wake = () => exchange.stop()
  if (call.outcome) exchange.stop()
}

/** Streamable HTTP, in both eras. */
export class StreamableDriver implements Driver {
  readonly sharesOneStream = false

  constructor(
    private readonly link: HttpLink,
    private readonly dispatcher: Dispatcher
  ) {}

  request(call: Attempt): Step {
    const { body, deadline, headers, request, settings } = call
    const inSession = this.carriesSession(request)
    return Effect.matchEffect(this.link.post(request, body, headers, deadline, settings.background), {
      onSuccess: (exchange) => this.readReply(call, exchange),
      onFailure: (cause) => {
        const error = this.sessionAware(cause, inSession)
        const declined = error._tag === "Refused" && declinedIn(error, request.id)
        if (!declined) return Effect.fail(error)
        call.turnedAway = error.delivery === "not-run"
        return Effect.sync(() => call.answer(declined))
      }
    })
  }

  notify(
    message: Envelope,
    body: string,
    headers: Wire.Headers | undefined,
    deadline: Deadline
  ): Effect.Effect<void, NotifyError> {
    const inSession = this.carriesSession(message)
    return Effect.mapBoth(this.link.post(message, body, headers, deadline, deadline.parting), {
      onSuccess: (exchange) => exchange.release(this.link.session.lifetime),
      onFailure: (error) => this.sessionAware(error, inSession)
    })
  }

  listen(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError> {
    const inSession = this.link.session.token !== undefined
    return Effect.mapBoth(this.link.get(position.lastEventId, deadline, true), {
      onFailure: (error) => this.sessionAware(error, inSession),
      onSuccess: (exchange) => this.standing(exchange, position)
    })
  }

  end(deadline: Deadline): Effect.Effect<unknown, NotifyError> {
    return this.link.session.token === undefined ? Effect.void : this.link.delete(deadline)
  }

  private carriesSession(message: Envelope): boolean {
    return this.link.session.token !== undefined && message.method !== "initialize" && !declaredRevision(message)
  }

  private sessionAware<E extends TransportError>(error: E, inSession: boolean): E | SessionLost {
    const cause: TransportError = error
    return inSession && cause._tag === "Refused" && isLostSession(cause)
      ? new SessionLost({
          message: `${this.link.place} no longer knows the session (HTTP ${cause.status}).`,
          delivery: cause.delivery
        })
      : error
  }

  private readReply(call: Attempt, exchange: ResponseReader): Step {
    const { session } = this.link
    const { status } = exchange.head
    const type = mediaTypeOf(exchange.head)
    const limit = session.settings.maxMessageSize
    if (type !== "text/event-stream") {
      // Some servers put "Accepted" in the body of a 202, and a few put the reply there.
      const isEmpty = status === 204 || (status === 202 && !type.endsWith("json"))
      if (isEmpty) return Effect.succeed(exchange.release(session.lifetime))
      if (type === "text/html") return Effect.fail(this.link.wrongType(exchange, "an MCP reply"))
      if (exchange.declaresMoreThan(limit)) return Effect.fail(tooLarge(limit))
    }
    stopAtReply(call, exchange)
    return Effect.flatMap(exchange.peek(), (start) =>
      holdsEvents(type, start)
        ? this.readStream(call, exchange)
        : Effect.flatMap(exchange.text(limit), (text) => this.takeBody(call, exchange, text))
    )
  }

  private takeBody(call: Attempt, exchange: ResponseReader, text: string): Step {
    const value = parseJson(text)
    const messages = messagesIn(value)
    for (const message of messages) {
      if (hasMethod(message)) this.dispatcher.route(message, text.length / messages.length, call)
      // Gateways answer for a server that fell over without knowing the id.
      else if (sameId(message.id, call.request.id)) call.answer(message)
      else if (errorOf(message)) call.strayError = message
    }
    if (call.strayError) call.answer(call.strayError)
    if (call.outcome || exchange.head.status === 202) return Effect.void
    const fields = (problem: string) =>
      ({ message: `${this.link.place} answered ${call.request.method} with ${problem}.`, delivery: "unknown" }) as const
    if (messages.length > 0) return Effect.fail(new Unanswered(fields("a message that is not the reply to it")))
    if (value !== undefined) return Effect.fail(new NotAMessage(fields("JSON that is not a JSON-RPC message")))
    if (text.trim() === "") return Effect.fail(new Unanswered(fields("an empty body")))
    return mediaTypeOf(exchange.head).endsWith("json")
      ? Effect.fail(new Body(fields("a body that is not valid JSON")))
      : Effect.fail(this.link.wrongType(exchange, "an MCP reply"))
  }

  private readStream(call: Attempt, exchange: ResponseReader): Step {
    const position = new Position()
    call.streamed = true
    return Effect.catchAll(this.readUntilReply(call, exchange, position), (cause) => this.resume(call, position, cause))
  }

  private readUntilReply(call: Attempt, exchange: ResponseReader, position: Position): Step {
    return Effect.flatMap(exchange.read(this.sink(exchange, position, call)), () => {
      if (call.strayError) call.answer(call.strayError)
      if (!call.outcome) return streamEnded(`The stream for ${call.request.method} ended before its reply.`)
      return Effect.succeed(exchange.release(this.link.session.lifetime))
    })
  }

  private resume(call: Attempt, position: Position, firstCause: TransportError): Step {
    const { session } = this.link
    const { lifetime } = session
    const stateless = declaredRevision(call.request) !== undefined
    const reopen = Effect.suspend((): Step => {
      if (call.outcome) return Effect.void
      if (call.generation !== session.generation) {
        const message = `The session was lost while ${call.request.method} was under way.`
        return Effect.fail(new SessionLost({ message, delivery: "unknown" }))
      }
      return Effect.flatMap(this.link.get(position.lastEventId, call.deadline, false), (exchange) => {
        session.status.recovered(call.deadline)
        stopAtReply(call, exchange)
        const openedAt = lifetime.now()
        const credit = Effect.sync(() => creditSteadiness(lifetime, position, openedAt))
        return Effect.ensuring(this.readUntilReply(call, exchange, position), credit)
      })
    })
    const decide = (cause: TransportError): Step => {
      if (call.outcome) return Effect.void
      if (cause._tag === "Refused" && !mayReopen(cause)) {
        const error = this.sessionAware(cause, session.token !== undefined)
        return Effect.fail(
          error._tag === "Refused" ? streamEnded(`A broken stream could not be resumed. ${cause.message}`) : error
        )
      }
      if (!mayReopen(cause)) return Effect.fail(cause)
      if (stateless) return Effect.fail(streamEnded(`${cause.message} Streams cannot be resumed in this revision.`))
      if (!position.resumable) return Effect.fail(unresumable(position, cause))
      // A server that ends its stream is asking to be polled, which is no trouble.
      if (cause._tag !== "StreamEnded") session.status.troubled(call.deadline, cause)
      return Effect.void
    }
    const budget = new Budget(session.settings.resume)
    return reconnect({ lifetime, deadline: call.deadline, position, budget, read: reopen, decide }, firstCause)
  }

  private standing(exchange: ResponseReader, position: Position): OpenStream {
    return (onEnd) =>
      exchange.pipe(this.sink(exchange, position), (error) =>
        onEnd(error ?? streamEnded("The server ended the standing stream."))
      )
  }

  private sink(exchange: ResponseReader, position: Position, owner?: Attempt): Sink {
    const { dispatcher } = this
    // A subscriber may be waiting for this very call, so a call's stream gets more room before it has to wait.
    const room = owner && owner.request.method !== "subscriptions/listen" ? 2 : 1
    return sseDecoder(exchange, {
      position,
      limit: this.link.session.settings.maxMessageSize,
      onEvent: ({ data, event }) => {
        if (event === "endpoint") {
          owner?.fail(
            new Unsupported({
              message: `${this.link.place} speaks the HTTP+SSE transport of 2024.`,
              delivery: "not-run"
            })
          )
        }
        const isMessage = dispatcher.receive(data, owner)
        if (dispatcher.congestion && dispatcher.congestion.load >= room) exchange.yieldTo(dispatcher.congestion, false)
        return isMessage
      }
    })
  }
}
