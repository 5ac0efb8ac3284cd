import { readFileSync } from "node:fs"

/** An orphan stays a zombie where nothing reaps it, as in many containers. */
export const isRunning = (pid: unknown) => {
  try {
    return process.platform === "linux"
      ? !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z ")
      : process.kill(Number(pid), 0)
  } catch {
    return false
  }
}
