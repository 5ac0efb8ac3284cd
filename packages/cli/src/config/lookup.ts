/** Finds a named server in the files that people keep for their MCP hosts. */
import { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { Entry } from "#internal/servers/entry"
import { readServers, settle } from "#node/config/hostFile"
import { asUsage, type Failure, usage } from "../failures/failure.js"
import { objectOr } from "../input/json.js"
import { didYouMean } from "../usage/near.js"

const projectFiles = [".mcp.json", ".cursor/mcp.json", ".vscode/mcp.json"]

/** A header that a flag replaces may hold a variable that cannot be had. */
const withoutHeaders = (given: unknown, replaced: ReadonlyArray<string>): unknown => {
  const { headers } = objectOr(given)
  const isKept = (_: unknown, name: string) => !replaced.includes(name.trim().toLowerCase())
  return Predicate.isRecord(headers) ? { ...objectOr(given), headers: Record.filter(objectOr(headers), isKept) } : given
}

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
      const servers = (yield* Effect.mapError(readServers(file), asUsage)) ?? {}
      const found = Object.keys(servers).find((key) => isSameName(key, name))
      if (found !== undefined) {
        return yield* Effect.mapError(settle(withoutHeaders(servers[found], replaced), name, file), asUsage)
      }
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
