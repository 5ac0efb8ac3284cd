import { once } from "node:events"
import { connect, createServer, type Socket } from "node:net"
import { portOf, type Running } from "./listen.js"

export interface CuttingProxy extends Running {
  /** How many connections it has cut. */
  readonly cuts: () => number
}

export interface CuttingOptions {
  readonly port: number
  readonly seed: number
  readonly maxBytes: number
}

/** Park and Miller's generator: numbers in (0, 1), the same for the same seed. */
export const seeded = (seed: number): (() => number) => {
  let state = seed
  return () => (state = (state * 48271) % 0x7fffffff) / 0x7fffffff
}

/** Where the first whole event that has an id ends in a raw HTTP response. */
export const endOfFirstNumberedEvent = (response: string): number | undefined => {
  const match = /^id: .+\n(?:.+\n)*\n/m.exec(response)
  return match === null ? undefined : match.index + match[0].length
}

/**
 * A TCP proxy to a loopback port that ends each response at a random byte, at most `maxBytes` after the client holds an
 * event id for that stream. A resumed stream has one from the start, so it may be cut even within its headers.
 */
export const startCuttingProxy = async (options: CuttingOptions): Promise<CuttingProxy> => {
  const random = seeded(options.seed)
  // Squared, so that short reads are common.
  const allowance = () => Math.floor(random() ** 2 * options.maxBytes)
  const sockets = new Set<Socket>()
  let cuts = 0

  const relay = (client: Socket) => {
    const upstream = connect({ port: options.port, host: "127.0.0.1", noDelay: true })
    let response = ""
    let cutAt: number | undefined
    client.setEncoding("latin1").on("data", (chunk: string) => {
      if (/^(GET|POST|DELETE) /.test(chunk)) {
        response = ""
        cutAt = /^last-event-id:/im.test(chunk) ? allowance() : undefined
      }
      upstream.write(chunk, "latin1")
    })
    upstream.setEncoding("latin1").on("data", (chunk: string) => {
      if (client.writableEnded) return
      const sent = response.length
      response += chunk
      if (cutAt === undefined) {
        const numbered = endOfFirstNumberedEvent(response)
        if (numbered !== undefined) cutAt = numbered + allowance()
      }
      if (cutAt === undefined || response.length <= cutAt) return void client.write(chunk, "latin1")
      cuts++
      client.end(chunk.slice(0, cutAt - sent), "latin1")
      upstream.destroy()
    })
    sockets.add(client)
    // An error is followed by `close`, which ends the other side.
    upstream.on("error", () => {}).on("close", () => client.end())
    client
      .on("error", () => {})
      .on("close", () => {
        sockets.delete(client)
        upstream.destroy()
      })
  }

  const server = createServer({ noDelay: true }, relay).listen(0, "127.0.0.1")
  await once(server, "listening")
  return {
    url: `http://127.0.0.1:${portOf(server.address())}/mcp`,
    cuts: () => cuts,
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve())
        for (const socket of sockets) socket.destroy()
      })
  }
}
