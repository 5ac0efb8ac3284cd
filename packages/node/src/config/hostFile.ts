/** The servers in a file that a person keeps for an MCP host. */
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { InvalidOption } from "effect-mcp-client/McpError"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { homedir } from "node:os"
import { basename, dirname, resolve, sep } from "node:path"
import { parseEnv } from "node:util"
import { objectOr } from "#internal/protocol/messages"
import { type Entry, type Local, parseEntry, serversIn, theServer } from "#internal/servers/entry"
import { readText, withHome } from "./files.js"
import { parseJsonc } from "./jsonc.js"
import { expand } from "./variables.js"

/** Each entry as it is written, so that one server can be used whatever is wrong with another. */
export const readServers = (file: string): Effect.Effect<JsonObject | undefined, InvalidOption> =>
  readText(file).pipe(
    Effect.flatMap((text) => parseJsonc(text, file)),
    Effect.map((config) => serversIn(config, process.cwd()))
  )

export const placeOf = (name: string, file: string): string => `${theServer(name)} in ${file}`

/** A file in a project's `.vscode` or `.cursor` belongs to that project; any other serves the one that we are in. */
const workspaceOf = (file: string): string => {
  const folder = dirname(resolve(withHome(file)))
  const inProject = [".vscode", ".cursor"].includes(basename(folder)) && dirname(folder) !== homedir()
  return inProject ? dirname(folder) : process.cwd()
}

/** Reads the `envFile`, and makes paths absolute. */
export const located = (entry: Local, workspace: string): Effect.Effect<Local, InvalidOption> =>
  Effect.gen(function* () {
    const at = (path: string) => resolve(workspace, withHome(path))
    const fromFile = entry.envFile === undefined ? {} : parseEnv(yield* readText(at(entry.envFile)))
    const env = { ...Record.filter(objectOr(fromFile), Predicate.isString), ...entry.env }
    return { command: withHome(entry.command), args: entry.args, env, cwd: at(entry.cwd ?? ".") }
  })

/** An entry of `file`, with its variables filled in. */
export const settle = (given: unknown, name: string, file: string): Effect.Effect<Entry, InvalidOption> =>
  Effect.gen(function* () {
    const workspace = workspaceOf(file)
    const variables = {
      ...process.env,
      workspaceFolder: workspace,
      workspaceFolderBasename: basename(workspace),
      userHome: homedir(),
      pathSeparator: sep,
      "/": sep
    }
    const entry = yield* parseEntry(given, placeOf(name, file), (text, where) => expand(text, variables, where))
    return "url" in entry ? entry : yield* located(entry, workspace)
  })
