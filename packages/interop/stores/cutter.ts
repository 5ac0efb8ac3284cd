import { once } from "node:events"
import { connect, createServer } from "node:net"

/**
 * `request`: the database never gets it. `reply`: the database answers, and the client does not hear. `late`: the
 * database gets it when the test says so, long after the client has lost its connection.
 */
export type Cut = "request" | "reply" | "late"

/** A way from a loopback port to a database's socket, which can break at a chosen request. */
export const startCutter = async (path: string) => {
  const sockets = new Set()
  let armed
  const server = createServer((client) => {
    const database = connect(path)
    let isCut = false
    for (const socket of [client, database]) {
      sockets.add(socket.on("error", () => {}))
      socket.on("close", () => isCut || (client.destroy(), database.destroy()))
    }
    database.on("data", (chunk) => isCut || client.write(chunk))
    client.on("data", (chunk) => {
      if (!armed || !chunk.includes(armed.text)) return void database.write(chunk)
      const { cut, done } = armed
      armed = undefined
      isCut = true
      client.pause()
      const deliver = () => (database.write(chunk), once(database, "data"))
      const delivered = cut === "reply" ? deliver() : Promise.resolve()
      void delivered.then(() => (client.destroy(), done(deliver)))
    })
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    port: server.address().port,
    /** Resolves once the next request with this text has been cut, with the function that delivers it. */
    cutAt: (text: string, cut: Cut) => new Promise((done) => (armed = { text, cut, done })),
    stop: () => (sockets.forEach((socket) => socket.destroy()), server.close())
  }
}
