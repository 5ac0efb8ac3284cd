/** The arguments of a tool or a prompt, from `--args` and from pairs. */
import * as Args from "@effect/cli/Args"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { textFlag } from "../connection/flags.js"
import { type Failure, usage } from "../failures/failure.js"
import { readStdin, readText } from "../input/files.js"
import { objectOr, parseExactJsonc } from "../input/json.js"
import { type Pair, parsePairs, requireAll, typed } from "./pairs.js"

export const pairsArgument = Args.text({ name: "key=value" }).pipe(
  Args.withDescription("Typed by the schema; repeat a key for a list; key:=json for raw JSON"),
  Args.repeated
)

export const argsFlag = textFlag("args", "json", "The arguments as JSON, as @file, or - for standard input")

export interface Given {
  readonly base: JsonObject
  readonly pairs: ReadonlyArray<Pair>
}

const readArgs = (flag: string): Effect.Effect<JsonObject, Failure, FileSystem> =>
  Effect.gen(function* () {
    const path = flag.replace(/^@/, "")
    const [source, text] = /^\s*([{[]|$)/.test(flag)
      ? ["--args", flag]
      : path === "-"
        ? ["Standard input", yield* readStdin]
        : [path, yield* readText(path)]
    const value = yield* parseExactJsonc(text, source)
    return Predicate.isRecord(value)
      ? objectOr(value)
      : yield* usage(`${source} must hold one JSON object, such as {"a": 1}.`)
  })

/** Needs no server, so that a slip is reported before one is contacted. */
export const readGiven = (
  flag: string | undefined,
  words: ReadonlyArray<string>
): Effect.Effect<Given, Failure, FileSystem> =>
  Effect.all({ pairs: parsePairs(words), base: flag === undefined ? Effect.succeed({}) : readArgs(flag) })

/** A pair wins over `--args`. */
export const argumentsFor = (given: Given, schema: JsonObject, owner: string): Either.Either<JsonObject, Failure> =>
  Either.flatMap(typed(given.pairs, schema), (values) => requireAll({ ...given.base, ...values }, schema, owner))
