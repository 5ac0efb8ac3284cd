// Runs the official conformance suite against the built package. Names as arguments run only those scenarios.
import * as Effect from "effect/Effect"
import { build } from "esbuild"
import { execFile } from "node:child_process"
import { once } from "node:events"
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { createRequire } from "node:module"
import { createServer } from "node:net"
import { availableParallelism, tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { createInterface } from "node:readline"
import { fileURLToPath } from "node:url"
import { z } from "zod"
import { portOf } from "../servers/listen.js"
import { Checks, type Ending, problemsOf } from "./verdict.js"

const here = (name: string) => fileURLToPath(new URL(name, import.meta.url))
const suite = dirname(createRequire(import.meta.url).resolve("@modelcontextprotocol/conformance/package.json"))
const work = mkdtempSync(join(tmpdir(), "conformance-"))
process.on("exit", () => rmSync(work, { recursive: true, force: true }))

const node = (args: ReadonlyArray<string>, timeout: number, env: NodeJS.ProcessEnv = {}) =>
  new Promise<Ending & { readonly stdout: string }>((resolve) => {
    const options = { cwd: work, timeout, env: { ...process.env, ...env }, maxBuffer: 2 ** 26 }
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error === null ? 0 : (error.code ?? error.signal ?? 1), stdout, stderr })
    )
  })

const conformance = (...args: ReadonlyArray<string>) =>
  node(["--import", import.meta.resolve("./globSync.mjs"), join(suite, "dist/index.js"), ...args], 300_000)

const namesIn = (list: string) => Array.from(list.matchAll(/^ {2}- (\S+)/gm), ([, name = ""]) => name)

const requiredBy = (revision: string) =>
  namesIn(/^client:$(.*?)^\w/ms.exec(readFileSync(join(suite, `requirements/${revision}.yaml`), "utf8"))?.[1] ?? "")

// As one file, the driver starts in a third of the time.
await build({
  entryPoints: [here("driver.ts")],
  outfile: join(work, "driver.mjs"),
  bundle: true,
  platform: "node",
  format: "esm",
  tsconfigRaw: {},
  banner: { js: `import { createRequire as from_ } from "node:module"; const require = from_(import.meta.url);` }
})
// The suite splits its command at spaces, so the command holds no path.
copyFileSync(here("relay.mjs"), join(work, "relay.mjs"))

const listed = await conformance("list", "--client")
if (listed.status !== 0) throw new Error(listed.stderr)
const sets = [
  { title: "2025-11-25", flag: "--requirements", scenarios: requiredBy("2025-11-25"), size: 18 },
  { title: "2026-07-28", flag: "--requirements", scenarios: requiredBy("2026-07-28"), size: 32 },
  { title: "all", flag: "--suite", scenarios: namesIn(listed.stdout), size: 48 }
]

const cores = availableParallelism()
const slots = Effect.unsafeMakeSemaphore(cores)
const Job = z.object({ url: z.string(), env: z.object({ MCP_CONFORMANCE_SCENARIO: z.string() }).catchall(z.string()) })

/** Serves relay.mjs while the suite runs, and gives how the driver ended in each scenario. */
const drive = async (flag: string, title: string, scenarios: ReadonlyArray<string>) => {
  const endings = new Map<string, Ending>()
  const server = createServer(async (socket) => {
    const { env, url } = Job.parse(JSON.parse((await once(createInterface(socket), "line"))[0]))
    const scenario = env.MCP_CONFORMANCE_SCENARIO
    // `sse-retry` is timed, so it has the machine to itself.
    const turn = slots.withPermits(scenario === "sse-retry" ? cores : 1)
    const driver = Effect.promise(() => node(["driver.mjs", url], 60_000, env))
    if (scenarios.includes(scenario)) endings.set(scenario, await Effect.runPromise(turn(driver)))
    socket.end()
  }).listen(0, "127.0.0.1")
  await once(server, "listening")
  const command = `node relay.mjs ${portOf(server.address())}`
  // The suite's own status also counts the scenarios that were not asked for.
  const { stderr } = await conformance("client", flag, title, "--command", command, "--timeout", "280000", "-o", title)
  server.close()
  if (endings.size < scenarios.length) console.error(stderr.slice(-2000))
  return endings
}

const checksOf = (title: string, scenario: string) => {
  const files = readdirSync(join(work, title), { recursive: true, encoding: "utf8" })
  const file = files.find(
    (path) => path.replace(/-\d{4}-[\d-]+T[\d-]+Z.checks\.json$/, "").replace("\\", "/") === scenario
  )
  return file === undefined ? [] : Checks.parse(JSON.parse(readFileSync(join(work, title, file), "utf8")))
}

const only = process.argv.slice(2)
let passed = 0
let failed = 0
for (const { flag, scenarios: all, size, title } of sets) {
  if (all.length !== size) throw new Error(`Expected ${size} scenarios in ${title}, and found ${all.length}`)
  const scenarios = all.filter((name) => only.length === 0 || only.includes(name))
  if (scenarios.length === 0) continue
  const endings = await drive(flag, title, scenarios)
  const bad = scenarios.filter((scenario) => {
    const problems = problemsOf(scenario, checksOf(title, scenario), endings.get(scenario))
    if (problems.length > 0) console.log([`FAILED ${scenario}`, ...problems].join("\n  "))
    return problems.length > 0
  })
  console.log(`${flag} ${title}: ${scenarios.length - bad.length} of ${scenarios.length}`)
  passed += scenarios.length - bad.length
  failed += bad.length
}
console.log(`${passed} passed, ${failed} failed`)
process.exitCode = failed > 0 || passed === 0 ? 1 : 0
