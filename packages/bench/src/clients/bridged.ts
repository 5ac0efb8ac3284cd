/** A bare host, speaking to a bridge over its standard input and output. */
import { spawn } from "node:child_process"
import { mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { member, type Subject, textOf } from "./types.js"

export interface Bridged extends Subject {
  /** The bridge's resident memory in MiB, as Linux reports it. */
  memory(): number
}

export const overBridge = async (args: ReadonlyArray<string>): Promise<Bridged> => {
  const home = mkdtempSync(join(tmpdir(), "bench-"))
  const child = spawn(process.execPath, args, { env: { HOME: home }, stdio: ["pipe", "pipe", "ignore"] })
  process.on("exit", () => (child.kill(), rmSync(home, { recursive: true, force: true })))
  const waiting = new Map<unknown, (result: unknown) => void>()
  createInterface({ input: child.stdout }).on("line", (line) => {
    const message: unknown = JSON.parse(line)
    waiting.get(member(message, "id"))?.(member(message, "result"))
    waiting.delete(member(message, "id"))
  })
  let id = 0
  const write = (message: object) => child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)
  const send = (method: string, params: object) =>
    new Promise((resolve) => {
      waiting.set(++id, resolve)
      write({ id, method, params })
    })
  await send("initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" }
  })
  write({ method: "notifications/initialized" })
  return {
    call: async (name, given) => textOf(await send("tools/call", { name, arguments: given })),
    list: async () => Number(member(member(await send("tools/list", {}), "tools"), "length")),
    memory: () => Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1]) / 1024
  }
}
