/** What an HTTP response means. */
import { type CallError, type Refused, StreamEnded, type TransportError } from "../../McpError.js"
import type { Head, Headers } from "../../Wire.js"
import { Code, errorOf, isId, jsonIn, messagesIn, objectOr, sameId } from "./messages.js"
import { excerpt } from "./values/text.js"

export const mediaTypeOf = ({ headers }: Pick<Head, "headers">): string => {
  const type = headers["content-type"] ?? ""
  if (type === "application/json" || type === "text/event-stream") return type
  const end = type.search(/[;,]/)
  return (end < 0 ? type : type.slice(0, end)).trim().toLowerCase()
}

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

/** The server has said that it has no such thing, or that it will not do this. Asking again would get the same. */
const definiteCodes = new Set<number>([
  Code.invalidRequest,
  Code.methodNotFound,
  Code.invalidParams,
  Code.missingCapability,
  Code.unsupportedVersion,
  Code.headerMismatch,
  Code.notFound,
  Code.resourceNotFound
])

/**
 * For work that has once succeeded, such as a task's polls or a subscription: all but a definite end is an outage. An
 * ingress with no route answers 404, and a maintenance page is HTML.
 */
export const isOutage = (error: CallError): boolean => {
  switch (error._tag) {
    case "RpcError":
      return !definiteCodes.has(error.code)
    case "Io":
      return error.reason !== "closed"
    case "Authorization":
      return !needsSignIn(error)
    case "InvalidOption":
    case "TooLarge":
    case "Unsupported":
    case "Url":
      return false
    default:
      return true
  }
}

/** Any error as the input of a budget, which is written for the troubles of a transport. */
export const asTransportError = (error: CallError): TransportError =>
  error._tag === "RpcError" || error._tag === "InvalidResult"
    ? new StreamEnded({ message: excerpt(error.message), delivery: "unknown" })
    : error

/** A person was asked to sign in and did not. */
export const signInWasDeclined = (error: CallError): boolean =>
  error._tag === "Authorization" && ["access_denied", "expired_token", "sign_in_timeout"].includes(error.code ?? "")

export const needsSignIn = (error: CallError): boolean =>
  signInWasDeclined(error) ||
  (error._tag === "Authorization" && error.code === "sign_in_required") ||
  (error._tag === "Refused" && error.status === 401)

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
