/** Which revision a server speaks, from what it answers. */
import type { CallError } from "../McpError.js"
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

/**
 * What a failed `server/discover` says. Session-era servers answer it in every way there is, so whatever is not
 * plainly about something else leads to `initialize`. `unclear` may have been a stateless server's bad moment.
 */
export const afterProbe = (error: CallError): "session" | "unclear" | "give-up" => {
  switch (error._tag) {
    case "Authorization":
    case "InvalidOption":
    case "TooLarge":
      return "give-up"
    case "Io":
      return error.delivery === "not-run" || error.reason === "closed" ? "give-up" : "unclear"
    case "RpcError":
      return error.code === Code.headerMismatch || error.code === Code.missingCapability ? "give-up" : "session"
    case "Refused":
      if (error.status === 401 || error.status === 403)
        return /session|method/i.test(error.body) ? "session" : "give-up"
      if (error.status === 429 || error.status === 407 || error.status < 400) return "give-up"
      return error.status < 500
        ? "session"
        : error.delivery === "not-run" && error.status === 503
          ? "give-up"
          : "unclear"
    case "StreamEnded":
    case "Timeout":
      return "unclear"
    default:
      return "session"
  }
}
