/** A Unix socket that only this user can open, and that carries a message on each line. */
import * as Effect from "#compat/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "#compat/Stream"
import type { Channel } from "effect-mcp-client/ChannelTransport"
import { type InvalidOption, Io } from "effect-mcp-client/McpError"
import { chmod, lstat, mkdir, rm } from "node:fs/promises"
import { connect, createServer, type Socket } from "node:net"
import { dirname } from "node:path"
import { invalidOption } from "#internal/protocol/errors"
import { reasonOf } from "#internal/protocol/values/text"
import { LineSplitter } from "../stdio/lines.js"

const longestLine = 256 * 1024 * 1024

const broken = (cause: unknown): Io =>
  new Io({ reason: "broken", message: `The kept server has gone: ${reasonOf(cause)}.`, delivery: "unknown" })

export const channelOn = (socket: Socket): Channel => {
  const splitter = new LineSplitter(longestLine)
  return {
    send: (text) =>
      Effect.callback((resume) => {
        socket.write(`${text}\n`, (error) => resume(error ? Effect.fail(broken(error)) : Effect.void))
      }),
    incoming: Stream.fromAsyncIterable<Uint8Array, Io>(withoutReturn(socket), broken).pipe(
      Stream.map((bytes) => splitter.push(bytes)),
      Stream.flattenIterable,
      Stream.mapEffect((line) => (typeof line === "string" ? Effect.succeed(line) : broken("a message is too long")))
    )
  }
}

/** A stream's `return` waits for the read that is under way, which would hold up closing. The scope ends the socket. */
const withoutReturn = (socket: Socket): AsyncIterable<Uint8Array> => ({
  [Symbol.asyncIterator]: () => {
    const reader = socket[Symbol.asyncIterator]()
    return { next: () => reader.next() }
  }
})

/** The folder is what keeps others out: some systems ignore the mode of a socket. */
export const privateFolder = (folder: string): Effect.Effect<void, InvalidOption> =>
  Effect.tryPromise({
    try: async () => {
      await mkdir(folder, { recursive: true, mode: 0o700 })
      const found = await lstat(folder)
      if (!found.isDirectory() || found.uid !== process.getuid?.()) throw new Error("it is not a folder of your own")
      if ((found.mode & 0o077) !== 0) throw new Error("other users can open it. Remove it")
    },
    catch: (cause) => invalidOption(`Cannot keep sockets in ${folder}: ${reasonOf(cause)}.`)
  })

/** `not-run`, with the system's `code`, if nobody listens. */
export const dial = (path: string): Effect.Effect<Socket, Io, Scope.Scope> =>
  Effect.acquireRelease(
    Effect.callback<Socket, Io>((resume) => {
      const socket = connect(path, () => resume(Effect.succeed(socket)))
      socket.on("error", ({ code }: NodeJS.ErrnoException) => {
        const message = "The server is no longer kept running."
        resume(Effect.fail(new Io({ reason: "process", code, message, delivery: "not-run" })))
      })
    }),
    (socket) => Effect.sync(() => socket.destroy())
  )

/** Whether a process listens there. */
export const isLive = (path: string): Effect.Effect<boolean> =>
  Effect.scoped(
    Effect.match(dial(path), {
      onSuccess: () => true,
      onFailure: ({ code }) => !["ECONNREFUSED", "ENOENT", "ENOTSOCK"].includes(code ?? "")
    })
  )

/** Until the scope closes, nobody else starts a process at `path`. Gives whether one is there, or clears what one left. */
export const claim = (path: string): Effect.Effect<boolean, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    yield* privateFolder(dirname(path))
    const { lockFile } = yield* Effect.promise(() => import("../auth/fileLock.js"))
    const failed = (cause: unknown) => invalidOption(`Cannot take over ${path}: ${reasonOf(cause)}.`)
    yield* Effect.mapError(lockFile(path, 5_000), failed)
    if (yield* isLive(path)) return true
    yield* Effect.tryPromise({ try: () => rm(path, { force: true }), catch: failed })
    return false
  })

/** Closing the scope removes the socket, and leaves the connections that are open. */
export const listen = (
  path: string,
  accept: (socket: Socket) => void
): Effect.Effect<void, InvalidOption, Scope.Scope> =>
  Effect.gen(function* () {
    const server = createServer((socket) => accept(socket.on("error", () => socket.destroy())))
    yield* Effect.addFinalizer(() => Effect.sync(() => server.close()))
    yield* Effect.tryPromise({
      try: () =>
        new Promise<void>((resolve, reject) => server.on("error", reject).listen(path, resolve)).then(() =>
          chmod(path, 0o600)
        ),
      catch: (cause) => invalidOption(`Cannot listen on ${path}: ${reasonOf(cause)}.`)
    })
  })
