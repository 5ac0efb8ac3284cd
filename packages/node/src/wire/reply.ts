/** A reply's head, in either version of HTTP. */
import type { Head } from "effect-mcp-client/Wire"

export const longestHead = 64 * 1024

/** `fields` holds lower-case names and their values by turns. */
export const headOf = (status: number, fields: ReadonlyArray<string>): Head => {
  const headers: Record<string, string> = {}
  const cookies: Array<string> = []
  for (let i = 0; i < fields.length; i += 2) {
    const name = fields[i] ?? ""
    const value = fields[i + 1] ?? ""
    if (name === "set-cookie") cookies.push(value)
    else if (name !== ":status") headers[name] = Object.hasOwn(headers, name) ? `${headers[name]}, ${value}` : value
  }
  return { status, headers, cookies }
}

export const hasBody = (status: number): boolean => status !== 204 && status !== 304

/** The server cannot answer this request on this connection, and perhaps on another (RFC 9110, section 15.5.20). */
export const misdirected = 421
