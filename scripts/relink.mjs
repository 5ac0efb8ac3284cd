// The modules import each other by public name, which in the package leads to the build for Effect 3. In the build for
// Effect 4, each such name becomes a relative path.
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { posix } from "node:path"

/** @param {string} project The tsconfig whose `paths` say where each name leads. */
export const relink = (project) => {
  /** @type {{ outDir: string, paths: Record<string, [string]> }} */
  const { outDir, paths } = JSON.parse(readFileSync(project, "utf8")).compilerOptions
  const { imports } = JSON.parse(readFileSync("package.json", "utf8"))

  /** @param {string} name */
  const builtFrom = (name) => {
    const pattern =
      name in paths
        ? name
        : Object.keys(paths).find((key) => name.startsWith(key.split("*")[0] ?? "") && key.endsWith("*"))
    // What export conditions choose is left to them.
    if (!pattern || typeof imports[name] === "object") return undefined
    const source = paths[pattern]?.[0].replace("*", name.slice(pattern.length - 1))
    return source?.startsWith("./packages/") ? source.replace("./packages", outDir).replace(/\.ts$/, ".js") : undefined
  }

  for (const entry of readdirSync(outDir, { recursive: true, encoding: "utf8" })) {
    if (!/\.[jt]s$/.test(entry)) continue
    const file = posix.join(outDir, entry.replaceAll("\\", "/"))
    const text = readFileSync(file, "utf8").replace(/(?<=\bfrom "|\bimport\(")[^"]+(?=")/g, (name) => {
      const target = builtFrom(name)
      return target ? `./${posix.relative(posix.dirname(file), target)}`.replace("./../", "../") : name
    })
    writeFileSync(file, text)
  }
}
