import { once } from "node:events"
import { request as forward } from "node:http"
import { createSecureServer, type IncomingHttpHeaders, type ServerHttp2Stream } from "node:http2"
import type { Socket } from "node:net"
import type { Identity } from "../../../node/test/wire/certificates.js"
import { type CuttingOptions, type CuttingProxy, endOfFirstNumberedEvent, seeded } from "./cuttingProxy.js"
import { portOf } from "./listen.js"

/** Pseudo-headers belong to HTTP/2 alone, and the others to HTTP/1.1. */
const endToEnd = (headers: IncomingHttpHeaders): IncomingHttpHeaders =>
  Object.fromEntries(
    Object.entries(headers).filter(([name]) => !/^(:.*|connection|keep-alive|transfer-encoding)$/.test(name))
  )

/**
 * The cutting proxy, speaking HTTP/2 on TLS to its clients. It cuts a body by resetting its stream, with or without a
 * GOAWAY first, or by dropping the connection and every stream on it.
 */
export const startCuttingHttp2Proxy = async (options: CuttingOptions, identity: Identity): Promise<CuttingProxy> => {
  const random = seeded(options.seed)
  const allowance = () => Math.floor(random() ** 2 * options.maxBytes)
  const sockets = new Set<Socket>()
  /** Streams for which the client holds no event id, and which it therefore could not resume. */
  const fragile = new Set<ServerHttp2Stream>()
  let cuts = 0

  const cut = (stream: ServerHttp2Stream) => {
    const manner = ++cuts % 4
    // A drop also cuts a silent call, whose budget allows only so many cuts with no event between them.
    if (manner === 0 && cuts <= 24 && fragile.size === 0) return sockets.forEach((socket) => socket.destroy())
    if (manner === 2) stream.session?.close()
    stream.destroy(new Error("cut"))
  }

  const relay = (stream: ServerHttp2Stream, headers: IncomingHttpHeaders) => {
    let body = ""
    let cutAt = headers["last-event-id"] === undefined ? undefined : allowance()
    if (cutAt === undefined) fragile.add(stream)
    const target = { host: "127.0.0.1", port: options.port, method: headers[":method"], path: headers[":path"] }
    const upstream = forward({ ...target, headers: endToEnd(headers), agent: false }, (reply) => {
      if (stream.destroyed || stream.closed) return
      stream.respond({ ...endToEnd(reply.headers), ":status": reply.statusCode })
      const isCut = () => cutAt !== undefined && body.length > cutAt
      reply.on("error", () => {}).on("end", () => isCut() || stream.end())
      reply.setEncoding("latin1").on("data", (chunk: string) => {
        if (isCut()) return
        const sent = body.length
        body += chunk
        const numbered = cutAt === undefined ? endOfFirstNumberedEvent(body) : undefined
        if (numbered !== undefined) cutAt = numbered + allowance()
        const last = isCut()
        // Node garbles a batch of writes that ends in an empty one, so at least a byte is written.
        stream.write(chunk.slice(0, Math.max((cutAt ?? Infinity) - sent, 1)), "latin1", () => {
          if (numbered !== undefined) fragile.delete(stream)
          // A reset would overtake what is yet to be flushed.
          if (last) setImmediate(cut, stream)
        })
      })
    })
    stream.pipe(upstream.on("error", () => {}))
    stream
      .on("error", () => {})
      .on("close", () => {
        fragile.delete(stream)
        upstream.destroy()
      })
  }

  const server = createSecureServer(identity).on("stream", relay)
  server.on("connection", (socket: Socket) => sockets.add(socket.on("close", () => sockets.delete(socket))))
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    url: `https://127.0.0.1:${portOf(server.address())}/mcp`,
    cuts: () => cuts,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        for (const socket of sockets) socket.destroy()
      })
  }
}
