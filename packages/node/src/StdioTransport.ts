/** MCP with a local server of either era, over its stdin and stdout. */
import * as Command from "@effect/platform/Command"
import { CommandExecutor } from "@effect/platform/CommandExecutor"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import * as ChannelTransport from "effect-mcp-client/ChannelTransport"
import { InvalidOption } from "effect-mcp-client/McpError"
import { open, type Program } from "./stdio/child.js"

export interface Options extends ChannelTransport.TransportOptions {
  /** The program, by name or path. No shell reads it. */
  readonly command: string
  readonly args?: ReadonlyArray<string> | undefined
  /** Added to the few variables that are inherited. `undefined` takes one away. */
  readonly env?: Readonly<Record<string, string | undefined>> | undefined
  readonly cwd?: string | undefined
}

/** What a program needs in order to run, and nothing that is likely to be a secret. */
const inherited =
  process.platform === "win32"
    ? "APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATH PATHEXT PROGRAMFILES SYSTEMDRIVE SYSTEMROOT TEMP TMP USERNAME USERPROFILE"
    : "HOME LANG LC_ALL LOGNAME PATH SHELL TERM TMPDIR TZ USER"

/** A short value, such as the `true` of `USE_AUTH`, would blank out ordinary words. */
const isSecret = (name: string, value: string): boolean =>
  value.length >= 8 && /key|token|secret|pass|auth|credential/i.test(name)

const programOf = (options: Options): Program => {
  const { args = [], closeTimeout = 2000, command, cwd, env = {}, maxMessageSize = 128 * 1024 * 1024 } = options
  const base = Object.fromEntries(inherited.split(" ").map((name) => [name, process.env[name]]))
  const made = Command.env(Command.make(command, ...args), { ...base, ...env }, { extendEnv: false })
  return {
    command: cwd ? Command.workingDirectory(made, cwd) : made,
    name: command,
    secrets: Object.entries(env).flatMap(([name, value = ""]) => (isSecret(name, value) ? [value] : [])),
    maxMessageSize,
    closeTimeout
  }
}

/** The server starts with the first message, starts again for the next one if it has died, and ends with the scope. */
export const make = (
  options: Options
): Effect.Effect<Context.Context<ChannelTransport.Services>, InvalidOption, CommandExecutor | Scope.Scope> =>
  Effect.flatMap(CommandExecutor, (executor) => {
    if (typeof options.command !== "string" || options.command.trim() === "" || !Array.isArray(options.args ?? [])) {
      const message = "command must name a program, and args must be a list of its arguments."
      return Effect.fail(new InvalidOption({ message, delivery: "not-run" }))
    }
    const start = Effect.provideService(open(programOf(options)), CommandExecutor, executor)
    return ChannelTransport.make({ ...options, open: start })
  })

export const layer = (options: Options): Layer.Layer<ChannelTransport.Services, InvalidOption, CommandExecutor> =>
  Layer.scopedContext(make(options))
