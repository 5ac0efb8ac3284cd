import * as Effect from "effect/Effect"
import type { NotifyError, TransportError } from "../../McpError.js"
import type { Attempt } from "../connection/Attempt.js"
import type { Dispatcher } from "../connection/Dispatcher.js"
import type { Driver, Notice } from "../connection/Driver.js"
import type { OpenStream } from "../listener/Listened.js"
import { isStateless } from "../protocol/routing.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Position } from "../stream/Position.js"
import type { HttpLink } from "./HttpLink.js"
import { sse2024 } from "./sse2024.lazyOnWeb.js"
import { StreamableDriver } from "./StreamableDriver.js"

/** How a server turns down the opening of the other transport; `Unsupported` is one of 2024 that streams at a POST. */
const suggestsTheOther = (error: TransportError): boolean =>
  error._tag === "Refused" ? [400, 404, 405, 406, 415].includes(error.status) : error._tag === "Unsupported"

/** Only these say more than the refusal that led to trying. */
const isRealCause = (error: TransportError): boolean =>
  error._tag === "Url" || error._tag === "Authorization" || (error._tag === "Refused" && error.status === 401)

/** Streamable HTTP, or the HTTP+SSE of 2024 for as long as that is what takes an `initialize`. */
export class DetectingDriver implements Driver {
  private readonly streamable: Driver
  private current: Driver

  constructor(
    private readonly link: HttpLink,
    private readonly dispatcher: Dispatcher
  ) {
    this.current = this.streamable = new StreamableDriver(link, dispatcher)
  }

  get sharesOneStream(): boolean {
    return this.current.sharesOneStream
  }

  get hangUp(): Effect.Effect<void> {
    return this.current.hangUp
  }

  request(attempt: Attempt): Effect.Effect<void, TransportError> {
    const { core } = this.link
    const { request } = attempt
    if (this.current !== this.streamable && isStateless(request) && core.known.lost) this.use(this.streamable)
    const sent = this.current.request(attempt)
    if (request.method !== "initialize") return sent
    const failure = Effect.flatMap(sent, () => (attempt.outcome?._tag === "Failure" ? attempt.outcome : Effect.void))
    return Effect.catchIf(failure, suggestsTheOther, (first) => {
      const found: Effect.Effect<Driver, TransportError> =
        this.current === this.streamable
          ? Effect.map(attempt.call.deadline.guard(sse2024), ({ sseDriver }) => sseDriver(this.link, this.dispatcher))
          : Effect.succeed(this.streamable)
      const sentToOther = Effect.flatMap(found, (other) => {
        attempt.outcome = undefined
        attempt.streamed = false
        attempt.call.delivery.nextAttempt()
        return Effect.mapBoth(other.request(attempt), {
          onSuccess: () => this.use(other),
          onFailure: (second) => (isRealCause(second) ? second : first)
        })
      })
      return Effect.flatMap(attempt.sending.maySendAgain(), (allowed) => (allowed ? sentToOther : Effect.fail(first)))
    })
  }

  notify(notice: Notice): Effect.Effect<void, NotifyError> {
    return this.current.notify(notice)
  }

  listen(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError> {
    return this.current.listen(position, deadline)
  }

  end(deadline: Deadline): Effect.Effect<unknown, NotifyError> {
    return this.current.end(deadline)
  }

  private use(driver: Driver): void {
    const { core, path } = this.link
    this.current = driver
    core.session.transition({ _tag: "Located", origin: driver === this.streamable ? path.endpoint.origin : undefined })
  }
}
