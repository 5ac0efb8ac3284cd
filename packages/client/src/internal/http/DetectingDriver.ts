import * as Effect from "effect/Effect"
import type { NotifyError, TransportError } from "../../McpError.js"
import type { Position } from "../protocol/Position.js"
import type { Envelope } from "../protocol/types.js"
import type * as Wire from "../../Wire.js"
import type { Attempt } from "../connection/Attempt.js"
import { ChannelDriver } from "../connection/ChannelDriver.js"
import type { Deadline } from "../runtime/Deadline.js"
import type { Driver, OpenStream } from "../connection/Driver.js"
import type { HttpLink } from "./HttpLink.js"
import type { Dispatcher } from "../connection/Dispatcher.js"
import { openSse } from "./sse2024.js"
import { StreamableDriver } from "./StreamableDriver.js"

/** How a server of 2024 turns down a POST to its stream's URL; `Unsupported` is one that streams at it instead. */
const suggests2024 = (error: TransportError): boolean =>
  error._tag === "Refused" ? [400, 404, 405, 406, 415].includes(error.status) : error._tag === "Unsupported"

/** Only these say more than the refusal that led to trying. */
const isRealCause = (error: TransportError): boolean =>
  error._tag === "Url" || error._tag === "Authorization" || (error._tag === "Refused" && error.status === 401)

/** Streamable HTTP, unless the first `initialize` shows a server of 2024. */
export class DetectingDriver implements Driver {
  private current: Driver

  constructor(
    private readonly link: HttpLink,
    private readonly dispatcher: Dispatcher
  ) {
    this.current = new StreamableDriver(link, dispatcher)
  }

  get sharesOneStream(): boolean {
    return this.current.sharesOneStream
  }

  request(call: Attempt): Effect.Effect<void, TransportError> {
    const sent = this.current.request(call)
    const { session } = this.link
    if (call.request.method !== "initialize" || session.server || this.sharesOneStream) return sent
    const failure = Effect.flatMap(sent, () => (call.outcome?._tag === "Failure" ? call.outcome : Effect.void))
    return Effect.catchIf(failure, suggests2024, (first) => {
      const old = new ChannelDriver(openSse(this.link), session, this.dispatcher)
      call.outcome = undefined
      call.deadline.delivery = "not-run"
      return Effect.mapBoth(old.request(call), {
        onSuccess: () => {
          this.current = old
          session.origin = session.token = undefined
        },
        onFailure: (second) => (isRealCause(second) ? second : first)
      })
    })
  }

  notify(
    message: Envelope,
    body: string,
    headers: Wire.Headers | undefined,
    deadline: Deadline
  ): Effect.Effect<void, NotifyError> {
    return this.current.notify(message, body, headers, deadline)
  }

  listen(position: Position, deadline: Deadline): Effect.Effect<OpenStream, TransportError> {
    return this.current.listen(position, deadline)
  }

  end(deadline: Deadline): Effect.Effect<unknown, NotifyError> {
    return this.current.end(deadline)
  }
}
