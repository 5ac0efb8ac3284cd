import * as Effect from "#compat/Effect"
import {
  Body,
  NotAMessage,
  type NotifyError,
  type SessionLost,
  type TransportError,
  Unanswered,
  Unsupported
} from "../../McpError.js"
import type { Attempt } from "../connection/Attempt.js"
import type { Dispatcher } from "../connection/Dispatcher.js"
import type { Driver, Notice } from "../connection/Driver.js"
import type { OpenStream } from "../listener/Listened.js"
import { replyIn } from "../protocol/Delivery.js"
import { streamEnded } from "../protocol/errors.js"
import { loseSession, sessionLost } from "../session/lose.js"
import type { Sink } from "../stream/StreamBody.js"
import { errorOf, hasMethod, messagesIn, parseJson, sameId } from "../protocol/messages.js"
import { holdsEvents, isLostSession } from "../protocol/quirks.js"
import { isAddressedTo, mayReopen, mediaTypeOf } from "../protocol/responses.js"
import { isStateless } from "../protocol/routing.js"
import type { Envelope } from "../protocol/types.js"
import { tooHeavy, tooLarge } from "../protocol/values/weight.js"
import { Budget } from "../runtime/Budget.js"
import type { Deadline } from "../runtime/Deadline.js"
import { callResumed } from "../listener/Continuity.js"
import { Position } from "../stream/Position.js"
import { creditSteadiness, reconnect, unresumable } from "../stream/resume.js"
import type { HttpLink } from "./HttpLink.js"
import type { ResponseReader } from "./ResponseReader.js"
import { isMessageEvent, sseDecoder } from "../stream/sseDecoder.js"

type Step = Effect.Effect<void, TransportError>

/** The reply may come on this connection or on another. */
const stopAtReply = (attempt: Attempt, response: ResponseReader): void => {
  attempt.wake = () => response.stop()
  if (attempt.outcome) response.stop()
}

/** Streamable HTTP, in both eras. */
export class StreamableDriver implements Driver {
  readonly sharesOneStream = false
  readonly hangUp = Effect.void

  constructor(
    private readonly link: HttpLink,
    private readonly dispatcher: Dispatcher
  ) {}

  request(attempt: Attempt): Step {
    const { request } = attempt
    const inSession = this.carriesSession(request)
    return Effect.matchEffect(this.link.post(request, attempt.body, attempt.headers, attempt.sending), {
      onSuccess: (response) => this.readReply(attempt, response),
      onFailure: (cause): Step => {
        if (attempt.outcome?._tag === "Failure") return Effect.void
        if (cause._tag !== "Refused") return Effect.fail(cause)
        attempt.status = cause.status
        const error = this.sessionAware(cause, inSession && !isAddressedTo(cause, request.id))
        if (error._tag === "SessionLost" && attempt.sending.manner.purpose.again === "anywhere") {
          loseSession(this.link.core.session, attempt.generation)
        }
        const declined = error._tag === "Refused" && replyIn(error, request.id)
        return declined ? Effect.succeed(attempt.answer(declined)) : Effect.fail(error)
      }
    })
  }

  notify(notice: Notice): Effect.Effect<void, NotifyError> {
    const inSession = this.carriesSession(notice.message)
    return Effect.mapBoth(this.link.post(notice.message, notice.body, notice.headers, notice), {
      onSuccess: (response) => response.release(this.link.core.lifetime),
      onFailure: (error) => this.sessionAware(error, inSession)
    })
  }

  listen(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError> {
    const inSession = this.link.core.known.token !== undefined
    return Effect.mapBoth(this.link.get(position.lastEventId, deadline, "quietly"), {
      onFailure: (error) => this.sessionAware(error, inSession),
      onSuccess:
        (response): OpenStream =>
        (onEnd) =>
          response.pipe(this.sink(response, position), (error) =>
            onEnd(error ?? streamEnded("The server ended the listener's stream."))
          )
    })
  }

  end(deadline: Deadline): Effect.Effect<unknown, NotifyError> {
    return this.link.core.known.token === undefined ? Effect.void : this.link.delete(deadline)
  }

  private carriesSession(message: Envelope): boolean {
    return this.link.core.known.token !== undefined && message.method !== "initialize" && !isStateless(message)
  }

  private sessionAware<E extends TransportError>(error: E, inSession: boolean): E | SessionLost {
    const cause: TransportError = error
    if (!inSession || cause._tag !== "Refused" || !isLostSession(cause)) return error
    return sessionLost(`${this.link.place} no longer knows the session (HTTP ${cause.status}).`, cause.delivery)
  }

  private readReply(attempt: Attempt, response: ResponseReader): Step {
    const { lifetime, settings } = this.link.core
    const { status } = response.head
    const type = mediaTypeOf(response.head)
    const limit = settings.maxMessageSize
    if (type !== "text/event-stream") {
      // Some servers put "Accepted" in the body of a 202, and a few put the reply there.
      const isEmpty = status === 204 || (status === 202 && !type.endsWith("json"))
      if (isEmpty) return Effect.succeed(response.release(lifetime))
      if (type === "text/html") return Effect.fail(this.link.wrongType(response, "an MCP reply"))
      if (response.declaresMoreThan(limit)) return Effect.fail(tooLarge(limit))
      const text = response.smallObject(limit)
      if (text !== undefined) return this.takeBody(attempt, response, text)
    } else attempt.streamed = true
    stopAtReply(attempt, response)
    return Effect.flatMap(response.peek(), (start) =>
      holdsEvents(type, start)
        ? this.readStream(attempt, response)
        : Effect.flatMap(
            response.text(limit),
            (text) => tooHeavy(text, limit) ?? this.takeBody(attempt, response, text)
          )
    )
  }

  private takeBody(attempt: Attempt, response: ResponseReader, text: string): Step {
    const value = parseJson(text)
    const messages = messagesIn(value)
    const isOwn = (message: Envelope) => !hasMethod(message) && sameId(message.id, attempt.request.id)
    if (!messages.some(isOwn) && messages.some((message) => this.link.core.ids.isStray(message, attempt.request.id))) {
      return this.stray(attempt, response)
    }
    for (const message of messages) {
      if (hasMethod(message)) this.dispatcher.route(message, text.length / messages.length, attempt)
      else if (isOwn(message)) attempt.answer(message)
      // Gateways answer for a server that fell over without knowing the id.
      else if (errorOf(message)) attempt.lastResort = message
    }
    if (attempt.lastResort) attempt.answer(attempt.lastResort)
    if (attempt.outcome || response.head.status === 202) return Effect.void
    const fields = (problem: string) =>
      ({
        message: `${this.link.place} answered ${attempt.request.method} with ${problem}.`,
        delivery: "unknown"
      }) as const
    if (messages.length > 0) return Effect.fail(new Unanswered(fields("a message that is not the reply to it")))
    if (value !== undefined) return Effect.fail(new NotAMessage(fields("JSON that is not a JSON-RPC message")))
    if (text.trim() === "") return Effect.fail(new Unanswered(fields("an empty body")))
    return mediaTypeOf(response.head).endsWith("json")
      ? Effect.fail(new Body(fields("a body that is not valid JSON")))
      : Effect.fail(this.link.wrongType(response, "an MCP reply"))
  }

  /** A handshake is made again, since it has taken the session that came with that reply. */
  private stray({ request }: Attempt, response: ResponseReader): Step {
    return Effect.mapError(response.disown(this.link.place), (error) =>
      request.method === "initialize" ? error : new Unanswered({ message: error.message, delivery: "unknown" })
    )
  }

  private readStream(attempt: Attempt, response: ResponseReader): Step {
    const position = new Position(undefined, this.link.core.known.token)
    attempt.streamed = true
    return Effect.catch(this.readUntilReply(attempt, response, position), (cause) =>
      this.resume(attempt, position, cause)
    )
  }

  private readUntilReply(attempt: Attempt, response: ResponseReader, position: Position): Step {
    return Effect.flatMap(response.read(this.sink(response, position, attempt)), (): Step => {
      if (attempt.lastResort) attempt.answer(attempt.lastResort)
      if (!attempt.outcome && attempt.sawStray) {
        // Its event ids are another stream's too.
        position.abandon()
        return this.stray(attempt, response)
      }
      if (!attempt.outcome) return streamEnded(`The stream for ${attempt.request.method} ended before its reply.`)
      response.release(this.link.core.lifetime)
      return attempt.stall?.overflow(attempt.call.deadline) ?? Effect.void
    })
  }

  protected resume(attempt: Attempt, position: Position, firstCause: TransportError): Step {
    const { core } = this.link
    const { lifetime, status } = core
    const { request } = attempt
    const { caller, deadline } = attempt.call
    const reopen = Effect.suspend((): Step => {
      if (attempt.outcome) return Effect.void
      if (attempt.generation !== core.known.generation) {
        return Effect.fail(sessionLost(`The session was lost while ${request.method} was under way.`, "unknown"))
      }
      return Effect.flatMap(this.link.get(position.lastEventId, deadline, "ask", caller.headers), (response) => {
        status.recovered(deadline)
        callResumed(core, request.method, position)
        attempt.progressFloor = attempt.lastProgress
        stopAtReply(attempt, response)
        const openedAt = lifetime.now()
        const credit = Effect.sync(() => creditSteadiness(lifetime, position, openedAt))
        return Effect.ensuring(this.readUntilReply(attempt, response, position), credit)
      })
    })
    const decide = (cause: TransportError): Step => {
      if (attempt.outcome) return Effect.void
      if (cause._tag === "Refused" && !mayReopen(cause)) {
        const error = this.sessionAware(cause, core.known.token !== undefined)
        return Effect.fail(
          error._tag === "Refused" ? streamEnded(`A broken stream could not be resumed. ${cause.message}`) : error
        )
      }
      if (!mayReopen(cause)) return Effect.fail(cause)
      if (isStateless(request)) return streamEnded(`${cause.message} Streams cannot be resumed in this revision.`)
      if (!position.resumable) return unresumable(position, cause)
      // A server that ends its stream is asking to be polled, which is no trouble.
      if (cause._tag !== "StreamEnded") status.troubled(deadline, cause)
      return Effect.void
    }
    const budget = new Budget(core.settings.resume)
    return reconnect(core, { kind: "call", deadline, position, budget, reopen, decide }, firstCause)
  }

  private sink(response: ResponseReader, position: Position, owner?: Attempt): Sink {
    const { dispatcher, link } = this
    const isListener = !owner || owner.isStream
    // A subscriber may be waiting for this very call, so a call's stream gets more room before it has to wait.
    const room = isListener ? 1 : 2
    const decoder = sseDecoder(link.core, response, {
      position,
      // A call that cannot be resumed is left to its deadline, since breaking its stream would end it.
      mayBreak: () => isListener || (position.resumable && !isStateless(owner.request)),
      onEvent: (event) => {
        if (!isMessageEvent(event)) return this.otherEvent(event.event, event.data, owner)
        const kind = dispatcher.receive(event.data, owner)
        const { congestion } = dispatcher
        if (congestion && congestion.load >= room) {
          dispatcher.stall(congestion, owner)
          response.yieldTo(congestion)
        }
        return kind
      }
    })
    return owner?.call.onResumable ? this.tellingPlace(decoder, position, owner) : decoder
  }

  private tellingPlace(decoder: Sink, position: Position, attempt: Attempt): Sink {
    const { protocolVersion, token: sessionId } = this.link.core.known
    const { call, request } = attempt
    const chunk = (bytes: Uint8Array) => {
      decoder.chunk(bytes)
      const { cursor } = position
      if (cursor === undefined || attempt.outcome || !position.resumable || isStateless(request)) return
      call.onResumable?.({ _tag: "Stream", sessionId, protocolVersion, requestId: request.id, cursor })
    }
    return { ...decoder, chunk }
  }

  /** An event of another type is no message. If it holds the reply, and no other comes, that is better than none. */
  private otherEvent(type: string | undefined, data: string, owner: Attempt | undefined): "heartbeat" {
    if (type === "endpoint") {
      const message = `${this.link.place} speaks the HTTP+SSE transport of 2024.`
      owner?.fail(new Unsupported({ message, delivery: "not-run" }))
    } else if (owner && !tooHeavy(data, this.link.core.settings.maxMessageSize)) {
      const isTheReply = (one: Envelope) =>
        !hasMethod(one) &&
        (sameId(one.id, owner.request.id) || (errorOf(one) && !this.link.core.ids.isStray(one, owner.request.id)))
      owner.lastResort = messagesIn(parseJson(data)).find(isTheReply) ?? owner.lastResort
    }
    return "heartbeat"
  }
}
