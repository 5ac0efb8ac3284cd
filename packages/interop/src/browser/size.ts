/** What a page loads, as an application's bundler would give it: split, minified, and each file gzipped. */
import { build } from "esbuild"
import { basename } from "node:path"
import { gzipSync } from "node:zlib"

export interface Size {
  /** The bytes that are loaded before anything runs. */
  readonly first: number
  /** With all that may be loaded later. */
  readonly all: number
}

export const sizeOf = async (contents: string): Promise<Size> => {
  const { metafile, outputFiles } = await build({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    splitting: true,
    minify: true,
    platform: "browser",
    format: "esm",
    outdir: "out",
    write: false,
    metafile: true,
    tsconfigRaw: {},
    logLevel: "error"
  })
  const first = new Set(["out/stdin.js"])
  for (const file of first) {
    for (const { kind, path } of metafile.outputs[file]?.imports ?? []) if (kind === "import-statement") first.add(path)
  }
  const total = (files: typeof outputFiles) => files.reduce((sum, file) => sum + gzipSync(file.contents).length, 0)
  return { first: total(outputFiles.filter(({ path }) => first.has(`out/${basename(path)}`))), all: total(outputFiles) }
}
