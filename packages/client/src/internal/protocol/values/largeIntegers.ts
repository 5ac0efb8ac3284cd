/** The value for an integer that a `number` would round, and what stands in for it where it cannot go. */
import type { LargeInteger } from "../types.js"

/** Each bundled entry point has its own copy of the class. No JSON can hold a symbol, so no server can forge one. */
const mark = Symbol.for("effect-mcp-client/LargeInteger")

/** It keeps text, since making a `bigint` of a server's millions of digits would take seconds. */
class ExactInteger implements LargeInteger {
  constructor(readonly digits: string) {
    Object.freeze(this)
  }

  get [mark](): true {
    return true
  }

  toString(): string {
    return this.digits
  }

  toJSON(): string {
    return this.digits
  }

  valueOf(): bigint {
    return BigInt(this.digits)
  }
}

/** Whether a value from a server is an integer that no `number` holds exactly. */
export const isLargeInteger = (value: unknown): value is LargeInteger =>
  typeof value === "object" && value !== null && mark in value

/** Either of the values that are sent as their digits. */
export const isExact = (value: unknown): value is LargeInteger | bigint =>
  typeof value === "bigint" || isLargeInteger(value)

/** What a numeral stands for. An integer is a `number` only if that both equals it and prints as it, as 1e20 does. */
export const numberOf = (numeral: string): number | LargeInteger => {
  const near = Number(numeral)
  const [, sign, whole] = /^(?:\+|(-))?0*([1-9]\d*)(?:\.0*)?$/.exec(numeral) ?? []
  if (whole === undefined || Number.isSafeInteger(near)) return near
  const digits = (sign ?? "") + whole
  return String(near) === digits && String(BigInt(near)) === digits ? near : new ExactInteger(digits)
}

/** For an amount, such as a time to live, whose last digits do not matter. */
export const nearest = (value: unknown): unknown => (isExact(value) ? Number(String(value)) : value)

/** Past this many digits a `number` is infinite, and no schema means to tell one integer from the next. */
const longest = 400

/** The `bigint`, unless it would be slow to make. */
export const asBigInt = (value: LargeInteger): bigint | LargeInteger =>
  value.digits.length > longest ? value : value.valueOf()

/** A number of any form as one that `<` compares exactly. */
export const magnitudeOf = (value: unknown): number | bigint | undefined => {
  const size = isLargeInteger(value) ? asBigInt(value) : value
  return isLargeInteger(size)
    ? Number(size.digits)
    : typeof size === "number" || typeof size === "bigint"
      ? size
      : undefined
}

/** Equal integers are different objects, so `===` and a `Map` need this in their place. */
export const keyOf = (value: unknown): unknown => (isLargeInteger(value) ? `\0${value.digits}` : value)

/** Whether `test` holds for a value or for anything within it. */
export const holds = (value: unknown, test: (part: unknown) => boolean = isExact): boolean => {
  // A work list, since the server chooses how deep a value is.
  const work = new Set([value])
  for (const part of work) {
    if (test(part)) return true
    if (typeof part !== "object" || part === null) continue
    for (const inner of Object.values(part)) if (typeof inner === "object" || typeof inner === "bigint") work.add(inner)
  }
  return false
}

/** `name` is that of the member that the integer is, or whose list it is in. */
type Change = (integer: LargeInteger, name: string) => unknown

const changed = (value: unknown, change: Change, name: string, depth: number): unknown => {
  if (isLargeInteger(value)) return change(value, name)
  if (typeof value !== "object" || value === null || depth === 0) return value
  return Array.isArray(value)
    ? value.map((item) => changed(item, change, name, depth - 1))
    : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, changed(member, change, key, depth - 1)]))
}

/** A copy of parsed JSON with its large integers changed, or itself if it has none. Any below 500 levels stay exact. */
export const mapLargeIntegers = (value: unknown, change: Change): unknown =>
  holds(value) ? changed(value, change, "", 500) : value

/** As `JSON.parse` would have read it. It is for checks and comparisons, and is never sent. */
export const rounded = (value: unknown): unknown => mapLargeIntegers(value, nearest)

/** As it comes back from `JSON.stringify` and `JSON.parse`: plain JSON that has every digit. */
export const spelled = (value: unknown): unknown => mapLargeIntegers(value, String)
