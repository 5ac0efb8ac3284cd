/** What a form's field asks of its value, beyond a type. A server that finds one broken throws the whole form away. */
import type { JsonObject } from "effect-mcp-client/Protocol"
import { nearest } from "#internal/protocol/values/largeIntegers"
import { listOr, textOr } from "../input/json.js"
import { spelt } from "../terminal/text.js"

export interface Rule {
  /** Follows "must be" or "must have". */
  readonly text: string
  readonly verb: "be" | "have"
  readonly allows: (value: unknown) => boolean
}

/** Some schema libraries give every integer the bounds of a double, which tell a person nothing. */
const boundOr = (bound: unknown, none: number): number =>
  typeof bound === "number" && Math.abs(bound) < Number.MAX_SAFE_INTEGER ? bound : none

const range = (min: unknown, max: unknown, sizeOf: (value: unknown) => number, unit?: string): ReadonlyArray<Rule> => {
  const [least, most] = [boundOr(min, -Infinity), boundOr(max, Infinity)]
  if (least === -Infinity && most === Infinity) return []
  const span = most === Infinity ? `at least ${least}` : least === -Infinity ? `at most ${most}` : `${least} to ${most}`
  const plural = (most === Infinity ? least : most) === 1 ? "" : "s"
  const allows = (value: unknown) => sizeOf(value) >= least && sizeOf(value) <= most
  return [unit ? { text: `${span} ${unit}${plural}`, verb: "have", allows } : { text: span, verb: "be", allows }]
}

const format = (text: string, pattern: RegExp): Rule => ({
  text,
  verb: "be",
  allows: (value) => pattern.test(spelt(value))
})

/** The four that MCP allows in a form, by their outline only. */
const formats = new Map([
  ["email", format("an email address", /^[^\s@]+@[^\s@]+$/)],
  ["uri", format("a URL with its scheme", /^[a-z][a-z\d+.-]*:\S+$/i)],
  ["date", format("a date such as 2026-01-31", /^\d{4}-\d\d-\d\d$/)],
  ["date-time", format("a time such as 2026-01-31T09:30:00Z", /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:[\d.]+(Z|[+-][\d:]+)$/i)]
])

export const rulesOf = (schema: JsonObject): ReadonlyArray<Rule> => [
  ...[formats.get(textOr(schema.format)) ?? []].flat(),
  ...range(schema.minimum, schema.maximum, (value) => Number(nearest(value))),
  ...range(schema.minLength, schema.maxLength, (value) => [...spelt(value)].length, "character"),
  ...range(schema.minItems, schema.maxItems, (value) => listOr(value).length, "item")
]
