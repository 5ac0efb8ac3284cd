import { build } from "esbuild"
import { expect, it } from "vitest"
import { bundle } from "../src/browser/bundle.js"

it.for(["", "/auth", "/testing", "/ai"])("all of effect-mcp-client%s bundles for the browser", async (entry) => {
  const code = await bundle(`export * from "effect-mcp-client${entry}"`)
  expect(code).toContain("export{")
  expect(code).not.toMatch(/["'`]node:\w/)
})

it.for(["/v4", "/v4/testing", "/v4/PlatformWire"])(
  "all of effect-mcp-client%s bundles for the browser",
  async (entry) => {
    const { outputFiles } = await build({
      stdin: { contents: `export * from "effect-mcp-client${entry}"`, resolveDir: import.meta.dirname },
      bundle: true,
      platform: "browser",
      format: "esm",
      write: false,
      tsconfigRaw: {},
      alias: { effect: "effect4" }
    })
    expect(outputFiles[0].text).toContain("export {")
    expect(outputFiles[0].text).not.toMatch(/from "node:/)
  }
)

it("an entry point that needs Node does not", async () => {
  await expect(bundle(`export * from "effect-mcp-client/node"`)).rejects.toThrow(/Could not resolve "node:/)
})

it("/node bundles for Node with no @effect/platform installed", async () => {
  const { errors } = await build({
    stdin: { contents: `export { NodeMcpClient } from "effect-mcp-client/node"`, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    format: "esm",
    write: false,
    logLevel: "silent",
    tsconfigRaw: {},
    alias: { "@effect/platform": "not-installed" }
  })
  expect(errors).toEqual([])
})
