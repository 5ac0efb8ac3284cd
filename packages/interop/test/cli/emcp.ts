import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import type { TestContext } from "vitest"

const built = fileURLToPath(new URL("../../../../dist/cli/src/main.js", import.meta.url))

const quoted = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`

/** The built command, in a folder of its own that is also its home. */
export const sandbox = ({ onTestFinished }: TestContext, variables: Record<string, string> = {}, main = built) => {
  const folder = mkdtempSync(join(tmpdir(), "emcp-"))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const env = { PATH: process.env.PATH, HOME: folder, XDG_CONFIG_HOME: folder, TERM: "xterm", ...variables }

  const launch = (command: string, args: Array<string>, cwd = folder) => {
    const child = spawn(command, args, { cwd, env })
    onTestFinished(() => void child.kill("SIGKILL"))
    const seen = { stdout: "", stderr: "" }
    child.stdout.setEncoding("utf8").on("data", (text) => (seen.stdout += text))
    child.stderr.setEncoding("utf8").on("data", (text) => (seen.stderr += text))
    const ended = once(child, "close").then(([code]) => ({ code, ...seen }))
    /** Waits until the command has written this, and gives the match. */
    const shows = (pattern: RegExp) =>
      new Promise<RegExpExecArray>((resolve, reject) => {
        const look = () => {
          const match = pattern.exec(seen.stderr + seen.stdout)
          if (match) resolve(match)
        }
        child.stdout.on("data", look)
        child.stderr.on("data", look)
        look()
        void ended.then((end) => reject(new Error(`It ended without ${pattern}: ${JSON.stringify(end)}`)))
      })
    return { child, ended, shows }
  }

  const start = (...args: Array<string>) => launch(process.execPath, [main, ...args])
  return {
    folder,
    env,
    launch,
    start,
    run: (...args: Array<string>) => start(...args).ended,
    /** On a pseudo-terminal, by way of util-linux's `script`. */
    onTerminal: (...args: Array<string>) =>
      launch("script", ["-qec", `exec ${[process.execPath, main, ...args].map(quoted).join(" ")}`, "/dev/null"])
  }
}
