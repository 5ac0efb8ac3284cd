import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Subscribable from "effect/Subscribable"
import type { ClientTransport } from "../ClientTransport.js"
import type { Listener } from "../Listener.js"
import type { ClientOptions, McpClient } from "../McpClient.js"
import { type CallError, InvalidOption } from "../McpError.js"
import { objectOr } from "../protocol/messages.js"
import { isLogLevel, lists } from "../protocol/results.js"
import { revisions } from "../protocol/revisions.js"
import { parseTask, withTasks } from "../protocol/tasks.js"
import type { JsonObject, ServerDescription, StartedTool } from "../protocol/types.js"
import * as ServerRequestHandler from "../ServerRequestHandler.js"
import type { Session, State } from "../Session.js"
import { Backlog } from "./Backlog.js"
import { Caller } from "./Caller.js"
import { completion, promptResult, toolResult } from "./checked.js"
import { liveTools } from "./liveTools.js"
import { handshakeOf, negotiate, stampOf } from "./negotiate.js"
import { Reader } from "./Reader.js"
import { Subscriptions } from "./Subscriptions.js"
import { TaskLink } from "./tasks.js"
import { timeSession } from "./telemetry.js"
import { version } from "./version.js"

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

const startedTool = ({ session }: Caller, result: JsonObject): Effect.Effect<StartedTool, CallError> =>
  result.resultType === "task"
    ? Effect.map(parseTask(result, session.origin), ({ handle }) => ({ _tag: "Task", handle }))
    : Effect.map(toolResult(result), (result) => ({ _tag: "Done", result }))

/** Members are made on first use or are plain functions, so that an idle client stays small. */
const clientOf = (
  caller: Caller,
  reader: Reader,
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
      return reader.list(lists.tools)
    },
    get liveTools() {
      return liveTools(session, subscriptions, reader.list(lists.tools))
    },
    get listResources() {
      return reader.list(lists.resources)
    },
    get listResourceTemplates() {
      return reader.list(lists.templates)
    },
    get listPrompts() {
      return reader.list(lists.prompts)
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
    startTool: (name, args, options) =>
      Effect.flatMap(caller.call("tools/call", { name, arguments: args ?? {} }, options, false), (result) =>
        startedTool(caller, result)
      ),
    awaitTask: (handle, options) =>
      Effect.flatMap(TaskLink.of(caller, handle, options), (task) => Effect.flatMap(task.await(), toolResult)),
    getTask: (handle, options) => Effect.flatMap(TaskLink.of(caller, handle, options), (task) => task.get()),
    cancelTask: (handle, options) => Effect.flatMap(TaskLink.of(caller, handle, options), (task) => task.cancel()),
    readResource: (uri, options) => reader.read(uri, options),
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
    session.tracesContent = options.traceContent === true
    if (onNotification) lifetime.fork(hub.subscribe().drain(onNotification))
    const attached = session.server
    const server = (session.server = attached ?? (yield* negotiate(transport, identity, protocolVersion)))
    const stateless = server.era === "stateless"
    if (!stateless) session.handshake ??= handshakeOf(identity, server.protocolVersion)
    const capabilities = options.tasks === false ? identity.capabilities : withTasks(identity.capabilities)
    const caller = new Caller(
      transport,
      session,
      handler,
      stateless ? stampOf({ ...identity, capabilities }) : undefined
    )
    const subscriptions = new Subscriptions(caller, listener, listen)
    if (!stateless || onNotification) yield* subscriptions.open()
    if (attached) {
      if (stateless) yield* Effect.forEach([...(session.subscriptions ?? [])], (uri) => subscriptions.subscribe(uri))
      hub.signalGap("The session was attached to, so what came before was not seen.")
    }
    if (onStateChange) status.watch(onStateChange)
    yield* timeSession(session)
    return clientOf(caller, new Reader(caller, options.cache !== false), listener, subscriptions, server)
  })
