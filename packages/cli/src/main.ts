#!/usr/bin/env node
/** The `emcp` program: runs a subcommand, and turns how it ended into an exit code. */
import * as Command from "@effect/cli/Command"
import * as ValidationError from "@effect/cli/ValidationError"
import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
import * as NodePath from "@effect/platform-node/NodePath"
import * as NodeRuntime from "@effect/platform-node/NodeRuntime"
import * as NodeTerminal from "@effect/platform-node/NodeTerminal"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Logger from "effect/Logger"
import { constants } from "node:os"
import { commands } from "./commands/index.js"
import { exitCodes, kindOf } from "./failure.js"
import { note } from "./output.js"
import { version } from "./version.js"

const emcp = Command.run(Command.withSubcommands(Command.make("emcp"), commands), { name: "emcp", version })

const platform = Layer.mergeAll(
  Layer.provideMerge(NodeCommandExecutor.layer, NodeFileSystem.layer),
  NodePath.layer,
  NodeTerminal.layer,
  Logger.replace(Logger.defaultLogger, Logger.withConsoleError(Logger.logfmtLogger))
)

// These outlast the runtime's own listeners. Left alone with a signal, the file lock's library kills the process.
let signalled = 0
for (const signal of ["SIGINT", "SIGTERM"] as const) {
  process.on(signal, () => {
    if (signalled) process.exit(signalled)
    signalled = 128 + constants.signals[signal]
  })
}

emcp(process.argv).pipe(
  Effect.as(0),
  Effect.catchAll((error) =>
    ValidationError.isValidationError(error)
      ? Effect.succeed(exitCodes.Usage)
      : Effect.as(note(error.message), exitCodes[kindOf(error)])
  ),
  Effect.provide(platform),
  NodeRuntime.runMain({
    disablePrettyLogger: true,
    teardown: (exit) => process.exit(Exit.isSuccess(exit) ? Number(exit.value) : signalled || exitCodes.Internal)
  })
)
