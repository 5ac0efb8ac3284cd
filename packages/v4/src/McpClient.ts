/** An MCP server's tools, resources, prompts and notifications, in Effect 4. */
import type * as Cause from "effect/Cause"
import * as Config from "effect/Config"
import * as Context from "effect/Context"
import type * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Redacted from "effect/Redacted"
import type * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import type * as Stream from "effect/Stream"
import * as Facade from "#promise"
import type * as P from "effect-mcp-client/Protocol"
import { acquire, runner } from "./bridge.js"
import { clientOf, Fresh } from "./client.js"
import type { ExtensionMembers } from "./extensions.js"
import { connectOptions, hasHandlers, testWire } from "./options.js"

export { isGap, isNotification, samplingContent } from "#promise"
export type { EventOptions, ExtensionMembers, RequestOptions, WebhookOptions } from "./extensions.js"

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

type Budget = Schedule.Schedule<unknown, McpError> | undefined

export type Secret = string | Redacted.Redacted<string>

export type Headers = Readonly<Record<string, Secret | undefined>>

export type Auth = Facade.Auth | (Omit<Facade.Auth, "token"> & { readonly token: Redacted.Redacted<string> })

type Adapted = Timeouts & {
  /** Headers for every request. They are sent only to the origin of `url`. */
  readonly headers?: Headers | undefined
  /** A bearer token of your own. */
  readonly auth?: Auth | undefined
  /** The budget for sending a request again, where that is safe. */
  readonly retry?: Budget
  /** The budget for resuming a call's stream. It starts afresh on progress. */
  readonly resume?: Budget
  /** The budget for reopening the listener's stream. It starts afresh on progress. */
  readonly reconnect?: Budget
  readonly closeTimeout?: Duration.Input | undefined
  readonly connectTimeout?: Duration.Input | undefined
  /** How long the journal remembers a finished call. 30 days. */
  readonly journalRetention?: Duration.Input | undefined
  /** Gets each notification in turn, list changes and gaps included. A slow one slows the server. */
  readonly onNotification?: Callback<Facade.Notification>
  readonly onStateChange?: Callback<State>
  /** Interrupted when the answer is no longer wanted, as is `onSample`. */
  readonly onElicit?: Callback<Facade.ElicitParams, Facade.ElicitResult>
  readonly onSample?: Callback<Facade.SampleParams, Facade.SampleResult>
  readonly onListRoots?: Callback<void, ReadonlyArray<Facade.Root>>
}

/** All options but those that name the server. */
export type ClientOptions = Adapted & Omit<Facade.Options, keyof Adapted | "signal" | "tracer">

/** A server at `url`, or a local one that `command` starts. */
export type Options = ClientOptions & ({ readonly url: string | URL } | Facade.Command)

export interface CallOptions extends Timeouts, Pick<Facade.CallOptions, "key" | "meta" | "safe"> {
  /** Headers for this call alone. */
  readonly headers?: Headers | undefined
  /** Answers this call's forms and URLs, in place of the client's handler. */
  readonly onElicit?: Callback<Facade.ElicitParams, Facade.ElicitResult>
  readonly onProgress?: Callback<Facade.Progress>
  /** Runs if the call becomes a task, and whenever the task's status or its message changes. */
  readonly onTask?: Callback<Facade.Task>
}

type Call<A> = Effect.Effect<A, McpError>

type TaskOptions = Omit<CallOptions, "key" | "onProgress" | "safe">

export interface LiveTools {
  readonly get: Effect.Effect<ReadonlyArray<P.Tool>>
  /** The list, then each new one. */
  readonly changes: Stream.Stream<ReadonlyArray<P.Tool>>
}

export interface McpClient extends ExtensionMembers {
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

  /** With `questions: "return"`, a stateless server's questions for a person are given as a value. */
  startTool(
    name: string,
    args: P.ToolArguments | undefined,
    options: Omit<CallOptions, "onTask"> & { readonly questions: "return" }
  ): Call<P.ToolStep>
  /** Like `callTool`, but where the server makes a task of the call, gives its handle at once. */
  startTool(name: string, args?: P.ToolArguments, options?: Omit<CallOptions, "onTask">): Call<P.StartedTool>
  /** Sends the answers to an `InputRequired`, from any process. They are checked against their forms first. */
  resumeTool(
    handle: P.InputHandle,
    answers: Readonly<Record<string, P.ElicitResult>>,
    options?: Omit<CallOptions, "onTask">
  ): Call<P.ToolStep>
  /** Follows a task to its result and answers its questions. Giving up leaves the task running. */
  awaitTask(handle: P.TaskHandle, options?: TaskOptions): Call<P.CallToolResult>
  getTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Call<P.Task>
  cancelTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Call<void>

  /** The journal's calls to this server, by this account, whose fate is not known. The oldest is first. */
  readonly unknownCalls: Call<Array<P.UnknownCall>>
  /** Tells the journal what became of one. After `not-run`, the key is sent again when it is next used. */
  settleCall(key: string, outcome: P.Settlement): Call<void>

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

/** Has the lists and resources that `effect` reads come from the server, whatever is cached. */
export const fresh = <A, E, R>(effect: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.provideService(effect, Fresh, true)

const connect = (target: Options, options: Facade.Options): Promise<Facade.Client> => {
  if (!("command" in target)) return Facade.connect(target.url, options)
  const { args, command, cwd, env } = target
  return Facade.connect({ command, args, env, cwd }, options)
}

/** Connects to a server of any era. Closing the scope ends the session. */
export const make = (options: Options): Effect.Effect<McpClient, McpError, Scope.Scope> =>
  Effect.gen(function* () {
    const run = yield* runner
    const wire = yield* testWire
    const client = yield* acquire((signal) =>
      connect(options, { ...connectOptions(options, run(signal)), ...wire, signal })
    )
    return clientOf(client, hasHandlers(options))
  })

export const layer = (options: Options): Layer.Layer<McpClient, McpError> => Layer.effect(McpClient, make(options))

/** The options that can come from configuration. */
type Configurable = {
  readonly url: string | URL
  readonly auth?: { readonly token: Redacted.Redacted<string> }
} & Pick<
  ClientOptions,
  "headers" | "timeout" | "maxTimeout" | "protocolVersion" | "listen" | "tls" | "proxy" | "keepAlive" | "http2"
>

/** Options from configuration, over those that cannot come from there, such as handlers. */
export const layerConfig = (
  config: Config.Wrap<Configurable>,
  options?: ClientOptions
): Layer.Layer<McpClient, McpError | Config.ConfigError> =>
  Layer.effect(
    McpClient,
    Effect.flatMap(Config.unwrap<Configurable>(config), (configured) => make({ ...options, ...configured }))
  )
