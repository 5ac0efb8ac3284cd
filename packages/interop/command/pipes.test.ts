import { readFileSync } from "node:fs"
import { join } from "node:path"
import { describe, it } from "vitest"
import { approve } from "../src/oauth/person.js"
import { startProtected } from "../src/oauth/provider.js"
import { startEverything, startOfficial } from "../src/servers/index.js"
import { home, inline, main } from "./home.js"

const bytes = Buffer.from([0x25, 0x50, 0, 0xff, 0x0d, 0x0a])

describe.concurrent("pipes and files", () => {
  it("reads arguments from files", async (test) => {
    const { json, run, write } = home(test)
    write("a.txt", "[é]\r\nb\r\n")
    write("a.bin", bytes)
    test.expect(await json("call", inline, "echo", "text@=a.txt", "data@=a.bin", "tags=[WIP] a")).toEqual({
      text: "[é]\r\nb\r\n",
      data: bytes.toString("base64"),
      tags: ["[WIP] a"]
    })
    test
      .expect(await run("call", inline, "echo", "text@=a.bin"))
      .toMatchObject({ code: 2, stderr: test.expect.stringContaining("not UTF-8") })
  })

  it("writes a result's own bytes", async (test) => {
    const { folder, launch } = home(test)
    const redirected = async (...args: Array<string>) => {
      await launch("sh", ["-c", '"$@" --raw --env WORD=a > out', "sh", process.execPath, main, ...args]).ended
      return readFileSync(join(folder, "out"))
    }
    test.expect(await redirected("read", inline, "a://pdf")).toEqual(bytes)
    test.expect(await redirected("call", inline, "picture")).toEqual(bytes)
    test.expect(String(await redirected("read", inline, "a://text"))).toBe("a\r\n\x1b")
  })

  it("saves files with --json", async (test) => {
    const { folder, json } = home(test)
    const { content } = await json("call", inline, "picture", "--json", "--save-dir", "shots")
    test.expect(readFileSync(join(folder, content[1].savedTo))).toEqual(bytes)
  })

  it("shows nested fields", async (test) =>
    test
      .expect((await home(test).run("tools", inline, "echo")).stdout)
      .toMatch(/rows\[\]\.id +string, required\n +rows\[\]\.parent +object\n$/))

  it("traces stdio and HTTP without secrets", async (test) => {
    const server = await startOfficial("stateless")
    test.onTestFinished(server.stop)
    const { run } = home(test)
    const local = await run(
      "call",
      inline,
      "echo",
      "text=hunter2-env",
      "password=hunter2-arg",
      "--env",
      "API_KEY=hunter2-env",
      "--trace"
    )
    const flags = ["--token", "hunter2-token", "-H", "X-Odd: hunter2-header", "--trace"]
    const remote = await run("call", `${server.url}?k=hunter2-query`, "echo", "message=hunter2-token", ...flags)
    test.expect(local.stderr).toMatch(/^> .*"tools\/call".*\n< .*"result"/m)
    test.expect(remote.stderr).toMatch(/^> POST http[^]*^< 200[^]*Echo: <redacted>/m)
    test.expect(local.stderr + remote.stderr).not.toContain("hunter2")
  })

  it("traces a sign-in without its tokens", async (test) => {
    const server = await startProtected({ era: "stateless", tokenSeconds: 600 })
    test.onTestFinished(server.stop)
    const { folder, start } = home(test)
    const { ended, shows } = start("tools", server.url, "--sign-in", "link", "--trace")
    await approve((await shows(/open this page:\n(\S+)\n/))[1])
    const { code, stderr } = await ended
    const stored = readFileSync(join(folder, "effect-mcp-client/credentials.json"), "utf8")
    const tokens = [...stored.matchAll(/(?:access|refresh)\\":\\"([\w.-]+)/g)].map(([, token]) => token)
    test.expect([code, tokens.length, tokens.filter((token) => stderr.includes(token))]).toEqual([0, 2, []])
    test.expect(stderr).toContain("code_verifier=<redacted>")
  })

  it("gives up on a server that has gone after five attempts", async (test) => {
    const server = await startEverything()
    const call = home(test).start(
      "call",
      server.url,
      "trigger-long-running-operation",
      "duration=60",
      "steps=60",
      "--trace"
    )
    await call.shows(/notifications\/progress/)
    await server.stop()
    const { code, stderr } = await call.ended
    test.expect([code, stderr.match(/^> +last-event-id/gm)?.length]).toEqual([3, 5])
  })
})
