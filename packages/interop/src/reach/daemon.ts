import { type ChildProcess, spawn } from "node:child_process"
import { once } from "node:events"
import { connect } from "node:net"
import { setTimeout } from "node:timers/promises"
import { listen } from "../servers/index.js"

/** For programs that cannot be told to pick a port and say which. */
export const freePort = async (): Promise<number> => {
  const { port, stop } = await listen(() => {})
  await stop()
  return port
}

/** Waits up to 30 seconds for `check` to hold. */
export const until = async (what: string, check: () => boolean | Promise<boolean>): Promise<void> => {
  const deadline = Date.now() + 30_000
  while (!(await check())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`)
    await setTimeout(50)
  }
}

const accepts = (port: number): Promise<boolean> => {
  const socket = connect(port, "127.0.0.1")
  return once(socket, "connect").then(
    () => (socket.destroy(), true),
    () => false
  )
}

export interface Daemon {
  readonly child: ChildProcess
  /** All that it has printed. */
  readonly output: () => string
  readonly stop: () => Promise<void>
}

/** Starts a program, and waits until it listens on `port` of loopback. */
export const startDaemon = async (
  command: string,
  args: ReadonlyArray<string>,
  port: number,
  env: NodeJS.ProcessEnv = {}
): Promise<Daemon> => {
  const child = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["ignore", "pipe", "pipe"] })
  let output = ""
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk))
  await once(child, "spawn").catch((cause) => Promise.reject(new Error(`Could not run ${command}.`, { cause })))
  const exited = once(child, "exit")
  const stop = async () => {
    child.kill()
    await exited
  }
  await until(`${command} to listen`, () => {
    if (child.exitCode !== null) throw new Error(`${command} ended before it listened:\n${output}`)
    return accepts(port)
  }).catch((error) => stop().then(() => Promise.reject(error)))
  return { child, output: () => output, stop }
}
