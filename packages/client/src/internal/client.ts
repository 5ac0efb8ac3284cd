import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Subscribable from "effect/Subscribable"
import type { ClientTransport } from "../ClientTransport.js"
import type { Listener } from "../Listener.js"
import type { ClientOptions, McpClient } from "../McpClient.js"
import { type CallError, InvalidOption, InvalidResult } from "../McpError.js"
import { objectOr } from "../protocol/messages.js"
import {
  isCallToolResult,
  isCompletion,
  isGetPromptResult,
  isLogLevel,
  isReadResourceResult,
  lists
} from "../protocol/results.js"
import { revisions } from "../protocol/revisions.js"
import type { JsonObject, ServerDescription } from "../protocol/types.js"
import * as ServerRequestHandler from "../ServerRequestHandler.js"
import type { Session, State } from "../Session.js"
import { Backlog } from "./Backlog.js"
import { Caller } from "./Caller.js"
import { listAll } from "./lists.js"
import { handshakeOf, negotiate, stampOf } from "./negotiate.js"
import { Subscriptions } from "./Subscriptions.js"
import { version } from "./version.js"

const checked =
  <A extends JsonObject>(is: (result: JsonObject) => result is A, method: string, member: string) =>
  (result: JsonObject): Effect.Effect<A, InvalidResult> =>
    is(result)
      ? Effect.succeed(result)
      : Effect.fail(
          new InvalidResult({ message: `The result of ${method} has no "${member}" list.`, delivery: "answered" })
        )

const toolContent = checked(isCallToolResult, "tools/call", "content")
const resourceResult = checked(isReadResourceResult, "resources/read", "contents")
const promptResult = checked(isGetPromptResult, "prompts/get", "messages")
const completion = checked(isCompletion, "completion/complete", "values")

/** The tool has run, so a result that only leaves out its empty `content` is not thrown away. */
const toolResult = (result: JsonObject) => toolContent(result.content ? result : { ...result, content: [] })

const invalid = (message: string) => new InvalidOption({ message, delivery: "not-run" })

const stateOf = ({ status }: Session): Subscribable.Subscribable<State> => {
  const watch = (backlog: Backlog<State>) =>
    status.watch((state) => {
      backlog.push(state, 0)
      if (state._tag === "Closed") backlog.end()
    })
  const changes = Effect.suspend(() => {
    const backlog = new Backlog<State>()
    return Effect.as(
      Effect.acquireRelease(
        Effect.sync(() => watch(backlog)),
        (stop) => stop
      ),
      backlog.stream()
    )
  })
  return Subscribable.make({ get: Effect.sync(() => status.current), changes: Stream.unwrapScoped(changes) })
}

/** Members are made on first use or are plain functions, so that an idle client stays small. */
const clientOf = (
  caller: Caller,
  listener: Listener,
  subscriptions: Subscriptions,
  server: ServerDescription
): McpClient => {
  const { session, stamp, transport } = caller
  return {
    get server() {
      return session.server ?? server
    },
    get state() {
      return stateOf(session)
    },
    get listTools() {
      return listAll(caller, lists.tools)
    },
    get listResources() {
      return listAll(caller, lists.resources)
    },
    get listResourceTemplates() {
      return listAll(caller, lists.templates)
    },
    get listPrompts() {
      return listAll(caller, lists.prompts)
    },
    get ping() {
      return Effect.asVoid(caller.call(stamp ? "server/discover" : "ping", undefined))
    },
    get rootsChanged() {
      return stamp ? Effect.void : transport.notify("notifications/roots/list_changed")
    },
    get notifications() {
      return Stream.unwrapScoped(Effect.zipLeft(listener.subscribe, subscriptions.join()))
    },
    get subscribe() {
      return Effect.zipLeft(listener.subscribe, Effect.flatten(subscriptions.join()))
    },
    get saveSession() {
      return session.save()
    },
    get detach() {
      return session.detach()
    },
    callTool: (name, args, options) =>
      Effect.flatMap(caller.call("tools/call", { name, arguments: args ?? {} }, options), toolResult),
    readResource: (uri, options) => Effect.flatMap(caller.call("resources/read", { uri }, options), resourceResult),
    getPrompt: (name, args, options) =>
      Effect.flatMap(caller.call("prompts/get", { name, arguments: args }, options), promptResult),
    complete: (params, options) =>
      Effect.flatMap(caller.call("completion/complete", params, options), (result) =>
        completion(objectOr(result.completion))
      ),
    subscribeResource: (uri) => subscriptions.subscribe(uri),
    unsubscribeResource: (uri) => subscriptions.unsubscribe(uri),
    setLogLevel: (level) => {
      if (!isLogLevel(level)) return invalid(`"${String(level)}" is not a log level.`)
      return stamp
        ? Effect.sync(() => void (session.logLevel = level))
        : Effect.asVoid(caller.call("logging/setLevel", { level }))
    },
    request: (method, params, options) => caller.call(method, params, options),
    notify: (method, params) => transport.notify(method, stamp ? caller.stamped(params) : params)
  }
}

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
      return yield* invalid(`protocolVersion must be one of ${revisions.join(", ")}.`)
    }
    const { hub, lifetime, status } = session
    const provided = onElicit || onSample || onListRoots ? undefined : session.handler
    const handler = (session.handler = provided ?? ServerRequestHandler.make({ onElicit, onSample, onListRoots }))
    const identity = {
      clientInfo: options.clientInfo ?? { name: "effect-mcp-client", version },
      capabilities: { ...handler.capabilities, ...options.capabilities }
    }
    if (onNotification) lifetime.fork(hub.subscribe().drain(onNotification))
    const attached = session.server
    const server = (session.server = attached ?? (yield* negotiate(transport, identity, protocolVersion)))
    const stateless = server.era === "stateless"
    if (!stateless) session.handshake ??= handshakeOf(identity, server.protocolVersion)
    const caller = new Caller(transport, session, handler, stateless ? stampOf(identity) : undefined)
    const subscriptions = new Subscriptions(caller, listener, listen)
    if (!stateless || onNotification) yield* subscriptions.open()
    if (attached) {
      if (stateless) yield* Effect.forEach([...(session.subscriptions ?? [])], (uri) => subscriptions.subscribe(uri))
      hub.signalGap("The session was attached to, so what came before was not seen.")
    }
    if (onStateChange) status.watch(onStateChange)
    return clientOf(caller, listener, subscriptions, server)
  })
