import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { type Browser, chromium } from "playwright-core"

/** Starts the Chromium that `CHROMIUM` names, or else the one on `PATH`, with its own traffic turned off. */
export const launch = (): Promise<Browser> => {
  const executablePath =
    process.env.CHROMIUM ??
    process.env.PATH?.split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find((file) => existsSync(file))
  if (executablePath === undefined) throw new Error("Install chromium, or set CHROMIUM to its path.")
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
  return chromium.launch({ executablePath, args: [...args, "--disable-sync", "--no-first-run"] })
}
