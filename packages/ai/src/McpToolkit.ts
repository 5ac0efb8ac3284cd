/** Servers' tools for a language model of `@effect/ai`. */
import * as Tool from "@effect/ai/Tool"
import * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { CallOptions, McpClient } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type * as P from "effect-mcp-client/Protocol"
import { isForModel, parametersOf } from "#internal/model/offer"
import { faultIn, type ModelOptions } from "#internal/model/options"
import { invalidOption } from "#internal/protocol/errors"
import { byName } from "#internal/servers/names"
import { answer, Failed, type Success, success } from "./outcome.js"

/** Any object passes: the server checks the arguments, and its complaint goes to the model. */
const Arguments = Schema.Struct({}, Schema.Record({ key: Schema.String, value: Schema.Unknown }))

/** What the model and the application get of a call that failed. */
export interface Failure {
  readonly error: string
  /** `ToolError` for a result with `isError`, or else the tag of the call's error. */
  readonly kind: string
}

type ServerTool = Tool.Tool<
  string,
  {
    readonly parameters: typeof Arguments
    readonly success: Success
    readonly failure: typeof Failed
    readonly failureMode: "return"
  }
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
  readonly filter?: ((tool: P.Tool, server: string) => boolean) | undefined
  /** The options of each call, such as its timeout. */
  readonly callOptions?: ((tool: P.Tool, server: string) => CallOptions) | undefined
}

const describe = (
  name: string,
  { annotations: hints = {}, ...tool }: P.Tool,
  jsonSchema: P.JsonObject,
  success: Success
): ServerTool =>
  Tool.make(name, { description: tool.description, success, failure: Failed, failureMode: "return" })
    .setParameters(Arguments.annotations({ jsonSchema }))
    .annotate(Tool.Title, tool.title ?? hints?.title ?? tool.name)
    .annotate(Tool.Readonly, hints?.readOnlyHint === true)
    .annotate(Tool.Destructive, hints?.readOnlyHint !== true && hints?.destructiveHint !== false)
    .annotate(Tool.Idempotent, hints?.idempotentHint === true)
    .annotate(Tool.OpenWorld, hints?.openWorldHint !== false)

/** Lists each server's tools and names them `key__tool`. A call that fails is reported to the model. */
export const make = (
  servers: Readonly<Record<string, Pick<McpClient, "listTools" | "callTool">>>,
  options: Options = {}
): Effect.Effect<McpToolkit, CallError> =>
  Effect.gen(function* () {
    if (Array.isArray(servers) || !Object.values(servers).every((client) => Effect.isEffect(client?.listTools))) {
      const message = "McpToolkit.make takes Effect clients by name, as in McpToolkit.make({ files: client })."
      return yield* invalidOption(message)
    }
    const { callOptions, filter = () => true, maxResultLength = Infinity, schemas } = options
    const fault = faultIn(options)
    if (fault) return yield* invalidOption(fault)
    const listed = yield* Effect.forEach(
      Object.entries(servers),
      ([server, client]) => Effect.map(client.listTools, (tools) => tools.map((tool) => ({ server, client, tool }))),
      { concurrency: "unbounded" }
    )
    const offered = listed.flat().filter(({ server, tool }) => isForModel(tool) && filter(tool, server))
    const named = [...byName(offered)].map(([name, one]) => ({
      name,
      ...one,
      ...parametersOf(one.tool.inputSchema, schemas)
    }))
    const told = success(maxResultLength)
    const toolkit: Toolkit.Toolkit<Tools> = Toolkit.make(
      ...named.map(({ name, schema, tool }) => describe(name, tool, schema, told))
    )
    const context = yield* toolkit.toContext(
      Object.fromEntries(
        named.map(({ client, name, restore, server, tool }) => [
          name,
          (args: P.JsonObject) =>
            answer(client.callTool(tool.name, restore(args), callOptions?.(tool, server)), tool, maxResultLength)
        ])
      )
    )
    return { ...(yield* Effect.provide(toolkit, context)), toolkit, handlers: Layer.succeedContext(context) }
  })
