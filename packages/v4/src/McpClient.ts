/** An MCP server's tools, resources, prompts and notifications, in Effect 4. */
import type * as Cause from "effect/Cause"
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import * as Facade from "effect-mcp-client/promise"
import type * as P from "effect-mcp-client/Protocol"
import { acquire, attempt, callers, resumableStreamOf, runner, streamOf } from "./bridge.js"
import { callOptions, connectOptions, stateOf } from "./options.js"

export { isGap } from "effect-mcp-client/promise"

/** The facade's errors, with the same tags and fields, as errors of Effect 4. */
export type McpError = Facade.McpError & Cause.YieldableError

export type State = Facade.ConnectionState<McpError>

type Callback<A, B = unknown> = ((value: A) => Effect.Effect<B, unknown>) | undefined

type Timeouts = {
  /** How long a call may go without a reply or progress. 60 seconds. */
  readonly timeout?: Duration.Input | undefined
  /** How long a call may take in all. One hour. */
  readonly maxTimeout?: Duration.Input | undefined
}

type Adapted = Timeouts & {
  readonly closeTimeout?: Duration.Input | undefined
  readonly connectTimeout?: Duration.Input | undefined
  /** Gets each notification in turn, list changes and gaps included. A slow one slows the server. */
  readonly onNotification?: Callback<Facade.Notification>
  readonly onStateChange?: Callback<State>
  /** Interrupted when the answer is no longer wanted, as is `onSample`. */
  readonly onElicit?: Callback<Facade.ElicitParams, Facade.ElicitResult>
  readonly onSample?: Callback<Facade.SampleParams, Facade.SampleResult>
  readonly onListRoots?: Callback<void, ReadonlyArray<Facade.Root>>
}

/** A server at `url`, or a local one that `command` starts. */
export type Options = Adapted &
  Omit<Facade.Options, keyof Adapted | "signal"> &
  ({ readonly url: string | URL } | Facade.Command)

export interface CallOptions extends Timeouts, Pick<Facade.CallOptions, "headers" | "meta" | "safe"> {
  readonly onProgress?: Callback<Facade.Progress>
  /** Runs if the call becomes a task, and whenever the task's status or its message changes. */
  readonly onTask?: Callback<Facade.Task>
}

type Call<A> = Effect.Effect<A, McpError>

type TaskOptions = Omit<CallOptions, "onProgress" | "safe">

export interface LiveTools {
  readonly get: Effect.Effect<ReadonlyArray<P.Tool>>
  /** The list, then each new one. */
  readonly changes: Stream.Stream<ReadonlyArray<P.Tool>>
}

export interface McpClient {
  /** What the server said of itself, as of the latest handshake. */
  readonly server: P.ServerDescription
  readonly state: Effect.Effect<State>

  readonly listTools: Call<Array<P.Tool>>
  /** The tools, kept current through changes, reconnections and new sessions until the scope closes. */
  readonly liveTools: Effect.Effect<LiveTools, McpError, Scope.Scope>
  /** A result with `isError` is a value: the tool ran, and that is its answer. A task is followed to its result. */
  callTool(name: string, args?: P.ToolArguments, options?: CallOptions): Call<P.CallToolResult>
  /** A tool as a typed function, from Standard Schemas. It fails with `ToolError` for a result with `isError`. */
  tool<Args = P.JsonObject | void, A = P.CallToolResult>(
    name: string,
    schemas?: Facade.ToolSchemas<Args, A>
  ): (args: Args, options?: CallOptions) => Call<A>

  /** Like `callTool`, but where the server makes a task of the call, gives its handle at once. */
  startTool(name: string, args?: P.ToolArguments, options?: Omit<CallOptions, "onTask">): Call<P.StartedTool>
  /** Follows a task to its result and answers its questions. Giving up leaves the task running. */
  awaitTask(handle: P.TaskHandle, options?: TaskOptions): Call<P.CallToolResult>
  getTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Call<P.Task>
  cancelTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Call<void>

  readonly listResources: Call<Array<P.Resource>>
  readonly listResourceTemplates: Call<Array<P.ResourceTemplate>>
  readResource(uri: string, options?: CallOptions): Call<P.ReadResourceResult>
  subscribeResource(uri: string): Call<void>
  unsubscribeResource(uri: string): Call<void>

  readonly listPrompts: Call<Array<P.Prompt>>
  getPrompt(name: string, args?: Readonly<Record<string, string>>, options?: CallOptions): Call<P.GetPromptResult>
  complete(params: P.CompleteParams, options?: CallOptions): Call<P.Completion>

  setLogLevel(level: P.LogLevel): Call<void>
  readonly ping: Call<void>
  readonly rootsChanged: Call<void>
  request(method: string, params?: P.JsonObject, options?: CallOptions): Call<P.JsonObject>
  notify(method: string, params?: P.JsonObject): Call<void>

  /** What the server volunteers, with a `Gap` wherever some may have been missed. It ends when the client closes. */
  readonly notifications: Stream.Stream<P.Notification>
  /** The same, but subscribed by the time that it succeeds, so that nothing you then cause is missed. */
  readonly subscribe: Effect.Effect<Stream.Stream<P.Notification>, never, Scope.Scope>

  readonly saveSession: Call<P.SavedSession>
  /** Saves the session, and has closing leave it open at the server. */
  readonly detach: Call<P.SavedSession>
}

export const McpClient: Context.Service<McpClient, McpClient> = Context.Service("effect-mcp-client/v4/McpClient")

const Fresh = Context.Reference("effect-mcp-client/v4/Fresh", { defaultValue: () => false })

/** Has the lists and resources that `effect` reads come from the server, whatever is cached. */
export const fresh = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.provideService(effect, Fresh, true)

/** Only a client with handlers tracks its callers, since on Node 20 that slows every Promise of the process. */
const clientOf = (client: Facade.Client, hasHandlers: boolean): McpClient => {
  const asCaller = <A>(start: (signal: AbortSignal) => Promise<A>): Call<A> =>
    hasHandlers
      ? Effect.flatMap(Effect.context<never>(), (context) => attempt((signal) => callers.run(context, start, signal)))
      : attempt(start)
  const call = <A>(start: (options: Facade.CallOptions) => Promise<A>, options?: CallOptions): Call<A> =>
    options === undefined
      ? asCaller((signal) => start({ signal }))
      : Effect.flatMap(runner, (run) => asCaller((signal) => start(callOptions(options, run(signal), signal))))

  const read = <A>(start: (options: Facade.CallOptions & { fresh: boolean }) => Promise<A>, options?: CallOptions) =>
    Effect.flatMap(Effect.service(Fresh), (fresh) => call((given) => start({ ...given, fresh }), options))

  const subscribe = Effect.map(Effect.orDie(acquire((signal) => client.subscribe({ signal }))), resumableStreamOf)
  return {
    get server() {
      return client.server
    },
    state: Effect.sync(() => stateOf(client.state)),
    listTools: read((given) => client.listTools(given)),
    liveTools: Effect.map(
      acquire((signal) => client.liveTools({ signal })),
      (live) => ({ get: Effect.sync(() => live.current), changes: streamOf(live) })
    ),
    callTool: (name, args, options) => call((given) => client.callTool(name, args, given), options),
    tool: (name, schemas) => {
      const typed = client.tool(name, schemas)
      return (args, options) => call((given) => typed(args, given), options)
    },
    startTool: (name, args, options) => call((given) => client.startTool(name, args, given), options),
    awaitTask: (handle, options) => call((given) => client.awaitTask(handle, given), options),
    getTask: (handle, options) => call((given) => client.getTask(handle, given), options),
    cancelTask: (handle, options) => call((given) => client.cancelTask(handle, given), options),
    listResources: read((given) => client.listResources(given)),
    listResourceTemplates: read((given) => client.listResourceTemplates(given)),
    readResource: (uri, options) => read((given) => client.readResource(uri, given), options),
    subscribeResource: (uri) => call((given) => client.subscribeResource(uri, given)),
    unsubscribeResource: (uri) => call((given) => client.unsubscribeResource(uri, given)),
    listPrompts: read((given) => client.listPrompts(given)),
    getPrompt: (name, args, options) => call((given) => client.getPrompt(name, args, given), options),
    complete: (params, options) => call((given) => client.complete(params, given), options),
    setLogLevel: (level) => call((given) => client.setLogLevel(level, given)),
    ping: call((given) => client.ping(given)),
    rootsChanged: call((given) => client.rootsChanged(given)),
    request: (method, params, options) => call((given) => client.request(method, params, given), options),
    notify: (method, params) => call((given) => client.notify(method, params, given)),
    notifications: Stream.unwrap(subscribe),
    subscribe,
    saveSession: attempt(() => client.saveSession()),
    detach: attempt(() => client.detach())
  }
}

const connect = (target: Options, options: Facade.Options): Promise<Facade.Client> => {
  if (!("command" in target)) return Facade.connect(target.url, options)
  const { args, command, cwd, env } = target
  return Facade.connect({ command, args, env, cwd }, options)
}

/** Connects to a server of any era. Closing the scope ends the session. */
export const make = (options: Options): Effect.Effect<McpClient, McpError, Scope.Scope> =>
  runner.pipe(
    Effect.flatMap((run) => acquire((signal) => connect(options, connectOptions(options, run(signal), signal)))),
    Effect.map((client) => clientOf(client, Boolean(options.onElicit ?? options.onSample ?? options.onListRoots)))
  )

export const layer = (options: Options): Layer.Layer<McpClient, McpError> => Layer.effect(McpClient, make(options))
