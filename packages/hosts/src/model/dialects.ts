/** The parts of JSON Schema that providers take in their stricter forms. */
import type { JsonObject } from "#internal/protocol/types"
import { noting } from "./keywords.js"

export interface Dialect {
  /** Objects are closed and every member is required, so `null` stands for one that is left out. */
  readonly requiresAll: boolean
  readonly takes: (keyword: string, value: unknown) => boolean
  /** Says a rule with other keywords, where that gets it taken. */
  readonly restate: (schema: JsonObject) => JsonObject
  /** Whether an `enum` may hold values of this type. */
  readonly listsValuesOf: (type: string) => boolean
  /** Whether an `enum` may hold an empty text. */
  readonly listsEmptyText: boolean
  /** `words` has the description of the whole, if there is one. */
  readonly union: (branches: ReadonlyArray<JsonObject>, nullable: boolean, words: JsonObject) => JsonObject
}

const bounds = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"]

const described = (schema: JsonObject, words: JsonObject): JsonObject =>
  typeof schema.description === "string"
    ? noting({ ...schema, description: words.description }, schema.description)
    : { ...schema, ...words }

const openAiNumbers = new Set([...bounds, "exclusiveMinimum", "exclusiveMaximum", "multipleOf"])
const openAiFormats = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/

/** OpenAI refuses lookaround and Unicode classes. An escaped backslash starts neither. */
export const isOpenAiPattern = (pattern: string): boolean => !/\(\?<?[=!]|\\[pP]/.test(pattern.replaceAll("\\\\", "_"))

/** Strict mode of function calling. */
const openai: Dialect = {
  requiresAll: true,
  takes: (keyword, value) =>
    typeof value === "string"
      ? (keyword === "format" && openAiFormats.test(value)) || (keyword === "pattern" && isOpenAiPattern(value))
      : typeof value === "number" && openAiNumbers.has(keyword),
  restate: (schema) => schema,
  listsValuesOf: (type) => type !== "object" && type !== "array",
  listsEmptyText: true,
  union: (branches, nullable, words) => {
    const [first, ...others] = nullable ? [...branches, { type: "null" }] : branches
    return first && others.length === 0 ? described(first, words) : { ...words, anyOf: [first, ...others] }
  }
}

/** Gemini has no exclusive bounds. For whole numbers the next one says the same. */
const inclusive = (schema: JsonObject): JsonObject => {
  const { exclusiveMaximum: below, exclusiveMinimum: above, ...rest } = schema
  const whole = schema.type === "integer"
  const [least, most] = [Number(schema.minimum ?? -Infinity), Number(schema.maximum ?? Infinity)]
  return {
    ...(whole ? rest : schema),
    ...(typeof above === "number" && { minimum: Math.max(least, whole ? Math.floor(above) + 1 : above) }),
    ...(typeof below === "number" && { maximum: Math.min(most, whole ? Math.ceil(below) - 1 : below) })
  }
}

/** The `Schema` of a function declaration, which comes from OpenAPI 3.0. */
const gemini: Dialect = {
  requiresAll: false,
  takes: (keyword, value) =>
    typeof value === "string"
      ? keyword === "pattern" || (keyword === "format" && value === "date-time")
      : typeof value === "number" && bounds.includes(keyword),
  restate: inclusive,
  listsValuesOf: (type) => type === "string",
  listsEmptyText: false,
  // Nothing may stand beside `anyOf`, so the first branch carries what is said of them all.
  union: ([first = {}, ...others], nullable, words) => {
    const head = { ...described(first, words), ...(nullable && { nullable }) }
    return others.length === 0 ? head : { anyOf: [head, ...others] }
  }
}

export const dialects = { openai, gemini }
