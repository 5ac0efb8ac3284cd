/** Checks that a result has what a caller will rely on, and no more: the rest passes through. */
import * as Effect from "effect/Effect"
import type { InvalidResult } from "../../McpError.js"
import { invalidResult } from "./errors.js"
import { isLargeInteger, nearest } from "./values/largeIntegers.js"
import { isObject } from "./messages.js"
import { withContentList } from "./quirks.js"
import type {
  CallToolResult,
  Completion,
  ElicitParams,
  EventType,
  GetPromptResult,
  JsonObject,
  LogLevel,
  Progress,
  Prompt,
  ReadResourceResult,
  Resource,
  ResourceTemplate,
  SampleParams,
  Tool
} from "./types.js"

const isListOfObjects = (value: unknown): boolean => Array.isArray(value) && value.every(isObject)

export const isCallToolResult = (result: JsonObject): result is CallToolResult => isListOfObjects(result.content)

const isReadResourceResult = (result: JsonObject): result is ReadResourceResult => isListOfObjects(result.contents)

const isGetPromptResult = (result: JsonObject): result is GetPromptResult => isListOfObjects(result.messages)

const isCompletion = (value: JsonObject): value is Completion => Array.isArray(value.values)

/** A result as its type, or as `InvalidResult`. */
const checked =
  <A extends JsonObject>(is: (result: JsonObject) => result is A, method: string, member: string) =>
  (result: JsonObject): Effect.Effect<A, InvalidResult> =>
    is(result)
      ? Effect.succeed(result)
      : Effect.fail(invalidResult(`The result of ${method} has no well-formed "${member}" list.`, result))

const toolContent = checked(isCallToolResult, "tools/call", "content")
export const resourceResult = checked(isReadResourceResult, "resources/read", "contents")
export const promptResult = checked(isGetPromptResult, "prompts/get", "messages")
export const completion = checked(isCompletion, "completion/complete", "values")

/** The tool has run, so its answer is put into shape wherever the meaning is plain. */
export const toolResult = (result: JsonObject): Effect.Effect<CallToolResult, InvalidResult> =>
  isCallToolResult(result) ? Effect.succeed(result) : toolContent(withContentList(result))

export const isProgress = (params: JsonObject): params is Progress => typeof params.progress === "number"

/** `onProgress` promises numbers, to divide one by the other. */
export const withPlainAmounts = (params: JsonObject): JsonObject =>
  isLargeInteger(params.progress) || isLargeInteger(params.total)
    ? { ...params, progress: nearest(params.progress), total: nearest(params.total) }
    : params

export const isElicitParams = (params: JsonObject): params is ElicitParams =>
  typeof params.message === "string" &&
  (params.mode === "url" ? typeof params.url === "string" : isObject(params.requestedSchema))

export const isSampleParams = (params: JsonObject): params is SampleParams => isListOfObjects(params.messages)

/** A reply of 2025-11-25 that names a task in place of a result, as the later revisions describe one. */
export const asCreated = (reply: JsonObject): JsonObject =>
  isObject(reply.task) && typeof reply.task.taskId === "string" ? { ...reply.task, resultType: "task" } : reply

/** One of the protocol's paged lists. */
export interface ListKind<A extends JsonObject> {
  readonly method: string
  /** The member of a page that holds its items. */
  readonly member: string
  /** The member that tells items apart. */
  readonly key: string
  readonly is: (item: JsonObject) => item is A
}

const listOf = <A extends JsonObject>(method: string, member: string, key: string, objects?: string): ListKind<A> => ({
  method,
  member,
  key,
  is: (item): item is A => typeof item[key] === "string" && (objects === undefined || isObject(item[objects]))
})

export const lists = {
  tools: listOf<Tool>("tools/list", "tools", "name", "inputSchema"),
  prompts: listOf<Prompt>("prompts/list", "prompts", "name"),
  resources: listOf<Resource>("resources/list", "resources", "uri"),
  templates: listOf<ResourceTemplate>("resources/templates/list", "resourceTemplates", "uriTemplate"),
  events: {
    ...listOf("events/list", "events", "name"),
    is: (item: JsonObject): item is EventType => typeof item.name === "string" && Array.isArray(item.delivery)
  }
}

const logLevels: Array<unknown> = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"]

export const isLogLevel = (value: unknown): value is LogLevel => logLevels.includes(value)

/** Whether a message of `level` is wanted by someone who asked for `lowest`, if that is a level at all. */
export const reachesLevel = (level: unknown, lowest: unknown): boolean =>
  isLogLevel(lowest) && logLevels.indexOf(level) >= logLevels.indexOf(lowest)
