import { mkdirSync, writeFileSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { createInterface } from "node:readline"
import { fileURLToPath } from "node:url"
import type { TestContext } from "vitest"
import { sandbox } from "../test/cli/emcp.js"

export const main = process.env.EMCP_PACKED ?? ""

export const fixture = fileURLToPath(new URL("server.mjs", import.meta.url))

/** The fixture as an entry, and as a server on the command line. */
export const entry = (env: Record<string, string> = {}) => ({ command: process.execPath, args: [fixture], env })
export const inline = `stdio:'${process.execPath}' '${fixture}'`

export const installed = (name: string, file: string): string =>
  join(createRequire(import.meta.url).resolve(`${name}/package.json`), "..", file)

/** The packed command in a temporary home folder. */
export const home = (test: TestContext, variables: Record<string, string> = {}) => {
  const box = sandbox(test, variables, main)
  test.onTestFinished(async () => {
    const { execFile } = await import("node:child_process")
    await new Promise((done) => execFile(process.execPath, [main, "stop", "--all"], { env: box.env }, done))
  })

  const write = (path: string, contents: unknown) => {
    const file = join(box.folder, path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(
      file,
      typeof contents === "string" || contents instanceof Uint8Array ? contents : JSON.stringify(contents)
    )
    return file
  }

  /** What the command prints as JSON. It must succeed. */
  const json = async (...args: Array<string>) => {
    const { code, stderr, stdout } = await box.run(...args)
    test.expect(code, stderr).toBe(0)
    return JSON.parse(stdout)
  }

  /** A session-era host in front of `emcp bridge`, which says yes to any question. */
  const host = async (...args: Array<string>) => {
    const bridge = box.start("bridge", ...args)
    const send = (message: object) => bridge.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
    const waiting = new Map<unknown, (reply: never) => void>()
    createInterface({ input: bridge.child.stdout }).on("line", (line) => {
      const message = JSON.parse(line)
      if (message.method === "elicitation/create")
        send({ id: message.id, result: { action: "accept", content: { word: "yes" } } })
      else waiting.get(message.id)?.(message as never)
    })
    const ask = (method: string, params = {}): Promise<ReturnType<typeof JSON.parse>> =>
      new Promise((resolve, reject) => {
        const id = waiting.size
        waiting.set(id, resolve)
        send({ id, method, params })
        void bridge.ended.then((end) => reject(new Error(JSON.stringify(end))))
      })
    const clientInfo = { name: "host", version: "1" }
    const opened = await ask("initialize", {
      protocolVersion: "2025-11-25",
      capabilities: { elicitation: {} },
      clientInfo
    })
    send({ method: "notifications/initialized" })
    return {
      opened,
      ask,
      send,
      tools: async (): Promise<Array<string>> =>
        (await ask("tools/list")).result.tools.map(({ name }: { name: string }) => name),
      call: (name: unknown, args = {}) => ask("tools/call", { name, arguments: args }),
      close: () => (bridge.child.stdin.end(), bridge.ended)
    }
  }

  /** Runs the command in a folder below the home folder. */
  const runIn = (path: string, ...args: Array<string>) => {
    mkdirSync(join(box.folder, path), { recursive: true })
    return box.launch(process.execPath, [main, ...args], join(box.folder, path)).ended
  }

  return { ...box, runIn, write, json, host }
}
