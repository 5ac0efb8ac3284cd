// Runs the packed tarball in every runtime, and bundled in every way: `npm run test:runtimes`.
import { build, type BuildOptions } from "esbuild"
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { build as viteBuild } from "vite"
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest"
import { launch } from "../src/browser/launch.js"
import { condaBin } from "../src/conda.js"
import { run } from "../src/run.js"
import { serve } from "./server.js"

const timeout = 300_000
vi.setConfig({ testTimeout: timeout, hookTimeout: timeout })

/** Each comes from its maker's own package, into a project that lasts for this run. */
const runtimes = ["bun@1.5.0", "deno@2.9.6", "workerd@1.20261211.1"]

const root = fileURLToPath(new URL("../../..", import.meta.url))
const project = mkdtempSync(join(tmpdir(), "effect-mcp-client-"))
const env = {
  ...process.env,
  // `npm run` and vitest pass down variables that would lead npm and Node back into this workspace.
  NODE_PATH: undefined,
  npm_config_local_prefix: undefined,
  DENO_DIR: join(project, ".deno"),
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1"
}
const inProject = (command: string, ...args: Array<string>) => run(command, args, { cwd: project, env })
const bin = (name: string) => join(project, "node_modules/.bin", name)
const node = async (major: number) =>
  process.version.startsWith(`v${major}.`) ? process.execPath : join(await condaBin([`nodejs=${major}`]), "node")

const write = (name: string, text: string) => (writeFileSync(join(project, name), text), join(project, name))

const bundle = (entry: string, options: BuildOptions) =>
  build({ entryPoints: [entry], absWorkingDir: project, bundle: true, logLevel: "error", ...options })

beforeAll(async () => {
  // A copy without the scripts, since npm would otherwise build again under the feet of other checks.
  const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
  for (const folder of manifest.files) cpSync(join(root, folder), join(project, "source", folder), { recursive: true })
  write("source/package.json", JSON.stringify({ ...manifest, scripts: {} }))
  write("package.json", JSON.stringify({ private: true, type: "module" }))
  const tarball = (await inProject("npm", "pack", "--silent", "./source")).trim()
  await run("npm", ["install", "--no-audit", "--prefer-offline", `./${tarball}`, ...runtimes], {
    cwd: project,
    env,
    timeout
  })
  cpSync(new URL("scenario.mjs", import.meta.url), join(project, "scenario.mjs"))
})

afterAll(() => rmSync(project, { recursive: true }))

/** `start` runs the scenario against `url`, and gives what was printed. */
const check = async (start: (url: string) => Promise<string>, tenants = 10) => {
  const { seen, url } = await serve(join(project, "site"))
  expect(JSON.parse(await start(url))).toEqual({
    echo: "Echo: héllo",
    count: "Counted to 3",
    progress: [1, 2, 3],
    live: true,
    grouped: "Echo: all"
  })
  const calls = seen.filter(({ method }) => method === "tools/call")
  expect(calls.filter(({ params }) => params.name === "count")).toHaveLength(1)
  expect(seen.some(({ headers }) => "last-event-id" in headers)).toBe(true)
  const own = calls.filter(({ headers, params }) => headers.authorization === `Bearer ${params.arguments.message}`)
  expect(own).toHaveLength(tenants)
}

const imports = (entry: string) => `
  import * as api from "effect-mcp-client/${entry}"
  import { scenario } from "./scenario.mjs"`

describe.for(["web", "promise"])("/%s", (entry) => {
  const program = (url: string) => write("main.mjs", `${imports(entry)}\nscenario(api, "${url}").then(console.log)`)

  it.for([20, 24])("on Node %i", (major) => check(async (url) => inProject(await node(major), program(url))))

  it("on Bun", () => check((url) => inProject(bin("bun"), "--no-install", program(url))))

  it("on Deno", () => {
    const allowed = ["--allow-net=127.0.0.1", "--allow-read=.", ...(entry === "promise" ? ["--allow-env"] : [])]
    return check((url) => inProject(bin("deno"), "run", "--no-prompt", ...allowed, program(url)))
  })

  describe.for(["cjs", "esm"] as const)("bundled to %s", (format) => {
    const out = format === "cjs" ? "bundle.cjs" : "bundle.mjs"

    it("by esbuild", () =>
      check(async (url) => {
        await bundle(program(url), { format, platform: "node", outfile: out })
        return inProject(process.execPath, out)
      }))

    it("by Vite", () =>
      check(async (url) => {
        await viteBuild({
          root: project,
          configFile: false,
          logLevel: "error",
          ssr: { noExternal: true },
          build: { ssr: program(url), outDir: "vite", rollupOptions: { output: { format, entryFileNames: out } } }
        })
        return inProject(process.execPath, join("vite", out))
      }))
  })
})

it.for([
  ["loads ES modules", []],
  ["does not", ["--no-experimental-require-module"]]
] as const)("/promise through a require() that %s", ([, flags]) =>
  check(async (url) => {
    const program = `const api = require("effect-mcp-client/promise")
      import("./scenario.mjs").then(({ scenario }) => scenario(api, "${url}")).then(console.log)`
    return inProject(await node(24), ...flags, write("main.cjs", program))
  })
)

it.for([
  ["web", "no_nodejs_compat", "browser"],
  ["web", "nodejs_compat", "browser"],
  ["promise", "nodejs_compat", "browser"],
  ["promise", "nodejs_compat", "node"]
] as const)("/%s on workerd with %s, bundled for %s", ([entry, flag, platform]) =>
  check(
    async (url) => {
      // workerd lets no request use the I/O of another, so several run side by side, each with a client of its own.
      const worker = `${imports(entry)}
        const more = ${platform === "node" ? "{ fetch }" : "{}"}
        export default {
          async fetch() {
            const client = await api.connect("${url}", more)
            await Promise.all(Array.from({ length: 20 }, () => client.callTool("echo", { message: "beside" })))
            await client.close()
            return new Response()
          },
          async test(_, { self }) {
            await Promise.all(Array.from({ length: 10 }, () => self.fetch("http://self/")))
            console.log(await scenario(api, "${url}", more))
          }
        }`
      // Wrangler sets this condition.
      const conditions = platform === "browser" ? ["workerd"] : []
      await bundle(write("worker.mjs", worker), { format: "esm", platform, conditions, outfile: "worker.js" })
      const config = `using Workerd = import "/workerd/workerd.capnp";
        const config :Workerd.Config = (services = [
          (name = "main", worker = (
            modules = [(name = "worker.js", esModule = embed "worker.js")],
            bindings = [(name = "self", service = "main")],
            compatibilityDate = "2026-06-01", compatibilityFlags = ["${flag}"])),
          (name = "internet", network = (allow = ["127.0.0.1/32"]))
        ]);`
      return inProject(bin("workerd"), "test", write("config.capnp", config))
    },
    flag === "nodejs_compat" ? 10 : 0
  )
)

it("/web in Chromium", () =>
  check(async (url) => {
    const page = write("page.mjs", `${imports("web")}\nexport const start = (url) => scenario(api, url)`)
    await bundle(page, { format: "esm", platform: "browser", splitting: true, outdir: "site" })
    const browser = await launch()
    onTestFinished(() => browser.close())
    const tab = await browser.newPage()
    await tab.goto(new URL("/", url).href)
    return tab.evaluate(`import("/page.js").then(({ start }) => start("${url}"))`)
  }, 0))
