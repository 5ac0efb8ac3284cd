#!/usr/bin/env node
/** The `emcp` program: runs a subcommand, and turns how it ended into an exit code. */
import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as NodeTerminal from "@effect/platform-node/NodeTerminal"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Function from "effect/Function"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import { constants } from "node:os"
import { read, wantsJson } from "./usage/commandLine.js"
import { commands } from "./commands/index.js"
import { exitCodes, Failure } from "./failures/failure.js"
import { grammarOf } from "./usage/grammar.js"
import { helpFor, overview } from "./usage/help.js"
import { logger, note, notesWritten, print, stdoutBroken } from "./terminal/output.js"
import { report } from "./failures/report.js"
import { version } from "./version.js"

const argv = process.argv.slice(2)
const grammars = commands.map(({ descriptor }) => grammarOf(descriptor))
const emcp = Command.run(Command.withSubcommands(Command.make("emcp"), commands), { name: "emcp", version })

const run = Effect.gen(function* () {
  const request = yield* read(argv, grammars)
  if (request._tag === "Run") return yield* emcp([...process.argv.slice(0, 2), ...request.words])
  if (request._tag === "Version") return yield* print([version])
  yield* print(request.topic ? helpFor(request.topic) : overview(grammars))
}).pipe(
  Effect.matchEffect({
    onSuccess: () => Effect.succeed(0),
    // `@effect/cli` has printed its own.
    onFailure: (error) =>
      ValidationError.isValidationError(error)
        ? Effect.succeed(exitCodes.Usage)
        : report(error, wantsJson(argv, grammars))
  }),
  Effect.catchAllDefect((defect) =>
    Effect.as(note(`emcp has a fault of its own. ${Cause.pretty(Cause.die(defect))}`), exitCodes.Internal)
  )
)

/** A reader that has seen enough, such as `head`, is no fault. */
const outputLost = Effect.flatMap(stdoutBroken, ({ code, message }) =>
  code === "EPIPE"
    ? Effect.succeed(0)
    : report(new Failure({ kind: "File", message: `Cannot write the output: ${message}` }), false)
)

const platform = Layer.mergeAll(
  NodeFileSystem.layer,
  NodePath.layer,
  NodeTerminal.layer,
  Logger.replace(Logger.defaultLogger, logger)
)

// These outlast the runtime's own listeners. Left alone with a signal, the file lock's library kills the process.
let signalled = 0
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  process.on(signal, (received) => {
    if (signalled) process.exit(signalled)
    signalled = 128 + constants.signals[received]
  })
}
// The runtime knows only those two. A terminal that closes may hang up twice, which is no sign of impatience.
process.on("SIGHUP", () => signalled || process.emit("SIGTERM", "SIGHUP"))
process.stderr.on("error", Function.constVoid)

Effect.raceFirst(outputLost, run).pipe(
  Effect.zipLeft(notesWritten),
  Effect.provide(platform),
  NodeRuntime.runMain({
    disablePrettyLogger: true,
    teardown: (exit) => process.exit(Exit.isSuccess(exit) ? Number(exit.value) : signalled || exitCodes.Internal)
  })
)
