/** One run of a local server, as a channel of messages. */
import * as Command from "@effect/platform/Command"
import type { CommandExecutor, Process } from "@effect/platform/CommandExecutor"
import type { PlatformError } from "@effect/platform/Error"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Mailbox from "effect/Mailbox"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { Channel } from "effect-mcp-client/ChannelTransport"
import { Io, TooLarge } from "effect-mcp-client/McpError"
import { stripVTControlCharacters } from "node:util"
import { type Line, LineSplitter } from "./lines.js"

export interface Program {
  readonly command: Command.Command
  /** What errors and logs call it. The arguments are left out, since they may hold a token. */
  readonly name: string
  /** Values that are blanked out of whatever it prints. */
  readonly secrets: ReadonlyArray<string>
  readonly onStderr: ((line: string) => Effect.Effect<unknown, unknown>) | undefined
}

export interface Limits {
  readonly maxMessageSize: number
  /** In milliseconds. */
  readonly closeTimeout: number
}

const longestLogLine = 4096
const stderrKept = 2000
/** How long the exit status and the last output of a child that has gone are waited for. */
const lastWords = "1 second"

/** Servers print banners and `console.log` their objects on stdout, none of which starts as a message does. */
const looksLikeMessage = (line: string): boolean => /^\s*(\[\s*)?\{\s*"/.test(line)

const printable = (line: Line, secrets: ReadonlyArray<string>): string => {
  const text = typeof line === "string" ? line : `${line.start}…`
  const blanked = secrets.reduce((rest, secret) => rest.replaceAll(secret, "<redacted>"), text)
  return stripVTControlCharacters(blanked.slice(0, longestLogLine)).replace(/(?!\t)\p{Cc}/gu, " ")
}

const whyNotStarted = (name: string, error: PlatformError): string => {
  if (error.module === "FileSystem") return "its working directory cannot be used. Check the cwd option"
  if (error._tag === "SystemError" && error.reason === "PermissionDenied") return "it is not executable"
  if (error._tag !== "SystemError" || error.reason !== "NotFound") return "the system refused to run it"
  return /\s/.test(name)
    ? "there is no such program. No shell is used, so give the program as command and the rest as args"
    : "there is no such program. Give its full path, or check PATH"
}

const notStarted = (name: string, cause: string): Io =>
  new Io({ reason: "process", message: `Could not start ${name}: ${cause}.`, delivery: "not-run" })

const start = ({ command, name }: Program): Effect.Effect<Process, Io, CommandExecutor | Scope.Scope> => {
  // A whole command line given as the program may hold a token too.
  const shown = name.replace(/\s.*/s, " …")
  return Command.start(command).pipe(
    Effect.mapError((error) => notStarted(shown, whyNotStarted(name, error))),
    // Node throws, rather than reports, a null byte or a path through a file.
    Effect.catchAllDefect(() => notStarted(shown, "the system refused its command, args, env or cwd"))
  )
}

/** The executor gives the signal only in the text of an error. */
const fateOf = (child: Process): Effect.Effect<string> =>
  Effect.match(child.exitCode, {
    onSuccess: (code) => `exited with code ${code}`,
    onFailure: (error) => `was ended by ${/signal: (SIG\w+)/.exec(error.message)?.[1] ?? "a signal"}`
  })

const eachLine = (
  bytes: Stream.Stream<Uint8Array, PlatformError>,
  limit: number,
  use: (line: Line) => Effect.Effect<unknown>
): Effect.Effect<void> => {
  const splitter = new LineSplitter(limit)
  const useAll = (lines: ReadonlyArray<Line>): Effect.Effect<void> => Effect.forEach(lines, use, { discard: true })
  return Stream.runForEach(bytes, (chunk) => useAll(splitter.push(chunk))).pipe(
    Effect.ignore,
    Effect.andThen(() => useAll(splitter.end()))
  )
}

/** A callback that fails must not stop the reading, or the child would block on a full pipe. */
const report = ({ name, onStderr }: Program, stream: string, text: string): Effect.Effect<void> =>
  Effect.suspend(() => (onStderr ?? Effect.logInfo)(text)).pipe(
    Effect.catchAllCause((cause) => Effect.logWarning("onStderr failed", cause)),
    Effect.annotateLogs({ server: name, stream }),
    Effect.asVoid
  )

const background = <A, E>(effect: Effect.Effect<A, E>): Effect.Effect<Fiber.RuntimeFiber<A, E>, never, Scope.Scope> =>
  Effect.forkScoped(Effect.interruptible(effect))

/** The child ends with the scope: its stdin is closed, then it gets SIGTERM, then SIGKILL. */
export const open = (
  program: Program,
  { closeTimeout, maxMessageSize }: Limits
): Effect.Effect<Channel, Io, CommandExecutor | Scope.Scope> =>
  Effect.gen(function* () {
    const { name, secrets } = program
    const child = yield* start(program)
    const outbox = yield* Mailbox.make<Uint8Array>()
    const inbox = yield* Mailbox.make<string, Io | TooLarge>(16)
    let stderr = ""
    let fate = "closed its stdin or stdout"

    const onStderr = (line: Line): Effect.Effect<void> => {
      const text = printable(line, secrets)
      stderr = `${stderr}\n${text}`.slice(-stderrKept)
      return report(program, "stderr", text)
    }
    const onStdout = (line: Line): Effect.Effect<unknown> => {
      if (typeof line === "string") {
        return looksLikeMessage(line) ? inbox.offer(line) : report(program, "stdout", printable(line, secrets))
      }
      const message = `A line from ${name} exceeds the limit of ${maxMessageSize} bytes. Raise maxMessageSize to accept it.`
      return inbox.fail(new TooLarge({ message, limit: maxMessageSize, delivery: "unknown" }))
    }

    // All three pipes are tended until the child has gone, so that it never blocks on one while it shuts down.
    const errors = yield* background(eachLine(child.stderr, longestLogLine, onStderr))
    const output = yield* background(eachLine(child.stdout, maxMessageSize, onStdout))
    const input = yield* background(Stream.run(Mailbox.toStream(outbox), child.stdin))
    // The signal goes to the process group: a launcher such as npx can die and leave the server itself running.
    const exit = yield* background(
      fateOf(child).pipe(
        Effect.map((ending) => (fate = ending)),
        Effect.zipRight(Effect.ignore(child.kill("SIGKILL")))
      )
    )
    const gone = Fiber.awaitAll([exit, output, errors])

    yield* background(
      Effect.raceAll([Fiber.await(exit), Fiber.await(output), Fiber.await(input)]).pipe(
        Effect.zipRight(Effect.timeoutOption(gone, lastWords)),
        Effect.andThen(() => {
          const message = `The server ${name} ${fate}. ${stderr ? `Its stderr ended with:${stderr}` : "It wrote nothing to stderr."}`
          return inbox.fail(new Io({ reason: "process", message, delivery: "unknown" }))
        })
      )
    )

    const urge = (step: Effect.Effect<unknown, PlatformError>): Effect.Effect<unknown, unknown> =>
      Effect.ignore(step).pipe(Effect.zipRight(Fiber.await(exit)), Effect.interruptible, Effect.timeout(closeTimeout))
    yield* Effect.addFinalizer(() =>
      inbox.shutdown.pipe(
        Effect.zipRight(Effect.firstSuccessOf([outbox.end, child.kill("SIGTERM"), child.kill("SIGKILL")].map(urge))),
        Effect.ignore
      )
    )

    return {
      send: (text: string) => Effect.asVoid(outbox.offer(Buffer.from(`${text}\n`))),
      incoming: Mailbox.toStream(inbox)
    }
  }).pipe(Effect.uninterruptible)
