declare module "0.1.0:testing/src/TestServer" {
  import * as Context from "effect/Context"
  import type { DurationInput } from "effect/Duration"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type { Stream } from "effect/Stream"
  import * as McpClient from "0.1.0:effect-mcp-client/McpClient"
  import type { CallError, RpcError } from "0.1.0:effect-mcp-client/McpError"
  import type * as Protocol from "0.1.0:effect-mcp-client/Protocol"
  import * as Wire from "0.1.0:effect-mcp-client/Wire"
  export interface Call {
    progress(progress: Protocol.Progress): Effect.Effect<void>
    log(level: Protocol.LogLevel, data: unknown): Effect.Effect<void>
    ask(method: string, params?: Protocol.JsonObject): Effect.Effect<Protocol.JsonObject, RpcError>
  }
  export interface Tool extends Partial<Protocol.Tool> {
    readonly name: string
    readonly run?: (args: Protocol.JsonObject, call: Call) => Effect.Effect<string | Protocol.CallToolResult, unknown>
  }
  export interface Resource extends Protocol.Resource {
    readonly text?: string
    readonly blob?: string
  }
  export interface Prompt extends Protocol.Prompt {
    readonly get: (args: Protocol.JsonObject) => string | Protocol.GetPromptResult
  }
  export interface Request {
    readonly verb: Wire.Request["method"]
    readonly url: URL
    readonly headers: Wire.Headers
    readonly message: Protocol.Envelope | undefined
    readonly method: string | undefined
    readonly at: number
  }
  export interface Run {
    readonly name: string
    readonly args: Protocol.JsonObject
    readonly state: "running" | "done" | "asked" | "cancelled"
  }
  export interface Response {
    readonly status?: number
    readonly headers?: Wire.Headers
    readonly cookies?: ReadonlyArray<string>
    readonly body?: string | Stream<string | Uint8Array, unknown>
    readonly json?: unknown
  }
  export type Cut =
    | "connect"
    | "before-run"
    | "after-run"
    | ((
        | {
            readonly afterEvents: number
          }
        | {
            readonly afterBytes: number
          }
      ) & {
        readonly cleanly?: boolean
      })
  export interface Fault {
    readonly on?: string | ((request: Request) => boolean)
    readonly times?: number
    readonly delay?: DurationInput
    readonly respond?: Response | ((request: Request) => Response)
    readonly cut?: Cut
    readonly chunks?: ReadonlyArray<number>
  }
  export interface Options {
    readonly era?: Protocol.Era
    readonly tools?: ReadonlyArray<Tool>
    readonly resources?: ReadonlyArray<Resource>
    readonly resourceTemplates?: ReadonlyArray<Protocol.ResourceTemplate>
    readonly prompts?: ReadonlyArray<Prompt>
    readonly pageSize?: number
    readonly capabilities?: Protocol.ServerCapabilities
    readonly json?: boolean
    readonly replay?: boolean
    readonly token?: string
    readonly faults?: ReadonlyArray<Fault>
  }
  export interface TestServer {
    readonly requests: Effect.Effect<ReadonlyArray<Request>>
    readonly runs: Effect.Effect<ReadonlyArray<Run>>
    readonly connections: Effect.Effect<number>
    readonly awaitListener: Effect.Effect<void>
    notify(method: string, params?: Protocol.JsonObject): Effect.Effect<void>
    setTools(tools: ReadonlyArray<Tool>): Effect.Effect<void>
    requireToken(token: string | undefined): Effect.Effect<void>
    inject(...faults: ReadonlyArray<Fault>): Effect.Effect<void>
    readonly clearFaults: Effect.Effect<void>
    readonly disconnect: Effect.Effect<void>
    readonly expireSessions: Effect.Effect<void>
    readonly restart: Effect.Effect<void>
  }
  export const TestServer: Context.Tag<TestServer, TestServer>
  export const url = "http://mcp.test/mcp"
  export const layerWire: (options?: Options) => Layer.Layer<TestServer | Wire.Wire>
  export const layer: (
    options?: Options,
    client?: Partial<McpClient.Options>
  ) => Layer.Layer<McpClient.McpClient | TestServer | Wire.Wire, CallError>
  export {}
}

declare module "0.1.0:effect-mcp-client/testing" {
  export * as TestServer from "0.1.0:testing/src/TestServer"
  export {}
}
