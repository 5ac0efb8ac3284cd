/** Tells the messages on a line of stdout from what else a server prints there: banners, logs and escape codes. */
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import { printable } from "./text.js"

export interface Found {
  readonly messages: ReadonlyArray<string>
  readonly words: string
}

type Setting = "alone" | "announced"

/** A `console.log` of an object quotes no key, and so does not start in this way. */
const opening = /(?:\[\s*)?\{\s*"/g
const rpcKey = /"(?:jsonrpc|id|method|result|error)"\s*:/
const announcement = /sen[dt]|[:>=]$/i
const serverMethod = /^(?:ping$|notifications\/|roots\/|sampling\/|elicitation\/|tasks\/)/
/** Each value that never closes costs a pass over the rest of the line. */
const mostUnclosed = 8
const mostValues = 10_000
const longestRemembered = 64 * 1024
const sendsRemembered = 64

const endOfString = (line: string, start: number): number => {
  for (let at = line.indexOf('"', start + 1); at !== -1; at = line.indexOf('"', at + 1)) {
    let before = at - 1
    while (line[before] === "\\") before--
    if ((at - before) % 2 === 1) return at
  }
  return line.length
}

/** Just past the bracket that closes the one at `start`. Nothing is parsed, so a huge value costs no memory. */
export const endOfValue = (line: string, start: number): number | undefined => {
  for (let at = start, depth = 0; at < line.length; at++) {
    const char = line[at]
    if (char === '"') at = endOfString(line, at)
    else if (char === "{" || char === "[") depth++
    else if ((char === "}" || char === "]") && --depth === 0) return at + 1
  }
  return undefined
}

/** The values that may be messages, and the text around them. */
const cut = (line: string): { readonly values: Array<string>; readonly rest: string } => {
  const values: Array<string> = []
  let rest = ""
  let taken = 0
  for (let from = 0, unclosed = 0; from < line.length && unclosed < mostUnclosed && values.length < mostValues;) {
    opening.lastIndex = from
    const start = opening.exec(line)?.index
    if (start === undefined) break
    const end = endOfValue(line, start)
    from = end ?? start + 1
    if (end === undefined) unclosed++
    const value = line.slice(start, end ?? start)
    // Within a message that was cut short, an object with an id is only a part of it.
    if (!(unclosed > 0 ? value.includes('"jsonrpc"') : rpcKey.test(value))) continue
    values.push(value)
    rest += line.slice(taken, start)
    taken = from
  }
  return { values, rest: rest + line.slice(taken) }
}

const parse = Option.liftThrowable((text: string): unknown => JSON.parse(text))

/** Two printings of one message may differ in their spaces. */
const squeezed = (text: string): string => text.replace(/\s/g, "")

/**
 * A message amid words is real if a `print` left its line unfinished. But servers also log their traffic, as in
 * `Received: {…}` and `Sending: {…}`, and to act on those would answer a call wrongly or repeat an event.
 */
export class MessageFinder {
  private readonly sent: Array<string> = []
  private last: { readonly text: string; readonly setting: Setting } | undefined

  noteSent(text: string): void {
    if (text.length <= longestRemembered && this.sent.push(text) > sendsRemembered) this.sent.shift()
  }

  find(line: string): Found {
    const { rest, values } = cut(line)
    const shown = rest && printable(rest).trimStart()
    // The client is given a damaged message too, so that it can fail the call or signal a gap.
    if (/^(?:\[\s*)?\{\s*"/.test(shown) && rpcKey.test(shown)) return { messages: [shown, ...values], words: "" }
    const amidWords = shown !== ""
    const setting = !amidWords ? "alone" : announcement.test(shown) ? "announced" : undefined
    const messages = values.filter((text) => !(amidWords && this.isQuoted(text)) && !this.isCopy(text, setting))
    return { messages, words: amidWords && messages.length === 0 ? line : rest }
  }

  /** Whether it is mere data, or something that the client sent. */
  private isQuoted(text: string): boolean {
    if (!text.includes('"jsonrpc"')) return true
    if (text.length > longestRemembered) return false
    const message = Option.getOrUndefined(parse(text))
    if (Predicate.hasProperty(message, "method") && !serverMethod.test(String(message.method))) return true
    return this.sent.map(squeezed).includes(squeezed(text))
  }

  /** Of two equal messages in a row, one announced and one alone, the second is not delivered. */
  private isCopy(text: string, setting: Setting | undefined): boolean {
    const { last } = this
    this.last = undefined
    if (!setting || text.length > longestRemembered) return false
    if (last && last.setting !== setting && squeezed(last.text) === squeezed(text)) return true
    this.last = { text, setting }
    return false
  }
}
