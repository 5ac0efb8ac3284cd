/** Makes the toolkit. What a model is offered and told is decided in the client's `model` folder. */
import * as Prompt from "effect/ai/Prompt"
import * as Tool from "effect/ai/Tool"
import * as Toolkit from "effect/ai/Toolkit"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import * as SchemaTransformation from "effect/SchemaTransformation"
import type * as P from "effect-mcp-client/Protocol"
import { byName } from "#hosts/servers/names"
import { type ObjectSchema, parametersOf, wordsOf } from "#hosts/model/offer"
import { faultIn } from "#hosts/model/options"
import { tell } from "#hosts/model/tell"
import * as Model from "#hosts/model/toolkit"
import type { Origin } from "#hosts/servers/types"
import { reasonOf } from "#internal/protocol/values/text"
import { later } from "#promise/attempt"
import { isObject } from "#internal/protocol/messages"
import { invalidOption } from "#internal/protocol/errors"
import type { CallError } from "effect-mcp-client/McpError"
import type { McpClient } from "./McpClient.js"
import type { McpServers } from "./McpServers.js"
import type { McpToolkit, Options, Tools } from "./McpToolkit.js"

type Client = Pick<McpClient, "listTools" | "callTool">

type Clients = Readonly<Record<string, Client>>

type Group = Pick<McpServers, "listTools" | "callTool" | "originOf">

type Offers = Effect.Effect<Array<Model.Offered<Client>>, CallError>

const invalid = (message: string): Effect.Effect<never, CallError> => invalidOption(message)

const misused = invalid(
  "McpToolkit.make takes McpServers, or clients by name, as in McpToolkit.make({ files: client })."
)

const isGroup = (servers: Clients | Group): servers is Group => typeof servers.originOf === "function"

/** Asks the filter about each tool, and gives one that answers at once. */
const choiceAmong = (origins: ReadonlyArray<Origin>, { filter }: Options): Effect.Effect<Model.Choice, CallError> => {
  if (!filter) return Effect.succeed({})
  const verdicts = Effect.forEach(origins, ({ server, tool }) => later(() => filter(tool, server)))
  return Effect.mapBoth(verdicts, {
    onSuccess: (passed) => {
      const chosen = new Set(origins.flatMap(({ server, tool }, index) => (passed[index] ? [keyOf(server, tool)] : [])))
      return { filter: (tool, server) => chosen.has(keyOf(server, tool)) }
    },
    onFailure: (cause) => invalidOption(`The toolkit's filter failed: ${reasonOf(cause)}`)
  })
}

const keyOf = (server: string, tool: P.Tool): string => JSON.stringify([server, tool.name])

const ofClients = (servers: Clients, options: Options): Offers => {
  if (Array.isArray(servers) || !Object.values(servers).every((one) => Effect.isEffect(one?.listTools))) return misused
  return Effect.forEach(
    Object.entries(servers),
    ([server, client]) => Effect.map(client.listTools, (tools) => tools.map((tool) => ({ server, client, tool }))),
    { concurrency: "unbounded" }
  ).pipe(
    Effect.flatMap((listed) =>
      Effect.map(choiceAmong(listed.flat(), options), (choice) => Model.chosenOf(listed.flat(), choice))
    ),
    Effect.flatMap((chosen) => {
      return typeof chosen === "string" ? invalid(chosen) : Effect.succeed(Model.offersOfClients(byName(chosen)))
    })
  )
}

const ofGroup = (group: Group, options: Options): Offers => {
  if (!Effect.isEffect(group.listTools)) return misused
  return Effect.gen(function* () {
    const tools = yield* group.listTools
    const choice = yield* choiceAmong(
      tools.flatMap(({ name }) => group.originOf(name) ?? []),
      options
    )
    const offers = Model.offersOfGroup(group, tools, choice)
    return typeof offers === "string" ? yield* invalid(offers) : offers
  })
}

const Output: Schema.Codec<Model.Output> = Schema.Struct({
  output: Schema.Unknown,
  text: Schema.optional(Schema.String)
})

const failure: Schema.Codec<Model.Failure> = Schema.Struct({ error: Schema.String, kind: Schema.String })

/** The application gets the whole result, and a history its encoded side. */
const successOf = (maxResultLength: number): Schema.Codec<P.CallToolResult, Model.Output> =>
  Output.pipe(
    Schema.decodeTo(
      Schema.declare(Model.isResult),
      SchemaTransformation.transform({
        decode: Model.resultOf,
        encode: (result) => Model.outputOf(result, maxResultLength)
      })
    )
  )

/** Providers refuse an empty result, so a tool that said nothing is said to have done so. */
const partsOf = (result: P.CallToolResult, maxResultLength: number): Array<Prompt.ToolModelOutputPart> => {
  const { parts } = tell(result, { images: true, maxResultLength })
  if (parts.length === 0) return [Prompt.textPart({ text: "The tool gave no output." })]
  return parts.map((part) =>
    part.type === "text"
      ? Prompt.textPart({ text: part.text })
      : Prompt.filePart({ mediaType: part.mimeType, data: part.data })
  )
}

const describe = (name: string, tool: P.Tool, parameters: ObjectSchema, maxResultLength: number): Tools[string] => {
  const traits = Model.traitsOf(tool)
  return Tool.dynamic(name, {
    description: wordsOf(tool).description,
    parameters,
    success: successOf(maxResultLength),
    failure,
    failureMode: "return",
    execution: "server",
    toModelOutput: (result: P.CallToolResult) => partsOf(result, maxResultLength)
  })
    .annotate(Tool.Title, traits.title)
    .annotate(Tool.Readonly, traits.readOnly)
    .annotate(Tool.Destructive, traits.destructive)
    .annotate(Tool.Idempotent, traits.idempotent)
    .annotate(Tool.OpenWorld, traits.openWorld)
}

export const toolkitOf = (servers: Clients | Group, options: Options): Effect.Effect<McpToolkit, CallError> =>
  Effect.gen(function* () {
    const { callOptions, maxResultLength = Infinity, schemas } = options
    const fault = faultIn(options)
    if (fault) return yield* invalid(fault)
    const offers = yield* isGroup(servers) ? ofGroup(servers, options) : ofClients(servers, options)
    const named = offers.map((offer) => ({ ...offer, ...parametersOf(offer.tool.inputSchema, schemas, true) }))

    const handle = (offer: (typeof named)[number], given: unknown): Effect.Effect<P.CallToolResult, Model.Failure> => {
      if (!isObject(given)) return Effect.fail({ error: "The arguments must be a JSON object.", kind: "InvalidOption" })
      const args = offer.restore(given)
      const { server, tool } = offer.behind?.(args) ?? offer
      const settings = Effect.orDie(later(() => callOptions?.(tool, server)))
      return Effect.matchEffect(
        Effect.flatMap(settings, (own) => offer.client.callTool(offer.calledAs, args, own)),
        {
          onFailure: (error) => Effect.fail(Model.failureOf(error, tool, maxResultLength)),
          onSuccess: (result) => {
            const refusal = Model.refusalIn(result, maxResultLength)
            return refusal ? Effect.fail(refusal) : Effect.succeed(result)
          }
        }
      )
    }

    const toolkit: Toolkit.Toolkit<Tools> = Toolkit.make(
      ...named.map(({ name, schema, tool }) => describe(name, tool, schema, maxResultLength))
    )
    const context = yield* toolkit.toHandlers(
      Object.fromEntries(named.map((offer) => [offer.name, (given: unknown) => handle(offer, given)]))
    )
    return { ...(yield* Effect.provide(toolkit, context)), toolkit, handlers: Layer.succeedContext(context) }
  })
