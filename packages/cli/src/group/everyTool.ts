/** `emcp tools --all`, and `--search`. */
import * as Effect from "effect/Effect"
import type { CallError } from "effect-mcp-client/McpError"
import type { FromServer } from "effect-mcp-client/McpServers"
import type { Tool } from "effect-mcp-client/Protocol"
import type { Flags } from "../connection/flags.js"
import { Failure, kindOf } from "../failures/failure.js"
import { withStatus } from "../show/status.js"
import { note, styled } from "../terminal/output.js"
import { discreetValue } from "../terminal/secrets.js"
import { openGroup, troubleOf } from "./members.js"

/** Under their own names. It fails only if no server answers. */
export const everyTool = (flags: Flags): Effect.Effect<Array<FromServer<Tool>>, CallError | Failure> =>
  Effect.gen(function* () {
    const group = yield* withStatus("Connecting", () => openGroup(flags, { wait: "30 seconds" }))
    const tools = yield* group.listTools
    const states = Object.entries(yield* group.status.get)
    for (const [name, state] of states) {
      const trouble = state._tag === "Connecting" ? `${name}: It was not ready in time.` : troubleOf(name, state)
      if (trouble) yield* note([styled("yellow", "Left out "), trouble])
    }
    const causes = states.flatMap(([, state]) => ("cause" in state ? [state.cause] : []))
    if (causes[0] && causes.length === states.length)
      return yield* new Failure({ kind: kindOf(causes[0]), message: "No server answered." })
    return tools.flatMap(({ name }) => {
      const origin = group.originOf(name)
      return origin ? [{ ...discreetValue(origin.tool, "sure"), server: origin.server }] : []
    })
  }).pipe(Effect.scoped)
