/** Builds a connection from its `Session`, `Listener` and `ResumableStream`: those provided, or else its own. */
import * as Context from "#compat/Context"
import * as Effect from "#compat/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { ClientTransport } from "../../ClientTransport.js"
import { Listener, type Source } from "../../Listener.js"
import type { InvalidOption } from "../../McpError.js"
import { ResumableStream } from "../../ResumableStream.js"
import { ServerRequestHandler } from "../../ServerRequestHandler.js"
import { Session } from "../../Session.js"
import { Hub, oneOrigin } from "../listener/Hub.js"
import { follow } from "../listener/StatelessListener.js"
import { alreadyTaken } from "../protocol/errors.js"
import { togetherIn } from "../session/closeTogether.js"
import { Lifetime } from "../runtime/Lifetime.js"
import { owned } from "../runtime/owned.js"
import { parseSettings, type TransportOptions } from "../runtime/settings.js"
import { SessionStore } from "../session/SessionStore.js"
import { Status } from "../session/Status.js"
import { resume } from "../stream/resume.js"
import { Connection } from "./Connection.js"
import type { Core, Parts } from "./Core.js"
import type { Dispatcher } from "./Dispatcher.js"
import type { Driver } from "./Driver.js"

export interface Provided {
  readonly session?: Session | undefined
  readonly listener?: Listener | undefined
  readonly streams?: ResumableStream | undefined
}

/** A connection, with the services through which it is used. */
export interface Opened {
  readonly connection: Connection
  /** Its own streams, as a `Listener` that serves no other connection. */
  readonly source: Source & Listener
  /** The one that was provided, or else `source`. */
  readonly listener: Listener
  readonly sessionIsProvided: boolean
}

/** The connection behind each service that a transport has put in a context. */
export const behind = new WeakMap<object, Opened>()

/** Programs build one client inside another's context, where the other's transport has left its own services. */
export const provided: Effect.Effect<Provided> = Effect.map(Effect.context<never>(), (context) => {
  const given = <A>(tag: Context.Service<A, A>) => Context.getOrUndefined(context, tag)
  const free = <A extends object>(service: A | undefined) =>
    service && behind.has(service) && given(ClientTransport) ? undefined : service
  return { session: free(given(Session)), listener: free(given(Listener)), streams: given(ResumableStream) }
})

export const makeParts = (
  options: TransportOptions,
  { session = new SessionStore(), streams }: Provided
): Effect.Effect<Parts, InvalidOption> =>
  Effect.zipWith(Effect.fromResult(parseSettings(options)), Lifetime.make, (settings, lifetime) => ({
    session,
    status: new Status(session),
    hub: new Hub(oneOrigin),
    resume: streams?.resume?.bind(streams) ?? resume,
    lifetime,
    settings
  }))

const sourceOf = (connection: Connection): Source & Listener => {
  const { hub, lifetime } = connection.core
  const source: Source & Listener = {
    attach: (other) => (other === source ? Effect.void : alreadyTaken("Listener")),
    isOpen: () => !lifetime.closed,
    start: Effect.sync(() => connection.sessionListener.start()),
    follow: (params) => Effect.sync(() => follow(connection, params)),
    subscribe: Effect.suspend(() => hub.subscribe),
    takePending: Effect.sync(() => hub.takeParked().map(({ item }) => item)),
    waitPending: hub.waitParked()
  }
  return source
}

/** Takes the services for a new connection, which ends with the scope. It sends nothing. */
export const open = (
  core: Core,
  { listener, session }: Provided,
  driver: (dispatcher: Dispatcher) => Driver
): Effect.Effect<Opened, InvalidOption, Scope.Scope> =>
  Effect.uninterruptible(
    Effect.gen(function* () {
      const handler = Option.getOrUndefined(yield* Effect.serviceOption(ServerRequestHandler))
      // Checked and taken in one step, so that two transports built side by side cannot both find it free.
      if (core.known.claimed) return yield* alreadyTaken("Session")
      core.session.transition({ _tag: "Claimed" })
      const connection = yield* owned(
        () => new Connection(core, driver, { handler }),
        (connection, ending) => connection.end(togetherIn(ending))
      )
      core.hub.observe((notification) => connection.hints.observe(notification))
      const source = sourceOf(connection)
      if (listener) yield* Effect.onError(listener.attach(source), () => connection.end())
      return { connection, source, listener: listener ?? source, sessionIsProvided: session !== undefined }
    })
  )
