/** JSON that a person wrote. */
import * as Result from "#compat/Result"
import { createScanner, getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser"
import { invalidOption } from "#internal/protocol/errors"
import type { Parsed } from "#hosts/servers/entry"

const causes: Readonly<Record<string, string>> = {
  InvalidSymbol:
    "this is not JSON; look for missing, single or curly quotes, or a stray character such as a no-break space",
  InvalidEscapeCharacter: "a backslash in text must be doubled, as in C:\\\\Users",
  InvalidUnicode: "a backslash in text must be doubled, unless \\u and four hex digits are meant",
  InvalidCharacter: "text holds a tab or another control character; write it as an escape, such as \\t",
  UnexpectedEndOfString: "the closing quote is missing",
  UnexpectedEndOfComment: "the comment is never closed",
  CommaExpected: "a comma is missing before this",
  ColonExpected: "a colon is missing after the name",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  PropertyNameExpected: "a name in double quotes is expected",
  ValueExpected: "a value is expected",
  EndOfFileExpected: "there is more after the end of the JSON; check that the braces match"
}

/** By its place alone: the text there may be a secret. */
export const faultAt = (text: string, offset: number, source: string, cause: string): Parsed<never> => {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/)
  return Result.fail(
    invalidOption(`${source}, line ${lines.length}, column ${(lines.at(-1) ?? "").length + 1}: ${cause}.`)
  )
}

/** The parser recurses, and so does whatever reads its tree. */
const deepest = 1_000

/** Where the text first goes deeper than that. */
const tooDeepAt = (text: string): number | undefined => {
  const scanner = createScanner(text, true)
  for (let depth = 0; scanner.getPosition() < text.length;) {
    scanner.scan()
    const first = text[scanner.getTokenOffset()]
    if (first === "]" || first === "}") depth = Math.max(0, depth - 1)
    else if ((first === "[" || first === "{") && ++depth > deepest) return scanner.getTokenOffset()
  }
  return undefined
}

/** Takes comments and trailing commas. */
export const parseJsoncTree = (text: string, source: string): Parsed<Node> => {
  if (text.trim() === "") return Result.fail(invalidOption(`${source} is empty.`))
  const deep = tooDeepAt(text)
  if (deep !== undefined) return faultAt(text, deep, source, `this is nested more than ${deepest} levels deep`)
  const errors: Array<ParseError> = []
  const tree = parseTree(text, errors, { allowTrailingComma: true })
  const [first] = errors
  if (first)
    return faultAt(text, first.offset, source, causes[printParseErrorCode(first.error)] ?? "the number is malformed")
  return tree ? Result.succeed(tree) : Result.fail(invalidOption(`${source} is empty.`))
}

/** By way of the tree, since `parse` loses a member that is named `__proto__`. */
export const parseJsonc = (text: string, source: string): Parsed<unknown> =>
  Result.map(parseJsoncTree(text, source), getNodeValue)
