/** Where each host notes what its user has turned off, which is often not the file that lists the server. */
import * as Effect from "#compat/Effect"
import * as Record from "effect/Record"
import * as Result from "#compat/Result"
import { readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { objectOr } from "#internal/protocol/messages"
import { isFile, readText } from "./files.js"
import { parseConfig } from "./parse.js"
import { type Place, placesOf, type System, upFrom } from "./places.js"

export interface SwitchFile {
  readonly file: string
  /** Empty if the file is broken. */
  readonly settings: JsonObject
  /** The text of a file that is broken. */
  readonly broken?: string
  /** It lists servers too, and the host puts the first file before it. */
  readonly countsLater?: boolean
}

const managed = (name: string, { env, platform }: System): string =>
  platform === "darwin"
    ? `/Library/Application Support/${name}`
    : platform === "win32"
      ? join((name === "ClaudeCode" ? env.ProgramFiles : env.ProgramData) ?? "C:\\", name)
      : `/etc/${name.replace(/\B[A-Z]/g, "-$&").toLowerCase()}`

const tomlIn = (folder: string): Array<string> =>
  Result.getOrElse(
    Result.try(() => readdirSync(folder)),
    (): Array<string> => []
  ).flatMap((name) => (name.endsWith(".toml") ? [join(folder, name)] : []))

const slug = (folder: string): string => folder.replace(/[^a-z\d]+/gi, "-").replace(/^-|-$/g, "")

/** Besides the files in which the host lists servers. */
const othersOf = (host: string, system: System): Array<string> => {
  const { cwd, env, home } = system
  const inProjects = (...paths: Array<string>) => upFrom(cwd).flatMap((one) => paths.map((path) => join(one, path)))
  const gemini = join(env.GEMINI_CLI_HOME || home, ".gemini")
  switch (host) {
    case "Claude Code":
      return [
        ...inProjects(".claude/settings.local.json", ".claude/settings.json"),
        join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "settings.json"),
        join(managed("ClaudeCode", system), "managed-settings.json")
      ]
    case "Cursor":
      return [
        ...inProjects(".cursor/cli.json"),
        ...upFrom(cwd).map((folder) => join(home, ".cursor/projects", slug(folder), "mcp-disabled.json")),
        join(home, ".cursor/cli-config.json"),
        join(env.XDG_CONFIG_HOME || join(home, ".config"), "cursor/cli-config.json")
      ]
    case "VS Code":
      return inProjects(".vscode/settings.json")
    case "Gemini":
      return [
        join(gemini, "mcp-server-enablement.json"),
        ...tomlIn(join(gemini, "policies")),
        env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || join(managed("GeminiCli", system), "settings.json")
      ]
    default:
      return []
  }
}

interface Whereabouts {
  readonly cwd: string
  /** The project whose file lists the server. */
  readonly project: string | undefined
}

/** Three files have shapes of their own, which are put in the words of their host's settings. */
const settingsIn = (file: string, parsed: unknown, { cwd, project }: Whereabouts): Array<JsonObject> => {
  const config = objectOr(parsed)
  if (file.endsWith("mcp-disabled.json")) return [{ disabledMcpServers: parsed }]
  if (file.endsWith("mcp-server-enablement.json")) {
    return [{ mcp: { excluded: Record.keys(Record.filter(config, (state) => objectOr(state).enabled === false)) } }]
  }
  const projects = objectOr(config.projects)
  // What Claude Code has noted for a folder above a project, such as the home folder, is not about that project.
  const folders = [upFrom(cwd).find((folder) => folder in projects), project]
  return [config, ...folders.map((folder) => objectOr(projects[folder ?? ""]))]
}

const read = (file: string, where: Whereabouts): Effect.Effect<Array<SwitchFile>> =>
  Effect.flatMap(
    Effect.orElseSucceed(readText(file), () => ""),
    (text) =>
      Effect.match(parseConfig(text, file), {
        onSuccess: (parsed) => settingsIn(file, parsed, where).map((settings) => ({ file, settings })),
        onFailure: () => [{ file, settings: {}, broken: text }]
      })
  )

/** The host whose file this is, by where it lies. */
const placeOf = (file: string, system: System): Place | undefined =>
  [system.cwd, dirname(file), dirname(dirname(file))]
    .flatMap((cwd) => placesOf({ ...system, cwd }))
    .find((place) => place.file === file)

/** `file` itself comes first, as `parsed`. A file of no known host speaks only for itself. */
export const switchFilesFor = (file: string, parsed: unknown, here: System): Effect.Effect<Array<SwitchFile>> =>
  Effect.gen(function* () {
    const { host, project } = placeOf(file, here) ?? {}
    const system = project === undefined || upFrom(here.cwd).includes(project) ? here : { ...here, cwd: project }
    const where = { cwd: system.cwd, project }
    const listing = placesOf(system).flatMap((place) => (place.host === host ? [place.file] : []))
    const files = [...new Set([...listing, ...othersOf(host ?? "", system)])].filter(
      (one) => one !== file && isFile(one)
    )
    const others = yield* Effect.forEach(files, (one) => read(one, where))
    return [
      ...settingsIn(file, parsed, where).map((settings) => ({ file, settings })),
      ...others.flat().map((one) => ({ ...one, countsLater: listing.indexOf(one.file) > listing.indexOf(file) }))
    ]
  })
