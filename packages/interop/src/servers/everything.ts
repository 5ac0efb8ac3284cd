import { fork } from "node:child_process"
import { once } from "node:events"
import { createRequire } from "node:module"
import { portOf, type Running, type StdioCommand } from "./listen.js"

const entry = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js")
const loopback = new URL("loopback.mjs", import.meta.url).href

/** server-everything over stdio. */
export const everythingStdio: StdioCommand = { command: process.execPath, args: [entry, "stdio"] }

/** Starts server-everything in a process of its own. Its gzip tool fetches from the internet: do not call it. */
export const startEverything = async (
  transport: "streamableHttp" | "sse" = "streamableHttp",
  port = 0
): Promise<Running & { readonly port: number }> => {
  // Its `get-env` tool returns the whole environment, so it inherits none.
  const child = fork(entry, [transport], {
    execArgv: ["--import", loopback],
    env: { PORT: String(port) },
    stdio: ["ignore", "ignore", "pipe", "ipc"]
  })
  let stderr = ""
  child.stderr?.on("data", (chunk) => (stderr = (stderr + chunk).slice(-2000)))
  const exited = once(child, "close")
  const [address] = await Promise.race([
    once(child, "message"),
    exited.then(() => Promise.reject(new Error(`server-everything ended before it listened:\n${stderr}`)))
  ])
  const bound = portOf(address)
  return {
    port: bound,
    url: `http://127.0.0.1:${bound}/${transport === "sse" ? "sse" : "mcp"}`,
    stop: async () => {
      child.kill("SIGKILL")
      await exited
    }
  }
}
