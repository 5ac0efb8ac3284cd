// Writes the files that `exports` names for the entry points that need one major version of Effect.
//
// Node resolves every import before it runs any code, so beside the wrong version no check of ours could throw. What
// Node does report is the file whose import failed. Each entry point is therefore reached through a file whose name
// says what to do, and whose first import only the right version has. A top-level `await` could throw a sentence, but
// would break `require()` and bundling to CommonJS. Keep each path within 92 characters: in a tarball, publint finds
// no longer one.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { posix } from "node:path"

/** @param {string} name */
const checkOf = (name) =>
  name.startsWith("./v4")
    ? `export {} from "effect/Result" // This needs Effect 4. With Effect 3, import "effect-mcp-client".`
    : `export {} from "effect/Either" // This needs Effect 3. With Effect 4, import "effect-mcp-client/v4".`

export const writeEntries = () => {
  /** @type {{ exports: Record<string, string | { types?: string, default: string }> }} */
  const { exports } = JSON.parse(readFileSync("package.json", "utf8"))
  for (const [name, entry] of Object.entries(exports)) {
    if (typeof entry === "string" || !entry.types) continue
    const folder = posix.dirname(entry.default)
    const script = posix.relative(folder, entry.types.replace(/\.d\.ts$/, ".js"))
    mkdirSync(folder, { recursive: true })
    writeFileSync(entry.default, `${checkOf(name)}\nexport * from "${script}"\n`)
  }
}
