import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import * as Subscribable from "effect/Subscribable"
import type { McpClient } from "../../McpClient.js"
import type { CallError } from "../../McpError.js"
import { invalidOption } from "../protocol/errors.js"
import { objectOr } from "../protocol/messages.js"
import { promptArguments } from "../protocol/quirks.js"
import { isLogLevel, lists } from "../protocol/results.js"
import type { JsonObject, ServerDescription, StartedTool } from "../protocol/types.js"
import { scopedStream } from "../runtime/scopedStream.js"
import { resumeTool, startingTools } from "./questions/handles.js"
import { withOwnHandler } from "./questions/ownHandler.js"
import { completion, promptResult, toolResult, type ToolResults } from "./checked.js"
import type { Extensions, Tasks } from "./Extensions.js"
import type { Notifications } from "./listening/Notifications.js"
import type { Reader } from "./Reader.js"
import type { Requester } from "./Requester.js"
import type { Subscriptions } from "./listening/Subscriptions.js"

interface Parts {
  readonly requester: Requester
  readonly reader: Reader
  readonly feed: Notifications
  readonly subscriptions: Subscriptions
  readonly extensions: Extensions
  readonly resultOf: ToolResults
  readonly server: ServerDescription
}

const startedTool = (
  tasks: Tasks,
  requester: Requester,
  result: JsonObject,
  read: typeof toolResult
): Effect.Effect<StartedTool, CallError> =>
  result.resultType === "task"
    ? Effect.map(tasks.handleOf(requester, result), (handle) => ({ _tag: "Task", handle }))
    : Effect.map(read(result), (result) => ({ _tag: "Done", result }))

/** Every member is a getter that all clients share, so that an idle client is small and can still be destructured. */
export class ConnectedClient implements McpClient {
  readonly #requester: Requester
  readonly #reader: Reader
  readonly #feed: Notifications
  readonly #subscriptions: Subscriptions
  readonly #extensions: Extensions
  readonly #resultOf: ToolResults
  readonly #server: ServerDescription

  constructor(parts: Parts) {
    this.#requester = parts.requester
    this.#reader = parts.reader
    this.#feed = parts.feed
    this.#subscriptions = parts.subscriptions
    this.#extensions = parts.extensions
    this.#resultOf = parts.resultOf
    this.#server = parts.server
    Object.defineProperties(this, spreadable)
  }

  get server(): McpClient["server"] {
    return this.#requester.core.known.server ?? this.#server
  }

  get state(): McpClient["state"] {
    const { status } = this.#requester.core
    return Subscribable.make({ get: Effect.sync(() => status.current), changes: Stream.suspend(() => status.changes) })
  }

  get listTools(): McpClient["listTools"] {
    return this.#reader.list(lists.tools)
  }

  get liveTools(): McpClient["liveTools"] {
    return Effect.flatMap(
      // Loaded on first use, since it needs much of Effect that nothing else does.
      Effect.promise(() => import("./liveTools.js")),
      ({ liveTools }) => liveTools(this.#requester.core, this.#feed.hub, this.#subscriptions, this)
    )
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
    return Effect.suspend(() => Effect.asVoid(this.#requester.call(this.#requester.era.ping, undefined)))
  }

  get rootsChanged(): McpClient["rootsChanged"] {
    return Effect.suspend(() => this.#requester.era.rootsChanged(this.#requester))
  }

  get notifications(): McpClient["notifications"] {
    return scopedStream(Effect.zipLeft(this.#feed.subscribe, this.#subscriptions.join()))
  }

  get subscribe(): McpClient["subscribe"] {
    return Effect.zipLeft(this.#feed.subscribe, Effect.flatten(this.#subscriptions.join()))
  }

  get saveSession(): McpClient["saveSession"] {
    return this.#requester.core.session.save()
  }

  get detach(): McpClient["detach"] {
    return this.#requester.core.session.detach()
  }

  get callTool(): McpClient["callTool"] {
    return (name, args, options) =>
      Effect.flatMap(this.#requester.call("tools/call", { name, arguments: args ?? {} }, options), this.#resultOf(name))
  }

  get startTool(): McpClient["startTool"] {
    return startingTools(this.#requester, (result, tool) =>
      startedTool(this.#extensions.tasks, this.#requester, result, this.#resultOf(tool))
    )
  }

  get resumeTool(): McpClient["resumeTool"] {
    return (handle, answers, options = {}) =>
      resumeTool(this.#requester, handle, answers, options, (result, tool) =>
        startedTool(this.#extensions.tasks, this.#requester, result, this.#resultOf(tool))
      )
  }

  get unknownCalls(): McpClient["unknownCalls"] {
    return this.#requester.journal.unknownCalls()
  }

  get settleCall(): McpClient["settleCall"] {
    return (key, outcome) => this.#requester.journal.settle(key, outcome)
  }

  get awaitTask(): McpClient["awaitTask"] {
    return (handle, options) =>
      withOwnHandler(this.#requester, options, (rest) =>
        Effect.flatMap(this.#extensions.tasks.open(this.#requester, handle, rest), (task) =>
          Effect.flatMap(task.await(), toolResult)
        )
      )
  }

  get getTask(): McpClient["getTask"] {
    return (handle, options) =>
      Effect.flatMap(this.#extensions.tasks.open(this.#requester, handle, options), (task) => task.get())
  }

  get cancelTask(): McpClient["cancelTask"] {
    return (handle, options) =>
      Effect.flatMap(this.#extensions.tasks.open(this.#requester, handle, options), (task) => task.cancel())
  }

  get listSkills(): McpClient["listSkills"] {
    return Effect.flatMap(this.#extensions.skills, (skills) => skills.list(this.#requester, this.#reader))
  }

  get getSkill(): McpClient["getSkill"] {
    return (...given) => Effect.flatMap(this.#extensions.skills, (skills) => skills.get(this.#requester, ...given))
  }

  get readSkill(): McpClient["readSkill"] {
    return (...given) => Effect.flatMap(this.#extensions.skills, (skills) => skills.read(this.#reader, ...given))
  }

  get listEvents(): McpClient["listEvents"] {
    return Effect.flatMap(this.#extensions.events, (events) => events.list(this.#requester))
  }

  get events(): McpClient["events"] {
    return (...given) =>
      scopedStream(Effect.map(this.#extensions.events, (events) => events.follow(this.#requester, ...given)))
  }

  get subscribeWebhook(): McpClient["subscribeWebhook"] {
    return (...given) =>
      Effect.flatMap(this.#extensions.events, (events) => events.subscribe(this.#requester, ...given))
  }

  get unsubscribeWebhook(): McpClient["unsubscribeWebhook"] {
    return (...given) =>
      Effect.flatMap(this.#extensions.events, (events) => events.unsubscribe(this.#requester, ...given))
  }

  get readResource(): McpClient["readResource"] {
    return (uri, options) => this.#reader.read(uri, options)
  }

  get getPrompt(): McpClient["getPrompt"] {
    return (name, args, options) =>
      Effect.flatMap(
        this.#requester.call("prompts/get", { name, arguments: promptArguments(args) }, options),
        promptResult
      )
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
    return (level) =>
      isLogLevel(level)
        ? Effect.suspend(() => this.#requester.era.setLogLevel(this.#requester, level))
        : invalidOption(`"${String(level)}" is not a log level.`)
  }

  get request(): McpClient["request"] {
    return (method, params, options) => this.#requester.call(method, params, options)
  }

  get notify(): McpClient["notify"] {
    return (method, params) => this.#requester.notify(method, params)
  }
}

/** The getters as own properties, so that `{ ...client, callTool }` wraps a client as it does any other service. */
const spreadable: PropertyDescriptorMap = Object.fromEntries(
  Object.entries(Object.getOwnPropertyDescriptors(ConnectedClient.prototype)).flatMap(([name, { get }]) =>
    get ? [[name, { get, enumerable: true }]] : []
  )
)
