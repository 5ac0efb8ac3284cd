import type { CallOptions, JsonObject, Tool } from "effect-mcp-client/promise"
import { deliveryOf, failureText } from "#hosts/model/fate"
import { geminiToolName, type NameRule, renamesOf, toolName } from "#hosts/model/legal/names"
import { wellFormed } from "#hosts/model/legal/text"
import { isForModel, parametersOf, wordsOf } from "#hosts/model/offer"
import { faultIn } from "#hosts/model/options"
import { isIndirect, type Subject, subjectOf } from "#hosts/model/subject"
import { type Audience, tell, text } from "#hosts/model/tell"
import { spelled } from "#internal/protocol/values/largeIntegers"
import { isObject, objectOr } from "#internal/protocol/messages"
import { excerpt, reasonOf } from "#internal/protocol/values/text"
import type { AdapterOptions, OfferedTool, Source, ToolOutput } from "./types.js"

/** About 25,000 tokens. */
const defaultResultLength = 100_000

/** Long enough for a person to sign in. */
const longestList = 600_000

/** `setTimeout` rings at once for anything longer. */
const longestTimer = 2 ** 31 - 1

const cancelled = "The call was cancelled before it was sent."

/** It has the shape that `isMcpError` goes by, and needs no Effect. */
export const invalidOption = (message: string): Error =>
  Object.assign(new Error(message), { name: "InvalidOption", _tag: "InvalidOption", delivery: "not-run" })

/** For a failure on the way to a call, whatever became of the request that failed. */
const notRun = (what: string, cause: unknown): Error =>
  Object.assign(new Error(`${what} ${reasonOf(cause)}`), { _tag: objectOr(cause)._tag, delivery: "not-run" })

export interface Offer {
  /** As the server lists it. */
  readonly tool: Tool
  readonly offered: OfferedTool
  readonly restore: (args: JsonObject) => JsonObject
}

const offerOf = (tool: Tool, name: string, options: AdapterOptions): Offer => {
  const { annotations } = tool
  const { restore, schema } = parametersOf(tool.inputSchema, options.schemas)
  // No output schema: frameworks hold results to it, and one that was cut would fail.
  const offered: OfferedTool = {
    name,
    ...wordsOf(tool),
    inputSchema: schema,
    ...(annotations && {
      annotations: {
        ...annotations,
        ...(typeof annotations.title === "string" && { title: wellFormed(annotations.title) })
      }
    })
  }
  return { tool, offered, restore }
}

const faultInSource = (source: unknown): string | undefined => {
  const { callTool, listTools, then } = objectOr(source)
  if (typeof listTools === "function" && typeof callTool === "function") return undefined
  return typeof then === "function"
    ? "An adapter takes a client, not a Promise of one. Write `await` before connect or connectAll."
    : "An adapter takes what connect gives, or for several servers what connectAll gives, from effect-mcp-client/promise."
}

/** The program's options for a call, and the framework's. Either one's signal cancels it. */
const joined = (own: CallOptions, given: CallOptions): CallOptions => ({
  ...own,
  ...given,
  meta: own.meta && given.meta ? { ...own.meta, ...given.meta } : (given.meta ?? own.meta),
  signal: own.signal && given.signal ? AbortSignal.any([own.signal, given.signal]) : (given.signal ?? own.signal)
})

/** What the adapters share: a source's tools as a model is offered them, and calls that end in words for it. */
export class Toolbox {
  private readonly audience: Audience
  private readonly closing = new AbortController()
  /** By the name that is offered, and by the one that the source lists. */
  private offers = new Map<string, Offer>()

  constructor(
    private readonly source: Source,
    private readonly options: AdapterOptions,
    private readonly seenAs?: NameRule["seenAs"]
  ) {
    const fault = faultInSource(source) ?? faultIn(options)
    if (fault) throw invalidOption(fault)
    const { images = true, maxResultLength = defaultResultLength } = options
    this.audience = { images, maxResultLength }
  }

  async list(): Promise<Array<Offer>> {
    const { filter } = this.options
    const listed = await this.source.listTools()
    if (filter && listed.some((tool) => isIndirect(this.source, tool))) {
      throw invalidOption("With `search`, an adapter does not see the tools. Give `filter` to connectAll instead.")
    }
    const passed = await Promise.all(listed.map((tool) => isForModel(tool) && (!filter || filter(tool))))
    const tools = new Map(listed.filter((_, index) => passed[index]).map((tool) => [tool.name, tool]))
    const legal = this.options.schemas === "gemini" ? geminiToolName : toolName
    const renames = renamesOf(tools.keys(), { legal, seenAs: this.seenAs })
    const offers = [...tools].map(([name, tool]) => offerOf(tool, renames.get(name) ?? name, this.options))
    this.offers = new Map(offers.flatMap((offer) => [offer.tool, offer.offered].map(({ name }) => [name, offer])))
    return offers
  }

  /** The tool that a model's call would run, and the arguments that it would get. */
  subjectOf({ restore, tool }: Offer, args: JsonObject): Subject | undefined {
    return subjectOf(this.source, tool, restore(args))
  }

  /** It rejects only when the caller's signal aborts: frameworks reword what is thrown, or hide it. */
  async call(offer: Offer, args: unknown, given: CallOptions = {}): Promise<ToolOutput> {
    const input = args ?? {}
    if (!isObject(input)) return this.failure(invalidOption("The arguments must be an object."))
    const { tool } = this.subjectOf(offer, input) ?? offer
    let options: CallOptions
    try {
      options = joined(this.options.callOptions?.(tool) ?? {}, given)
    } catch (error) {
      return this.failure(notRun("The call's options could not be made, so it was not sent.", error))
    }
    given.signal?.throwIfAborted()
    if (options.signal?.aborted) return this.failure(notRun(cancelled, options.signal.reason))
    try {
      const result = await this.source.callTool(offer.tool.name, offer.restore(input), options)
      const { isError, parts, structured } = tell(result, this.audience)
      return {
        content: parts.length > 0 ? parts : [text(isError ? "The tool gave no reason." : "The tool gave no output.")],
        ...(isObject(structured) && { structuredContent: objectOr(spelled(structured)) }),
        ...(isError && { isError })
      }
    } catch (error) {
      given.signal?.throwIfAborted()
      return this.failure(error, tool)
    }
  }

  /** A tool that the last list lacks is looked for in a new one. One that is not offered does not run. */
  async callByName(name: string, args: unknown, options: CallOptions = {}): Promise<ToolOutput> {
    const known = this.offers.get(name)
    if (known) return this.call(known, args, options)
    const { key, maxTimeout, signal, timeout } = joined(this.optionsOfUnlisted(name), options)
    // Only the journal could say that a key is free, and a call that is not made does not ask it.
    const unsent = (error: Error) =>
      this.failure(key === undefined ? error : Object.assign(error, { delivery: "unknown" }))
    const startedAt = performance.now()
    try {
      await this.listWithin(Math.min(maxTimeout ?? Infinity, timeout ?? longestList, longestTimer), signal)
    } catch (error) {
      options.signal?.throwIfAborted()
      return unsent(
        notRun(signal?.aborted ? cancelled : "The tools could not be listed, so nothing was called.", error)
      )
    }
    const offer = this.offers.get(name)
    if (!offer) return unsent(invalidOption(`There is no tool named ${excerpt(String(name))}.`))
    const left = maxTimeout && Math.max(1, maxTimeout - (performance.now() - startedAt))
    return this.call(offer, args, left ? { ...options, maxTimeout: left } : options)
  }

  /** Ends the calls that wait for a list, and closes the source. */
  async close(): Promise<void> {
    this.closing.abort(new Error("The client was closed."))
    await this.source.close?.()
  }

  /** The program's options, as far as the name alone gives them. */
  private optionsOfUnlisted(name: string): CallOptions {
    try {
      return this.options.callOptions?.({ name, inputSchema: { type: "object" } }) ?? {}
    } catch {
      return {}
    }
  }

  /** Lists on a call's way, within its time even if the filter hangs. */
  private async listWithin(millis: number, own: AbortSignal | undefined): Promise<void> {
    const signal = AbortSignal.any([this.closing.signal, ...(own ? [own] : [])])
    signal.throwIfAborted()
    let stop = () => {}
    await new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason)
      const timer = setTimeout(() => reject(new Error(`No list came within ${millis} ms.`)), millis)
      signal.addEventListener("abort", abort)
      stop = () => (clearTimeout(timer), signal.removeEventListener("abort", abort))
      this.list().then(resolve, reject)
    }).finally(() => stop())
  }

  describe(error: unknown, tool?: Tool): string {
    return failureText(error, tool, this.audience.maxResultLength)
  }

  private failure(error: unknown, tool?: Tool): ToolOutput {
    const { _tag, name } = objectOr(error)
    const failure = { kind: String(_tag ?? name ?? "Error"), delivery: deliveryOf(error) }
    return {
      content: [text(this.describe(error, tool))],
      isError: true,
      _meta: { "effect-mcp-client/failure": failure }
    }
  }
}
