import { hidden } from "./blank.js"
import { isLargeInteger } from "./largeIntegers.js"
import { isKey } from "./secrets.js"

/** A server's words, fit to stand in a message: one short line with no control characters. */
export const excerpt = (text: string, length = 200): string => {
  const line = text
    .slice(0, length * 4)
    .replace(/[\p{Cc}\p{Cf}\s]+/gu, " ")
    .trim()
  return line.length > length ? `${line.slice(0, length)}…` : line
}

/** A URL without its credentials, query and fragment, or a key in its path. */
export const displayUrl = (url: URL): string =>
  `${url.protocol}//${url.host}${url.pathname.replace(/[^/]+/g, (segment) => (isKey(segment) ? hidden : segment))}`

/** 53 bits that stand for a text, the same in every release. It shows a change, and is no defence against a forger. */
export const checksum = (text: string): number => {
  let high = 0x811c9dc5
  let low = 0
  for (let i = 0; i < text.length; i++) {
    high = Math.imul(high ^ text.charCodeAt(i), 0x01000193)
    low = (Math.imul(low, 0x5bd1e995) + text.charCodeAt(i)) | 0
  }
  return (high >>> 0) * 0x200000 + (low & 0x1fffff)
}

export const reasonOf = (cause: unknown): string => (cause instanceof Error ? cause.message : String(cause))

/** Any value of a server's, in quotes if it is text. `String` throws on an object that has a `toString` of its own. */
export const shown = (value: unknown): string =>
  typeof value === "string"
    ? `"${excerpt(value, 60)}"`
    : typeof value === "object" && value
      ? isLargeInteger(value)
        ? excerpt(value.digits, 60)
        : "(an object)"
      : String(value)
