/** Servers' tools for a language model of `@effect/ai`. */
import * as Tool from "@effect/ai/Tool"
import * as Toolkit from "@effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type { CallOptions, McpClient } from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { McpServers } from "effect-mcp-client/McpServers"
import type * as P from "effect-mcp-client/Protocol"
import { parametersOf, wordsOf } from "#hosts/model/offer"
import { faultIn, type ModelOptions } from "#hosts/model/options"
import { chosenOf, type Offered, offersOfClients, offersOfGroup, traitsOf } from "#hosts/model/toolkit"
import { invalidOption } from "#internal/protocol/errors"
import { byName } from "#hosts/servers/names"
import { answer, Failed, type Success, success } from "./outcome.js"

/** Any object passes: the server checks the arguments, and its complaint goes to the model. */
const Arguments = Schema.Struct({}, Schema.Record({ key: Schema.String, value: Schema.Unknown }))

export type { Failure } from "#hosts/model/toolkit"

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

const describe = (name: string, tool: P.Tool, jsonSchema: P.JsonObject, success: Success): ServerTool => {
  const traits = traitsOf(tool)
  return Tool.make(name, { description: wordsOf(tool).description, success, failure: Failed, failureMode: "return" })
    .setParameters(Arguments.annotations({ jsonSchema }))
    .annotate(Tool.Title, traits.title)
    .annotate(Tool.Readonly, traits.readOnly)
    .annotate(Tool.Destructive, traits.destructive)
    .annotate(Tool.Idempotent, traits.idempotent)
    .annotate(Tool.OpenWorld, traits.openWorld)
}

type Clients = Readonly<Record<string, Pick<McpClient, "listTools" | "callTool">>>

type Group = Pick<McpServers, "listTools" | "callTool" | "originOf">

type Offer = Offered<Clients[string]>

const isGroup = (servers: Clients | Group): servers is Group => typeof servers.originOf === "function"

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
    const chosen = chosenOf(listed.flat(), options)
    return typeof chosen === "string" ? yield* invalidOption(chosen) : offersOfClients(byName(chosen))
  })

const ofGroup = (group: Group, options: Options): Effect.Effect<Array<Offer>, CallError> =>
  Effect.gen(function* () {
    if (!Effect.isEffect(group.listTools)) return yield* invalidOption("McpToolkit.make takes the Effect McpServers.")
    const offers = offersOfGroup(group, yield* group.listTools, options)
    return typeof offers === "string" ? yield* invalidOption(offers) : offers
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
    const named = offers.map((offer) => ({ ...offer, ...parametersOf(offer.tool.inputSchema, schemas, true) }))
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
            return answer(
              offer.client.callTool(offer.calledAs, args, callOptions?.(tool, server)),
              tool,
              maxResultLength
            )
          }
        ])
      )
    )
    return { ...(yield* Effect.provide(toolkit, context)), toolkit, handlers: Layer.succeedContext(context) }
  })
