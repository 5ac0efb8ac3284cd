/** Ends a child together with its descendants, and sees to it that none of them outlives the host. */
import { type ChildProcess, spawn, spawnSync } from "node:child_process"
import { existsSync } from "node:fs"
import { win32 } from "node:path"
import { onExit } from "signal-exit"

const hasExited = (child: ChildProcess): boolean => child.exitCode !== null || child.signalCode !== null

const signalGroup = (leader: number, signal: NodeJS.Signals): boolean => {
  try {
    return process.kill(-leader, signal)
  } catch {
    return false
  }
}

/** Synchronous, since Windows keeps an id from reuse only until Node sees the exit and lets go of the process. */
const killTree = (pid: number): boolean => {
  const taskkill = win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe")
  const options = { stdio: "ignore", windowsHide: true, timeout: 5000 } as const
  return spawnSync(taskkill, ["/pid", `${pid}`, "/T", "/F"], options).status === 0
}

/** A launcher such as npx passes no signal on. A child that has exited gets none: its id may be another's by now. */
export const signalFamily = (child: ChildProcess, signal: NodeJS.Signals): void => {
  if (child.pid === undefined || hasExited(child)) return
  const reached = process.platform === "win32" ? killTree(child.pid) : signalGroup(child.pid, signal)
  if (!reached) child.kill(signal)
}

/** `read` returns when the host has gone. The child's stdin has ended too, and it gets a moment to act on that. */
const watchdogScript = 'read _; sleep 0.5; kill -s TERM -- "-$1" || exit; sleep 1; kill -s KILL -- "-$1"'

/**
 * A shell outside the host waits for the host's end of a pipe to close. Signal listeners could not do as well: any
 * listener keeps Ctrl-C from ending a host that is busy, and none runs in a worker thread or after SIGKILL.
 */
const watchFromOutside = (leader: number): (() => void) => {
  const watchdog = spawn("/bin/sh", ["-c", watchdogScript, "mcp-watchdog", `${leader}`], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
    cwd: "/",
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ""}` }
  })
  // A system that is out of processes can still run the server that it has started.
  watchdog.on("error", () => {})
  return () => void watchdog.kill("SIGKILL")
}

/**
 * For a system with no shell. signal-exit ends the host if it finds no other listener, and so it has to look first: a
 * host's `once` listener, or that of `NodeRuntime.runMain`, is gone as soon as it has run.
 */
const watchFromInside = (child: ChildProcess): (() => void) => {
  const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const
  const earlier = new Set(signals.flatMap((signal) => process.listeners(signal)))
  const stop = onExit(() => signalFamily(child, "SIGKILL"))
  for (const signal of signals) {
    for (const added of process.listeners(signal).filter((listener) => !earlier.has(listener))) {
      process.prependListener(signal, added).removeListener(signal, added)
    }
  }
  return stop
}

export const tieToHost = (
  child: ChildProcess,
  hasShell: boolean = process.platform !== "win32" && existsSync("/bin/sh")
): void => {
  const { pid } = child
  if (pid === undefined || hasExited(child)) return
  const untie = hasShell ? watchFromOutside(pid) : watchFromInside(child)
  const release = (): void => {
    // A launcher can die and leave the server running. A group's id is not reused while it has members.
    if (process.platform !== "win32") signalGroup(pid, "SIGKILL")
    child.off("exit", release).off("close", release)
    untie()
  }
  // cross-spawn withholds "exit" where cmd.exe did not find the program.
  child.on("exit", release).on("close", release)
}
