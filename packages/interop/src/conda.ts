/** Programs from conda-forge, for the checks that need more than Node. */
import { createHash } from "node:crypto"
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { run } from "./run.js"

const cache = fileURLToPath(new URL("../../../.cache/conda", import.meta.url))

/**
 * The `bin` folder of an environment with these packages, such as `["python=3.12", "mcp=1.28.1"]`. It is made on first
 * use and kept under `.cache`.
 */
export const condaBin = async (packages: ReadonlyArray<string>): Promise<string> => {
  const prefix = join(cache, createHash("sha256").update(packages.join(" ")).digest("hex").slice(0, 12))
  // Written last, so that an installation that was cut short is begun again.
  const receipt = join(prefix, "installed.txt")
  if (!existsSync(receipt)) {
    mkdirSync(cache, { recursive: true })
    await run("micromamba", ["--version"], { cwd: cache }).catch((cause) => {
      throw new Error(`This check installs ${packages.join(", ")} with micromamba. Put that on PATH.`, { cause })
    })
    rmSync(prefix, { recursive: true, force: true })
    const create = ["create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"]
    await run("micromamba", [...create, ...packages], { cwd: cache, timeout: 600_000 })
    writeFileSync(receipt, `${packages.join("\n")}\n`)
  }
  return join(prefix, "bin")
}
