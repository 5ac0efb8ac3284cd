/** The two ways of reaching a vsock port. Loaded on the first dial. */
import * as Effect from "#compat/Effect"
import { type Io, Unsupported } from "effect-mcp-client/McpError"
import { spawn } from "node:child_process"
import { connect, Socket } from "node:net"
import { codeOf, connectFault, unreached } from "../faults.js"
import { ask, opened } from "./sockets.js"

export const firecracker = (path: string, port: number): Effect.Effect<Socket, Io> =>
  opened(
    () => connect({ path }),
    "connect",
    (error) => connectFault(error, `Firecracker's socket ${path}`)
  ).pipe(
    Effect.tap((socket) =>
      ask(socket, `CONNECT ${port}\n`, "\n").pipe(
        Effect.filterOrFail(
          (answer) => /^OK\b/.test(answer),
          () =>
            unreached(
              "connect",
              `Firecracker at ${path} refused vsock port ${port}. Check that the guest listens on it.`
            )
        ),
        Effect.onError(() => Effect.sync(() => socket.destroy()))
      )
    )
  )

/** What socat logs, at `-d -d`, once both of its ends are open. Until then, nothing can have been sent. */
const connected = "starting data transfer loop"

export const socat = (command: string, cid: number, port: number): Effect.Effect<Socket, Io | Unsupported> =>
  Effect.callback((resume) => {
    // A fourth pipe is a socket that carries both directions.
    const child = spawn(command, ["-d", "-d", "FD:3", `VSOCK-CONNECT:${cid}:${port}`], {
      stdio: ["ignore", "ignore", "pipe", "pipe"]
    })
    child.on("error", (error) => {
      const message = `Could not run ${command} to dial vsock (${codeOf(error)}). Install socat 1.7.4 or later.`
      resume(Effect.fail(new Unsupported({ message, delivery: "not-run" })))
    })
    const [, , stderr, socket] = child.stdio ?? []
    if (!(socket instanceof Socket && stderr instanceof Socket)) return
    const stop = (): void => void child.kill("SIGKILL")
    socket.on("error", stop).on("close", stop)
    let log = ""
    stderr.setEncoding("utf8").on("data", (text: string) => {
      if (log.includes(connected)) return
      log = (log + text).slice(-2000)
      if (!log.includes(connected)) return
      // From here on the socket alone decides whether this process stays alive.
      child.unref()
      stderr.unref()
      resume(Effect.succeed(socket))
    })
    child.on("close", () => {
      const cause = /\] E (.*)/.exec(log)?.[1] ?? "it ended without connecting"
      const message = `socat could not connect to vsock:${cid}:${port}: ${cause}. Check the CID and the port.`
      resume(Effect.fail(unreached("connect", message)))
    })
    return Effect.sync(() => socket.destroy())
  })
