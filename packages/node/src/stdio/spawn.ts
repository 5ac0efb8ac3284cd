/** Starts a child with Node's own means. cross-spawn adds what Windows needs for `.cmd` programs, such as npx. */
import spawn from "cross-spawn"
import * as Deferred from "#compat/Deferred"
import * as Effect from "#compat/Effect"
import * as Queue from "#compat/Queue"
import type { ChildProcess } from "node:child_process"
import { stat } from "node:fs/promises"
import type { Readable, Writable } from "node:stream"
import { signalFamily, tieToHost } from "./family.js"
import { type Child, notStarted, type Obstacle, type Program, type Read, type Start } from "./program.js"

const ignore = (): void => {}

const read = (pipe: Readable): Read => {
  let wake = ignore
  // Listening from the start, because at the child's exit Node empties a pipe that has no reader.
  for (const event of ["readable", "close", "error"]) pipe.on(event, () => wake())
  const next = Effect.callback<Uint8Array | null>((resume) => {
    wake = () => {
      const chunk: Uint8Array | null = pipe.read()
      if (chunk === null && !pipe.destroyed) return
      wake = ignore
      resume(Effect.succeed(chunk))
    }
    wake()
  })
  const loop: Read = (use) =>
    Effect.flatMap(next, (chunk) => (chunk === null ? Effect.void : Effect.flatMap(use(chunk), () => loop(use))))
  return loop
}

const feed = (pipe: Writable): Child["feed"] => {
  // Each write is told of its own failure.
  pipe.on("error", ignore)
  const write = (bytes: Uint8Array): Effect.Effect<void, Error> =>
    Effect.callback((resume) => void pipe.write(bytes, (error) => resume(error ? Effect.fail(error) : Effect.void)))
  const loop: Child["feed"] = (input) =>
    Effect.matchEffect(Queue.take(input), {
      onSuccess: (bytes) => Effect.flatMap(write(bytes), () => loop(input)),
      onFailure: () => Effect.sync(() => pipe.end())
    })
  return loop
}

const obstacleOf = ({ code }: NodeJS.ErrnoException): Obstacle =>
  code === "ENOENT" ? "missing" : code === "EACCES" ? "denied" : "other"

const launch = ({ args, command, cwd, env }: Program): ChildProcess =>
  // A group of its own lets one signal reach all its descendants. On Windows, `detached` would open a console.
  spawn(command, args, { cwd, env, stdio: "pipe", detached: process.platform !== "win32", windowsHide: true })

const isDirectory = (path: string): Promise<boolean> =>
  stat(path).then(
    (found) => found.isDirectory(),
    () => false
  )

export const start: Start = (program) =>
  Effect.gen(function* () {
    const { cwd } = program
    // Node would report a missing directory as a missing program.
    if (cwd && !(yield* Effect.promise(() => isDirectory(cwd)))) return yield* notStarted(program, "cwd")
    const fate = yield* Deferred.make<string>()
    const settle = (ending: string): void => void Deferred.doneUnsafe(fate, Effect.succeed(ending))
    const [child, pipes] = yield* Effect.callback<[ChildProcess, Omit<Child, "fate" | "kill">], Obstacle>((resume) => {
      const child = launch(program)
      tieToHost(child)
      child.on("exit", (code, signal) => settle(signal ? `was ended by ${signal}` : `exited with code ${code}`))
      child.on("error", (error) => {
        resume(Effect.fail(obstacleOf(error)))
        // On Windows it is cmd.exe that starts, and only its exit shows that the program is missing.
        if (obstacleOf(error) === "missing") settle("was not found. Give its full path, or check PATH")
      })
      const { stderr, stdin, stdout } = child
      if (!stdin || !stdout || !stderr) return
      const pipes = { feed: feed(stdin), stdout: read(stdout), stderr: read(stderr) }
      child.on("spawn", () => resume(Effect.succeed([child, pipes])))
    }).pipe(
      Effect.catchDefect(() => Effect.fail<Obstacle>("invalid")),
      Effect.mapError((obstacle) => notStarted(program, obstacle))
    )
    // A descendant that has left the group may hold the pipes open, and with them the host.
    yield* Effect.addFinalizer(() => Effect.sync(() => child.stdio.forEach((pipe) => pipe?.destroy())))
    return { ...pipes, fate: Deferred.await(fate), kill: (signal) => Effect.sync(() => signalFamily(child, signal)) }
  })
