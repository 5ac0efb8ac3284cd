/** The references to variables that hosts allow in their files. */
import * as Result from "#compat/Result"
import { invalidOption } from "#internal/protocol/errors"
import type { Parsed } from "#hosts/servers/entry"

export type Variables = Readonly<Record<string, string | undefined>>

/** The groups are the kind, the name and the default. A default may hold references itself, three deep. */
const braces = String.raw`\$\{(env:|input:|config:|command:|workspaceFolder:(?!-))?([\w./-]+?)(?::-((?:\$\{(?:\$\{(?:\$\{[^{}]*\}|[^{}])*\}|[^{}])*\}|[^}])*))?\}`

const syntaxes = {
  /** Claude, Cursor and VS Code: `${NAME}`, `${NAME:-default}`, `${env:NAME}` and `${input:id}`. */
  braces: new RegExp(braces, "g"),
  /** Gemini: those, and `$NAME`. */
  shell: new RegExp(String.raw`${braces}|\$([A-Za-z_]\w*)`, "g"),
  /** opencode: `{env:NAME}` and `{file:path}`. */
  tags: /(?<!\$)\{(env:|file:)([^{}]+)\}()?/g
}

export type Syntax = keyof typeof syntaxes

/** Gives `undefined` for a variable that is not set. `kind` is what stands before the name, such as `env:`, or is empty. */
export type Lookup = (name: string, kind: string) => Parsed<string | undefined>

/** Such a reference has its value only inside VS Code. */
const isVsCodes = (kind: string): boolean => !["", "env:", "file:"].includes(kind)

export const among =
  (variables: Variables): Lookup =>
  (name, kind) =>
    Result.succeed(!isVsCodes(kind) && Object.hasOwn(variables, name) ? variables[name] : undefined)

const lacking = (name: string, kind: string): string =>
  isVsCodes(kind)
    ? `\${${kind}${name}}, which only VS Code can ask for. Put \${env:NAME} there and set that variable, or give emcp a header with --header`
    : `the environment variable ${name}, which is not set`

/** What is put in is not searched again. `where` names the text in an error, since the text may be a secret. */
export const expand = (text: string, lookup: Lookup, where: string, syntax: Syntax = "braces"): Parsed<string> => {
  let [expanded, from] = ["", 0]
  for (const match of text.matchAll(syntaxes[syntax])) {
    const [whole, kind = "", braced, fallback, bare = ""] = match
    const name = braced ?? bare
    const value = Result.flatMap(lookup(name, kind), (found): Parsed<string | undefined> =>
      found || fallback === undefined ? Result.succeed(found) : expand(fallback, lookup, where, syntax)
    )
    if (Result.isFailure(value)) return Result.fail(value.failure)
    if (value.success === undefined) return Result.fail(invalidOption(`${where} uses ${lacking(name, kind)}.`))
    expanded += text.slice(from, match.index) + value.success
    from = match.index + whole.length
  }
  return Result.succeed(expanded + text.slice(from))
}
