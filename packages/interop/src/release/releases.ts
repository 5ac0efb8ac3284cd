import { existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"

export const root = fileURLToPath(new URL("../../../../", import.meta.url))

/** Holds a folder for each release, named by its commit. */
export const records = fileURLToPath(new URL("../../release/", import.meta.url))

export const releases = (): Array<string> => readdirSync(records)

/** The releases that stored this format. A test over none of them would pass unnoticed. */
export const releasesWith = (sample: string): Array<string> => {
  const found = releases().filter((commit) => existsSync(join(records, commit, sample)))
  if (found.length === 0) throw new Error(`No release has the sample ${sample}`)
  return found
}

export const recorded = (commit: string, file: string): string => readFileSync(join(records, commit, file), "utf8")
