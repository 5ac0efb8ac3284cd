/** The `${…}` of Claude, Cursor and VS Code. */
import * as Either from "effect/Either"
import { invalidOption } from "#internal/protocol/errors"
import type { Parsed } from "#internal/servers/entry"

export type Variables = Readonly<Record<string, string | undefined>>

const reference = /\$\{(env:|input:)?([\w./-]+?)(?::-([^}]*))?\}/g

/** What is put in is not searched again. `where` names the text in an error, since the text may be a secret. */
export const expand = (text: string, variables: Variables, where: string): Parsed<string> => {
  let problem: string | undefined
  const expanded = text.replace(reference, (_, prefix: string | undefined, name: string, fallback?: string) => {
    const value = Object.hasOwn(variables, name) ? variables[name] : undefined
    if (prefix === "input:") {
      problem ??= `\${input:${name}}, which only VS Code can ask for. Put \${env:NAME} there and set that variable, or give emcp a header with --header`
    } else if (value === undefined && fallback === undefined) {
      problem ??= `the environment variable ${name}, which is not set`
    }
    return value || (fallback ?? "")
  })
  return problem === undefined ? Either.right(expanded) : Either.left(invalidOption(`${where} uses ${problem}.`))
}
