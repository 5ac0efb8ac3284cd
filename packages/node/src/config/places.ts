/** Where each host keeps its servers. */
import { homedir } from "node:os"
import { dirname, join, resolve } from "node:path"
import type { Variables } from "./variables.js"

export interface Place {
  readonly file: string
  readonly host: string
  /** The project that the file belongs to. A user's own file has none. */
  readonly project?: string | undefined
}

export interface System {
  readonly cwd: string
  readonly home: string
  readonly env: Variables
  readonly platform: string
}

export const thisSystem = (): System => ({
  cwd: process.cwd(),
  home: homedir(),
  env: process.env,
  platform: process.platform
})

const projectFiles = [
  ["Claude Code", ".mcp.json"],
  ["Cursor", ".cursor/mcp.json"],
  ["VS Code", ".vscode/mcp.json"],
  ["Codex", ".codex/config.toml"],
  ["Gemini", ".gemini/settings.json"],
  ["Zed", ".zed/settings.json"],
  ["opencode", "opencode.json"],
  ["opencode", "opencode.jsonc"],
  ["opencode", ".opencode/opencode.json"],
  ["opencode", ".opencode/opencode.jsonc"]
] as const

/** A folder and all its parents, the nearest first. */
export const upFrom = (folder: string): Array<string> =>
  dirname(folder) === folder ? [folder] : [folder, ...upFrom(dirname(folder))]

const userPlaces = ({ env, home, platform }: System): ReadonlyArray<Place> => {
  const config = env.XDG_CONFIG_HOME || join(home, ".config")
  const roaming = env.APPDATA || join(home, "AppData", "Roaming")
  const apps =
    platform === "darwin" ? join(home, "Library/Application Support") : platform === "win32" ? roaming : config
  const zed =
    platform === "win32" ? join(roaming, "Zed") : join(platform === "darwin" ? join(home, ".config") : config, "zed")
  return [
    { host: "Claude Code", file: join(env.CLAUDE_CONFIG_DIR || home, ".claude.json") },
    { host: "Claude Desktop", file: join(apps, "Claude/claude_desktop_config.json") },
    { host: "Cursor", file: join(home, ".cursor/mcp.json") },
    { host: "VS Code", file: join(apps, "Code/User/mcp.json") },
    { host: "VS Code", file: join(apps, "Code/User/settings.json") },
    { host: "Codex", file: join(env.CODEX_HOME || join(home, ".codex"), "config.toml") },
    { host: "Gemini", file: join(env.GEMINI_CLI_HOME || home, ".gemini/settings.json") },
    { host: "Zed", file: join(zed, "settings.json") },
    ...(env.OPENCODE_CONFIG ? [{ host: "opencode", file: env.OPENCODE_CONFIG }] : []),
    { host: "opencode", file: join(config, "opencode/opencode.json") },
    { host: "opencode", file: join(config, "opencode/opencode.jsonc") }
  ]
}

/** The files in which a project may list servers. */
export const filesIn = (project: string): ReadonlyArray<Place> =>
  projectFiles.map(([host, path]) => ({ host, file: join(project, path), project }))

/** In the order in which they count. The home folder is above most projects, and its files are still the user's own. */
export const placesOf = (system: System): ReadonlyArray<Place> => {
  const own = userPlaces(system).map((place) => ({ ...place, file: resolve(system.cwd, place.file) }))
  const inProjects = upFrom(system.cwd)
    .flatMap(filesIn)
    .filter(({ file, project }) => project === system.cwd || !own.some((place) => place.file === file))
  return [...inProjects, ...own.filter(({ file }) => !inProjects.some((place) => place.file === file))]
}
