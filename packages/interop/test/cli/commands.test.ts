import { createMcpHandler, McpServer } from "@modelcontextprotocol/server"
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { afterAll, describe, it, vi } from "vitest"
import { approve } from "../../src/oauth/person.js"
import { startProtected } from "../../src/oauth/provider.js"
import { everythingStdio, listen, noteUri, startEverything, startOfficial } from "../../src/servers/index.js"
import { toListener } from "../../src/servers/official.js"
import { sandbox } from "./emcp.js"

const [everything, stateless] = await Promise.all([startEverything(), startOfficial("stateless")])
afterAll(() => Promise.all([everything.stop(), stateless.stop()]))

const printed = (stdout: string) => ({ code: 0, stdout, stderr: "" })
const patiently = { timeout: 30_000 }

describe.concurrent("emcp", { timeout: 120_000 }, () => {
  it("describes a server and lists what it has", async (test) => {
    const { run } = sandbox(test)
    const short = everything.url.replace("http://", "")
    test.expect((await run("info", short)).stdout).toContain("Revision  2025-11-25 (session era)")
    test.expect((await run("tools", short)).stdout).toContain("get-sum  a b\n    Returns the sum of two numbers\n")
    test
      .expect(await run("resources", stateless.url))
      .toEqual(printed("demo://note  text/plain\ndemo://planets/{name}  text/plain (template)\n"))
    test.expect(JSON.parse((await run("--json", "prompts", stateless.url)).stdout)).toMatchObject([{ name: "greet" }])
  })

  it("takes a list that the server does not know for an empty one", async (test) => {
    const bare = createMcpHandler(() => new McpServer({ name: "bare", version: "1" }))
    const server = await listen(toListener(bare.fetch))
    test.onTestFinished(() => server.stop().then(bare.close))
    const result = await sandbox(test).run("resources", server.url)
    test.expect(result).toEqual({ code: 0, stdout: "", stderr: "The server has no resources.\n" })
  })

  it("reads a resource, and gets a prompt", async (test) => {
    const { run } = sandbox(test)
    test.expect(await run("read", stateless.url, "demo://planets/mars")).toEqual(printed("The planet mars\n"))
    test.expect(await run("prompt", stateless.url, "greet", "language=1")).toEqual(printed("user:\nGreet me in 1\n"))
  })

  it("calls a tool with typed pairs over --args from standard input", async (test) => {
    const { child, ended } = sandbox(test).start("call", "--args", "-", stateless.url, "add", "--json", "b=2.5")
    child.stdin.end('\ufeff{"a": 1, "b": 0}\r\n')
    test.expect(JSON.parse((await ended).stdout)).toMatchObject({ structuredContent: { sum: 3.5 } })
  })

  it("passes on no control character", async (test) => {
    const result = await sandbox(test).run("call", stateless.url, "echo", "message=\x1b]0;title\x07\x9b")
    test.expect(result).toEqual(printed("Echo: \\u001b]0;title\\u0007\\u009b\n"))
  })

  it("shows the server's log from the level asked for", async (test) => {
    test.expect(await sandbox(test).run("call", stateless.url, "log", "--level", "info")).toEqual({
      ...printed("Logged\n"),
      stderr: "info A message at info level\nerror A message at error level\n"
    })
  })

  it("saves an image beside a file of the same name", async (test) => {
    const { folder, run } = sandbox(test)
    writeFileSync(join(folder, "mcp-get-tiny-image.png"), "mine")
    test.expect((await run("call", everything.url, "get-tiny-image")).stdout).toContain("mcp-get-tiny-image-2.png")
    test.expect(readFileSync(join(folder, "mcp-get-tiny-image.png"), "utf8")).toBe("mine")
    test.expect(readFileSync(join(folder, "mcp-get-tiny-image-2.png"), "latin1").slice(0, 4)).toBe("\x89PNG")
  })

  it("has an exit code for each kind of failure", async (test) => {
    const { run } = sandbox(test)
    const silent = await listen(() => {})
    test.onTestFinished(silent.stop)
    test.expect(await run("call", stateless.url, "fail")).toMatchObject({ code: 1, stdout: "It failed\n" })
    test.expect(await run("call", everything.url, "get_summ")).toMatchObject({
      code: 2,
      stderr: 'emcp: The server has no tool "get_summ". Did you mean get-sum?\n'
    })
    const declined = await run("read", stateless.url, "demo://nothing", "--json")
    test.expect([declined.code, JSON.parse(declined.stdout)]).toMatchObject([5, { error: { kind: "declined" } }])
    test.expect((await run("info", silent.url, "--timeout=50ms", "--revision=2025-06-18")).code).toBe(6)
  })

  it("answers a form from --answer, and dismisses it when nobody can be asked", async (test) => {
    const { run } = sandbox(test)
    const answered = await run("call", stateless.url, "ask-form", "--answer", "name=Zoë")
    test.expect(JSON.parse(answered.stdout)).toEqual({ action: "accept", content: { name: "Zoë" } })
    test.expect(JSON.parse((await run("call", stateless.url, "ask-form")).stdout)).toEqual({ action: "cancel" })
  })

  it("cancels the call and ends the session on SIGINT", async (test) => {
    const server = await startOfficial("session")
    test.onTestFinished(server.stop)
    const { child, ended } = sandbox(test).start("call", server.url, "wait")
    const seen = () => server.seen.map(({ method, verb }) => method ?? verb)
    await vi.waitFor(() => test.expect(seen()).toContain("tools/call"), patiently)
    child.kill("SIGINT")
    test.expect((await ended).code).toBe(130)
    test.expect(seen().slice(-2).sort()).toEqual(["DELETE", "notifications/cancelled"])
  })

  it("listens, and ends quietly when its reader has gone", async (test) => {
    const { run, start } = sandbox(test)
    const { child, ended, shows } = start("listen", stateless.url, noteUri, "--json")
    await shows(/Listening/)
    await run("call", stateless.url, "write-note", "note=1")
    const [line] = await shows(/\{.*\}(?=\n)/)
    test.expect(JSON.parse(line)).toMatchObject({ method: "notifications/resources/updated", params: { uri: noteUri } })
    child.stdout.destroy()
    await run("call", stateless.url, "write-note", "note=2")
    test.expect(await ended).toMatchObject({ code: 0, stderr: `Listening to ${stateless.url}. Ctrl-C stops.\n` })
  })

  it("reads a config file as people save it, and names the line of a broken one", async (test) => {
    const server = await startOfficial("stateless")
    test.onTestFinished(server.stop)
    const { folder, run } = sandbox(test, { KEY: "k=1" })
    const entry = { url: server.url, headers: { "X-Key": "${env:KEY}" } }
    const clean = JSON.stringify({ mcpServers: { café: entry } }, undefined, 2)
    const saved = `\ufeff// Café\n${clean.replace(/\n}$/, ",\n}")}\n`.replaceAll("\n", "\r\n")
    mkdirSync(join(folder, "Mes réglages"))
    const callWith = (file: string, text: string) => {
      writeFileSync(join(folder, file), text)
      return run("call", "café", "echo", "message=é", "--config", file, "-H", "X-Other: ${KEY}", "--token", "${KEY}")
    }
    test.expect(await callWith("clean.json", clean)).toEqual(printed("Echo: é\n"))
    test.expect(await callWith("Mes réglages/mcp (1).json", saved)).toEqual(printed("Echo: é\n"))
    const sent = server.seen.map(({ headers }) => [headers["x-key"], headers["x-other"], headers.authorization].join())
    test.expect(new Set(sent)).toEqual(new Set(["k=1,k=1,Bearer k=1"]))
    test.expect(await callWith("broken.json", saved.replace('/mcp",', '/mcp"'))).toMatchObject({
      code: 2,
      stderr: "emcp: broken.json, line 6, column 7: a comma is missing before this.\n"
    })
  })

  it("starts a local server that a project file names", async (test) => {
    const { folder, run } = sandbox(test)
    writeFileSync(join(folder, ".mcp.json"), JSON.stringify({ mcpServers: { local: everythingStdio } }))
    test.expect(await run("call", "local", "echo", "message=hi")).toMatchObject({ code: 0, stdout: "Echo: hi\n" })
  })

  it("stops listening when a local server has died", async (test) => {
    const { folder, start } = sandbox(test)
    const args = ["--import", "data:text/javascript,console.error('pid',process.pid)", ...everythingStdio.args]
    writeFileSync(join(folder, ".mcp.json"), JSON.stringify({ mcpServers: { local: { ...everythingStdio, args } } }))
    const { ended, shows } = start("listen", "local", "--revision", "2025-11-25")
    const [, pid] = await shows(/pid (\d+)\n.*Listening/s)
    process.kill(Number(pid), "SIGKILL")
    test.expect(await ended).toMatchObject({ code: 3, stderr: test.expect.stringContaining("listener has stopped") })
  })

  it("says so when there is nothing to sign in to", async (test) => {
    const result = await sandbox(test).run("login", everything.url, "--sign-in", "link")
    test.expect(result).toEqual(printed("The server has no sign-in, and lets you in without one.\n"))
  })

  it("signs in, stays signed in, and signs out", async (test) => {
    const server = await startProtected({ era: "session", tokenSeconds: 600 })
    test.onTestFinished(server.stop)
    const { folder, run, start } = sandbox(test)
    const login = start("login", server.url, "--sign-in", "link")
    await approve((await login.shows(/http\S+(?=\n)/))[0])
    test.expect(await login.ended).toMatchObject({ code: 0, stdout: test.expect.stringContaining("Signed in") })
    test.expect(readdirSync(join(folder, "effect-mcp-client"))).toEqual(["credentials.json"])
    test.expect(await run("call", server.url, "echo", "message=hi")).toEqual(printed("Echo: hi\n"))
    test.expect(await run("logout", server.url)).toEqual(printed("Signed out. The tokens were revoked.\n"))
    test.expect(await run("doctor", server.url)).toMatchObject({
      code: 4,
      stdout: test.expect.stringMatching(/fail +auth .*\n +Run emcp login/)
    })
  })

  it("has a doctor that finds the step at fault", async (test) => {
    const { run } = sandbox(test)
    const examine = async (url: string) => {
      const { code, stdout } = await run("doctor", url, "--json")
      const steps: Array<{ status: string; remedy?: string }> = JSON.parse(stdout).steps
      return [code, steps.map(({ status }) => status).join(" "), ...steps.flatMap(({ remedy }) => remedy ?? [])]
    }
    const hangsUp = await listen((request) => request.socket.destroy())
    test.onTestFinished(hangsUp.stop)
    const { origin } = new URL(everything.url)
    test.expect(await examine(stateless.url)).toEqual([0, "ok skip ok ok ok ok"])
    test.expect((await examine(hangsUp.url)).slice(0, 2)).toEqual([3, "fail skip skip skip skip skip"])
    const gateway = await listen((_, response) => response.writeHead(500).end())
    test.onTestFinished(gateway.stop)
    test
      .expect(await examine(gateway.url))
      .toEqual([5, "ok skip ok fail skip skip", test.expect.stringContaining("See their logs")])
    test.expect(await examine(origin.replace("http", "https"))).toEqual([3, "ok fail skip skip skip skip"])
    test.expect(await examine(origin)).toEqual([5, "ok skip ok fail skip skip", `Try ${origin}/mcp, which answers.`])
  })

  describe.runIf(process.platform === "linux")("on a terminal", () => {
    it("asks a form's questions, in colour", async (test) => {
      const { child, ended, shows } = sandbox(test).onTerminal("call", stateless.url, "ask-form")
      await shows(/required > /)
      child.stdin.write("\rZoë\r\r")
      const { stdout } = await ended
      test.expect(stdout).toContain("\x1b[31mname is required.")
      test.expect(stdout).toContain('{"action":"accept","content":{"name":"Zoë"}}')
    })

    it("draws progress until Ctrl-C", async (test) => {
      const { onTerminal } = sandbox(test)
      const { child, ended, shows } = onTerminal("call", stateless.url, "count", "to=1000", "pauseMs=50")
      await shows(/░ +[1-9]\d?%/)
      child.stdin.write("\x03")
      test.expect(await ended).toMatchObject({ code: 130, stdout: test.expect.stringContaining("Cancelled.") })
    })

    it("obeys NO_COLOR", async (test) => {
      const { stdout } = await sandbox(test, { NO_COLOR: "1" }).onTerminal("--help").ended
      test.expect([stdout.includes("doctor <server>"), stdout.includes("\x1b")]).toEqual([true, false])
    })
  })
})
