/** Tells of the error that ended a command. */
import * as Effect from "effect/Effect"
import * as Struct from "effect/Struct"
import type { CallError } from "effect-mcp-client/McpError"
import { explain } from "./advice.js"
import { exitCodes, type Failure, kindOf } from "./failure.js"
import { objectOr } from "../input/json.js"
import { note, printJson, styled } from "../terminal/output.js"
import { discreetValue } from "../terminal/secrets.js"

/** Gives the exit code. With `json`, a script finds the error where the result would have been. */
export const report = (error: Failure | CallError, json: boolean): Effect.Effect<number> =>
  Effect.gen(function* () {
    const kind = kindOf(error)
    const { cause, remedy } = explain(error)
    if (cause === "") return exitCodes[kind]
    yield* note([styled("red", "emcp: "), cause], ...(remedy === undefined ? [] : [remedy]))
    const details = Struct.pick(objectOr({ ...error }), "delivery", "status", "code", "data")
    if (json)
      yield* printJson({ error: { kind: kind.toLowerCase(), ...discreetValue({ message: cause, ...details }) } })
    return exitCodes[kind]
  })
