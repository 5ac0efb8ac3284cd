/** Turns what was typed into the value that a schema asks for. */
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import * as Result from "#compat/Result"
import { parseJsonc } from "#node/config/jsonc"
import { isLargeInteger, numberOf } from "#internal/protocol/values/largeIntegers"
import { type Failure, usage } from "../failures/failure.js"
import { overflows, parseExactJsonc } from "../input/json.js"
import { clip, spelt } from "../terminal/text.js"
import { type Field, type Shape, typeName } from "./shape.js"

type Value = Either.Either<unknown, Failure>

const numeral = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i

const wanted: Readonly<Record<string, string>> = {
  number: "a number, such as 1500 or 2.5",
  integer: "a whole number, such as 1500",
  boolean: "true or false",
  object: "a JSON object, such as '{\"a\": 1}'"
}

const typeOf = (value: unknown): ReadonlyArray<string> => {
  if (Array.isArray(value)) return ["array"]
  return Number.isInteger(value) || isLargeInteger(value)
    ? ["integer", "number"]
    : [value === null ? "null" : typeof value]
}

/** Where text is allowed too, `007` and `1.10` stay text: only what JSON would spell the same way is converted. */
const loosely = (text: string, types: ReadonlyArray<string>): unknown => {
  const value = Either.getOrElse(parseExactJsonc(text, ""), () => text)
  const allowed = types.length === 0 || typeOf(value).some((type) => type !== "null" && types.includes(type))
  // Ids this long are often text, so the schema's word for that counts first.
  if (isLargeInteger(value)) return types.length === 0 && value.digits === text ? value : text
  return allowed && (Predicate.isObject(value) || spelt(value) === text) ? value : text
}

/** Commas part the items only where an item cannot hold one. */
const itemsIn = (text: string, item: Shape): ReadonlyArray<string> => {
  if (text.trim() === "") return []
  const splits = item.closed
    ? item.choices.every(({ value }) => !spelt(value).includes(","))
    : item.types.length > 0 && item.types.every((type) => ["boolean", "integer", "number"].includes(type))
  return splits ? text.split(",") : [text]
}

const single = (text: string, shape: Shape, name: string): Value => {
  const { choices, closed, types } = shape
  const word = text.trim().toLowerCase()
  const mismatch = (expected: string) => Either.left(usage(`${name} must be ${expected}, not "${clip(text, 60)}".`))
  const exact = choices.find(({ value }) => spelt(value) === text)
  if (exact) return Either.right(exact.value)
  if (closed) {
    const alike = choices.filter(({ title, value }) =>
      [spelt(value), title].some((one) => one && one.toLowerCase() === word)
    )
    const choice = alike.length === 1 ? alike[0] : undefined
    if (choice) return Either.right(choice.value)
    if (word === "null" && types.includes("null")) return Either.right(null)
    return mismatch(`one of ${choices.map(({ value }) => spelt(value)).join(", ")}`)
  }
  if (types.length === 0 || types.includes("string")) return Either.right(loosely(text, types))
  if (word === "null" && types.includes("null")) return Either.right(null)
  if (numeral.test(word) && typeOf(numberOf(word)).some((type) => types.includes(type))) {
    return overflows(word) ? mismatch("a number small enough to send exactly") : Either.right(numberOf(word))
  }
  if (types.includes("boolean") && /^(true|yes|y|on|1|false|no|n|off|0)$/.test(word)) {
    return Either.right(/^(true|yes|y|on|1)$/.test(word))
  }
  if ((word.startsWith("{") && types.includes("object")) || (word.startsWith("[") && types.includes("array"))) {
    return parseExactJsonc(text, `The JSON for ${name}`)
  }
  return mismatch(wanted[typeName(shape)] ?? `of type ${typeName(shape)}`)
}

/** Such as `[WIP] Fix it` or `[1]`, for a list of texts. What starts with `["` is meant as JSON, even if it is broken. */
const isBracketedText = (text: string, { closed, items, types }: Shape): boolean => {
  const item = items().types
  if (closed || !types.includes("array") || !/^\s*\[(?!\s*["{\]])/.test(text)) return false
  if (item.length > 0 && item.every((type) => type === "string")) return true
  return (item.length === 0 || item.includes("string")) && Result.isFailure(parseJsonc(text, ""))
}

/** `name` is for the error. A list may be typed as JSON, or as its items. */
export const valueOf = (text: string, shape: Shape, name: string): Value => {
  const item = shape.items()
  const asItems = () => Either.all(itemsIn(text, item).map((one) => single(one, item, `Each item of ${name}`)))
  if (isBracketedText(text, shape)) return shape.types.includes("string") ? Either.right(text) : asItems()
  const whole = single(text, shape, name)
  return Either.isRight(whole) || !shape.types.includes("array") || text.trim().startsWith("[") ? whole : asItems()
}

/** A person's answer to one field of a form. */
export const answerOf = (text: string, { name, rules, shape }: Field): Value =>
  text === ""
    ? Either.left(usage(`${name} is required.`))
    : Either.flatMap(valueOf(text, shape, name), (value) => {
        const broken = rules.find((rule) => !rule.allows(value))
        return broken ? Either.left(usage(`${name} must ${broken.verb} ${broken.text}.`)) : Either.right(value)
      })
