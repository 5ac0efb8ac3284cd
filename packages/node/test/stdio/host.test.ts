import { spawn } from "node:child_process"
import { once } from "node:events"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"
import { describe, it, type TestContext } from "vitest"
import { eventually } from "../wire/harness.js"
import { isRunning } from "./running.js"

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url))

/** A process group of its own stands for a terminal's foreground job. */
const run = async ({ expect, onTestFinished }: TestContext, ...args: Array<string>) => {
  const host = spawn(process.execPath, args, { detached: true, cwd: beside(".") })
  onTestFinished(() => void host.kill("SIGKILL"))
  const exit = once(host, "exit")
  const pid = Number(String(await once(host.stdout, "data")))
  expect(isRunning(pid)).toBe(true)
  const ends = async (code: number | null, signal: string | null) => {
    expect(await exit).toEqual([code, signal])
    await eventually(() => expect(isRunning(pid)).toBe(false))
  }
  return { host, pid, ends, signal: (name: string) => process.kill(-Number(host.pid), name) }
}

describe.concurrent.each(["outside", "inside"])("watched from %s", (watch) => {
  it.for(["SIGINT", "SIGTERM", "SIGHUP"])("the host dies by %s, and its server too", async (name, context) => {
    const { ends, signal } = await run(context, "host.mjs", watch)
    signal(name)
    await ends(null, name)
  })

  it.for([
    ["exits", 7],
    ["throws", 1]
  ] as const)("the server goes when the host %s", async ([habit, code], context) => {
    const { ends, host } = await run(context, "host.mjs", watch, habit)
    host.stdin.write("go")
    await ends(code, null)
  })

  it.for(["on", "once"])("a handler added with %s stays in charge, and keeps its server", async (habit, context) => {
    const { ends, host, pid, signal } = await run(context, "host.mjs", watch, habit)
    signal("SIGINT")
    context.expect(String(await once(host.stdout, "data"))).toBe("handled\n")
    context.expect(isRunning(pid)).toBe(true)
    host.stdin.write("go")
    await ends(7, null)
  })

  it("many children cause no warning, and leave no listener or process", async ({ expect }) => {
    const host = spawn(process.execPath, [beside("host.mjs"), watch, "many"])
    expect(await Promise.all([text(host.stdout), text(host.stderr)])).toEqual(["clean\n", ""])
  })
})

it.concurrent.for(["SIGINT", "SIGKILL"])("%s ends a host that is busy, and its server", async (name, context) => {
  const { ends, signal } = await run(context, "host.mjs", "outside", "busy")
  signal(name)
  await ends(null, name)
})

const options = JSON.stringify({ command: process.execPath, args: [beside("server.mjs")] })

it.concurrent.for([
  [
    "the Promise API",
    `import { connect } from "effect-mcp-client/promise"
    const client = await connect(${options})
    const call = (name) => client.callTool(name, {})`
  ],
  [
    "a CommandExecutor",
    `import * as NodeCommandExecutor from "@effect/platform-node/NodeCommandExecutor"
    import * as NodeFileSystem from "@effect/platform-node/NodeFileSystem"
    import * as Layer from "effect/Layer"
    import * as ManagedRuntime from "effect/ManagedRuntime"
    import * as McpClient from "effect-mcp-client/McpClient"
    import * as StdioTransport from "effect-mcp-client/StdioTransport"
    const layers = [McpClient.layerTransport(), StdioTransport.layer(${options}), NodeCommandExecutor.layer, NodeFileSystem.layer]
    const runtime = ManagedRuntime.make(layers.reduce((all, next) => Layer.provide(all, next)))
    const client = await runtime.runPromise(McpClient.McpClient)
    const call = (name) => runtime.runPromise(client.callTool(name, {}))`
  ]
])("Ctrl-C leaves no grandchild of %s", async ([, setUp], context) => {
  const script = `${setUp}\nawait call("stay")\nconsole.log(String((await call("helper")).structuredContent.pid))`
  const { ends, signal } = await run(context, "--input-type=module", "-e", script)
  signal("SIGINT")
  await ends(null, "SIGINT")
})
