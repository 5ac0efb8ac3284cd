/** JSON that a person wrote, and JSON of unknown shape. */
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { visit } from "jsonc-parser"
import { faultAt, parseJsonc } from "#node/config/jsonc"
import { asUsage, type Failure } from "../failures/failure.js"

export const objectOr = (value: unknown): JsonObject => (Predicate.isRecord(value) ? value : {})

export const listOr = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

export const textOr = (value: unknown): string => (typeof value === "string" ? value : "")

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
  }).pipe(Either.mapLeft(asUsage))
