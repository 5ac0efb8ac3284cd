// `npm run interop:servers`: the Python frameworks and @playwright/mcp, over each transport that they offer.
import { type Client, type Command, connect } from "effect-mcp-client/promise"
import assert from "node:assert/strict"
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { tmpdir } from "node:os"
import { delimiter, join } from "node:path"
import { fileURLToPath } from "node:url"
import { run } from "../run.js"
import { listen } from "../servers/index.js"
import { freePort, startDaemon } from "./daemon.js"

type Transport = "stdio" | "streamable-http" | "sse"

interface Server {
  readonly name: string
  readonly version: string
  /** `port` is 0 for stdio. */
  readonly command: (transport: Transport, port: number) => Command
  readonly check: (client: Client) => Promise<void>
}

const python = process.env.PYTHON ?? "python3"
const scratch = mkdtempSync(join(tmpdir(), "servers-"))
const text = (value: string) => [{ type: "text", text: value }]

const pythonServer = async (name: string): Promise<Server> => ({
  name,
  version: await run(python, ["-c", `from importlib.metadata import version; print(version("${name}"), end="")`], {
    cwd: scratch
  }).catch((cause) =>
    Promise.reject(new Error(`Set PYTHON to a Python that has ${name}: see docs/contributing/testing.md.`, { cause }))
  ),
  command: (transport, port) => ({
    command: python,
    args: [fileURLToPath(new URL("server.py", import.meta.url)), name, transport, ...(port ? [String(port)] : [])],
    env: { FASTMCP_CHECK_FOR_UPDATES: "off" }
  }),
  check: async (client) => {
    assert.deepEqual((await client.listTools()).map((tool) => tool.name).sort(), ["ask", "count"])
    const progress: Array<number> = []
    const counted = await client.callTool(
      "count",
      { to: 3 },
      { onProgress: (step) => void progress.push(step.progress) }
    )
    assert.deepEqual([counted.content, progress], [text("Counted to 3"), [1, 2, 3]])
    assert.deepEqual((await client.callTool("ask")).content, text("Hello, Ada"))
    assert.equal((await client.callTool("count", { to: "many" })).isError, true)
    assert.match(JSON.stringify((await client.readResource("demo://note")).contents), /żółć 🙂/)
    assert.deepEqual(
      [(await client.getPrompt("greet", { language: "Greek" })).messages[0]?.content],
      text("Greet me in Greek")
    )
  }
})

const require = createRequire(import.meta.url)
const playwrightPackage = require.resolve("@playwright/mcp/package.json")

const browserConfig = join(scratch, "playwright.json")

const playwright = (): Server => {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, "chromium"))
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path))
  if (executablePath === undefined) throw new Error("Install chromium, or set CHROMIUM to a browser's path.")
  // The browser can look up no name, so it reaches only the page served here.
  const args = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-background-networking",
    "--disable-quic"
  ]
  const launchOptions = { executablePath, args, chromiumSandbox: process.getuid?.() !== 0 }
  writeFileSync(browserConfig, JSON.stringify({ browser: { browserName: "chromium", launchOptions } }))
  return {
    name: "@playwright/mcp",
    version: require(playwrightPackage).version,
    command: (_, port) => ({
      command: process.execPath,
      args: [
        join(playwrightPackage, "../cli.js"),
        ...["--headless", "--isolated", "--config", browserConfig, "--output-dir", scratch],
        ...(port ? ["--host", "127.0.0.1", "--port", String(port)] : [])
      ]
    }),
    check: async (client) => {
      const page = await listen((_, response) =>
        response.setHeader("content-type", "text/html").end("<title>On loopback</title>")
      )
      try {
        assert.ok((await client.listTools()).some((tool) => tool.name === "browser_navigate"))
        assert.match(JSON.stringify(await client.callTool("browser_navigate", { url: page.url })), /On loopback/)
        assert.ok((await client.callTool("browser_take_screenshot")).content.some((part) => part.type === "image"))
      } finally {
        await page.stop()
      }
    }
  }
}

const tryOver = async (server: Server, transport: Transport): Promise<void> => {
  const port = transport === "stdio" ? 0 : await freePort()
  const command = server.command(transport, port)
  const daemon = port ? await startDaemon(command.command, command.args ?? [], port, command.env) : undefined
  try {
    const options = { onElicit: () => ({ action: "accept" as const, content: { name: "Ada" } }) }
    const url = `http://127.0.0.1:${port}/${transport === "sse" ? "sse" : "mcp"}`
    await using client = await (port ? connect(url, options) : connect(command, options))
    await server.check(client)
    await client.ping()
    console.log(`ok  ${server.name} ${server.version} over ${transport} (MCP ${client.server.protocolVersion})`)
  } catch (error) {
    console.log(`FAILED  ${server.name} ${server.version} over ${transport}:`, error, daemon?.output() ?? "")
    process.exitCode = 1
  } finally {
    await daemon?.stop()
  }
}

try {
  for (const server of [await pythonServer("mcp"), await pythonServer("fastmcp"), playwright()]) {
    for (const transport of ["streamable-http", "sse", "stdio"] as const) await tryOver(server, transport)
  }
} finally {
  rmSync(scratch, { recursive: true })
}
