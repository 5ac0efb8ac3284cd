// Several commands that use one kept server at the same time.
import { execFile } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { promisify } from "node:util"
import { describe, it, type TestContext, vi } from "vitest"
import { sandbox } from "./emcp.js"

const main = fileURLToPath(new URL("../../../../dist/cli/src/main.js", import.meta.url))
const fixture = fileURLToPath(new URL("../../command/server.mjs", import.meta.url))
const server = `stdio:'${process.execPath}' '${fixture}'`

const keeping = async (test: TestContext) => {
  const box = sandbox(test)
  const log = join(box.folder, "log")
  test.onTestFinished(
    async () => void (await promisify(execFile)(process.execPath, [main, "stop", "--all"], { env: box.env }))
  )
  test.expect(await box.run("start", server, "--env", `LOG=${log}`)).toMatchObject({ code: 0 })
  return { ...box, logged: () => readFileSync(log, "utf8") }
}

describe("a kept server", { timeout: 120_000 }, () => {
  it("goes on for others while one command reads nothing, which is then told what it missed", async (test) => {
    const { run, start } = await keeping(test)
    const listener = start("listen", server, "--json")
    await listener.shows(/Listening/)
    listener.child.kill("SIGSTOP")

    // More than the socket and every queue on the way can hold.
    const call = await run("call", server, "where", "logLines:=20000")
    test.expect([call.code, JSON.parse(call.stdout).count]).toEqual([0, 1])

    listener.child.kill("SIGCONT")
    await listener.shows(/"line 20000"/)
    listener.child.kill("SIGINT")
    const lines = (await listener.ended).stdout.trim().split("\n")
    const heard = lines.map((line) => JSON.parse(line).params)
    const dropped = heard.reduce((sum, params) => sum + (params.dropped ?? 0), 0)
    test.expect(dropped).toBeGreaterThan(0)
    test.expect(dropped + heard.filter(({ data }) => data).length).toBe(20_000)
  })

  it("tells two commands why a question that could be for either was dismissed", async (test) => {
    const { logged, run, start } = await keeping(test)
    const other = start("call", server, "hang")
    await vi.waitFor(() => test.expect(logged()).toContain("hang"), { timeout: 60_000 })

    const why = /several commands were using it/
    const asked = await run("call", server, "ask", "--answer", "word=hi")
    test.expect(JSON.parse(asked.stdout)).toEqual({ action: "cancel" })
    test.expect(asked.stderr).toMatch(why)
    await other.shows(why)

    other.child.kill("SIGINT")
    await vi.waitFor(() => test.expect(logged()).toContain("cancelled"), { timeout: 60_000 })
    const alone = await run("call", server, "ask", "--answer", "word=hi")
    test.expect(JSON.parse(alone.stdout)).toEqual({ action: "accept", content: { word: "hi" } })
  })
})
