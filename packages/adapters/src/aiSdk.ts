import type { JsonObject, Tool } from "effect-mcp-client/promise"
import { type Part, textOf } from "#internal/model/tell"
import { isObject, objectOr } from "#internal/protocol/messages"
import { type Offer, Toolbox } from "./Toolbox.js"
import type { AdapterOptions, Source, ToolOutput } from "./types.js"

export interface AiSdkOptions extends AdapterOptions {
  /** Whether the AI SDK asks for approval before a call. Behind `call_tool`, it gets the tool that would run. */
  readonly needsApproval?:
    boolean | ((call: { readonly tool: Tool; readonly args: JsonObject }) => boolean | PromiseLike<boolean>) | undefined
}

/**
 * Only `any` fits both the AI SDK and Mastra here. Each marks a schema with a symbol that no type outside it can name,
 * and each refuses the other's way to write an image.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
type Foreign = any

type ModelOutput = { type: "text" | "error-text"; value: string } | { type: "content"; value: Array<Foreign> }

/** One member of the AI SDK's `ToolSet`. */
export interface AiSdkTool {
  readonly type: "dynamic"
  readonly title?: string
  readonly description?: string
  readonly strict?: boolean
  /** Its `jsonSchema` is what the model is offered. */
  readonly inputSchema: Foreign
  readonly needsApproval?: boolean | ((input: unknown) => boolean | PromiseLike<boolean>)
  readonly execute: (
    input: unknown,
    options?: { readonly abortSignal?: AbortSignal | undefined }
  ) => Promise<ToolOutput>
  readonly toModelOutput: (given: unknown) => ModelOutput
}

/** The AI SDK closes the open objects of a Standard Schema, but leaves alone a schema that has its own mark. */
const marked = (jsonSchema: JsonObject): object => ({
  [Symbol.for("vercel.ai.schema")]: true,
  jsonSchema,
  validate: undefined
})

const isOutput = (value: unknown): value is ToolOutput => isObject(value) && Array.isArray(value.content)

type Image = Extract<Part, { type: "image" }>

const asFile = ({ data, mimeType }: Image) => ({ type: "file", mediaType: mimeType, data: { type: "data", data } })

const asMedia = ({ data, mimeType }: Image) => ({ type: "media", mediaType: mimeType, data })

/** The AI SDK gives `{ output }`. Mastra gives the output itself, and wants images as version 5 of the SDK did. */
const toModelOutput = (given: unknown): ModelOutput => {
  const [output, image] = isObject(given) && "output" in given ? [given.output, asFile] : [given, asMedia]
  // It may come from a stored conversation, where a program can have put anything.
  if (!isOutput(output)) return { type: "text", value: JSON.stringify(output ?? null) }
  const { content, isError } = output
  if (isError) return { type: "error-text", value: textOf(content) || "The tool gave no reason." }
  return content.every((part) => part.type === "text")
    ? { type: "text", value: textOf(content) }
    : { type: "content", value: content.map((part) => (part.type === "text" ? part : image(part))) }
}

const toolOf = (toolbox: Toolbox, offer: Offer, { needsApproval, schemas }: AiSdkOptions): AiSdkTool => {
  const { annotations: _, inputSchema, name: _name, ...words } = offer.offered
  const asks =
    typeof needsApproval === "function"
      ? (input: unknown) => {
          const subject = toolbox.subjectOf(offer, objectOr(input))
          // What cannot be shown to the rule may still run, so a person is asked.
          return subject ? needsApproval(subject) : true
        }
      : needsApproval
  return {
    type: "dynamic",
    ...words,
    ...(schemas === "openai" && { strict: true }),
    ...(asks && { needsApproval: asks }),
    inputSchema: marked(inputSchema),
    execute: (input, options) => toolbox.call(offer, input, { signal: options?.abortSignal }),
    toModelOutput
  }
}

/** The tools as they are now, for the `tools` option of the AI SDK or of a Mastra agent. */
export const aiSdkTools = async (source: Source, options: AiSdkOptions = {}): Promise<Record<string, AiSdkTool>> => {
  const toolbox = new Toolbox(source, options)
  const offers = await toolbox.list()
  return Object.fromEntries(offers.map((offer) => [offer.tool.name, toolOf(toolbox, offer, options)]))
}
