/** What the commands that print a result have in common. */
import * as Options from "@effect/cli/Options"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import type * as Scope from "effect/Scope"
import type * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { LogLevel, Notification } from "effect-mcp-client/Protocol"
import { parsePairs } from "../arguments/pairs.js"
import * as Connection from "../connection/connect.js"
import { listFlag, textFlag } from "../connection/flags.js"
import { parseChoice } from "../connection/values.js"
import { elicit } from "../terminal/elicit.js"
import { type Failure, usage } from "../failures/failure.js"
import { didYouMean } from "../usage/near.js"
import { type Line, note, noteNow, print } from "../terminal/output.js"
import { describeNotification, isLog } from "../show/notification.js"
import { withStatus } from "../show/status.js"

export const json = Options.boolean("json").pipe(Options.withDescription("Print JSON, for scripts"))

export const saveDir = textFlag("save-dir", "folder", "Where images and other files go (the current folder)")

export const answers = listFlag("answer", "key=value", "Fills in a form that the server sends; repeatable")

export const level = textFlag("level", "level", "Ask for the server's log: debug, info, warning, error…")

const levels = ["debug", "info", "notice", "warning", "error", "critical", "alert", "emergency"] as const

export const parseLevel = (text: string | undefined): Either.Either<LogLevel | undefined, Failure> =>
  parseChoice(text, "--level", levels)

export interface Input {
  readonly server: string
  readonly flags: Connection.Flags
  readonly answers?: ReadonlyArray<string>
}

/** A script that would wait for a browser is better told to run `emcp login`. */
export const targetOf = ({ flags, server }: Input): Effect.Effect<Connection.Target, Failure, FileSystem> =>
  Connection.resolve(server, flags, process.stderr.isTTY ? "browser" : "never")

type Opened = Effect.Effect<McpClient.McpClient, CallError | Failure, CommandExecutor | FileSystem | Scope.Scope>

/** Every command offers to answer questions, since some servers list fewer tools to a client that does not. */
const open = (input: Input, options: McpClient.ClientOptions): Opened =>
  Effect.gen(function* () {
    const given = yield* parsePairs(input.answers ?? [])
    const target = yield* targetOf(input)
    const onElicit = elicit(target.label, given)
    return yield* withStatus("Connecting", () => Connection.connect(target, { ...options, onElicit }))
  })

export const openToList = (input: Input): Opened => open(input, { listen: false })

const showLog = (notification: Notification) =>
  isLog(notification) ? noteNow(describeNotification(notification)) : Effect.void

/** The server's questions and its log may come on a stream of their own. */
export const openToRun = (input: Input): Opened => open(input, { onNotification: showLog })

/** `kind` is singular, and its plural is the command that lists it. */
export const named = <A extends { readonly name: string }>(
  items: ReadonlyArray<A>,
  name: string,
  kind: string
): Either.Either<A, Failure> => {
  const names = items.map((item) => item.name)
  const otherwise = names.length > 0 ? `emcp ${kind}s lists the ${names.length} that it has.` : "It has none."
  return Either.fromNullable(
    items.find((item) => item.name === name.trim()),
    () => usage(`The server has no ${kind} "${name}". ${didYouMean(name, names, otherwise)}`)
  )
}

export const printList = (lines: ReadonlyArray<Line>, plural: string): Effect.Effect<void> =>
  lines.length > 0 ? print(lines) : note(`The server has no ${plural}.`)
