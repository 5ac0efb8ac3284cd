import * as Effect from "effect/Effect"
import type { ClientTransport } from "../../ClientTransport.js"
import type { Listener } from "../../Listener.js"
import type { ClientOptions, McpClient } from "../../McpClient.js"
import type { CallError } from "../../McpError.js"
import { invalidOption } from "../protocol/errors.js"
import { revisions } from "../protocol/revisions.js"
import { withTasks } from "../protocol/tasks.js"
import * as ServerRequestHandler from "../../ServerRequestHandler.js"
import type { Session } from "../../Session.js"
import { Requester } from "./Requester.js"
import { ConnectedClient } from "./ConnectedClient.js"
import { handshakeOf, negotiate, stampOf } from "./negotiate.js"
import { Reader } from "./Reader.js"
import { Subscriptions } from "./Subscriptions.js"
import { timeSession } from "../telemetry/spans.js"
import { version } from "../runtime/version.js"

/** Shakes hands, or attaches to the session that is there, and starts listening. */
export const connect = (
  transport: ClientTransport,
  listener: Listener,
  session: Session,
  options: ClientOptions
): Effect.Effect<McpClient, CallError> =>
  Effect.gen(function* () {
    const { listen = true, onElicit, onListRoots, onNotification, onSample, onStateChange, protocolVersion } = options
    if (protocolVersion !== undefined && !revisions.includes(protocolVersion)) {
      return yield* invalidOption(`protocolVersion must be one of ${revisions.join(", ")}.`)
    }
    const { hub, lifetime, status } = session
    const provided = onElicit || onSample || onListRoots ? undefined : session.handler
    const handler = (session.handler = provided ?? ServerRequestHandler.make({ onElicit, onSample, onListRoots }))
    const identity = {
      clientInfo: options.clientInfo ?? { name: "effect-mcp-client", version },
      capabilities: { ...handler.capabilities, ...options.capabilities }
    }
    session.tracesContent = options.traceContent === true
    if (onNotification) hub.subscribe().drainOnDemand(lifetime, onNotification)
    const attached = session.server
    const server = (session.server =
      attached ?? (yield* negotiate(transport, identity, protocolVersion, session.settings.allowance.idle)))
    const stateless = server.era === "stateless"
    if (!stateless) session.handshake ??= handshakeOf(identity, server.protocolVersion)
    const capabilities = options.tasks === false ? identity.capabilities : withTasks(identity.capabilities)
    const requester = new Requester(
      transport,
      session,
      handler,
      stateless ? stampOf({ ...identity, capabilities }) : undefined
    )
    const subscriptions = new Subscriptions(requester, listener, listen)
    if (!stateless || onNotification) yield* subscriptions.open()
    if (attached) {
      if (stateless) yield* Effect.forEach([...(session.subscriptions ?? [])], (uri) => subscriptions.subscribe(uri))
      hub.signalGap("The session was attached to, so what came before was not seen.")
    }
    if (onStateChange) status.watch(onStateChange)
    yield* timeSession(session)
    return new ConnectedClient(
      requester,
      new Reader(requester, subscriptions, options.cache !== false),
      listener,
      subscriptions,
      server
    )
  })
