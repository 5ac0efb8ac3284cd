/** Makes what a child prints fit to be shown. */
import { stripVTControlCharacters } from "node:util"
import type { Blank } from "#internal/protocol/values/blank"
import type { Line } from "./lines.js"

export const longestLogLine = 4096

/** Node's own pattern misses a window title that has a space in it. */
// eslint-disable-next-line no-control-regex
const systemCommand = /\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g

export const printable = (line: Line, blank: Blank = (text) => text): string => {
  const text = typeof line === "string" ? line : `${line.start}…`
  // A copy, because a slice would keep the whole of a huge line in memory.
  const start = Buffer.from(blank(text).slice(0, longestLogLine)).toString()
  return stripVTControlCharacters(start.replace(systemCommand, ""))
    .replaceAll("\uFEFF", "")
    .replace(/(?!\t)\p{Cc}/gu, " ")
    .trimEnd()
}
