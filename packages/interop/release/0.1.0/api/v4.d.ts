declare module "0.1.0:v4/src/McpClient" {
  import type * as Cause from "effect/Cause"
  import * as Context from "effect/Context"
  import type * as Duration from "effect/Duration"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import * as Stream from "effect/Stream"
  import * as Facade from "0.1.0:effect-mcp-client/promise"
  import type * as P from "0.1.0:effect-mcp-client/Protocol"
  export { isGap } from "0.1.0:effect-mcp-client/promise"
  export type McpError = Facade.McpError & Cause.YieldableError
  export type State = Facade.ConnectionState<McpError>
  type Callback<A, B = unknown> = ((value: A) => Effect.Effect<B, unknown>) | undefined
  type Timeouts = {
    readonly timeout?: Duration.Input | undefined
    readonly maxTimeout?: Duration.Input | undefined
  }
  type Adapted = Timeouts & {
    readonly closeTimeout?: Duration.Input | undefined
    readonly connectTimeout?: Duration.Input | undefined
    readonly onNotification?: Callback<Facade.Notification>
    readonly onStateChange?: Callback<State>
    readonly onElicit?: Callback<Facade.ElicitParams, Facade.ElicitResult>
    readonly onSample?: Callback<Facade.SampleParams, Facade.SampleResult>
    readonly onListRoots?: Callback<void, ReadonlyArray<Facade.Root>>
  }
  export type Options = Adapted &
    Omit<Facade.Options, keyof Adapted | "signal"> &
    (
      | {
          readonly url: string | URL
        }
      | Facade.Command
    )
  export interface CallOptions extends Timeouts, Pick<Facade.CallOptions, "headers" | "meta" | "safe"> {
    readonly onProgress?: Callback<Facade.Progress>
    readonly onTask?: Callback<Facade.Task>
  }
  type Call<A> = Effect.Effect<A, McpError>
  type TaskOptions = Omit<CallOptions, "onProgress" | "safe">
  export interface LiveTools {
    readonly get: Effect.Effect<ReadonlyArray<P.Tool>>
    readonly changes: Stream.Stream<ReadonlyArray<P.Tool>>
  }
  export interface McpClient {
    readonly server: P.ServerDescription
    readonly state: Effect.Effect<State>
    readonly listTools: Call<Array<P.Tool>>
    readonly liveTools: Effect.Effect<LiveTools, McpError, Scope.Scope>
    callTool(name: string, args?: P.JsonObject, options?: CallOptions): Call<P.CallToolResult>
    tool<Args = P.JsonObject | void, A = P.CallToolResult>(
      name: string,
      schemas?: Facade.ToolSchemas<Args, A>
    ): (args: Args, options?: CallOptions) => Call<A>
    startTool(name: string, args?: P.JsonObject, options?: Omit<CallOptions, "onTask">): Call<P.StartedTool>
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
    readonly notifications: Stream.Stream<P.Notification>
    readonly subscribe: Effect.Effect<Stream.Stream<P.Notification>, never, Scope.Scope>
    readonly saveSession: Call<P.SavedSession>
    readonly detach: Call<P.SavedSession>
  }
  export const McpClient: Context.Service<McpClient, McpClient>
  export const fresh: <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  export const make: (options: Options) => Effect.Effect<McpClient, McpError, Scope.Scope>
  export const layer: (options: Options) => Layer.Layer<McpClient, McpError>
  export {}
}

declare module "0.1.0:effect-mcp-client/v4" {
  export * as McpClient from "0.1.0:v4/src/McpClient"
  export type * as Protocol from "0.1.0:effect-mcp-client/Protocol"
  export {}
}
