import { execFile } from "node:child_process"
import { dirname } from "node:path"
import { promisify } from "node:util"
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

  const signedIn = async (...lines: Array<string>) => {
    const found: Array<string> = []
    for (const line of lines) if ((await box.run("tools", ...line.split(" "))).code === 0) found.push(line)
    return found
  }
  const list = (...names: Array<string>) =>
    box.write(".claude.json", { mcpServers: Object.fromEntries(names.map((name) => [name, { url }])) })
  return { ...box, url, list, login, signedIn }
}

describe.concurrent("sign-ins to one URL", () => {
  it("stay with their entry, whatever other entries come and go", async (test) => {
    const { list, login, run, signedIn, url } = await setUp(test)
    await login(url)
    list("work")
    test.expect(await signedIn("work", url)).toEqual(["work", url])
    list("work", "home")
    test.expect(await signedIn("work", "home")).toEqual(["work"])
    list("home")
    test.expect(await signedIn("home")).toEqual([])
    await login("home")
    list("work", "home")
    test.expect(await signedIn("work", "home")).toEqual(["work", "home"])
    await run("logout", "work")
    test.expect(await signedIn("work", "home")).toEqual(["home"])
  })

  it("give an older one to neither of two entries", async (test) => {
    const { list, login, signedIn, url } = await setUp(test)
    await login(url)
    list("work", "home")
    test.expect(await signedIn("work", "home", url)).toEqual([url])
    list("home")
    test.expect(await signedIn("home")).toEqual([])
  })

  it("stay with their project", async (test) => {
    const { env, login, url, write } = await setUp(test)
    const projects = ["a", "b"].map((name) => dirname(write(`${name}/.mcp.json`, { mcpServers: { crm: { url } } })))
    const inFolder = (cwd: string, ...args: Array<string>) =>
      promisify(execFile)(process.execPath, [main, ...args], { cwd, env })
    const signedIn = () =>
      Promise.all(
        projects.map((cwd) =>
          inFolder(cwd, "tools", "crm").then(
            () => true,
            () => false
          )
        )
      )
    await login(url)
    test.expect(await inFolder(projects[0], "tools", "crm")).toBeDefined()
    test.expect(await signedIn()).toEqual([true, false])
  })

  it("all end with a sign-out from their URL", async (test) => {
    const { list, login, run, signedIn, url } = await setUp(test)
    list("work", "home")
    await login("home")
    await run("logout", url)
    test.expect(await signedIn("home")).toEqual([])
  })

  it("are kept apart by their parameters", async (test) => {
    const { login, signedIn, url } = await setUp(test)
    await login(url, "--authorize-param", "login_hint=ann")
    const [ann, bob] = ["ann", "bob"].map((name) => `${url} --auth-param login_hint=${name}`)
    test.expect(await signedIn(ann, bob, url)).toEqual([ann])
  })
})
