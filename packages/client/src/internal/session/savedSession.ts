import * as Result from "#compat/Result"
import { SessionId } from "../../McpError.js"
import { isHeaderValue } from "../protocol/endpoint.js"
import { isObject } from "../protocol/messages.js"
import type { SavedSession } from "../protocol/types.js"

/** A session id is opaque, but it has to fit in a header. */
export const isSessionToken = (value: unknown): value is string =>
  typeof value === "string" && value !== "" && isHeaderValue(value)

const isVersion1 = (value: unknown): value is SavedSession =>
  isObject(value) &&
  value.version === 1 &&
  typeof value.origin === "string" &&
  isSessionToken(value.protocolVersion) &&
  isObject(value.capabilities) &&
  Array.isArray(value.subscriptions) &&
  (value.sessionId === undefined || isSessionToken(value.sessionId))

const unusable = (message: string) => Result.fail(new SessionId({ message, delivery: "not-run" }))

/** Checks the `session` option, which has usually been through a file. */
export const parseSession = (given: unknown, origin: string): Result.Result<string | SavedSession, SessionId> => {
  if (typeof given === "string") {
    if (given.trimStart().startsWith("{")) return unusable("The saved session is JSON text. Parse it first.")
    return isSessionToken(given.trim())
      ? Result.succeed(given.trim())
      : unusable("The session id cannot go in a header.")
  }
  if (isObject(given) && typeof given.version === "number" && given.version > 1) {
    return unusable(`The session was saved in format ${given.version}, and this release reads format 1. Upgrade.`)
  }
  if (!isVersion1(given)) return unusable("The saved session is damaged. Connect without it to start a new one.")
  return given.origin === origin
    ? Result.succeed(given)
    : unusable(`The session was saved for ${given.origin}, so its id is not sent to ${origin}.`)
}
