import { setTimeout as sleep } from "node:timers/promises"
import { describe, it, type TestContext, vi } from "vitest"
import { approve } from "../../src/oauth/person.js"
import { startProtected } from "../../src/oauth/provider.js"
import { sandbox } from "./emcp.js"

// The provider has much to say about its development defaults.
for (const level of ["info", "warn"] as const) vi.spyOn(console, level).mockReturnValue()

const setUp = async (test: TestContext, tokenSeconds: number) => {
  const server = await startProtected({ era: "stateless", tokenSeconds })
  test.onTestFinished(server.stop)
  return { server, ...sandbox(test) }
}

const link = /http\S+(?=\r?\n)/

describe.concurrent("emcp login", () => {
  const ways = process.platform === "linux" ? (["start", "onTerminal"] as const) : (["start"] as const)
  it.for(ways)("takes a pasted address, and says so: %s", async (way, test) => {
    const { server, ...emcp } = await setUp(test, 600)
    const { child, ended, shows } = emcp[way]("login", server.url, "--sign-in", "link")
    const [page] = await shows(link)
    await shows(/Paste that page's address/)
    child.stdin.write(`${page}\n`)
    await shows(/not the answer/)
    const answer = await approve(page, new URL(page).searchParams.get("redirect_uri")!)
    child.stdin.write(` "${answer.href.replace("http://", "")}" \n`)
    test.expect(await ended).toMatchObject({ code: 0, stdout: test.expect.stringContaining("Signed in") })
  })

  it("passes its flags on to the page", async (test) => {
    const { server, start } = await setUp(test, 600)
    const flags = ["--no-resource", "--assume-pkce", "--auth-param", "prompt=", "--auth-param", "audience=a=b"]
    const [page] = await start("login", server.url, "--sign-in", "link", ...flags).shows(link)
    const query = new URL(page).searchParams
    test.expect(["resource", "prompt", "audience"].map((name) => query.get(name))).toEqual([null, null, "a=b"])
  })

  it("stays signed in through a Ctrl-C during a refresh", async (test) => {
    const { run, server, start } = await setUp(test, 6)
    const login = start("login", server.url, "--sign-in", "link")
    await approve((await login.shows(link))[0])
    await Promise.all([login.ended, sleep(3100)])
    const refreshing = server.holdTokenRequest()
    const { child, ended } = start("tools", server.url)
    const letThrough = await refreshing
    child.kill("SIGINT")
    await sleep(300)
    letThrough()
    test.expect([(await ended).code, server.events]).toEqual([130, ["authorization_code", "refresh_token"]])
    test.expect((await run("tools", server.url)).code).toBe(0)
  })
})
