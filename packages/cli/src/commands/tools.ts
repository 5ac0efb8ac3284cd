import * as Args from "@effect/cli/Args"
import * as Command from "@effect/cli/Command"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import { argsFlag, argumentsFor, pairsArgument, readGiven } from "../arguments/given.js"
import { flags, server } from "../connection/connect.js"
import { Failure } from "../failures/failure.js"
import { textOr } from "../input/json.js"
import { orNone } from "../connection/offered.js"
import { note, print, printJson, styled } from "../terminal/output.js"
import { brief, inFull } from "../show/catalog.js"
import { showResult } from "../show/content.js"
import { withStatus } from "../show/status.js"
import { answers, json, level, named, openToList, openToRun, parseLevel, printList, saveDir } from "./shared.js"

const tool = Args.text({ name: "tool" }).pipe(Args.withDescription("A tool's name"))

export const tools = Command.make("tools", { server, tool: Args.optional(tool), json, flags }, (input) =>
  Effect.gen(function* () {
    const all = yield* orNone((yield* openToList(input)).listTools)
    if (Option.isSome(input.tool)) {
      const one = yield* named(all, input.tool.value, "tool")
      return yield* input.json ? printJson(one) : print(inFull(one.name, one.inputSchema, one))
    }
    yield* input.json
      ? printJson(all)
      : printList(
          all.flatMap((one) => brief(one.name, one.inputSchema, one)),
          "tools"
        )
  }).pipe(Effect.scoped)
).pipe(Command.withDescription("List the tools, or show one in full"))

export const call = Command.make(
  "call",
  { server, tool, pairs: pairsArgument, args: argsFlag, answers, saveDir, level, json, flags },
  (input) =>
    Effect.gen(function* () {
      const given = yield* readGiven(input.args, input.pairs)
      const logLevel = yield* parseLevel(input.level)
      const client = yield* openToRun(input)
      const { inputSchema, name } = yield* named(yield* orNone(client.listTools), input.tool, "tool")
      const args = yield* argumentsFor(given, inputSchema, name)
      if (logLevel) yield* client.setLogLevel(logLevel)
      const result = yield* withStatus(name, (onProgress) =>
        client.callTool(name, args, {
          onProgress,
          onTask: (task) => onProgress({ message: textOr(task.statusMessage) })
        })
      ).pipe(
        Effect.onInterrupt(() => note("Cancelled. The tool may have done part of its work.")),
        Effect.tapError(({ delivery }) =>
          delivery === "unknown" ? note("The tool may have run, so it was not called again.") : Effect.void
        )
      )
      yield* input.json ? printJson(result) : showResult(result, { folder: input.saveDir, name })
      if (!result.isError) return
      yield* note([styled("red", "emcp: "), "The tool reports a failure."])
      yield* new Failure({ kind: "Tool", message: "" })
    }).pipe(Effect.scoped)
).pipe(Command.withDescription("Call a tool"))
