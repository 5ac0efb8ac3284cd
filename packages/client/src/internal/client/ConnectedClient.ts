import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Subscribable from "effect/Subscribable"
import type { Listener } from "../../Listener.js"
import type { McpClient } from "../../McpClient.js"
import type { CallError } from "../../McpError.js"
import { invalidOption } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import { isLogLevel, lists } from "../protocol/results.js"
import { parseTask } from "../protocol/tasks.js"
import type { JsonObject, ServerDescription, StartedTool } from "../protocol/types.js"
import type { Session, State } from "../../Session.js"
import { Backlog } from "../runtime/Backlog.js"
import type { Requester } from "./Requester.js"
import { completion, promptResult, toolResult } from "./checked.js"
import { liveTools } from "./liveTools.js"
import type { Reader } from "./Reader.js"
import type { Subscriptions } from "./Subscriptions.js"
// eslint-disable-next-line no-restricted-imports -- The client follows tasks itself.
import { TaskLink } from "../extensions/tasks.js"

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

const startedTool = ({ session }: Requester, result: JsonObject): Effect.Effect<StartedTool, CallError> =>
  result.resultType === "task"
    ? Effect.map(parseTask(result, session.origin), ({ handle }) => ({ _tag: "Task", handle }))
    : Effect.map(toolResult(result), (result) => ({ _tag: "Done", result }))

const setLogLevel = (requester: Requester, level: unknown): Effect.Effect<void, CallError> => {
  if (!isLogLevel(level)) return invalidOption(`"${String(level)}" is not a log level.`)
  return requester.stamp
    ? Effect.sync(() => void (requester.session.logLevel = level))
    : Effect.asVoid(requester.call("logging/setLevel", { level }))
}

/** Every member is a getter that all clients share, so that an idle client is small and can still be destructured. */
export class ConnectedClient implements McpClient {
  readonly #requester: Requester
  readonly #reader: Reader
  readonly #listener: Listener
  readonly #subscriptions: Subscriptions
  readonly #server: ServerDescription

  constructor(
    requester: Requester,
    reader: Reader,
    listener: Listener,
    subscriptions: Subscriptions,
    server: ServerDescription
  ) {
    this.#requester = requester
    this.#reader = reader
    this.#listener = listener
    this.#subscriptions = subscriptions
    this.#server = server
    Object.defineProperties(this, spreadable)
  }

  get server(): McpClient["server"] {
    return this.#requester.session.server ?? this.#server
  }

  get state(): McpClient["state"] {
    return stateOf(this.#requester.session)
  }

  get listTools(): McpClient["listTools"] {
    return this.#reader.list(lists.tools)
  }

  get liveTools(): McpClient["liveTools"] {
    return liveTools(this.#requester.session, this.#subscriptions, this.listTools)
  }

  get listResources(): McpClient["listResources"] {
    return this.#reader.list(lists.resources)
  }

  get listResourceTemplates(): McpClient["listResourceTemplates"] {
    return this.#reader.list(lists.templates)
  }

  get listPrompts(): McpClient["listPrompts"] {
    return this.#reader.list(lists.prompts)
  }

  get ping(): McpClient["ping"] {
    return Effect.asVoid(this.#requester.call(this.#requester.stamp ? "server/discover" : "ping", undefined))
  }

  get rootsChanged(): McpClient["rootsChanged"] {
    return this.#requester.stamp ? Effect.void : this.notify("notifications/roots/list_changed")
  }

  get notifications(): McpClient["notifications"] {
    return Stream.unwrapScoped(Effect.zipLeft(this.#listener.subscribe, this.#subscriptions.join()))
  }

  get subscribe(): McpClient["subscribe"] {
    return Effect.zipLeft(this.#listener.subscribe, Effect.flatten(this.#subscriptions.join()))
  }

  get saveSession(): McpClient["saveSession"] {
    return this.#requester.session.save()
  }

  get detach(): McpClient["detach"] {
    return this.#requester.session.detach()
  }

  get callTool(): McpClient["callTool"] {
    return (name, args, options) =>
      Effect.flatMap(this.#requester.call("tools/call", { name, arguments: args ?? {} }, options), toolResult)
  }

  get startTool(): McpClient["startTool"] {
    return (name, args, options) =>
      Effect.flatMap(this.#requester.call("tools/call", { name, arguments: args ?? {} }, options, false), (result) =>
        startedTool(this.#requester, result)
      )
  }

  get awaitTask(): McpClient["awaitTask"] {
    return (handle, options) =>
      Effect.flatMap(TaskLink.of(this.#requester, handle, options), (task) => Effect.flatMap(task.await(), toolResult))
  }

  get getTask(): McpClient["getTask"] {
    return (handle, options) => Effect.flatMap(TaskLink.of(this.#requester, handle, options), (task) => task.get())
  }

  get cancelTask(): McpClient["cancelTask"] {
    return (handle, options) => Effect.flatMap(TaskLink.of(this.#requester, handle, options), (task) => task.cancel())
  }

  get readResource(): McpClient["readResource"] {
    return (uri, options) => this.#reader.read(uri, options)
  }

  get getPrompt(): McpClient["getPrompt"] {
    return (name, args, options) =>
      Effect.flatMap(this.#requester.call("prompts/get", { name, arguments: args }, options), promptResult)
  }

  get complete(): McpClient["complete"] {
    return (params, options) =>
      Effect.flatMap(this.#requester.call("completion/complete", params, options), (result) =>
        completion(objectOr(result.completion))
      )
  }

  get subscribeResource(): McpClient["subscribeResource"] {
    return (uri) => this.#subscriptions.subscribe(uri)
  }

  get unsubscribeResource(): McpClient["unsubscribeResource"] {
    return (uri) => this.#subscriptions.unsubscribe(uri)
  }

  get setLogLevel(): McpClient["setLogLevel"] {
    return (level) => setLogLevel(this.#requester, level)
  }

  get request(): McpClient["request"] {
    return (method, params, options) => this.#requester.call(method, params, options)
  }

  get notify(): McpClient["notify"] {
    return (method, params) =>
      this.#requester.transport.notify(method, this.#requester.stamp ? this.#requester.stamped(params) : params)
  }
}

/** The getters as own properties, so that `{ ...client, callTool }` wraps a client as it does any other service. */
const spreadable: PropertyDescriptorMap = Object.fromEntries(
  Object.entries(Object.getOwnPropertyDescriptors(ConnectedClient.prototype)).flatMap(([name, { get }]) =>
    get ? [[name, { get, enumerable: true }]] : []
  )
)
