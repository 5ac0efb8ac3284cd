/** The `CommandExecutor` that a program provides. Only when it starts a child is `@effect/platform` loaded. */
import type { CommandExecutor, Process as Running } from "@effect/platform/CommandExecutor"
import type { PlatformError } from "@effect/platform/Error"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import type { Process, Spawn } from "./process.js"

export type { Process, Spawn }

/** Tags are equal by their key, so this finds the service without importing its package. */
const Executor = Context.GenericTag<CommandExecutor>("@effect/platform/CommandExecutor")

const obstacleOf = (error: PlatformError) => {
  if (error.module === "FileSystem") return "cwd"
  if (error._tag !== "SystemError") return "other"
  return error.reason === "PermissionDenied" ? "denied" : error.reason === "NotFound" ? "missing" : "other"
}

const processOf = (running: Running): Process => ({
  pid: running.pid,
  feed: (input) => Stream.run(input, running.stdin),
  stdout: running.stdout,
  stderr: running.stderr,
  // The executor gives the signal only in the text of an error.
  exitCode: Effect.mapError(running.exitCode, (error) => /signal: (SIG\w+)/.exec(error.message)?.[1]),
  kill: (signal) => running.kill(signal)
})

const spawnWith =
  (executor: CommandExecutor): Spawn =>
  (program) =>
    Effect.gen(function* () {
      // With the `catch`, a bundler lets the package be absent.
      const Command = yield* Effect.promise(() => import("@effect/platform/Command").catch(() => undefined))
      if (!Command) return yield* Effect.fail("platform" as const)
      const made = Command.env(Command.make(program.command, ...program.args), program.env, { extendEnv: false })
      const command = program.cwd ? Command.workingDirectory(made, program.cwd) : made
      return yield* Effect.mapBoth(executor.start(command), { onSuccess: processOf, onFailure: obstacleOf })
    })

export const provided: Effect.Effect<Spawn | undefined> = Effect.map(Effect.serviceOption(Executor), (executor) =>
  Option.isSome(executor) ? spawnWith(executor.value) : undefined
)
