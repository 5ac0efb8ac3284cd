import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { it } from "vitest"
import { listen } from "../src/servers/index.js"
import { home, installed } from "./home.js"

it("opens a page in one command, and reads it in the next", async (test) => {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"))
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path))
  if (executablePath === undefined) throw new Error("Install chromium, or set CHROMIUM to a browser's path.")
  const page = await listen((_, response) => response.setHeader("content-type", "text/html").end("<h1>Still here</h1>"))
  test.onTestFinished(page.stop)

  const { run, write } = home(test)
  // The browser can look up no name, so it reaches only the page served here.
  const args = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-quic"
  ]
  const launchOptions = { executablePath, args, chromiumSandbox: process.getuid?.() !== 0 }
  const config = write("playwright.json", { browser: { browserName: "chromium", launchOptions } })
  const server = [installed("@playwright/mcp", "cli.js"), "--headless", "--isolated", "--config", config]
  write(".mcp.json", { mcpServers: { browser: { command: process.execPath, args: server } } })

  test.expect(await run("start", "browser")).toMatchObject({ code: 0 })
  test.expect(await run("call", "browser", "browser_navigate", `url=${page.url}`)).toMatchObject({ code: 0 })
  test.expect((await run("call", "browser", "browser_snapshot")).stdout).toContain('heading "Still here"')
  test.expect((await run("stop", "browser")).stdout).toBe("Stopped browser.\n")
})
