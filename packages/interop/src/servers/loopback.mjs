// Preloaded into server-everything, which has no host option and prints the port it was given, not the one it got.
import { Server } from "node:http"

const { listen } = Server.prototype

Object.assign(Server.prototype, {
  /**
   * @this {Server}
   * @param {string} port
   */
  listen(port) {
    return listen.call(this, { port: Number(port), host: "127.0.0.1" }, () => process.send?.(this.address()))
  }
})

// A parent that dies closes the channel, and the server must not outlive it.
process.on("disconnect", () => process.exit())
