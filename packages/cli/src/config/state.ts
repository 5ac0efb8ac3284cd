/** What the command keeps between runs, other than credentials. */
import { createHash } from "node:crypto"
import { homedir } from "node:os"
import { resolve } from "node:path"
import { writeJson } from "#internal/protocol/values/json"

export const stateFile = (name: string): string =>
  resolve(
    process.env.XDG_STATE_HOME || process.env.LOCALAPPDATA || resolve(homedir(), ".local/state"),
    "effect-mcp-client",
    name
  )

/** Stands for a value that may hold a secret. */
export const digest = (value: unknown): string =>
  createHash("sha256").update(writeJson(value)).digest("hex").slice(0, 16)
