import type { Effect } from "effect"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import type { Build } from "../build.js"

/** Has `build` write its samples into `folder`. */
export type Writer = (build: Build, folder: string) => Effect.Effect<unknown, unknown>

/** For a value that users store themselves. */
export const writeJson = (folder: string, file: string, value: unknown): void =>
  writeFileSync(join(folder, file), `${JSON.stringify(value, null, 2)}\n`)
