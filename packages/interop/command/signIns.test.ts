import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { describe, it, type TestContext, vi } from "vitest"
import { approve } from "../src/oauth/person.js"
import { startProtected } from "../src/oauth/provider.js"
import { home, main } from "./home.js"

// The provider has much to say about its development defaults.
for (const level of ["info", "warn"] as const) vi.spyOn(console, level).mockReturnValue()

const setUp = async (test: TestContext) => {
  const { stop, url } = await startProtected({ era: "stateless", tokenSeconds: 600 })
  test.onTestFinished(stop)
  const box = home(test)
  const login = async (...args: Array<string>) => {
    const { ended, shows } = box.start("login", ...args, "--sign-in", "link")
    await approve((await shows(/http\S+(?=\n)/))[0])
    test.expect((await ended).code).toBe(0)
  }
  /** Leaves the file as a version that kept one sign-in for each URL did. */
  const loginAsBefore = async () => {
    await login(url)
    const file = join(box.folder, "effect-mcp-client/credentials.json")
    const { entries, version } = JSON.parse(readFileSync(file, "utf8"))
    const old = Object.entries(entries).filter(([key]) => key.startsWith("mcp-oauth."))
    writeFileSync(file, JSON.stringify({ version, entries: Object.fromEntries(old) }))
  }
  const signedIn = async (...lines: Array<string>) => {
    const found: Array<string> = []
    for (const line of lines) if ((await box.run("tools", ...line.split(" "))).code === 0) found.push(line)
    return found
  }
  const list = (...names: Array<string>) =>
    box.write(".claude.json", { mcpServers: Object.fromEntries(names.map((name) => [name, { url }])) })
  return { ...box, url, list, login, loginAsBefore, signedIn }
}

describe.concurrent("sign-ins to one URL", () => {
  it("stay with their entry, whatever other entries come and go", async (test) => {
    const { list, login, loginAsBefore, run, signedIn, url } = await setUp(test)
    await loginAsBefore()
    list("work")
    test.expect(await signedIn("work", url)).toEqual(["work", url])
    list("work", "home")
    test.expect(await signedIn("work", "home")).toEqual(["work"])
    list("home")
    test.expect(await signedIn("home")).toEqual([])
    await login("home")
    list("work", "home")
    test.expect(await signedIn("work", "home", url)).toEqual(["work", "home"])
    await run("logout", "work")
    test.expect(await signedIn("work", "home")).toEqual(["home"])
  })

  it("give an older one to neither of two entries", async (test) => {
    const { list, loginAsBefore, signedIn, url } = await setUp(test)
    await loginAsBefore()
    list("work", "home")
    test.expect(await signedIn("work", "home", url)).toEqual([url])
  })

  it("are kept apart by their parameters", async (test) => {
    const { login, signedIn, url } = await setUp(test)
    await login(url, "--authorize-param", "login_hint=ann")
    const [ann, bob] = ["ann", "bob"].map((name) => `${url} --auth-param login_hint=${name}`)
    test.expect(await signedIn(ann, bob, url)).toEqual([ann])
  })

  it("give an older one to the one bridge that has parameters", async (test) => {
    const { loginAsBefore, signedIn, url, write } = await setUp(test)
    await loginAsBefore()
    const args = [main, "bridge", url, "--authorize-param", "audience=a"]
    write(".cursor/mcp.json", { mcpServers: { remote: { command: "node", args } } })
    const [a, b] = ["a", "b"].map((name) => `${url} --auth-param audience=${name}`)
    test.expect(await signedIn(b, a, url)).toEqual([a])
  })
})
