/**
 * The benchmark's server, in a process of its own. It does as little as it can, so that it is never what is measured.
 * The path chooses its manner: /session/json, /session/sse, /stateless/json. `?tools=N` sets the length of its list,
 * and `?token` refuses requests that have none.
 */
import http from "node:http"
import http2 from "node:http2"
import https from "node:https"
import type { Server } from "node:net"
import type { Writable } from "node:stream"

interface Message {
  readonly id?: string | number
  readonly method?: string
  readonly params?: {
    readonly name?: string
    readonly _meta?: { readonly progressToken?: string | number }
    readonly arguments?: { readonly value?: string; readonly count?: number }
  }
}

type Request = http.IncomingMessage | http2.Http2ServerRequest

/** What the replies of HTTP/1.1 and HTTP/2 have in common. */
interface Reply extends Writable {
  writeHead(status: number, headers?: http.OutgoingHttpHeaders): this
  flushHeaders?(): void
}

interface Session {
  stream?: Reply | undefined
  sent: number
}

const serverInfo = { name: "bench", version: "1" }
const capabilities = { tools: { listChanged: true }, logging: {} }
const sessions = new Map<string, Session>()
let issued = 0

const text = (value: unknown) => ({ content: [{ type: "text", text: String(value) }] })

const toolList = (count: number) =>
  Array.from({ length: count }, (_, n) => ({
    name: ["echo", "big", "flood", "cut", "streams"][n] ?? `tool${n}`,
    description: "Gives back its value",
    inputSchema: { type: "object", properties: { value: { type: "string" }, count: { type: "number" } } }
  }))

/** Numbered notifications on the standing stream, no faster than the client reads. */
const flood = async (session: Session, count: number) => {
  const end = session.sent + count
  while (session.sent < end && session.stream && !session.stream.destroyed) {
    const { stream } = session
    let batch = ""
    for (let n = 0; n < 100 && session.sent < end; n++) {
      const message = {
        jsonrpc: "2.0",
        method: "notifications/message",
        params: { level: "info", data: ++session.sent }
      }
      batch += `id: ${session.sent}\nevent: message\ndata: ${JSON.stringify(message)}\n\n`
    }
    if (!stream.write(batch)) await new Promise((resolve) => stream.once("drain", resolve))
  }
}

const filler = Buffer.alloc(64 << 20, "x")

/** From bytes that are ready, so that the time measured is the client's. */
const sendLarge = (res: Reply, { id, params }: Message, streams: boolean) => {
  const [before, after] = JSON.stringify({ jsonrpc: "2.0", id, result: text("@") }).split("@")
  res.writeHead(200, { "content-type": streams ? "text/event-stream" : "application/json" })
  res.write(streams ? `event: message\ndata: ${before}` : before)
  res.write(filler.subarray(0, params?.arguments?.count))
  res.end(streams ? `${after}\n\n` : after)
}

const runTool = ({ params }: Message, session: Session | undefined) => {
  const { count = 0, value } = params?.arguments ?? {}
  if (params?.name === "streams") return text([...sessions.values()].filter(({ stream }) => stream).length)
  if (params?.name === "flood" && session) void flood(session, count)
  if (params?.name === "cut") session?.stream?.destroy()
  return text(value)
}

/** Only the first call of a run gets a report: enough to show that a client listens, and too little to weigh. */
const progressOf = ({ params }: Message): string => {
  const progressToken = params?._meta?.progressToken
  if (progressToken === undefined || params?.arguments?.value !== "v0") return ""
  const report = { jsonrpc: "2.0", method: "notifications/progress", params: { progressToken, progress: 1 } }
  return `event: message\ndata: ${JSON.stringify(report)}\n\n`
}

const answer = (req: Request, res: Reply, message: Message) => {
  const [, era, framing = ""] = (req.url ?? "").split("/")
  const id = String(req.headers["mcp-session-id"])
  const session = sessions.get(id)
  const send = (status: number, members: object, headers?: object) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: message.id, ...members })
    const streams = status === 200 && framing.startsWith("sse")
    res.writeHead(status, { "content-type": streams ? "text/event-stream" : "application/json", ...headers })
    res.end(streams ? `${progressOf(message)}event: message\ndata: ${body}\n\n` : body)
  }
  const reply = (result: object, headers?: object) =>
    send(200, { result: era === "stateless" ? { resultType: "complete", ...result } : result }, headers)
  const uncached = era === "stateless" ? { ttlMs: 0, cacheScope: "private" } : {}

  if (framing.endsWith("?token") && req.headers.authorization !== "Bearer token") return res.writeHead(401).end()
  if (req.method === "DELETE") return (sessions.delete(id), res.end())
  if (req.method === "GET") {
    if (!session) return res.writeHead(era === "session" || era === "stateless" ? 405 : 404).end()
    session.stream = res.on("close", () => session.stream === res && (session.stream = undefined))
    return res.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders?.()
  }
  if (message.id === undefined) return res.writeHead(202).end()
  if (message.params?.name === "big") return sendLarge(res, message, framing.startsWith("sse"))
  if (message.method === "tools/call") return reply(runTool(message, session))
  if (message.method === "tools/list") {
    return reply({ tools: toolList(Number(/tools=(\d+)/.exec(framing)?.[1] ?? 5)), ...uncached })
  }
  if (message.method === "server/discover" && era === "stateless") {
    const _meta = { "io.modelcontextprotocol/serverInfo": serverInfo }
    return reply({ supportedVersions: ["2026-07-28"], capabilities, ...uncached, _meta })
  }
  if (message.method !== "initialize") return send(400, { error: { code: -32000, message: "Not initialized" } })
  const fresh = `session-${++issued}`
  sessions.set(fresh, { sent: 0 })
  return reply({ protocolVersion: "2025-11-25", capabilities, serverInfo }, { "mcp-session-id": fresh })
}

const handle = (req: Request, res: Reply) => {
  let body = ""
  req.on("data", (chunk: Buffer) => (body += chunk.toString()))
  req.on("end", () => answer(req, res, body ? JSON.parse(body) : {}))
}

const listen = (server: Server) =>
  new Promise<unknown>((resolve) => {
    Object.assign(server, { keepAliveTimeout: 60_000 })
    server.listen({ port: 0, host: "127.0.0.1", backlog: 16_384 }, () => resolve(server.address()))
  })

const { BENCH_CERT: cert, BENCH_KEY: key } = process.env
process.send?.({
  plain: await listen(http.createServer(handle)),
  tls: await listen(https.createServer({ cert, key }, handle)),
  http2: await listen(http2.createSecureServer({ cert, key, allowHTTP1: true }, handle))
})
process.on("disconnect", () => process.exit())
