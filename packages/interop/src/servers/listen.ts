import { once } from "node:events"
import { createServer, type RequestListener } from "node:http"
import { z } from "zod"

/** A server on loopback. */
export interface Running {
  readonly url: string
  /** Drops every connection and frees the port. Safe to repeat. */
  readonly stop: () => Promise<void>
}

/** A program that speaks MCP on its standard streams. */
export interface StdioCommand {
  readonly command: string
  readonly args: ReadonlyArray<string>
}

/** The port in what a TCP server's `address()` returns. */
export const portOf = (address: unknown): number => z.object({ port: z.number() }).parse(address).port

/** Serves `handle` on loopback. With no port given, the system picks a free one. */
export const listen = async (handle: RequestListener, port = 0): Promise<Running & { readonly port: number }> => {
  const server = createServer(handle).listen(port, "127.0.0.1")
  await once(server, "listening")
  const bound = portOf(server.address())
  return {
    port: bound,
    url: `http://127.0.0.1:${bound}/mcp`,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        server.closeAllConnections()
      })
  }
}
