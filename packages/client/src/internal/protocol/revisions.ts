/** Which revision a server speaks, from what it answers. */
import * as Result from "#compat/Result"
import type { CallError } from "../../McpError.js"
import { encode } from "./errors.js"
import { Code, isObject, Meta, objectOr } from "./messages.js"
import type { Era, Implementation, JsonObject, Revision, ServerDescription } from "./types.js"

export const statelessRevision: Revision = "2026-07-28"

/** Newest first. */
export const sessionRevisions = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"] as const

export const revisions: ReadonlyArray<string> = [statelessRevision, ...sessionRevisions]

export const eraOf = (revision: string): Era => (revision >= statelessRevision ? "stateless" : "session")

export const isImplementation = (value: unknown): value is Implementation =>
  isObject(value) && typeof value.name === "string"

/** From the result of `initialize` or of `server/discover`. */
export const describeServer = (protocolVersion: string, result: JsonObject): ServerDescription => {
  const info = objectOr(result._meta)[Meta.serverInfo] ?? result.serverInfo
  return {
    era: eraOf(protocolVersion),
    protocolVersion,
    capabilities: objectOr(result.capabilities),
    info: isImplementation(info) ? info : undefined,
    instructions: typeof result.instructions === "string" ? result.instructions : undefined
  }
}

/** The revisions that a server lists when it turns one down. */
export const offeredIn = (error: CallError): ReadonlyArray<unknown> | undefined => {
  const offered = error._tag === "RpcError" && error.code === Code.unsupportedVersion && objectOr(error.data).supported
  return Array.isArray(offered) ? offered : undefined
}

/** A server should answer `initialize` with a revision of its own. Some decline instead, and list theirs. */
export const olderRevisionIn = (error: CallError, asked: string): string | undefined => {
  const said =
    error._tag === "RpcError"
      ? `${error.message} ${Result.getOrElse(encode({ data: error.data }), () => "")}`
      : error._tag === "Refused"
        ? error.body
        : ""
  return /version/i.test(said) ? sessionRevisions.find((one) => one < asked && said.includes(one)) : undefined
}

/**
 * Whether a server that had changed its era would fail a request of `era` in this way. It is only a suspicion, which a
 * harmless request then tests.
 */
export const doubtsEra = (error: CallError, era: Era): boolean => {
  if (error._tag === "SessionLost") return error.delivery === "not-run"
  if (error._tag === "Refused")
    return error.delivery === "not-run" && [400, 404, 405, 406, 415, 422].includes(error.status)
  if (error._tag !== "RpcError") return false
  if (error.code === Code.unsupportedVersion) return true
  return era === "session"
    ? error.code === Code.headerMismatch || /protocol.?version|_meta/i.test(error.message)
    : /initiali[sz]|session|protocol.?version|invalid request/i.test(error.message)
}

/**
 * What a failed `server/discover` says. Session-era servers answer it in every way there is, so whatever is not
 * plainly about something else leads to `initialize`. `unclear` may have been a stateless server's bad moment.
 * `challenged` may be about the token, or only about a method that the server does not know.
 */
export const afterProbe = (error: CallError): "session" | "unclear" | "challenged" | "give-up" => {
  switch (error._tag) {
    case "Authorization":
      return "challenged"
    case "InvalidOption":
    case "TooLarge":
      return "give-up"
    case "Io":
      return error.delivery === "not-run" || error.reason === "closed" ? "give-up" : "unclear"
    case "RpcError":
      return error.code === Code.headerMismatch || error.code === Code.missingCapability ? "give-up" : "session"
    case "Refused":
      // A 403 with no challenge may come from a gateway that lets only the methods it knows through.
      if (error.status === 401 || (error.status === 403 && "www-authenticate" in error.headers)) return "challenged"
      if (error.status === 429 || error.status === 407 || error.status < 400) return "give-up"
      return error.status < 500
        ? "session"
        : error.status === 503 && "retry-after" in error.headers
          ? "give-up"
          : "unclear"
    case "StreamEnded":
    case "Timeout":
      return "unclear"
    default:
      return "session"
  }
}
