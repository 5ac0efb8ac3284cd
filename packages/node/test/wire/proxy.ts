import { createServer, type IncomingMessage, request as forward } from "node:http"
import { createServer as createSecureServer } from "node:https"
import { connect } from "node:net"
import { pipeline } from "node:stream"
import type { Identity } from "./certificates.js"

/**
 * A proxy that takes every host for 127.0.0.1, so a test can use names that exist nowhere. `refuse` is its answer
 * to CONNECT; it relays plain requests either way.
 */
export const makeProxy = (options: { credentials?: string; refuse?: number; tls?: Identity } = {}) => {
  const seen: Array<string> = []
  const admits = ({ headers, method, url }: IncomingMessage) => {
    seen.push(`${method} ${url}`)
    const wanted = options.credentials && `Basic ${Buffer.from(options.credentials).toString("base64")}`
    return headers["proxy-authorization"] === wanted
  }
  const server = options.tls ? createSecureServer(options.tls) : createServer()
  server.on("request", (request, response) => {
    if (!admits(request)) return void response.writeHead(407).end()
    const { pathname, port, search } = new URL(request.url ?? "")
    const { "proxy-authorization": _, ...headers } = request.headers
    const target = { host: "127.0.0.1", port, path: pathname + search, method: request.method, headers, agent: false }
    const onward = forward(target, (reply) => reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers)))
    pipeline(request, onward, () => {})
  })
  server.on("connect", (request, socket) => {
    const status = admits(request) ? options.refuse : 407
    if (status !== undefined) return void socket.end(`HTTP/1.1 ${status} No\r\nContent-Length: 0\r\n\r\n`)
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n")
    pipeline(socket, connect(Number(request.url?.split(":").at(-1)), "127.0.0.1"), socket, () => {})
  })
  return { server, seen }
}
