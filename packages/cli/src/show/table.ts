import { type Line, styled } from "../terminal/output.js"
import { oneLine } from "../terminal/text.js"

/** A longer name pushes its own text along, and not everyone's. */
const widestName = 40

/** Names and their text, one row to a line. */
export const table = (rows: ReadonlyArray<readonly [string, string]>, margin = ""): ReadonlyArray<Line> => {
  const cells = rows.map(([name, text]) => [oneLine(name), oneLine(text)] as const)
  const width = cells.reduce((most, [{ length }]) => (length > widestName ? most : Math.max(most, length)), 0)
  return cells.map(([name, text]) => [
    margin,
    styled("cyan", name),
    text && "".padEnd(width - name.length) + `  ${text}`
  ])
}
