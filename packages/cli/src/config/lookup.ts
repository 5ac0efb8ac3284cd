/** Finds a named server in the files that people keep for their MCP hosts. */
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import { homedir } from "node:os"
import { basename, dirname, resolve, sep } from "node:path"
import { parseEnv } from "node:util"
import { type Failure, usage } from "../failures/failure.js"
import { readText, withHome } from "../input/files.js"
import { objectOr, parseJsonc } from "../input/json.js"
import { didYouMean } from "../usage/near.js"
import { type Entry, parseEntry, serversIn } from "./entry.js"

const projectFiles = [".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json"]

/** A file in a project's `.vscode` or `.cursor` belongs to that project; any other serves the one that we are in. */
const workspaceOf = (file: string): string => {
  const folder = dirname(resolve(withHome(file)))
  const inProject = [".vscode", ".cursor"].includes(basename(folder)) && dirname(folder) !== homedir()
  return inProject ? dirname(folder) : process.cwd()
}

/** A header that a flag replaces may hold a variable that cannot be had. */
const withoutHeaders = (given: unknown, replaced: ReadonlyArray<string>): unknown => {
  const { headers } = objectOr(given)
  const isKept = (_: unknown, name: string) => !replaced.includes(name.trim().toLowerCase())
  return Predicate.isRecord(headers) ? { ...objectOr(given), headers: Record.filter(objectOr(headers), isKept) } : given
}

const settle = (given: unknown, name: string, file: string): Effect.Effect<Entry, Failure, FileSystem> =>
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
    const entry = yield* parseEntry(given, variables, `The server "${name}" in ${file}`)
    if ("url" in entry) return entry
    const located = (path: string) => resolve(workspace, withHome(path))
    const fromFile = entry.envFile === undefined ? {} : parseEnv(yield* readText(located(entry.envFile)))
    const env = { ...Record.filter(objectOr(fromFile), Predicate.isString), ...entry.env }
    return { command: withHome(entry.command), args: entry.args, env, cwd: located(entry.cwd ?? ".") }
  })

/** A name typed on one system and saved on another may spell its accents in two ways. */
const isSameName = (a: string, b: string): boolean => a.normalize() === b.normalize()

/** Looks in `config`, or else in the current folder's project files. The `replaced` headers are left out. */
export const lookUp = (
  name: string,
  config: string | undefined,
  replaced: ReadonlyArray<string>
): Effect.Effect<Entry, Failure, FileSystem> =>
  Effect.gen(function* () {
    const fs = yield* FileSystem
    const exists = (file: string) => Effect.orElseSucceed(fs.exists(file), () => false)
    const files = config === undefined ? yield* Effect.filter(projectFiles, exists) : [config]
    const names: Array<string> = []
    for (const file of files) {
      const servers = serversIn(yield* parseJsonc(yield* readText(file), file), process.cwd())
      const found = Object.keys(servers).find((key) => isSameName(key, name))
      if (found !== undefined) return yield* settle(withoutHeaders(servers[found], replaced), name, file)
      names.push(...Object.keys(servers))
    }
    if (files.length === 0) {
      return yield* usage(
        `"${name}" is not a URL, and this folder has none of ${projectFiles.join(", ")} to look it up in. ` +
          "Give a URL such as localhost:3001/mcp, or name a file with --config."
      )
    }
    const known =
      names.length > 0 ? `It has ${names.join(", ")}.` : 'Nothing is listed under "mcpServers" or "servers".'
    return yield* usage(`There is no server "${name}" in ${files.join(" or ")}. ${didYouMean(name, names, known)}`)
  })
