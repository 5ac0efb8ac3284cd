import { build } from "esbuild"
import { fileURLToPath } from "node:url"

/** Bundles a module for the browser as an application's build would. Any import of Node's own makes it fail. */
export const bundle = async (contents: string): Promise<string> => {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) },
    bundle: true,
    platform: "browser",
    format: "esm",
    minify: true,
    write: false,
    // The package is found through its `exports`, not the workspace's `paths`.
    tsconfigRaw: {},
    logLevel: "silent"
  })
  return outputFiles.map((file) => file.text).join("")
}
