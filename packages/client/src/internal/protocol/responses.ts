/** What an HTTP response means. */
import type { CallError, Refused } from "../../McpError.js"
import type { Head, Headers } from "../../Wire.js"
import { Code, errorOf, isId, jsonIn, messagesIn, objectOr, sameId } from "./messages.js"
import { excerpt } from "./text.js"
import type { Delivery, Envelope, RequestId } from "./types.js"

export const mediaTypeOf = ({ headers }: Head): string => {
  const type = headers["content-type"] ?? ""
  if (type === "application/json" || type === "text/event-stream") return type
  const end = type.search(/[;,]/)
  return (end < 0 ? type : type.slice(0, end)).trim().toLowerCase()
}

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

const passingStatuses = new Set([408, 429, 500, 502, 503, 504])

/** The same request could fare better in a moment. A bad certificate or a web page will still be there. */
export const isPassing = (error: CallError): boolean => {
  switch (error._tag) {
    case "Io":
      return ["dns", "connect", "broken", "proxy"].includes(error.reason)
    case "Refused":
      return passingStatuses.has(error.status) || error.status >= 520
    case "ResumeExhausted":
    case "SessionLost":
    case "StreamEnded":
      return true
    default:
      return false
  }
}

/** For reopening a stream, where a 409 says that the server has not yet noticed the old one is gone. */
export const mayReopen = (error: CallError): boolean =>
  error._tag === "Refused" && error.status === 409 ? true : error._tag !== "SessionLost" && isPassing(error)

/** A refusal under the request's own id may come from the tool itself, so its words prove nothing. */
export const isAddressedTo = ({ body }: Refused, id: unknown): boolean =>
  isId(id) && messagesIn(jsonIn(body)).some((message) => sameId(message.id, id))

/** For a refusal whose body was not read to its end, and so may have had the request's own id in it. */
export const mayHideReply = (head: Head): boolean =>
  [400, 404, 410].includes(head.status) && /json$|event-stream$/.test(mediaTypeOf(head))

const statelessCodes = new Set<unknown>([Code.headerMismatch, Code.missingCapability, Code.unsupportedVersion])

/** The stateless era declines with a status and a JSON-RPC error together; that is a reply like any other. */
export const declinedIn = ({ body, headers, status }: Refused, id: RequestId): Envelope | undefined => {
  if (status === 401 || status === 403 || status === 429 || "retry-after" in headers) return undefined
  const [message] = messagesIn(jsonIn(body))
  const error = message && errorOf(message)
  const isOurs = message && (error || message.result) && sameId(message.id, id)
  return isOurs || statelessCodes.has(error?.code) ? message : undefined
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
  const said = excerpt(errorOf(objectOr(jsonIn(body)))?.message ?? body.replace(/<(?!redacted)[^<>]*>/g, " "))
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
