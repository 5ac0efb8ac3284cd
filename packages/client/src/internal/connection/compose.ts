/** Where a connection gets its `Session`, `Listener` and `ResumableStream`: those provided, or else its own. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Scope from "effect/Scope"
import { ClientTransport } from "../../ClientTransport.js"
import { Listener } from "../../Listener.js"
import type { InvalidOption } from "../../McpError.js"
import { ResumableStream } from "../../ResumableStream.js"
import { Session } from "../../Session.js"
import { invalidOption } from "../protocol/errors.js"
import { Lifetime } from "../runtime/Lifetime.js"
import { owned } from "../runtime/owned.js"
import { parseSettings, type TransportOptions } from "../runtime/settings.js"
import { Core, type Parts } from "./Core.js"
import { Reception } from "../session/Reception.js"
import { sessionOf } from "../session/store.js"
import { tieFromOutside, tieOf } from "../session/Tie.js"
import { resume } from "../stream/resume.js"

export const alreadyTaken = (name: string): InvalidOption =>
  invalidOption(`The provided ${name} already serves another client. Give each client a ${name}.layer() of its own.`)

/**
 * The service in the context, if it was put there for this connection. Programs build one client inside another's
 * context, where the other's transport has left its own.
 */
const offered = <A extends object>(context: Context.Context<never>, tag: Context.Tag<A, A>): A | undefined => {
  const service = Option.getOrUndefined(Context.getOption(context, tag))
  const tie = service && tieOf(service)
  const isAnothers = tie
    ? !tie.provided || tie.core?.standsIn
    : Option.isSome(Context.getOption(context, ClientTransport))
  return isAnothers ? undefined : service
}

const build = (
  { listener, session }: Pick<Parts, "listener" | "session">,
  options: TransportOptions,
  standsIn: boolean
): Effect.Effect<Core, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    const given = Object.entries(options).filter(([, value]) => value !== undefined)
    const settings = yield* parseSettings({ ...tieOf(session)?.home?.options, ...Object.fromEntries(given) })
    const lifetime = yield* Lifetime.make
    const streams = Option.getOrUndefined(yield* Effect.serviceOption(ResumableStream))
    const reception = tieOf(listener)?.reception ?? new Reception()
    const parts = { session, listener, reception, lifetime, settings, resume: streams?.resume?.bind(streams) ?? resume }
    const ties = [session, listener].map((service) => tieOf(service) ?? tieFromOutside(service))
    // Checked and taken in one step, so that two transports built side by side cannot both find a service free.
    const taken = ties.findIndex(({ core }) => core?.lifetime.closed === false)
    if (taken !== -1 && !standsIn) return yield* alreadyTaken(taken === 0 ? "Session" : "Listener")
    const core = new Core(parts, standsIn)
    for (const tie of ties) tie.core = core
    session.transition({ _tag: "Claimed" })
    reception.hub.open()
    return yield* owned(
      () => core,
      () => core.end()
    )
  })

/** For a transport. */
export const makeCore = (options: TransportOptions): Effect.Effect<Core, InvalidOption, Scope.Scope> =>
  Effect.contextWithEffect((context: Context.Context<never>) => {
    const session = offered(context, Session) ?? sessionOf({ provided: false })
    const listener = offered(context, Listener) ?? new Reception().listener(false)
    return build({ session, listener }, options, false)
  })

/** For a client over a transport that was provided. One of the user's own has no core, so the `Session` gets one. */
export const coreBehind = (
  transport: ClientTransport,
  listener: Listener,
  session: Session
): Effect.Effect<Core, InvalidOption> =>
  Effect.gen(function* () {
    const { core, home } = tieOf(session) ?? {}
    const transports = tieOf(transport)?.core ?? (core ? undefined : tieOf(listener)?.core)
    if (transports && !transports.standsIn && transports !== core) {
      yield* Effect.logWarning(
        "The MCP transport has a Session of its own. To replace it, provide yours to that Layer."
      )
    }
    const found = transports ?? core
    return found ?? (yield* Scope.extend(build({ session, listener }, {}, true), home?.scope ?? (yield* Scope.make())))
  })
