/** Reads the rest of a call's stream in the session of the process that made the call. It never sends the call. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { Listener } from "../../Listener.js"
import type { CallError, TransportError } from "../../McpError.js"
import { Session } from "../../Session.js"
import type { KeyedCall } from "../client/Journal.js"
import type { Attempt, StreamPlace } from "../connection/Attempt.js"
import { makeCore } from "../connection/compose.js"
import { Connection } from "../connection/Connection.js"
import type { Dispatcher } from "../connection/Dispatcher.js"
import { clientTransportOf } from "../connection/services.js"
import { HttpLink } from "../http/HttpLink.js"
import { RequestPath } from "../http/RequestPath.js"
import { StreamableDriver } from "../http/StreamableDriver.js"
import type { JsonObject } from "../protocol/types.js"
import type { Core } from "../connection/Core.js"
import { Position } from "../stream/Position.js"
import { streamEnded } from "../stream/resume.js"

class RejoiningDriver extends StreamableDriver {
  constructor(
    link: HttpLink,
    dispatcher: Dispatcher,
    private readonly place: StreamPlace
  ) {
    super(link, dispatcher)
  }

  override request(attempt: Attempt): Effect.Effect<void, TransportError> {
    attempt.delivery.mayHaveRun()
    const position = new Position(this.place.cursor, this.place.sessionId)
    return this.resume(attempt, position, streamEnded("The process that made the call has gone."))
  }
}

/** A connection of its own, with the client's credentials and handlers. It leaves the session open for other calls. */
const connectionAt = (
  home: Core,
  path: RequestPath,
  place: StreamPlace
): Effect.Effect<Connection, CallError, Scope.Scope> =>
  Effect.gen(function* () {
    const { timeouts, ...settings } = home.settings
    const core = yield* Effect.mapInputContext(
      makeCore({ ...settings, ...timeouts }),
      (context: Context.Context<Scope.Scope>) => Context.omit(Session, Listener)(context)
    )
    const link = new HttpLink((core.http = path.on(core)), core)
    core.session.transition({ _tag: "Issued", token: place.sessionId })
    core.session.transition({ _tag: "Versioned", protocolVersion: place.protocolVersion })
    core.session.transition({ _tag: "Detached" })
    const connection = yield* Connection.make(core, (dispatcher) => new RejoiningDriver(link, dispatcher, place))
    core.owner = { handler: home.owner.handler }
    // The reply, and progress, come under the id that the call had then.
    core.nextRequestId = () => place.requestId
    return connection
  })

export const rejoin = (
  home: Core,
  place: StreamPlace,
  { method, options, params }: KeyedCall
): Effect.Effect<JsonObject, CallError> => {
  if (!(home.http instanceof RequestPath)) return Effect.fail(streamEnded("Only HTTP can resume a call's stream."))
  const once = { ...options, recovery: "once" }
  return Effect.scoped(
    Effect.flatMap(connectionAt(home, home.http, place), (connection) =>
      clientTransportOf(connection).send(method, params, once)
    )
  )
}
