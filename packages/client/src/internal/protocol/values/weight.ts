/** How much memory JSON takes once it is parsed. `{},` is three bytes on the wire, and twenty times that in the heap. */
import { TooLarge } from "../../../McpError.js"
import { endOfString } from "./json.js"
import { limits } from "../limits.js"

/** Estimates in bytes, on the high side: a member with a name of its own brings a hidden class with it. */
const container = 64
const member = 64
const element = 16

export const tooLarge = (limit: number, what = "A message from the server"): TooLarge =>
  new TooLarge({
    message: `${what} exceeds the limit of ${limit} bytes. Raise maxMessageSize to accept it.`,
    limit,
    delivery: "unknown"
  })

/** Refuses text whose structure alone would take more than twice `maxMessageSize`, before any of it is built. */
export const tooHeavy = (text: string, maxMessageSize: number): TooLarge | undefined => {
  if (text.length < limits.messageBytes / container) return undefined
  const limit = 2 * Math.max(maxMessageSize, limits.messageBytes)
  let weight = 0
  for (let at = 0; at < text.length && weight <= limit; at++) {
    const character = text[at]
    if (character === '"') at = endOfString(text, at)
    else if (character === "{" || character === "[") weight += container
    else if (character === ":") weight += member
    else if (character === ",") weight += element
  }
  return weight > limit ? tooLarge(limit, "A message from the server, once parsed,") : undefined
}

/** The same estimate for a value that has been parsed, with its strings. */
export const weightOf = (value: unknown): number => {
  let weight = 0
  // A work list, since the server chooses how deep a value is.
  for (const work = [value]; work.length > 0; weight += element) {
    const next = work.pop()
    if (typeof next === "string") weight += next.length
    else if (typeof next === "object" && next !== null) {
      weight += container
      for (const child of Object.values(next)) work.push(child)
      if (!Array.isArray(next)) for (const name of Object.keys(next)) weight += name.length
    }
  }
  return weight
}
