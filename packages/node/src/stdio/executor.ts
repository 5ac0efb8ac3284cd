/** Starts a child with the `CommandExecutor` that a program provides. */
import * as Effect from "#compat/Effect"
import * as Predicate from "effect/Predicate"
import type * as Spawner from "#compat/Spawner"
import * as Stream from "#compat/Stream"
import { ChildProcess } from "node:child_process"
import { subscribe, unsubscribe } from "node:diagnostics_channel"
import { tieToHost } from "./family.js"
import { type Child, notStarted, type Start } from "./program.js"

/** An executor may make up an id, or give one from another machine. Only a process that Node started here is tied. */
const tied = <E, R>(starting: Effect.Effect<Spawner.Process, E, R>): Effect.Effect<Spawner.Process, E, R> =>
  Effect.suspend(() => {
    const started: Array<ChildProcess> = []
    const note = (event: unknown): void => {
      if (Predicate.hasProperty(event, "process") && event.process instanceof ChildProcess) started.push(event.process)
    }
    subscribe("child_process", note)
    return starting.pipe(
      Effect.ensuring(Effect.sync(() => unsubscribe("child_process", note))),
      Effect.tap(({ pid }) =>
        Effect.sync(() => started.filter((child) => child.pid === pid).forEach((child) => tieToHost(child)))
      )
    )
  })

const childOf = (running: Spawner.Process): Child => ({
  feed: (input) => running.feed(Stream.fromQueue(input)),
  stdout: (use) => Stream.runForEach(running.stdout, use),
  stderr: (use) => Stream.runForEach(running.stderr, use),
  fate: Effect.match(running.exitCode, {
    onSuccess: (code) => `exited with code ${code}`,
    onFailure: (signal) => `was ended by ${signal ?? "a signal"}`
  }).pipe(Effect.tap(Effect.ignore(Effect.suspend(() => running.kill("SIGKILL"))))),
  kill: (signal) => running.kill(signal)
})

export const startWith =
  (spawn: Spawner.Spawn): Start =>
  (program) =>
    tied(spawn(program)).pipe(
      Effect.mapBoth({ onSuccess: childOf, onFailure: (obstacle) => notStarted(program, obstacle) }),
      Effect.catchDefect(() => notStarted(program, "invalid"))
    )
