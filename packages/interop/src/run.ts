import { execFile } from "node:child_process"

/** The address that examples use. Tests put that of a server they started in its place. */
export const exampleUrl = "http://localhost:3001/mcp"

/** Runs a program to its end and returns its output. A failure, or outliving `timeout`, rejects with all it printed. */
export const run = (
  command: string,
  args: ReadonlyArray<string>,
  options: { readonly cwd: string | URL; readonly timeout?: number; readonly env?: NodeJS.ProcessEnv }
): Promise<string> =>
  new Promise((resolve, reject) => {
    execFile(command, args, { timeout: 45_000, killSignal: "SIGKILL", ...options }, (error, stdout, stderr) => {
      if (error === null) return resolve(stdout)
      const outcome = error.killed === true ? "did not exit by itself" : `ended with ${error.code ?? error.signal}`
      reject(new Error(`${command} ${outcome}\n${stdout}${stderr}`))
    })
  })
