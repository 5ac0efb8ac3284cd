/** The steps of which every way of connecting is made. */
import * as Effect from "#compat/Effect"
import { constVoid } from "effect/Function"
import type { Io } from "effect-mcp-client/McpError"
import type { Socket } from "node:net"

/** Waits for a new socket's `event`. A socket that does not get there is destroyed. */
export const opened = <S extends Socket>(
  open: () => S,
  event: "connect" | "secureConnect",
  fault: (error: Error) => Io
): Effect.Effect<S, Io> =>
  Effect.callback((resume) => {
    try {
      const socket = open()
      const failed = (error: Error): void => resume(Effect.fail(fault(error)))
      // The idle listener covers the gaps between a socket's owners, and keeps nothing of the dial alive.
      socket.on("error", constVoid).on("error", failed)
      socket.once(event, () => {
        socket.off("error", failed)
        resume(Effect.succeed(socket))
      })
      return Effect.sync(() => socket.destroy())
    } catch (error) {
      return resume(error instanceof Error ? Effect.fail(fault(error)) : Effect.die(error))
    }
  })

const longestAnswer = 16 * 1024

/**
 * Writes `question` and reads as far as `end`, leaving the rest on the socket. Gives "" if the peer hangs up or
 * never comes to an end.
 */
export const ask = (socket: Socket, question: string, end: string): Effect.Effect<string> =>
  Effect.callback((resume) => {
    let seen = Buffer.alloc(0)
    const finish = (answer = ""): void => {
      socket.off("readable", read).off("close", hungUp)
      resume(Effect.succeed(answer))
    }
    const hungUp = (): void => finish()
    const read = (): void => {
      const chunk: Buffer | null = socket.read()
      if (chunk === null) return
      seen = Buffer.concat([seen, chunk])
      const at = seen.indexOf(end)
      if (at === -1) return seen.length > longestAnswer ? finish() : undefined
      socket.unshift(seen.subarray(at + end.length))
      finish(seen.toString("latin1", 0, at))
    }
    socket.on("readable", read).on("close", hungUp).write(question)
  })
