/** Servers' tools for a language model of `@effect/ai`. */
import * as Tool from "@effect/ai/Tool"
import * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { CallOptions, McpClient } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { McpServers, Origin } from "effect-mcp-client/McpServers"
import type * as P from "effect-mcp-client/Protocol"
import { isForModel, parametersOf } from "#internal/model/offer"
import { faultIn, type ModelOptions } from "#internal/model/options"
import { isIndirect, originBehind } from "#internal/model/subject"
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

type Clients = Readonly<Record<string, Pick<McpClient, "listTools" | "callTool">>>

type Group = Pick<McpServers, "listTools" | "callTool" | "originOf">

interface Offer extends Origin {
  /** What the model calls it. */
  readonly name: string
  /** For `call_tool`, the tool that these arguments would run. */
  behind?(args: P.JsonObject): Origin | undefined
  call(args: P.JsonObject, options: CallOptions | undefined): Effect.Effect<P.CallToolResult, CallError>
}

const isGroup = (servers: Clients | Group): servers is Group => typeof servers.originOf === "function"

const isOffered = ({ server, tool }: Origin, { filter = () => true }: Options): boolean =>
  isForModel(tool) && filter(tool, server)

const ofClients = (servers: Clients, options: Options): Effect.Effect<Array<Offer>, CallError> =>
  Effect.gen(function* () {
    if (Array.isArray(servers) || !Object.values(servers).every((client) => Effect.isEffect(client?.listTools))) {
      const message = "McpToolkit.make takes Effect clients by name, as in McpToolkit.make({ files: client })."
      return yield* invalidOption(message)
    }
    const listed = yield* Effect.forEach(
      Object.entries(servers),
      ([server, client]) => Effect.map(client.listTools, (tools) => tools.map((tool) => ({ server, client, tool }))),
      { concurrency: "unbounded" }
    )
    const named = byName(listed.flat().filter((origin) => isOffered(origin, options)))
    return [...named].map(([name, { client, server, tool }]): Offer => ({
      name,
      server,
      tool,
      call: (args, call) => client.callTool(tool.name, args, call)
    }))
  })

/** The two tools of `search` have no server. */
const ofGroup = (group: Group, options: Options): Effect.Effect<Array<Offer>, CallError> =>
  Effect.gen(function* () {
    if (!Effect.isEffect(group.listTools)) return yield* invalidOption("McpToolkit.make takes the Effect McpServers.")
    const tools = yield* group.listTools
    if (options.filter && tools.some((tool) => isIndirect(group, tool))) {
      return yield* invalidOption("With search, give filter to McpServers: call_tool would get round the toolkit's.")
    }
    return tools
      .map((tool): Offer => ({
        name: tool.name,
        ...(group.originOf(tool.name) ?? { server: "", tool }),
        ...(isIndirect(group, tool) && { behind: (args) => originBehind(group, args) }),
        call: (args, call) => group.callTool(tool.name, args, call)
      }))
      .filter((offer) => isOffered(offer, options))
  })

/**
 * The tools of `McpServers`, or of clients by name, each named `server__tool`. A call that fails is reported to the
 * model. A group leaves out a server that is down, where a client that is down fails the whole.
 */
export const make = (servers: Clients | Group, options: Options = {}): Effect.Effect<McpToolkit, CallError> =>
  Effect.gen(function* () {
    const { callOptions, maxResultLength = Infinity, schemas } = options
    const fault = faultIn(options)
    if (fault) return yield* invalidOption(fault)
    const offers = yield* isGroup(servers) ? ofGroup(servers, options) : ofClients(servers, options)
    const named = offers.map((offer) => ({ ...offer, ...parametersOf(offer.tool.inputSchema, schemas) }))
    const told = success(maxResultLength)
    const toolkit: Toolkit.Toolkit<Tools> = Toolkit.make(
      ...named.map(({ name, schema, tool }) => describe(name, tool, schema, told))
    )
    const context = yield* toolkit.toContext(
      Object.fromEntries(
        named.map((offer) => [
          offer.name,
          (given: P.JsonObject) => {
            const args = offer.restore(given)
            const { server, tool } = offer.behind?.(args) ?? offer
            return answer(offer.call(args, callOptions?.(tool, server)), tool, maxResultLength)
          }
        ])
      )
    )
    return { ...(yield* Effect.provide(toolkit, context)), toolkit, handlers: Layer.succeedContext(context) }
  })
