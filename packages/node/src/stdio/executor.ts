/** Starts a child with the `CommandExecutor` that a program provides. Only then is `@effect/platform` loaded. */
import type { CommandExecutor, Process } from "@effect/platform/CommandExecutor"
import type { PlatformError } from "@effect/platform/Error"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Mailbox from "effect/Mailbox"
import * as Predicate from "effect/Predicate"
import * as Stream from "effect/Stream"
import { ChildProcess } from "node:child_process"
import { subscribe, unsubscribe } from "node:diagnostics_channel"
import { tieToHost } from "./family.js"
import { type Child, notStarted, type Obstacle, type Start } from "./program.js"

/** Tags are equal by their key, so this finds the service without importing its package. */
export const Executor = Context.GenericTag<CommandExecutor>("@effect/platform/CommandExecutor")

const obstacleOf = (error: PlatformError): Obstacle => {
  if (error.module === "FileSystem") return "cwd"
  if (error._tag !== "SystemError") return "other"
  return error.reason === "PermissionDenied" ? "denied" : error.reason === "NotFound" ? "missing" : "other"
}

/** An executor may make up an id, or give one from another machine. Only a process that Node started here is tied. */
const tied = <E, R>(starting: Effect.Effect<Process, E, R>): Effect.Effect<Process, E, R> =>
  Effect.suspend(() => {
    const started: Array<ChildProcess> = []
    const note = (event: unknown): void => {
      if (Predicate.hasProperty(event, "process") && event.process instanceof ChildProcess) started.push(event.process)
    }
    subscribe("child_process", note)
    return starting.pipe(
      Effect.ensuring(Effect.sync(() => unsubscribe("child_process", note))),
      Effect.tap(({ pid }) => started.filter((child) => child.pid === pid).forEach((child) => tieToHost(child)))
    )
  })

const childOf = (running: Process): Child => ({
  feed: (input) => Stream.run(Mailbox.toStream(input), running.stdin),
  stdout: (use) => Stream.runForEach(running.stdout, use),
  stderr: (use) => Stream.runForEach(running.stderr, use),
  fate: Effect.match(running.exitCode, {
    onSuccess: (code) => `exited with code ${code}`,
    // The executor gives the signal only in the text of an error.
    onFailure: (error) => `was ended by ${/signal: (SIG\w+)/.exec(error.message)?.[1] ?? "a signal"}`
  }).pipe(Effect.zipLeft(Effect.ignore(Effect.suspend(() => running.kill("SIGKILL"))))),
  kill: (signal) => running.kill(signal)
})

export const startWith =
  (executor: CommandExecutor): Start =>
  (program) =>
    Effect.gen(function* () {
      // With the `catch`, a bundler lets the package be absent.
      const Command = yield* Effect.promise(() => import("@effect/platform/Command").catch(() => undefined))
      if (!Command) return yield* notStarted(program, "platform")
      const made = Command.env(Command.make(program.command, ...program.args), program.env, { extendEnv: false })
      const command = program.cwd ? Command.workingDirectory(made, program.cwd) : made
      return yield* tied(executor.start(command)).pipe(
        Effect.mapBoth({ onSuccess: childOf, onFailure: (error) => notStarted(program, obstacleOf(error)) }),
        Effect.catchAllDefect(() => notStarted(program, "invalid"))
      )
    })
