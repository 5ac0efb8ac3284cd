declare module "0.1.0:ai/src/McpToolkit" {
  import * as Tool from "@effect/ai/Tool"
  import * as Toolkit from "@effect/ai/Toolkit"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import * as Schema from "effect/Schema"
  import type { CallOptions, McpClient } from "0.1.0:effect-mcp-client/McpClient"
  import { type CallError } from "0.1.0:effect-mcp-client/McpError"
  import type * as P from "0.1.0:effect-mcp-client/Protocol"
  import { Failed, Success } from "0.1.0:ai/src/outcome"
  const Arguments: Schema.TypeLiteral<{}, readonly [Schema.Record$<typeof Schema.String, typeof Schema.Unknown>]>
  export interface Failure {
    readonly error: string
    readonly kind: string
  }
  type ServerTool = Tool.Tool<
    string,
    {
      readonly parameters: typeof Arguments
      readonly success: typeof Success
      readonly failure: typeof Failed
      readonly failureMode: "return"
    }
  >
  export type Tools = {
    readonly [name: string]: ServerTool
  }
  export type McpToolkit = Toolkit.WithHandler<Tools> & {
    readonly toolkit: Toolkit.Toolkit<Tools>
    readonly handlers: Layer.Layer<Tool.HandlersFor<Tools>>
  }
  export interface Options {
    readonly filter?: ((tool: P.Tool, server: string) => boolean) | undefined
    readonly callOptions?: ((tool: P.Tool, server: string) => CallOptions) | undefined
  }
  export const make: (
    servers: Readonly<Record<string, Pick<McpClient, "listTools" | "callTool">>>,
    { callOptions, filter }?: Options
  ) => Effect.Effect<McpToolkit, CallError>
  export {}
}

declare module "0.1.0:effect-mcp-client/ai" {
  export * as McpToolkit from "0.1.0:ai/src/McpToolkit"
  export {}
}

declare module "0.1.0:ai/src/outcome" {
  import * as Schema from "effect/Schema"
  import type { CallToolResult } from "0.1.0:effect-mcp-client/Protocol"
  import type { Failure } from "0.1.0:ai/src/McpToolkit"
  export const Success: Schema.Schema<
    CallToolResult,
    {
      readonly output: unknown
    }
  >
  export const Failed: Schema.Schema<Failure>
  export {}
}
