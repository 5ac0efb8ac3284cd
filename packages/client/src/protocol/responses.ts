/** What an HTTP response means. */
import type { Refused } from "../McpError.js"
import type { Head, Headers } from "../Wire.js"
import { Code, errorOf, messagesIn, objectOr, parseJson, sameId } from "./messages.js"
import { excerpt } from "./text.js"
import type { Delivery, Envelope, RequestId } from "./types.js"

export const mediaTypeOf = ({ headers }: Head): string => {
  const type = headers["content-type"] ?? ""
  const end = type.search(/[;,]/)
  return (end < 0 ? type : type.slice(0, end)).trim().toLowerCase()
}

/** For a body whose media type says nothing. */
export const looksLikeEvents = (start: string): boolean => /^\s*(data|event|id|retry)?:/.test(start)

/** Statuses that are given in place of doing the work. Any other, a gateway's 502 for one, may follow it. */
const beforeRunning = new Set([
  301, 307, 308, 400, 401, 402, 403, 404, 405, 406, 407, 410, 411, 413, 414, 415, 421, 422, 426, 428, 429, 431, 501
])

export const deliveryOf = ({ headers, status }: Head): Delivery =>
  beforeRunning.has(status) || (status === 503 && "retry-after" in headers) ? "not-run" : "unknown"

/** In milliseconds, from seconds or from a date. A date is measured by the server's own clock where it sent that. */
export const retryAfter = (headers: Headers, now: number): number | undefined => {
  const value = headers["retry-after"]?.trim()
  if (!value) return undefined
  const wait = /^-?\d+(\.\d+)?$/.test(value)
    ? Number(value) * 1000
    : Date.parse(value) - (Date.parse(headers.date ?? "") || now)
  return Number.isNaN(wait) ? undefined : Math.max(0, wait)
}

const saysSessionIsGone =
  /\b(invalid|unknown|expired|missing|no valid|no such|no active|no transport found for|not find)\W+(mcp\W)?session|session(\W?id)?\b[^.]{0,80}?\b(not found|expired|invalid|unknown|terminated|closed|does not exist|no longer)|server not initiali[sz]ed/i

/**
 * For a request that carried a session id. The specification says 404; the TypeScript SDK's examples answer 400 and
 * the Rust SDK 401. A 404 that declines the request by its id came from a server that knew the session.
 */
export const isLostSession = (refusal: Refused, id?: RequestId): boolean => {
  const { body, headers, status } = refusal
  if (status === 404) {
    const code = declinedIn(refusal, id) && errorOf(objectOr(parseJson(body)))?.code
    return code === Code.methodNotFound ? false : code === undefined || /session/i.test(body)
  }
  const mayMeanIt =
    status === 400 || status === 409 || status === 410 || (status === 401 && !headers["www-authenticate"])
  return mayMeanIt && saysSessionIsGone.test(body)
}

const statelessCodes = new Set<unknown>([Code.headerMismatch, Code.missingCapability, Code.unsupportedVersion])

/** The stateless era declines with a status and a JSON-RPC error together; that is a reply like any other. */
export const declinedIn = ({ body, headers, status }: Refused, id: RequestId | undefined): Envelope | undefined => {
  if (status === 401 || status === 403 || status === 429 || "retry-after" in headers) return undefined
  const [message] = messagesIn(parseJson(body))
  const error = message && errorOf(message)
  return error && (sameId(message.id, id) || statelessCodes.has(error.code)) ? message : undefined
}

const remedies: Readonly<Record<number, string>> = {
  0: "The server redirected, and a browser hides where to. Use the final URL.",
  401: "Sign in, or check the token.",
  403: "The credentials do not allow this.",
  404: "Check the URL's path; many servers use /mcp.",
  407: "The proxy wants credentials.",
  429: "Try again later."
}

/** `body` must be free of secrets. */
export const describeRefusal = (place: string, status: number, body: string): string => {
  const said = excerpt(errorOf(objectOr(parseJson(body)))?.message ?? body.replace(/<(?!redacted)[^<>]*>/g, " "))
  return `${place} answered HTTP ${status}${said ? `: ${said.replace(/\.$/, "")}` : ""}. ${remedies[status] ?? ""}`.trim()
}
