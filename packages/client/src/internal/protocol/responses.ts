/** What an HTTP response means. */
import type { Refused } from "../../McpError.js"
import type { Head, Headers } from "../../Wire.js"
import { Code, errorOf, isId, messagesIn, objectOr, parseJson, sameId } from "./messages.js"
import { excerpt } from "./text.js"
import type { Delivery, Envelope, RequestId } from "./types.js"

export const mediaTypeOf = ({ headers }: Head): string => {
  const type = headers["content-type"] ?? ""
  if (type === "application/json" || type === "text/event-stream") return type
  const end = type.search(/[;,]/)
  return (end < 0 ? type : type.slice(0, end)).trim().toLowerCase()
}

/** Gateways and hand-written servers mislabel both ways, so the start of a body outranks its media type. */
export const holdsEvents = (mediaType: string, start: string): boolean =>
  mediaType === "text/event-stream"
    ? !/^[\s[]*\{\s*"(jsonrpc|id|result|error)"/.test(start)
    : /^\s*(data|event|id|retry)?:/.test(start)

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
  /\b(invalid|unknown|unrecogni[sz]ed|expired|stale|missing|no|no valid|no such|no active|no transport found for|not find)\W+(mcp\W)?session|session(\W?id)?\b[^.]{0,80}?\b(not (found|active|valid)|expired|invalid|unknown|terminated|closed|timed out|does not exist|no longer)|server not initiali[sz]ed/i

/** So that `session_not_found` and `SessionNotFound` read as words. */
const spelledOut = (text: string): string => text.replace(/_|(?<=[a-z])(?=[A-Z])/g, " ")

/**
 * For a request that carried a session id. The specification says 404; the TypeScript SDK's examples answer 400 and
 * the Rust SDK 401. A 404 that declines the request itself came from a server that knew the session.
 */
export const isLostSession = ({ body, headers, status }: Refused): boolean => {
  if (![400, 401, 404, 409, 410].includes(status)) return false
  const reply = objectOr(parseJson(body))
  const error = errorOf(reply)
  const declined = error !== undefined && (isId(reply.id) || error.code === Code.methodNotFound)
  // A tool may have sessions of its own, such as a browser's, and name them among its arguments.
  if (declined && (error.code === Code.invalidParams || error.code === Code.methodNotFound)) {
    return error.message.search(saysSessionIsGone) === 0
  }
  if (status === 404 || status === 410) return !declined || /session/i.test(body)
  const words = spelledOut(body)
  // Beside a challenge, a session that has merely expired is the user's sign-in.
  const isSignIn = status === 401 && "www-authenticate" in headers && !/not found|session\W?id/i.test(words)
  return !isSignIn && saysSessionIsGone.test(words)
}

const statelessCodes = new Set<unknown>([Code.headerMismatch, Code.missingCapability, Code.unsupportedVersion])

/** The stateless era declines with a status and a JSON-RPC error together; that is a reply like any other. */
export const declinedIn = ({ body, headers, status }: Refused, id: RequestId): Envelope | undefined => {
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

/** The reason and the scope in a `WWW-Authenticate` header that is free of secrets, as sentences to append. */
export const describeChallenge = (header: string): string => {
  const parameters = [...header.matchAll(/([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g)]
  const said = (name: string) => {
    const [, , quoted, bare] = parameters.find(([, key]) => key?.toLowerCase() === name) ?? []
    return excerpt(quoted?.replace(/\\(.)/g, "$1") ?? bare ?? "").replace(/\.$/, "")
  }
  const reason = [said("error"), said("error_description")].filter(Boolean).join(": ")
  const scope = said("scope")
  return `${reason && ` The server's reason is ${reason}.`}${scope && ` It asks for the scope "${scope}".`}`
}
