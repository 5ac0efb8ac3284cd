import type { RequestListener } from "node:http"
import { createSecureServer, type SecureServerOptions } from "node:http2"
import { createServer } from "node:https"
import { makeAuthority } from "./certificates.js"
import { listen } from "./harness.js"

export const authority = makeAuthority()
export const { ca } = authority
export const identity = authority.server()

export const versions = ["1.1", "2.0"] as const

/** A server on TLS that speaks only `version` of HTTP. Node gives both versions' handlers the same methods. */
export const serveSecure = async (
  version: (typeof versions)[number],
  handle: RequestListener,
  options: SecureServerOptions = {},
  path?: string
) => {
  const server = (version === "2.0" ? createSecureServer : createServer)({ ...identity, ...options })
  const listening = await listen(server.on("request", handle), path)
  return { ...listening, server, url: `https://127.0.0.1:${listening.port}` }
}
