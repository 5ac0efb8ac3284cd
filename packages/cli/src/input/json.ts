/** JSON that a person wrote, and JSON of unknown shape. */
import * as Either from "effect/Either"
import * as Result from "#compat/Result"
import type { Node } from "jsonc-parser"
import { faultAt, parseJsoncTree } from "#node/config/jsonc"
import { numberOf } from "#internal/protocol/values/largeIntegers"
import { orUsage, type Failure } from "../failures/failure.js"

export { objectOr } from "#internal/protocol/messages"

export const listOr = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

export const textOr = (value: unknown): string => (typeof value === "string" ? value : "")

/** Such as `1e999`, which JSON would send as `null`. */
export const overflows = (numeral: string): boolean => [Infinity, -Infinity].some((end) => numberOf(numeral) === end)

/** For JSON that is sent on: an integer keeps every digit, since a long id that is rounded names something else. */
export const parseExactJsonc = (text: string, source: string): Either.Either<unknown, Failure> =>
  orUsage(
    Result.flatMap(parseJsoncTree(text, source), (tree) => {
      const overflowing: Array<number> = []
      const valueOf = ({ children = [], length, offset, type, value }: Node): unknown => {
        if (type === "array") return children.map(valueOf)
        if (type === "object") return Object.fromEntries(children.map((member) => (member.children ?? []).map(valueOf)))
        if (type !== "number") return value
        const numeral = text.slice(offset, offset + length)
        if (overflows(numeral)) overflowing.push(offset)
        return numberOf(numeral)
      }
      const value = valueOf(tree)
      const [offset] = overflowing
      const cause = "the number is too large to send exactly; put it in quotes if the server takes text"
      return offset === undefined ? Result.succeed(value) : faultAt(text, offset, source, cause)
    })
  )
