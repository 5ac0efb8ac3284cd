/** A host's file, in either of the languages that hosts use. */
import * as Effect from "#compat/Effect"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { extname } from "node:path"
import { invalidOption } from "#internal/protocol/errors"
import { parseJson } from "#internal/protocol/messages"
import { parseJsonc } from "./jsonc.js"

/** The parser's own message quotes the line, which may hold a secret. */
const parseToml = (text: string, file: string): Effect.Effect<unknown, InvalidOption> =>
  Effect.flatMap(
    Effect.promise(() => import("smol-toml")),
    ({ parse, TomlError }) =>
      Effect.try({
        try: () => parse(text, { integersAsBigInt: "asNeeded" }),
        catch: (error) =>
          invalidOption(
            error instanceof TomlError
              ? `${file}, line ${error.line}, column ${error.column}: ${error.message.replace(/^[^:]*: |\n.*/gs, "")}.`
              : `${file} is not TOML.`
          )
      })
  )

/** Claude Code's file grows to megabytes, so plain JSON is tried first. */
export const parseConfig = (text: string, file: string): Effect.Effect<unknown, InvalidOption> => {
  if (extname(file).toLowerCase() === ".toml") return parseToml(text, file)
  const plain = parseJson(text)
  return plain === undefined ? Effect.fromResult(parseJsonc(text, file)) : Effect.succeed(plain)
}

/** Whether a file that cannot be parsed has the name as a key or a value, or within a rule such as `mcp__name__tool`. */
export const mentions = (text: string, name: string): boolean =>
  text
    .split(name)
    .some((after, index, parts) => index > 0 && /["'.(:_]$/.test(parts[index - 1] ?? "") && /^["'.\]):_]/.test(after))
