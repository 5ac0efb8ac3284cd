/**
 * `JSON.parse` and `JSON.stringify`, but with every digit of an integer. The platform's own still do all the reading and
 * writing: parsers in JavaScript build a string piece by piece, and take gigabytes for a message that is within the limit.
 */
import { holds, isExact, numberOf } from "./largeIntegers.js"

/** Where the string that opens at `quote` closes. */
export const endOfString = (text: string, quote: number): number => {
  for (let at = text.indexOf('"', quote + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let slashes = 0
    while (text[at - 1 - slashes] === "\\") slashes++
    if (slashes % 2 === 0) return at
  }
  return text.length
}

/** 2^53 has 16 digits. Those of a fraction, or at the start of a string, are of no concern. */
const longNumeral = /(?<![\w."])\d{16}/

/** Valid JSON with its large integers put in quotes, if it has any. */
const withQuotes = (text: string): string | undefined => {
  const tokens = /"|(?<![\w.+-])-?\d{16}[\w.+-]*/g
  const pieces: Array<string> = []
  let taken = 0
  for (let found = tokens.exec(text); found; found = tokens.exec(text)) {
    const [token] = found
    if (token === '"') tokens.lastIndex = endOfString(text, found.index) + 1
    else if (isExact(numberOf(token))) {
      pieces.push(text.slice(taken, found.index), token)
      taken = tokens.lastIndex
    }
  }
  return pieces.length === 0 ? undefined : [...pieces, text.slice(taken)].join('"')
}

type Holder = Record<string, unknown>

const isHolder = (value: unknown): value is Holder => typeof value === "object" && value !== null

/** Two readings of one text differ only where the second had quotes added, so no string can pass for a number. */
const restoreDigits = (plain: Holder, quoted: Holder): void => {
  // A work list, since the server chooses how deep a value is.
  const work: Array<readonly [Holder, Holder]> = [[plain, quoted]]
  for (let next = work.pop(); next; next = work.pop()) {
    const [ours, theirs] = next
    for (const name of Array.isArray(ours) ? ours.keys() : Object.keys(ours)) {
      const [member, twin] = [ours[name], theirs[name]]
      if (typeof member === "number" && typeof twin === "string") ours[name] = numberOf(twin)
      else if (isHolder(member) && isHolder(twin)) work.push([member, twin])
    }
  }
}

/** It throws as `JSON.parse` does. Name a type only for text that `writeJson` made of that type. */
export const readJson = <A = unknown>(text: string): A => {
  const root: { value: A } = { value: JSON.parse(text) }
  const quoted = longNumeral.test(text) && withQuotes(text)
  if (quoted) restoreDigits(root, { value: JSON.parse(quoted) })
  return root.value
}

/** Whether two values that were read would be written alike. It is several times cheaper than writing them. */
export const isSameJson = (first: unknown, second: unknown): boolean => {
  const work = [first, second]
  while (work.length > 0) {
    const b = work.pop()
    const a = work.pop()
    if (a === b) continue
    if (!isHolder(a) || !isHolder(b) || Array.isArray(a) !== Array.isArray(b) || isExact(a) !== isExact(b)) return false
    const names = Object.keys(a)
    const others = Object.keys(b)
    if (names.length !== others.length || names.some((name, n) => name !== others[n])) return false
    for (const name of names) if (a[name] !== b[name]) work.push(a[name], b[name])
  }
  return true
}

type Replacer = (name: string, value: unknown) => unknown

/** Each integer goes through `JSON.stringify` as a string that no one can have guessed, which then loses its quotes. */
const withDigits = (value: unknown, replacer?: Replacer, indent?: number): string => {
  const mark = crypto.getRandomValues(new Uint32Array(4)).join("_")
  let marked = false
  function replace(this: Holder, name: string, converted: unknown): unknown {
    const own = this[name]
    const given = isExact(own) ? own : converted
    const part = replacer ? replacer(name, given) : given
    if (!isExact(part)) return part
    marked = true
    return `${mark}:${part}`
  }
  const text = JSON.stringify(value, replace, indent)
  return marked ? text.replace(new RegExp(`"${mark}:(-?\\d+)"`, "g"), "$1") : text
}

/** What a `LargeInteger` leaves in the text of `JSON.stringify`. */
const quotedNumeral = /"-?\d{16}/

const mayBeExact = (part: unknown): boolean => typeof part === "bigint" || (isHolder(part) && "toJSON" in part)

/** As `JSON.stringify`, with each `LargeInteger` and `bigint` as a number. */
export const writeJson = (value: unknown, replacer?: Replacer, indent?: number): string => {
  if (replacer) return withDigits(value, replacer, indent)
  try {
    const text = JSON.stringify(value, undefined, indent)
    // Many programs give `bigint` a `toJSON`, and then it does not throw.
    const isSuspect = quotedNumeral.test(text) || "toJSON" in BigInt.prototype
    if (!isSuspect || !holds(value, mayBeExact)) return text
  } catch {
    // A `bigint` is the one cause that does not throw again below.
  }
  return withDigits(value, undefined, indent)
}
