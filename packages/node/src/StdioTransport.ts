/** MCP with a local server of either era, over its stdin and stdout. */
import * as Command from "@effect/platform/Command"
import { CommandExecutor } from "@effect/platform/CommandExecutor"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Predicate from "effect/Predicate"
import type * as Scope from "effect/Scope"
import * as ChannelTransport from "effect-mcp-client/ChannelTransport"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { Session } from "effect-mcp-client/Session"
import { invalidOption } from "#internal/protocol/errors"
import { open, type Program } from "./stdio/child.js"
import type { Options } from "./stdio/options.js"

export type { Options }

/** What a program needs in order to run, and nothing that is likely to be a secret. */
const inherited =
  process.platform === "win32"
    ? "APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PATHEXT PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP TMP USERNAME USERPROFILE"
    : "HOME LANG LC_ALL LOGNAME PATH SHELL TERM TMPDIR TZ USER"

/** A short value, such as the `true` of `USE_AUTH`, would blank out ordinary words. */
const isSecret = (name: string, value: string): boolean =>
  value.length >= 8 && /key|token|secret|pass|auth|credential/i.test(name)

/** Node would pass anything else on as text, such as the "undefined" of a variable that is not set. */
const isWord = (value: unknown): boolean => typeof value === "string" || typeof value === "number"

const problemWith = ({ args = [], command, env = {} }: Options): string | undefined => {
  if (typeof command !== "string" || command.trim() === "") return "command must name a program."
  if (!Array.isArray(args) || !args.every(isWord)) return "args must be a list of strings."
  if (!Predicate.isRecord(env)) return "env must be an object of names and values."
  const name = Object.keys(env).find((name) => env[name] !== undefined && !isWord(env[name]))
  return name && `env.${name} must be a string, or undefined to take the variable away.`
}

const programOf = ({ args = [], command, cwd, env = {}, onStderr }: Options): Program => {
  const base = Object.fromEntries(inherited.split(" ").map((name) => [name, process.env[name]]))
  const made = Command.env(Command.make(command, ...args), { ...base, ...env }, { extendEnv: false })
  return {
    command: cwd ? Command.workingDirectory(made, cwd) : made,
    name: command,
    secrets: Object.entries(env).flatMap(([name, value = ""]) => (isSecret(name, value) ? [value] : [])),
    onStderr
  }
}

/** The server starts with the first message, starts again for the next one if it has died, and ends with the scope. */
export const make = (
  options: Options
): Effect.Effect<Context.Context<ChannelTransport.Services>, InvalidOption, CommandExecutor | Scope.Scope> =>
  Effect.gen(function* () {
    const message = problemWith(options)
    if (message !== undefined) return yield* invalidOption(message)
    const program = programOf(options)
    // It runs no sooner than the first message, by when the transport has checked the limits and filled them in.
    const start = Effect.suspend(() => open(program, Context.get(services, Session).settings))
    const services: Context.Context<ChannelTransport.Services> = yield* ChannelTransport.make({
      ...options,
      open: Effect.provideService(start, CommandExecutor, yield* CommandExecutor)
    })
    return services
  })

export const layer = (options: Options): Layer.Layer<ChannelTransport.Services, InvalidOption, CommandExecutor> =>
  Layer.scopedContext(make(options))
