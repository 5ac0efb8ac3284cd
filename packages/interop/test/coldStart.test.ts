// What a program that uses the Promise API loads, and what it may do with the bundle.
import { build, type BuildOptions } from "esbuild"
import { execFile } from "node:child_process"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { expect, it, onTestFinished } from "vitest"
import { startOfficial } from "../src/servers/index.js"
import { started } from "./servers/support.js"

/** Bundles a program that has `connect`, `signInStatus` and `url`, runs it, and gives what it printed. */
const runBundled = async (format: "cjs" | "esm", body: string, more?: BuildOptions) => {
  const { url } = await started(startOfficial("session"))
  const dir = mkdtempSync(join(tmpdir(), "bundled-"))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  const contents = `
    import { connect, signInStatus } from "effect-mcp-client/promise"
    const url = ${JSON.stringify(url)}
    void (async () => { ${body} })()`
  const outfile = join(dir, format === "cjs" ? "main.cjs" : "main.mjs")
  const stdin = { contents, resolveDir: import.meta.dirname }
  await build({ stdin, outfile, format, bundle: true, platform: "node", logLevel: "error", ...more })
  const env = { HOME: dir, XDG_CONFIG_HOME: dir }
  return (await promisify(execFile)(process.execPath, [outfile], { env })).stdout
}

const call = `
  const client = await connect(url)
  console.log((await client.callTool("echo", { message: "hi" })).content[0].text)
  await client.close()`

it.each(["cjs", "esm"] as const)("calls a tool and reads stored credentials when bundled to %s", async (format) => {
  const printed = await runBundled(format, `${call}; console.log(typeof (await signInStatus(url, { oauth: true })))`)
  expect(printed).toBe("Echo: hi\nobject\n")
})

it("makes a plain call without the modules of Node that TLS, stdio, signing and OAuth need", async () => {
  const entry = new URL("../../../dist/promise/src/index.js", import.meta.url).href
  const unbundled = { alias: { "effect-mcp-client/promise": entry }, external: [entry] }
  const loaded = (await runBundled("esm", `${call}; console.log(process.moduleLoadList.join("\\n"))`, unbundled))
    .split("\n")
    .map((line) => line.replace("NativeModule ", ""))
  expect(loaded).toContain("net")
  expect(loaded.filter((name) => /^(tls|https?|http2|zlib|crypto|child_process)$|undici/.test(name))).toEqual([])
})
