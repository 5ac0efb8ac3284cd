import { existsSync, readFileSync, statSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { text } from "node:stream/consumers"
import { describe, it, vi } from "vitest"
import { everythingStdio, listen, startOfficial } from "../src/servers/index.js"
import { entry, home, inline } from "./home.js"

const patiently = { timeout: 30_000 }

describe.concurrent("a server that is kept running", () => {
  it("keeps its state behind a private socket until it is stopped", async (test) => {
    const { json, run, write } = home(test)
    write(".mcp.json", { mcpServers: { s: entry() } })
    const starts = await Promise.all([1, 2].map(() => json("start", "s", "--env", "WORD=first", "--json")))
    test.expect(starts.map(({ wasRunning }) => wasRunning).sort()).toEqual([false, true])
    const socket = starts[0].log.replace(/log$/, "sock")
    test.expect([socket, dirname(socket)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700])

    const { pid } = await json("call", "s", "where")
    test.expect(await json("call", "s", "where")).toMatchObject({ pid, count: 2, word: "first" })
    const other = await run("call", "s", "where", "--env", "WORD=other")
    test
      .expect([JSON.parse(other.stdout).word, other.stderr])
      .toEqual(["other", test.expect.stringContaining("other settings")])
    test.expect(await json("servers", "--json")).toMatchObject([{ name: "s", state: "running" }])

    test.expect(await run("stop", "s")).toEqual({ code: 0, stdout: "Stopped s.\n", stderr: "" })
    test.expect(() => process.kill(pid, 0)).toThrow()
    test.expect([existsSync(socket), (await json("call", "s", "where")).count]).toEqual([false, 1])
  })

  it("passes on questions, cancellation, and each failure's own exit code", async (test) => {
    const { folder, json, run } = home(test)
    const LOG = join(folder, "log")
    await json("start", inline, "--env", `LOG=${LOG}`, "--json")
    test
      .expect(await json("call", inline, "ask", "--answer", "word=hi"))
      .toEqual({ action: "accept", content: { word: "hi" } })
    test.expect((await run("call", inline, "hang", "--timeout", "2s")).code).toBe(6)
    const crashed = await run("call", inline, "crash", "--json")
    test.expect([crashed.code, JSON.parse(crashed.stdout).error.delivery]).toEqual([3, "unknown"])
    test.expect((await json("call", inline, "where")).count).toBe(1)
    test.expect(readFileSync(LOG, "utf8")).toBe("start\nask\nhang\ncancelled\ncrash\nstart\nwhere\n")
  })

  it("passes on a call's log messages before its result", async (test) => {
    const { json, start } = home(test)
    await json("start", inline, "--json")
    const call = start("call", inline, "where", "logLines:=900", "--trace")
    // None may be lost to a reader that is behind when the command is done.
    call.child.stderr.pause()
    await call.shows(/"pid"/)
    call.child.stderr.resume()
    const { stderr } = await call.ended
    const arrived = [...stderr.matchAll(/^< .*("line \d+"|"content")/gm)].map(([, what]) => what)
    test.expect(arrived).toEqual([...Array.from({ length: 900 }, (_, index) => `"line ${index + 1}"`), '"content"'])
  })

  it("may be remote and stateless", async (test) => {
    const server = await startOfficial("stateless")
    const { json, run } = home(test)
    test.onTestFinished(server.stop)
    await json("start", server.url, "--json")
    test.expect((await run("info", server.url)).stdout).toContain("2026-07-28 (stateless era)")
    const read = await run("read", server.url, "demo://planets/mars", "--trace")
    test.expect([read.stdout, read.stderr.includes("POST")]).toEqual(["The planet mars\n", false])
    test.expect((await run("call", server.url, "log", "--level", "error")).stderr).toContain("at error level")
  })

  it("can be listened to, until it stops", async (test) => {
    const { json, run, start, write } = home(test)
    write(".mcp.json", { mcpServers: { s: everythingStdio } })
    await json("start", "s", "--json")
    const listener = start("listen", "s", "--level", "debug")
    await listener.shows(/Listening/)
    await run("call", "s", "toggle-simulated-logging")
    await listener.shows(/message/i)
    await run("stop", "s")
    test.expect((await listener.ended).code).toBe(3)
  })

  it("ends when it is idle, which the next command that uses it says", async (test) => {
    const { json, run } = home(test)
    const { log } = await json("start", inline, "--idle-timeout", "1s", "--json")
    await vi.waitFor(() => test.expect(existsSync(log.replace(/log$/, "sock"))).toBe(false), patiently)
    await run("servers")
    test.expect((await run("call", inline, "where")).stderr).toContain("has gone with its state")
    test.expect((await run("call", inline, "where")).stderr).toBe("")
  })

  it("says once that its process has died", async (test) => {
    const { json, run } = home(test)
    await json("start", inline, "--json")
    await run("call", inline, "crash")
    test.expect((await run("call", inline, "where")).stderr).toContain("has lost its state")
    test.expect((await run("call", inline, "where")).stderr).toBe("")
  })

  it("says so of a stateless program too", async (test) => {
    const { json, run, write } = home(test)
    const program = `import { createInterface } from "node:readline"
      for await (const line of createInterface({ input: process.stdin })) {
        const { id, method } = JSON.parse(line)
        if (method === "tools/call") process.exit(1)
        const result = { supportedVersions: ["2026-07-28"], capabilities: { tools: {} }, tools: [{ name: "crash", inputSchema: {} }] }
        if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }))
      }`
    write(".mcp.json", { mcpServers: { s: { command: process.execPath, args: [write("s.mjs", program)] } } })
    await json("start", "s", "--json")
    test.expect(await run("info", "s")).toMatchObject({ stdout: test.expect.stringContaining("stateless"), stderr: "" })
    await run("call", "s", "crash")
    test.expect((await run("tools", "s")).stderr).toContain("has lost its state")
  })

  it("says that its session was replaced", async (test) => {
    let session = "first"
    const server = await listen(async (request, response) => {
      const { id, method } = JSON.parse((await text(request)) || "{}")
      if (id === undefined) return response.writeHead(method ? 202 : 405).end()
      if (method !== "initialize" && request.headers["mcp-session-id"] !== session) return response.writeHead(404).end()
      const result = { protocolVersion: "2025-11-25", capabilities: { tools: {} }, tools: [] }
      response.writeHead(200, { "content-type": "application/json", "mcp-session-id": session })
      response.end(JSON.stringify({ jsonrpc: "2.0", id, result }))
    })
    test.onTestFinished(server.stop)
    const { json, run, runIn } = home(test)
    await json("start", server.url, "--revision", "2025-11-25", "--json")
    session = "second"
    test.expect((await run("tools", server.url, "--json")).stderr).toContain("has lost its state")
    test.expect((await run("tools", server.url, "--json")).stderr).toBe("")
    test.expect((await runIn("other", "tools", server.url, "--json")).stderr).toContain("started in another project")
  })

  it("does not serve another project from the folder that it started in", async (test) => {
    const { runIn, write } = home(test)
    write(".claude.json", { mcpServers: { s: entry() } })
    await runIn("a", "start", "s")
    const [below, other] = [await runIn("a/src", "call", "s", "where"), await runIn("b", "call", "s", "where")]
    test.expect([below, other].map(({ stdout }) => basename(JSON.parse(stdout).cwd))).toEqual(["a", "b"])
    test.expect([below.stderr, other.stderr]).toEqual(["", test.expect.stringContaining("in another project")])
  })

  it("heals a stale socket", async (test) => {
    const { json, run } = home(test)
    process.kill((await json("start", inline, "--json")).pid, "SIGKILL")
    const again = await json("start", inline, "--json")
    test.expect(again.wasRunning).toBe(false)
    process.kill(again.pid, "SIGKILL")
    test
      .expect(await run("call", inline, "where"))
      .toMatchObject({ code: 0, stderr: test.expect.stringContaining("has gone") })
    test.expect(existsSync(again.log.replace(/log$/, "sock"))).toBe(false)
  })

  it("reports a server that cannot start", async (test) =>
    test.expect(await home(test).run("start", "stdio:no-such-program")).toMatchObject({
      code: 3,
      stderr: test.expect.stringContaining("there is no such program")
    }))
})
