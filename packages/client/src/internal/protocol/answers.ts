/** Checks of a server's questions against what the client declared, and of the answers against the specification. */
import { isExact, keyOf, magnitudeOf, numberOf } from "./values/largeIntegers.js"
import { isObject, objectOr } from "./messages.js"
import { shown } from "./values/text.js"
import type { JsonObject } from "./types.js"

/** Why the client never said that it could answer this, if so. */
export const undeclared = (method: string, params: JsonObject, capabilities: JsonObject): string | undefined => {
  if (method === "elicitation/create" && isObject(capabilities.elicitation)) {
    const { form, url } = capabilities.elicitation
    const mode = params.mode ?? "form"
    // A declaration that names no mode is from before there were modes, and stands for forms.
    const declared = mode === "url" ? url : mode === "form" && (form || !url)
    return declared ? undefined : `The client did not declare elicitation in the mode ${shown(mode)}`
  }
  const offersTools = Array.isArray(params.tools) ? params.tools.length > 0 : isObject(params.toolChoice)
  return method === "sampling/createMessage" &&
    offersTools &&
    isObject(capabilities.sampling) &&
    !capabilities.sampling.tools
    ? "The client did not declare sampling with tools"
    : undefined
}

const isOfType: Readonly<Record<string, (value: unknown) => boolean>> = {
  string: (value) => typeof value === "string",
  number: (value) => Number.isFinite(value) || isExact(value),
  integer: (value) => Number.isInteger(value) || isExact(value),
  boolean: (value) => typeof value === "boolean",
  array: Array.isArray
}

/** A field's choices, in each of the ways that the specification has of listing them. */
const choicesOf = ({ anyOf, enum: listed, oneOf }: JsonObject): ReadonlyArray<unknown> | undefined => {
  const titled = [oneOf, anyOf].find(Array.isArray)?.map((choice) => objectOr(choice).const)
  return Array.isArray(listed) ? listed : titled?.includes(undefined) ? undefined : titled
}

const outside = (size: number | bigint, least: unknown, most: unknown): boolean =>
  size < (magnitudeOf(least) ?? -Infinity) || size > (magnitudeOf(most) ?? Infinity)

/** A `bigint` is the choice that it would be sent as. */
const choiceOf = (value: unknown): unknown => keyOf(typeof value === "bigint" ? numberOf(String(value)) : value)

const fieldProblem = (field: JsonObject, value: unknown): string | undefined => {
  const { type } = field
  if (typeof type === "string" && Object.hasOwn(isOfType, type) && !isOfType[type]?.(value))
    return `is not of type ${type}`
  if (type !== "object" && isObject(value)) return "is an object, which no form has"
  const [choices, chosen] = Array.isArray(value)
    ? [choicesOf(objectOr(field.items)), value]
    : [choicesOf(field), [value]]
  if (choices && !chosen.every((one) => choices.map(keyOf).includes(choiceOf(one)))) return "is not one of its choices"
  const size = magnitudeOf(value)
  const out =
    size !== undefined
      ? outside(size, field.minimum, field.maximum)
      : typeof value === "string"
        ? outside([...value].length, field.minLength, field.maxLength)
        : Array.isArray(value) && outside(value.length, field.minItems, field.maxItems)
  return out ? "is out of its bounds" : undefined
}

const formProblem = ({ properties, required }: JsonObject, content: JsonObject): string | undefined => {
  const missing = [required].flat().find((name) => typeof name === "string" && content[name] === undefined)
  if (missing !== undefined) return `the field ${shown(missing)} is required`
  for (const [name, value] of Object.entries(content)) {
    const problem = value === undefined ? undefined : fieldProblem(objectOr(objectOr(properties)[name]), value)
    if (problem) return `the field ${shown(name)} ${problem}`
  }
  return undefined
}

const isBlock = (block: unknown): boolean => {
  const { data, mimeType, text, type } = objectOr(block)
  if (type === "image" || type === "audio") return typeof data === "string" && typeof mimeType === "string"
  return type === "text" ? typeof text === "string" : type === "tool_use" || type === "tool_result"
}

const isRoot = (root: unknown): boolean => {
  const { name, uri } = objectOr(root)
  return typeof uri === "string" && uri.startsWith("file://") && typeof (name ?? "") === "string"
}

/** What is wrong with an answer, if anything. No value is quoted, since a person may have typed it. */
export const answerProblem = (method: string, params: JsonObject, answer: JsonObject): string | undefined => {
  const { action, content, model, role, roots } = answer
  switch (method) {
    case "elicitation/create":
      if (action !== "accept" && action !== "decline" && action !== "cancel")
        return "action must be accept, decline or cancel"
      if (action !== "accept" || params.mode === "url") return undefined
      return isObject(content ?? {})
        ? formProblem(objectOr(params.requestedSchema), objectOr(content))
        : "content must be an object"
    case "sampling/createMessage":
      if (role !== "assistant" && role !== "user") return "role must be assistant or user"
      if (typeof model !== "string") return "model must name the model"
      if (!params.tools && [content].flat().some((block) => objectOr(block).type === "tool_use"))
        return "it uses a tool, and the server offered none"
      return [content].flat().every(isBlock) ? undefined : 'content must be a block such as { type: "text", text }'
    case "roots/list":
      return Array.isArray(roots) && roots.every(isRoot)
        ? undefined
        : "each root must have a uri that begins with file://, and any name must be a string"
    default:
      return undefined
  }
}

/** Only an accepted form has content. What a person typed before declining stays with the client. */
export const withoutStrayContent = (method: string, params: JsonObject, answer: JsonObject): JsonObject => {
  const { content: _, ...rest } = answer
  return method === "elicitation/create" && (answer.action !== "accept" || params.mode === "url") ? rest : answer
}

/** The values that a form's schema gives for the fields that were left out. One that breaks its own field is left out. */
export const formDefaults = (requestedSchema: JsonObject): JsonObject =>
  Object.fromEntries(
    Object.entries(objectOr(requestedSchema.properties)).flatMap(([name, field]) => {
      const value = objectOr(field).default
      return value === undefined || value === null || fieldProblem(objectOr(field), value) ? [] : [[name, value]]
    })
  )
