/** Checks a request, and writes its head for either version of HTTP. */
import type { Headers, Request } from "effect-mcp-client/Wire"
import type { OutgoingHttpHeaders } from "node:http2"
import type { Proxy } from "./dialing/proxies.js"

export const token = /^[\w!#$%&'*+.^`|~-]+$/

export const fieldValue = /^[\t\x20-\x7e\x80-\xff]*$/

/** A line end in a header would start another header, or another request. The error quotes no value. */
export const headerFault = (headers: Headers): Error | undefined => {
  for (const name in headers) {
    if (!token.test(name)) return new Error("a header has an invalid name")
    if (!fieldValue.test(headers[name] ?? "")) return new Error(`the header ${name} has an invalid value`)
  }
  return undefined
}

/** The wire writes these itself, since they frame the message or govern the connection. */
const own = new Set(["host", "connection", "content-length", "keep-alive", "transfer-encoding", "upgrade"])

/** RFC 9113, section 8.2.2, bars these too from HTTP/2. */
const http1Only = new Set(["te", "proxy-connection", "http2-settings"])

const lengthOf = ({ body, method }: Request): number | undefined =>
  body === undefined ? (method === "POST" ? 0 : undefined) : Buffer.byteLength(body)

/** The whole message, so that it leaves in one write. A proxy that is a `relay` gets the whole URL. */
export const http1Message = (request: Request, keepAlive: boolean, relay: Proxy | undefined): string | Buffer => {
  const { body = "", headers, method, url } = request
  let head = `${method} ${relay ? url.origin : ""}${url.pathname}${url.search} HTTP/1.1\r\n`
  head += `host: ${headers.host ?? url.host}\r\nconnection: ${keepAlive ? "keep-alive" : "close"}\r\n`
  for (const name in headers) if (!own.has(name)) head += `${name}: ${headers[name]}\r\n`
  if (relay?.authorization) head += `proxy-authorization: ${relay.authorization}\r\n`
  const length = lengthOf(request)
  head += length === undefined ? "\r\n" : `content-length: ${length}\r\n\r\n`
  // A head is Latin-1 and a body UTF-8, which agree on ASCII alone.
  return /[\x80-\xff]/.test(head) ? Buffer.concat([Buffer.from(head, "latin1"), Buffer.from(body)]) : head + body
}

/** So many bytes of one body hold up the other streams of a connection, and fill what a server buffers for them all. */
export const bulk = 256 * 1024

/**
 * Whether a request may harm others on an HTTP/2 connection. Servers refuse a long head in HTTP/1.1 with a status, and
 * in HTTP/2 with a reset or by ending the connection. The least limits are nginx's 4 KiB for a field and 16 KiB for all,
 * and Node's 128 fields.
 */
export const isBulky = ({ body = "", headers, url }: Request): boolean => {
  let [longest, all, count] = [url.href.length, url.href.length, 0]
  for (const name in headers) {
    const length = name.length + (headers[name]?.length ?? 0)
    longest = Math.max(longest, length)
    all += length
    count++
  }
  return longest > 4000 || all > 8000 || count > 90 || body.length > bulk
}

export const http2Head = (request: Request): OutgoingHttpHeaders => {
  const { headers, method, url } = request
  const head: OutgoingHttpHeaders = {
    ":method": method,
    ":scheme": "https",
    ":authority": headers.host ?? url.host,
    ":path": url.pathname + url.search
  }
  for (const name in headers) if (!own.has(name) && !http1Only.has(name)) head[name] = headers[name]
  head["content-length"] = lengthOf(request)
  return head
}
