/** Windows is not run: these show what Node would be asked to do there. */
import { execFileSync } from "node:child_process"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { expect, it } from "vitest"
import { environmentOf } from "../../src/stdio/environment.js"
import { tempDir } from "../wire/harness.js"

it("gives one variable for each name, whatever its case", () => {
  const host = { Path: "host", SystemRoot: "C:\\Windows", "ProgramFiles(x86)": "x86", Temp: "t", MY_TOKEN: "secret" }
  const expected = { SystemRoot: "C:\\Windows", "ProgramFiles(x86)": "x86", PATH: "mine" }
  expect(environmentOf({ PATH: "mine", TEMP: undefined }, host, "win32")).toEqual(expected)
  expect(environmentOf({ Path: "mine" }, { PATH: "host" }, "linux")).toEqual({ PATH: "host", Path: "mine" })
})

it("starts a .cmd program unseen, with quoted arguments, and kills it only while it runs", () => {
  const command = join(tempDir(), "npx.cmd")
  writeFileSync(command, "")
  const script = `
    import cp from "node:child_process"
    import { syncBuiltinESMExports } from "node:module"
    import * as Effect from "effect/Effect"
    Object.defineProperty(process, "platform", { value: "win32" })
    const [calls, { spawn }] = [[], cp]
    cp.spawn = (...call) => (calls.push(call), spawn("sleep", ["30"]))
    cp.spawnSync = (...call) => (calls.push(call), { status: 1 })
    syncBuiltinESMExports()
    const { start } = await import("./dist/node/src/stdio/spawn.js")
    const started = start({ command: ${JSON.stringify(command)}, args: ["a b", "x&calc", "%PATH%"], env: { PATHEXT: ".cmd" } })
    const use = (child) => Effect.all([child.kill("SIGTERM"), child.fate, child.kill("SIGKILL")])
    await Effect.runPromise(Effect.scoped(Effect.flatMap(started, use)))
    console.log(JSON.stringify(calls))`
  const cwd = fileURLToPath(new URL("../../../..", import.meta.url))
  const calls = JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd }).toString())
  expect(calls).toMatchObject([
    ["cmd.exe", expect.anything(), { windowsHide: true, detached: false, windowsVerbatimArguments: true }],
    [expect.stringMatching(/taskkill\.exe$/), ["/pid", expect.any(String), "/T", "/F"], { windowsHide: true }]
  ])
  expect(calls[0][1].at(-1)).toContain('npx.cmd" "a b" "x&calc" ')
  expect(calls[0][1].at(-1)).not.toContain('"%PATH%"')
})
