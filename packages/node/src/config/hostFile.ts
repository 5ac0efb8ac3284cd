/** The servers in a file that a person keeps for an MCP host. */
import * as Effect from "#compat/Effect"
import * as Result from "#compat/Result"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { readFileSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, resolve, sep } from "node:path"
import { invalidOption } from "#internal/protocol/errors"
import { objectOr } from "#internal/protocol/messages"
import { type Entry, type Local, type Parsed, parseEntry, theServer } from "#hosts/servers/entry"
import { inputsIn, type Listed, listedIn } from "./dialects.js"
import { readText, withHome } from "./files.js"
import { parseConfig } from "./parse.js"
import { thisSystem, upFrom } from "./places.js"
import { type Switched, switching } from "./switched.js"
import { switchFilesFor } from "./switchFiles.js"
import { distrustOf } from "./trust.js"
import { among, expand, type Lookup, type Variables } from "./variables.js"

/** An entry as it is written, so that one server can be used whatever is wrong with another. */
export interface Declared extends Listed, Switched {
  readonly file: string
  /** What its relative paths start from. */
  readonly workspace: string
  readonly inputs: Variables
}

const folderOf = (file: string): string => dirname(resolve(withHome(file)))

/** A file in a project's `.vscode` or the like belongs to that project; any other serves the one that we are in. */
const workspaceOf = (file: string): string => {
  const folder = folderOf(file)
  const inProject = /^\.(vscode|cursor|codex|gemini|zed|opencode)$/.test(basename(folder))
  return inProject && dirname(folder) !== homedir() ? dirname(folder) : process.cwd()
}

/** `undefined` for a file that has no table of servers. */
export const parseServers = (
  text: string,
  file: string,
  workspace = workspaceOf(file)
): Effect.Effect<ReadonlyArray<Declared> | undefined, InvalidOption> =>
  Effect.gen(function* () {
    const config = objectOr(yield* parseConfig(text, file))
    // In the other hosts' files, a bare $ is plain text.
    const isGemini =
      basename(folderOf(file)) === ".gemini" || (text.includes('"httpUrl"') && !file.endsWith("mcp.json"))
    const setting = { folders: upFrom(process.cwd()), env: process.env, isGemini }
    const listed = listedIn(config, setting)
    if (!listed?.length) return listed && []
    const files = yield* switchFilesFor(resolve(withHome(file)), config, thisSystem())
    const switched = switching(files, setting)
    return listed.map((server) => ({ ...server, ...switched(server), file, workspace, inputs: inputsIn(config) }))
  })

export const readServers = (file: string): Effect.Effect<ReadonlyArray<Declared> | undefined, InvalidOption> =>
  Effect.flatMap(readText(file), (text) => parseServers(text, file))

export const placeOf = ({ file, name }: Declared): string => `${theServer(name)} in ${file}`

/** Fails if another user could have written `file`. */
export const trusted = (file: string, place: string): Effect.Effect<void, InvalidOption> =>
  Effect.flatMap(distrustOf(resolve(withHome(file))), (reason) =>
    reason === undefined ? Effect.void : invalidOption(`${place} was not started, because ${reason}.`)
  )

/** Node 20's own parser loses the variable after an indented comment or a line of spaces. */
const readEnvFile = (path: string, place: string): Effect.Effect<Variables, InvalidOption> =>
  Effect.zipWith(
    Effect.tap(readText(path), trusted(path, place)),
    Effect.promise(() => import("dotenv")),
    (text, { default: dotenv }) => dotenv.parse(text)
  )

const placed = (entry: Local, workspace: string, fromFile: Variables): Local => ({
  command: withHome(entry.command),
  args: entry.args,
  env: { ...fromFile, ...entry.env },
  cwd: resolve(workspace, withHome(entry.cwd ?? "."))
})

/** Reads the `envFile`, and makes paths absolute. */
export const located = (entry: Local, workspace: string): Effect.Effect<Local, InvalidOption> =>
  entry.envFile === undefined
    ? Effect.succeed(placed(entry, workspace, {}))
    : Effect.map(readEnvFile(resolve(workspace, withHome(entry.envFile)), "It"), (fromFile) =>
        placed(entry, workspace, fromFile)
      )

/** A name is looked for in the entry's own `env` first. Within its own value, as in `PATH`, it means the one outside. */
const lookupFor = (server: Declared, outside: Variables, within: ReadonlyArray<string> = []): Lookup => {
  const { file, given, inputs, syntax, workspace } = server
  const own = objectOr(objectOr(given).env)
  const builtIn = among({
    workspaceFolder: workspace,
    workspaceFolderBasename: basename(workspace),
    userHome: homedir(),
    pathSeparator: sep,
    "/": sep
  })
  const inner = (text: unknown, key: string, where: string): Parsed<string> =>
    expand(String(text), lookupFor(server, outside, [...within, key]), `${placeOf(server)}: ${where}`, syntax)
  return (name, kind) => {
    if (kind === "file:") {
      return Result.try({
        try: () => readFileSync(resolve(folderOf(file), withHome(name)), "utf8").trim(),
        catch: () => invalidOption(`${placeOf(server)} uses the file ${name}, which cannot be read.`)
      })
    }
    const [table, key] = kind === "input:" ? [inputs, kind + name] : [own, name]
    if (Object.hasOwn(table, name) && (table[name] ?? null) !== null && !within.includes(key)) {
      return inner(table[name], key, kind === "input:" ? `the default of ${name}` : `"env.${name}"`)
    }
    return Result.flatMap(builtIn(name, kind), (value) => (value ? Result.succeed(value) : among(outside)(name, kind)))
  }
}

/** One text of an entry with its variables filled in, as far as that can be done without its `envFile`. */
export const filledIn = (server: Declared, text: string): string =>
  Result.getOrElse(expand(text, lookupFor(server, process.env), "", server.syntax), () => text)

/** The entry with its variables filled in. A command is given only if nobody else could have written it. */
export const settle = (server: Declared, added: Variables = {}): Effect.Effect<Entry, InvalidOption> =>
  Effect.gen(function* () {
    const { file, given, syntax, workspace } = server
    const place = placeOf(server)
    const written = yield* Effect.fromResult(parseEntry(given, place))
    if ("command" in written) yield* trusted(file, place)
    const envFile =
      "command" in written &&
      written.envFile !== undefined &&
      (yield* Effect.fromResult(expand(written.envFile, lookupFor(server, process.env), `${place}: "envFile"`, syntax)))
    const fromFile = envFile ? yield* readEnvFile(resolve(workspace, withHome(envFile)), place) : {}
    const outside = { ...process.env, ...fromFile, ...added }
    const entry = yield* Effect.fromResult(
      parseEntry(given, place, (text, where, member) =>
        expand(text, lookupFor(server, outside, member.startsWith("env.") ? [member.slice(4)] : []), where, syntax)
      )
    )
    return "url" in entry ? entry : placed(entry, workspace, fromFile)
  })
