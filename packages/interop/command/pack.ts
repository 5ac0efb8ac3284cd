// Packs what is built, and unpacks it where no node_modules can help it: `npm run test:command`.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { run } from "../src/run.js"

export default async () => {
  const root = fileURLToPath(new URL("../../..", import.meta.url))
  const cwd = mkdtempSync(join(tmpdir(), "emcp-packed-"))
  // With its scripts, npm would build it again.
  const { scripts: _, ...manifest } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
  writeFileSync(join(cwd, "package.json"), JSON.stringify(manifest))
  cpSync(join(root, "dist"), join(cwd, "dist"), { recursive: true })
  const tarball = await run("npm", ["pack", "--silent"], {
    cwd,
    env: { ...process.env, npm_config_local_prefix: undefined }
  })
  await run("tar", ["-xzf", tarball.trim()], { cwd })
  process.env.EMCP_PACKED = join(cwd, "package", manifest.bin.emcp)
  return () => rmSync(cwd, { recursive: true })
}
