import { realpath, rename, rm, writeFile } from "node:fs/promises"
import { hasCode } from "./fileLock.js"

/** A reader sees the old file or the new one, never part of either, even after a power cut. */
export const replaceFile = async (path: string, text: string): Promise<void> => {
  // Renaming onto a symbolic link would replace the link, and leave its target stale.
  const file = await realpath(path).catch((error) => (hasCode(error, "ENOENT") ? path : Promise.reject(error)))
  const draft = `${file}.${crypto.randomUUID()}.tmp`
  try {
    await writeFile(draft, text, { mode: 0o600, flag: "wx", flush: true })
    await rename(draft, file)
  } finally {
    await rm(draft, { force: true })
  }
}
