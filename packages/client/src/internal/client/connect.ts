import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type { ClientTransport } from "../../ClientTransport.js"
import type { Listener } from "../../Listener.js"
import type { ClientOptions, McpClient } from "../../McpClient.js"
import type { CallError } from "../../McpError.js"
import * as ServerRequestHandler from "../../ServerRequestHandler.js"
import { alreadyTaken } from "../connection/compose.js"
import { invalidOption } from "../protocol/errors.js"
import { limits } from "../protocol/limits.js"
import { revisions } from "../protocol/revisions.js"
import type { ServerDescription } from "../protocol/types.js"
import { orCallsOwn } from "./questions/ownHandler.js"
import { version } from "../runtime/version.js"
import type { Core } from "../connection/Core.js"
import { tieOf } from "../session/Tie.js"
import { awaitBriefly } from "../listener/Continuity.js"
import { timeSession } from "../telemetry/spans.js"
import { OwnTracer } from "../telemetry/tracing.js"
import { strictly } from "./answering.js"
import { plainResults } from "./checked.js"
import { ConnectedClient } from "./ConnectedClient.js"
import { sessionEra, statelessEra } from "./Era.js"
import { EraWatch } from "./EraWatch.js"
import type { Extensions } from "./Extensions.js"
import { Notifications } from "./listening/Notifications.js"
import type { JournalFor } from "./Journal.js"
import { type Greeter, handshakeOf, negotiate } from "./negotiate.js"
import { Reader } from "./Reader.js"
import { Requester } from "./Requester.js"
import { Subscriptions } from "./listening/Subscriptions.js"

/** What a client is composed of. */
export interface Parts {
  readonly transport: ClientTransport
  readonly listener: Listener
  readonly core: Core
  readonly extensions: Extensions
  readonly journalFor: JournalFor
}

export interface Connected {
  readonly client: McpClient
  /** Ends the client's callbacks, for one that closes before its transport does. */
  release(): Effect.Effect<void>
}

const check = ({ core }: Parts, { era, protocolVersion }: ClientOptions): Effect.Effect<void, CallError> => {
  if (protocolVersion !== undefined && !revisions.includes(protocolVersion)) {
    return invalidOption(`protocolVersion must be one of ${revisions.join(", ")}.`)
  }
  if (era !== undefined && era !== "session" && era !== "stateless")
    return invalidOption("era must be session or stateless.")
  return core.owner.isClient && tieOf(core.session)?.provided ? alreadyTaken("Session") : Effect.void
}

/** Shakes hands, unless there is a session to attach to. */
const greet = (greeter: Greeter, options: ClientOptions): Effect.Effect<ServerDescription, CallError> =>
  Effect.gen(function* () {
    const { core, identity } = greeter
    const server = core.known.server ?? (yield* negotiate(greeter, options))
    const handshake = core.known.handshake ?? handshakeOf(identity, server.protocolVersion)
    core.session.transition({ _tag: "Opened", server, handshake })
    return server
  })

/** Connects, and starts listening. */
export const connect = (parts: Parts, options: ClientOptions): Effect.Effect<Connected, CallError> =>
  Effect.flatMap(Effect.zipRight(check(parts, options), Effect.serviceOption(OwnTracer)), (tracer) => {
    const { core, extensions, listener, transport } = parts
    const tasks = options.tasks === false ? undefined : extensions.tasks
    const { listen = true, onElicit, onListRoots, onNotification, onSample, onStateChange } = options
    const before = core.owner
    const given = onElicit || onSample || onListRoots ? undefined : before.handler
    const handlers = given ?? ServerRequestHandler.make({ onElicit, onSample, onListRoots })
    const clientInfo = options.clientInfo ?? { name: "effect-mcp-client", version }
    const capabilities = { ...handlers.capabilities, ...options.capabilities }
    const handler = orCallsOwn(core, strictly(handlers, capabilities))
    const greeter = { transport, core, identity: { clientInfo, capabilities } }
    const eraOf = (server: ServerDescription) =>
      server.era === "session"
        ? (tasks?.inSession(core, server) ?? sessionEra)
        : statelessEra(core, { clientInfo, capabilities: tasks?.declare(capabilities) ?? capabilities })

    const requester = new Requester(transport, core, handler, sessionEra, tasks)
    requester.listensToTasks = listen
    const subscriptions = new Subscriptions(requester, listener, listen)
    const feed = new Notifications(core, listener)
    const owner = (core.owner = {
      isClient: true,
      handler,
      tracesContent: options.traceContent === true,
      tracer: Option.getOrUndefined(tracer),
      doubtEra: () => requester.watch?.doubt(),
      flush: () => Effect.zipRight(before.flush?.() ?? Effect.void, feed.close())
    })
    let unwatch: (() => void) | undefined
    const release = () => {
      if (core.owner === owner) core.owner = before
      if (unwatch && !core.lifetime.closed) onStateChange?.({ _tag: "Closed" })
      unwatch?.()
      return Effect.zipRight(subscriptions.stop(), feed.close())
    }
    const adopt = (server: ServerDescription) =>
      Effect.gen(function* () {
        const { logLevel } = core.known
        yield* subscriptions.stop()
        requester.era = eraOf(server)
        yield* awaitBriefly(core, yield* subscriptions.open(), limits.steadyStream)
        if (logLevel) yield* Effect.ignore(requester.era.setLogLevel(requester, logLevel))
        yield* subscriptions.restore()
      })
    if (onNotification) feed.callBack(onNotification)

    return Effect.gen(function* () {
      const attached = core.known.server !== undefined
      const server = yield* greet(greeter, options)
      requester.era = eraOf(server)
      requester.journal = yield* parts.journalFor(requester, extensions.tasks, options.account)
      if (!options.protocolVersion) requester.watch = new EraWatch(greeter, { era: () => requester.era.name, adopt })
      yield* onNotification ? subscriptions.enterAhead() : subscriptions.open()
      if (attached) {
        if (server.era === "stateless") yield* subscriptions.restore()
        core.hub.signalGap("The session was attached to, so what came before was not seen.")
      }
      if (onStateChange) unwatch = core.status.watch(onStateChange)
      yield* timeSession(core)
      const reader = new Reader(requester, subscriptions, feed.hub, options.cache !== false)
      const resultOf = options.checkOutput ? extensions.checkedResults(requester) : plainResults
      const client = new ConnectedClient({ requester, reader, feed, subscriptions, extensions, resultOf, server })
      return { client, release }
    }).pipe(Effect.onError(release))
  })
