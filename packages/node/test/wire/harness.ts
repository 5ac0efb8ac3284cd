import { Context, Effect, Exit, Layer, Scope } from "#test/effect"
import type { WireError } from "effect-mcp-client/McpError"
import { type Control, type Head, type Request, Wire } from "effect-mcp-client/Wire"
import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { createServer, type RequestListener } from "node:http"
import type { AddressInfo, Server, Socket } from "node:net"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { onTestFinished, vi } from "vitest"

export const eventually = <A>(check: () => A): Promise<A> => vi.waitFor(check, { timeout: 30_000, interval: 5 })

export const tempDir = (): string => {
  const dir = mkdtempSync(join(tmpdir(), "wire-"))
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }))
  return dir
}

/** Listens on loopback, or at `path`, until the test ends. */
export const listen = async (server: Server, path?: string) => {
  const open = new Set<Socket>()
  let accepted = 0
  server.on("connection", (socket) => {
    accepted++
    open.add(socket.on("error", () => {}).on("close", () => open.delete(socket)))
  })
  await once(path === undefined ? server.listen(0, "127.0.0.1") : server.listen(path), "listening")
  const stop = () => {
    for (const socket of open) socket.destroy()
    return new Promise<void>((resolve) => server.close(() => resolve()))
  }
  onTestFinished(stop)
  const { port } = server.address() as AddressInfo
  return { port, url: `http://127.0.0.1:${port}`, open, accepted: () => accepted, stop }
}

export const serve = (handle: RequestListener, path?: string) => listen(createServer(handle), path)

/** Answers with what it was sent. */
export const mirror: RequestListener = async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString()
  response.end(JSON.stringify({ method: request.method, url: request.url, headers: request.headers, body }))
}

type Hooks = Partial<Record<"onHead" | "onChunk" | "onEnd", (control: Control) => void>>

/** One exchange, and all that its receiver heard. */
export class Recording {
  readonly calls: Array<string> = []
  readonly chunks: Array<Uint8Array> = []
  readonly control: Control
  readonly over: Promise<this>
  head: Head | undefined
  error: WireError | undefined
  size = 0

  constructor(wire: Wire, request: Request, hooks: Hooks) {
    let finish = () => {}
    this.over = new Promise((resolve) => (finish = () => resolve(this)))
    this.control = wire.exchange(request, {
      onHead: (head) => {
        this.calls.push("head")
        this.head = head
        hooks.onHead?.(this.control)
      },
      onChunk: (chunk) => {
        this.calls.push("chunk")
        this.chunks.push(chunk)
        this.size += chunk.length
        hooks.onChunk?.(this.control)
      },
      onEnd: () => {
        this.calls.push("end")
        hooks.onEnd?.(this.control)
        finish()
      },
      onError: (error) => {
        this.calls.push("error")
        this.error = error
        finish()
      }
    })
  }

  get text(): string {
    return Buffer.concat(this.chunks).toString()
  }

  get json() {
    if (this.error) throw this.error
    return JSON.parse(this.text)
  }
}

/** Builds a wire that lasts until the test ends. */
export const build = async <E>(layer: Layer.Layer<Wire, E>) => {
  const scope = Effect.runSync(Scope.make())
  const close = () => Effect.runPromise(Scope.close(scope, Exit.void))
  onTestFinished(close)
  const wire = Context.get(await Effect.runPromise(Layer.buildWithScope(layer, scope)), Wire)
  const start = (url: string, request: Partial<Request> = {}, hooks: Hooks = {}) =>
    new Recording(wire, { method: "GET", url: new URL(url), headers: {}, ...request }, hooks)
  return { wire, close, start, send: (url: string, request?: Partial<Request>) => start(url, request).over }
}

/** The error with which building fails. */
export const refusal = <E>(layer: Layer.Layer<Wire, E>): Promise<E> =>
  Effect.runPromise(Effect.flip(Effect.scoped(Layer.build(layer))))
