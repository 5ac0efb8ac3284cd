/** What the toolkits of Effect 3 and Effect 4 share: which tools they offer, and what they report of a call as JSON. */
import { spelled } from "#internal/protocol/values/largeIntegers"
import { isObject } from "#internal/protocol/messages"
import type { CallToolResult, JsonObject, Tool } from "#internal/protocol/types"
import { failureText } from "./fate.js"
import { isForModel } from "./offer.js"
import { type Directory, isIndirect, type Origin, originBehind } from "./subject.js"
import { tell, textOf } from "./tell.js"

export interface Offered<Client> extends Origin {
  /** What the model calls it. */
  readonly name: string
  readonly client: Client
  /** What `client` calls it. */
  readonly calledAs: string
  /** For `call_tool`, the tool that these arguments would run. */
  behind?(args: JsonObject): Origin | undefined
}

export interface Choice {
  readonly filter?: ((tool: Tool, server: string) => boolean) | undefined
}

/** A group's `filter` may give an Effect or a Promise. Given to a toolkit by mistake, either would pass for a yes. */
const isPending = (verdict: unknown): boolean => isObject(verdict) && ("then" in verdict || "pipe" in verdict)

/** Those that the model gets, or else what is wrong with the choice. */
export const chosenOf = <A extends Origin>(
  origins: ReadonlyArray<A>,
  { filter = () => true }: Choice
): Array<A> | string => {
  const verdicts = origins.map(({ server, tool }) => isForModel(tool) && filter(tool, server))
  return verdicts.some(isPending)
    ? "The toolkit's filter must give a boolean, not an Effect or a Promise."
    : origins.filter((_, index) => verdicts[index])
}

export const offersOfClients = <Client>(
  named: ReadonlyMap<string, Origin & { readonly client: Client }>
): Array<Offered<Client>> => [...named].map(([name, origin]) => ({ ...origin, name, calledAs: origin.tool.name }))

/** The offers, or else what is wrong with the choice. The two tools of `search` have no server. */
export const offersOfGroup = <Group extends Required<Directory>>(
  group: Group,
  tools: ReadonlyArray<Tool>,
  choice: Choice
): Array<Offered<Group>> | string =>
  choice.filter && tools.some((tool) => isIndirect(group, tool))
    ? "With search, give filter to McpServers: call_tool would get round the toolkit's."
    : chosenOf(
        tools.map((tool): Offered<Group> => ({
          name: tool.name,
          client: group,
          calledAs: tool.name,
          ...(group.originOf(tool.name) ?? { server: "", tool }),
          ...(isIndirect(group, tool) && { behind: (args) => originBehind(group, args) })
        })),
        choice
      )

type Traits = { readonly title: string } & Record<"readOnly" | "destructive" | "idempotent" | "openWorld", boolean>

/** A tool's hints, with the protocol's defaults. */
export const traitsOf = ({ annotations: hints, name, title }: Tool): Traits => ({
  title: title ?? hints?.title ?? name,
  readOnly: hints?.readOnlyHint === true,
  destructive: hints?.readOnlyHint !== true && hints?.destructiveHint !== false,
  idempotent: hints?.idempotentHint === true,
  openWorld: hints?.openWorldHint !== false
})

export interface Output {
  readonly output: unknown
  /** Text that came beside structured content, and says something else. */
  readonly text?: string | undefined
}

export const outputOf = (result: CallToolResult, maxResultLength: number): Output => {
  const { beside, structured } = tell(result, { images: false, maxResultLength })
  return structured === undefined
    ? { output: beside }
    : { output: spelled(structured), ...(beside && { text: beside }) }
}

export const resultOf = ({ output, text }: Output): CallToolResult =>
  typeof output === "string"
    ? { content: [{ type: "text", text: output }] }
    : { content: text ? [{ type: "text", text }] : [], structuredContent: output }

export const isResult = (value: unknown): value is CallToolResult => isObject(value) && "content" in value

/** What the model and the application get of a call that failed. */
export interface Failure {
  readonly error: string
  /** `ToolError` for a result with `isError`, or else the tag of the call's error. */
  readonly kind: string
}

export const failureOf = (error: { readonly _tag: string }, tool: Tool, maxResultLength: number): Failure => ({
  error: failureText(error, tool, maxResultLength),
  kind: error._tag
})

/** The failure that a result with `isError` stands for. */
export const refusalIn = (result: CallToolResult, maxResultLength: number): Failure | undefined => {
  const { isError, parts } = tell(result, { images: false, maxResultLength })
  return isError ? { error: textOf(parts) || "The tool gave no reason.", kind: "ToolError" } : undefined
}
