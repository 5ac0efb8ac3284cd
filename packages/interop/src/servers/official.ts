import { toNodeHandler } from "@modelcontextprotocol/node"
import {
  createMcpHandler,
  type McpHttpHandler,
  type McpServer,
  WebStandardStreamableHTTPServerTransport
} from "@modelcontextprotocol/server"
import { randomUUID } from "node:crypto"
import type { IncomingMessage, ServerResponse } from "node:http"
import { createRequire } from "node:module"
import { fileURLToPath, pathToFileURL } from "node:url"
import { z } from "zod"
import { makeEventStore } from "./eventStore.js"
import { listen, type Running, type StdioCommand } from "./listen.js"
import { initialState, makeShowcase } from "./showcase.js"

/** The one era that a server speaks. */
export type Era = "stateless" | "session"

/** A request that reached the server. `method`, `id` and `params` are those of the JSON-RPC message, if it had them. */
export interface Seen {
  readonly verb: string
  readonly headers: Readonly<Record<string, string>>
  readonly method?: string | undefined
  readonly id?: unknown
  readonly params?: unknown
}

/** `@modelcontextprotocol/server` serving the showcase, as a listener for any `node:http` or `node:https` server. */
export interface OfficialHandler {
  readonly handle: (request: IncomingMessage, response: ServerResponse) => void
  readonly seen: ReadonlyArray<Seen>
  readonly close: () => Promise<void>
}

type Endpoint = Pick<McpHttpHandler, "fetch" | "close">

const statelessEndpoint = (): Endpoint => {
  const state = initialState()
  const handler: McpHttpHandler = createMcpHandler(() => makeShowcase(state, handler.notify), { legacy: "reject" })
  return handler
}

/** A server for each session, with an event store. */
export const sessionsOf = (makeServer: () => McpServer): Endpoint => {
  const sessions = new Map<string, WebStandardStreamableHTTPServerTransport>()
  const open = async () => {
    const transport: WebStandardStreamableHTTPServerTransport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      eventStore: makeEventStore(),
      retryInterval: 5,
      // A standing stream's headers leave only with its first bytes, which by default take 15 seconds.
      keepAliveMs: 100,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id)
    })
    await makeServer().connect(transport)
    return transport
  }
  return {
    fetch: async (request) => {
      const id = request.headers.get("mcp-session-id")
      const transport = id === null ? await open() : sessions.get(id)
      const error = { code: -32001, message: "Session not found" }
      return transport?.handleRequest(request) ?? Response.json({ jsonrpc: "2.0", id: null, error }, { status: 404 })
    },
    close: async () => void (await Promise.all([...sessions.values()].map((transport) => transport.close())))
  }
}

const sessionEndpoint = (): Endpoint => {
  const state = initialState()
  return sessionsOf(() => makeShowcase(state))
}

const Message = z
  .object({ method: z.string().optional(), params: z.unknown().optional(), id: z.unknown().optional() })
  .catch({})

const describe = async (request: Request): Promise<Seen> => ({
  verb: request.method,
  headers: Object.fromEntries(request.headers),
  ...Message.parse(await request.json().catch(() => undefined))
})

/** A `fetch`-style handler as a listener for a Node server. */
export const toListener = (fetch: Endpoint["fetch"]): OfficialHandler["handle"] => {
  const serve = toNodeHandler({ fetch })
  // Node types these two as possibly `undefined`, which the SDK's types do not allow.
  return (request, response) =>
    void serve(Object.assign(request, { method: request.method ?? "GET", url: request.url ?? "/" }), response)
}

/** The session era comes with an event store, so its streams can be resumed. */
export const makeOfficialHandler = (era: Era, seen: Array<Seen> = []): OfficialHandler => {
  const endpoint = era === "stateless" ? statelessEndpoint() : sessionEndpoint()
  const handle = toListener(async (request, options) => {
    seen.push(await describe(request.clone()))
    return endpoint.fetch(request, options)
  })
  return { handle, seen, close: endpoint.close }
}

export interface RunningOfficial extends Running {
  readonly port: number
  /** Every request so far, across restarts. */
  readonly seen: ReadonlyArray<Seen>
  /** Drops every connection, forgets every session, and listens again on the same port. Also works after `stop`. */
  readonly restart: () => Promise<void>
}

/** Starts the showcase on loopback, in this process. */
export const startOfficial = async (era: Era): Promise<RunningOfficial> => {
  const seen: Array<Seen> = []
  let handler = makeOfficialHandler(era, seen)
  let server = await listen(handler.handle)
  const { port, url } = server
  const stop = async () => {
    await server.stop()
    await handler.close()
  }
  const restart = async () => {
    await stop()
    handler = makeOfficialHandler(era, seen)
    server = await listen(handler.handle, port)
  }
  return { url, port, seen, stop, restart }
}

/** The showcase over stdio. */
export const officialStdio = (era: Era): StdioCommand => ({
  command: process.execPath,
  args: [
    "--import",
    pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href,
    fileURLToPath(new URL("officialStdio.ts", import.meta.url)),
    era
  ]
})
