/** Lists of tools, prompts and resources, and one of them in full. */
import type { JsonObject } from "effect-mcp-client/Protocol"
import { type Field, fieldsOf, typeName } from "../arguments/shape.js"
import { objectOr, textOr } from "../input/json.js"
import { type Line, styled } from "../terminal/output.js"
import { clip, indent, oneLine, spelt } from "../terminal/text.js"
import { table } from "./table.js"

const about = (item: JsonObject): string => textOr(item.description).trim() || textOr(item.title)

const usageOf = ({ name, required }: Field): string => (required ? name : `[${name}]`)

/** Two lines: the name with what follows it, and the start of the description. */
export const entry = (name: string, rest: string, item: JsonObject): ReadonlyArray<Line> => {
  const summary = clip(oneLine(about(item).replace(/\n\s*\n.*/s, "")), (process.stdout.columns || 200) - 4)
  const heading = [styled("cyan", oneLine(name)), ...(rest ? [styled("dim", `  ${oneLine(rest)}`)] : [])]
  return summary ? [heading, `    ${summary}`] : [heading]
}

export const brief = (name: string, schema: JsonObject, item: JsonObject): ReadonlyArray<Line> =>
  entry(name, fieldsOf(schema).map(usageOf).join(" "), item)

/** A schema that refers to its own parts can describe more fields than any screen holds. */
const deepest = 5
const mostRows = 500

const fieldTable = (title: string, schema: JsonObject): ReadonlyArray<Line> => {
  const rows: Array<readonly [string, string]> = []
  const add = (fields: ReadonlyArray<Field>, prefix: string, above: ReadonlyArray<ReadonlyArray<unknown>>) => {
    for (const { description, fallback, name, required, shape } of fields) {
      const need = required ? ", required" : fallback === undefined ? "" : `, default ${spelt(fallback)}`
      rows.push([prefix + name, `${typeName(shape)}${need}${description && `: ${description}`}`])
      for (const [inner, step] of [
        [shape, "."],
        [shape.items(), "[]."]
      ] as const) {
        const isCycle = inner.tables.some((one) => above.flat().includes(one))
        if (isCycle || above.length === deepest || rows.length > mostRows) continue
        add(inner.fields(), prefix + name + step, [...above, inner.tables])
      }
    }
  }
  add(fieldsOf(schema), "", [[schema.properties]])
  return rows.length === 0 ? [] : ["", [styled("bold", title)], ...table(rows, "  ")]
}

const hints = { readOnlyHint: "read-only", destructiveHint: "destructive", idempotentHint: "idempotent" }

export const inFull = (name: string, schema: JsonObject, item: JsonObject): ReadonlyArray<Line> => {
  const traits = Object.entries(hints).flatMap(([hint, word]) => (objectOr(item.annotations)[hint] ? [word] : []))
  return [
    ...entry(name, traits.join(", "), {}),
    ...(about(item) ? [indent(about(item))] : []),
    ...fieldTable("Arguments", schema),
    ...fieldTable("Result", objectOr(item.outputSchema))
  ]
}
