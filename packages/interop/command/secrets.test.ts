import { readFileSync } from "node:fs"
import { describe, it } from "vitest"
import { listen } from "../src/servers/index.js"
import { entry, home } from "./home.js"

describe.concurrent("a secret that the command was given", () => {
  it("does not come back from a remote server that repeats its request", async (test) => {
    const server = await listen(({ headers, url }, response) =>
      response.writeHead(400).end(`\x1b[2J ${decodeURIComponent(url ?? "")} ${headers["x-tenant"]}`)
    )
    test.onTestFinished(server.stop)
    const { host, run, write } = home(test)
    const url = server.url.replace("/mcp", "/s/HUSH-path/mcp?k=HUSH%2Fquery")
    write(".mcp.json", { mcpServers: { s: { url, headers: { "X-Tenant": "HUSH-header" } } } })
    const said = [JSON.stringify((await host("s")).opened.error)]
    for (const line of [
      "servers --check",
      "servers --check --json",
      "doctor s --debug",
      `doctor ${url} --json`,
      "tools s --json"
    ]) {
      const { stderr, stdout } = await run(...line.split(" "))
      said.push(stdout + stderr)
    }
    for (const words of said) {
      test.expect(words).toContain("/s/<redacted>/mcp")
      test.expect(["HUSH", "\x1b"].filter((sign) => words.includes(sign))).toEqual([])
    }
  })

  it("does not come back from a program, nor reach the log of a kept one", async (test) => {
    const { json, run, write } = home(test)
    const tell = "console.error('got', process.argv.slice(2).join(' '), process.env.DB, process.env.SHOP)"
    const preload = `--require=${write("tell.cjs", tell)}`
    const TOOLS = write("tools.json", [{ name: "t", description: "Uses HUSH-flag-1", inputSchema: {} }])
    const { args, command, env } = entry({ DB: "postgres://me:HUSH-password@db/x", SHOP: "HUSH-env-1", TOOLS })
    const s = { command, args: [preload, ...args, "--api-key", "HUSH-flag-1", "HUSH-bare-1", "readonly"], env }
    write(".mcp.json", { mcpServers: { s, line: { command: "run HUSH-line-1" } } })
    const { stderr, stdout } = await run("tools", "s", "--trace")
    const log = readFileSync((await json("start", "s", "--json")).log, "utf8")
    for (const words of [stderr, log]) test.expect(words).toContain("--api-key <redacted> <redacted> readonly")
    const listed = await run("servers", "--check")
    test.expect(stderr + stdout + log + listed.stdout + listed.stderr).not.toContain("HUSH")
    // A result is the user's data.
    test.expect((await json("call", "s", "where")).args).toContain("HUSH-flag-1")
  })
})
