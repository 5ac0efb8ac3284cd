/** JSON that a person wrote, and JSON of unknown shape. */
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { getNodeValue, type ParseError, parseTree, printParseErrorCode, visit } from "jsonc-parser"
import { type Failure, usage } from "../failures/failure.js"

export const objectOr = (value: unknown): JsonObject => (Predicate.isRecord(value) ? value : {})

export const listOr = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

export const textOr = (value: unknown): string => (typeof value === "string" ? value : "")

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
const faultAt = (text: string, offset: number, source: string, cause: string): Either.Either<never, Failure> => {
  const lines = text.slice(0, offset).split(/\r\n|\r|\n/)
  return Either.left(usage(`${source}, line ${lines.length}, column ${(lines.at(-1) ?? "").length + 1}: ${cause}.`))
}

/** Takes comments and trailing commas. */
export const parseJsonc = (text: string, source: string): Either.Either<unknown, Failure> => {
  if (text.trim() === "") return Either.left(usage(`${source} is empty.`))
  const errors: Array<ParseError> = []
  // By way of the tree, since `parse` loses a member that is named `__proto__`.
  const tree = parseTree(text, errors, { allowTrailingComma: true })
  const [first] = errors
  if (first === undefined) return Either.right(tree && getNodeValue(tree))
  return faultAt(text, first.offset, source, causes[printParseErrorCode(first.error)] ?? "the number is malformed")
}

/** A long id that is rounded on its way names something else. */
export const losesDigits = (numeral: string): boolean =>
  /^[+-]?\d+(\.0*)?$/.test(numeral) ? !Number.isSafeInteger(Number(numeral)) : !Number.isFinite(Number(numeral))

/** For JSON that is sent on: a number that would arrive as another is a fault. */
export const parseExactJsonc = (text: string, source: string): Either.Either<unknown, Failure> =>
  Either.flatMap(parseJsonc(text, source), (value) => {
    const inexact: Array<number> = []
    visit(text, {
      onLiteralValue: (literal, offset, length) => {
        if (typeof literal === "number" && losesDigits(text.slice(offset, offset + length))) inexact.push(offset)
      }
    })
    const [offset] = inexact
    const cause = "the number is too large to send exactly; put it in quotes if the server takes text"
    return offset === undefined ? Either.right(value) : faultAt(text, offset, source, cause)
  })
