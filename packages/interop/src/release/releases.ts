import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"

export const root = fileURLToPath(new URL("../../../../", import.meta.url))

/** Holds a folder for each release, named by its commit. */
export const records = fileURLToPath(new URL("../../release/", import.meta.url))

export const releases = (): Array<string> => readdirSync(records)

export const recorded = (commit: string, file: string): string => readFileSync(join(records, commit, file), "utf8")
