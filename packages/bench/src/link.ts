/** A stand-in for distance: a TCP relay on loopback that delays each direction, and the handshake before them. */
import assert from "node:assert/strict"
import { once } from "node:events"
import { connect, createServer, type Socket } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"

export interface Link {
  readonly port: number
  readonly connections: () => number
  readonly stop: () => void
}

/** Passes on bytes, and then the closing, in order. Nothing sets out before `notBefore`. */
const carry = (from: Socket, to: Socket, delay: number, notBefore: number): void => {
  let queue = Promise.resolve()
  const later = (act: () => unknown) => {
    const arrival = sleep(Math.max(notBefore - performance.now(), 0) + delay)
    queue = queue.then(() => arrival).then(() => void act())
  }
  from.on("data", (bytes) => later(() => to.write(bytes)))
  from.on("error", () => {}).on("close", () => later(() => to.end()))
}

/** `roundTrip` is in ms. */
export const startLink = async (port: number, roundTrip: number): Promise<Link> => {
  const sockets: Array<Socket> = []
  const relay = createServer({ noDelay: true }, (near) => {
    const far = connect({ port, host: "127.0.0.1", noDelay: true })
    sockets.push(near, far)
    // Loopback connects at once, so the client's first bytes wait out the round trip that TCP's handshake would take.
    carry(near, far, roundTrip / 2, performance.now() + roundTrip)
    carry(far, near, roundTrip / 2, 0)
  })
  await once(relay.listen(0, "127.0.0.1"), "listening")
  const address = relay.address()
  assert.ok(address instanceof Object)
  return {
    port: address.port,
    connections: () => sockets.length / 2,
    stop: () => {
      relay.close()
      for (const socket of sockets) socket.destroy()
    }
  }
}
