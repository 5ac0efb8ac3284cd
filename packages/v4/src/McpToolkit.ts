/** Servers' tools for a language model of `effect/ai`. */
import type * as Tool from "effect/ai/Tool"
import type * as Toolkit from "effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type * as Schema from "effect/Schema"
import type * as P from "effect-mcp-client/Protocol"
import type { ModelOptions } from "#hosts/model/options"
import type { Failure, Output } from "#hosts/model/toolkit"
import type { CallOptions, McpClient } from "./McpClient.js"
import type { CallError } from "effect-mcp-client/McpError"
import type { McpServers } from "./McpServers.js"

export type { Failure }

type ServerTool = Tool.Tool<
  string,
  {
    readonly parameters: typeof Schema.Unknown
    readonly success: Schema.Codec<P.CallToolResult, Output>
    readonly failure: Schema.Codec<Failure>
    readonly failureMode: "return"
  },
  never,
  "server"
>

export type Tools = { readonly [name: string]: ServerTool }

/** Goes as it is in the `toolkit` option of `LanguageModel` or `Chat`. */
export type McpToolkit = Toolkit.WithHandler<Tools> & {
  /** The tools without their handlers, for `Toolkit.merge`. */
  readonly toolkit: Toolkit.Toolkit<Tools>
  /** What `toolkit` requires. */
  readonly handlers: Layer.Layer<Tool.HandlersFor<Tools>>
}

export interface Options extends ModelOptions {
  /** Which tools the model gets. All of them by default. */
  readonly filter?: ((tool: P.Tool, server: string) => boolean | Effect.Effect<boolean, unknown>) | undefined
  /** The options of each call, such as its timeout. */
  readonly callOptions?: ((tool: P.Tool, server: string) => CallOptions | Effect.Effect<CallOptions>) | undefined
}

/**
 * The tools of `McpServers`, or of clients by name, each named `server__tool`. A call that fails is reported to the
 * model. A group leaves out a server that is down, where a client that is down fails the whole.
 */
export const make = (
  servers:
    | Pick<McpServers, "listTools" | "callTool" | "originOf">
    | Readonly<Record<string, Pick<McpClient, "listTools" | "callTool">>>,
  options: Options = {}
): Effect.Effect<McpToolkit, CallError> =>
  Effect.flatMap(
    // A program without a model loads neither `effect/ai` nor Schema.
    Effect.promise(() => import("./toolkit.js")),
    ({ toolkitOf }) => toolkitOf(servers, options)
  )
