/**
 * What a client and a bridge tell each other of a call that must not be sent twice. The bridge would otherwise send it
 * again on a tool's hint. And its own word that the call did not run would look like an error that the tool passes on.
 */
import { type Declined, errorOf, metaOf, objectOr } from "./messages.js"
import type { Envelope, JsonObject } from "./types.js"

/** In the request's `_meta`, with a value that no other request has. In an error's `data`, it says `not-run`. */
export const once = "effect-mcp-client/once"

export const markOf = (request: Envelope): unknown => metaOf(request)[once]

export const marked = (params: JsonObject | undefined): JsonObject => ({
  ...params,
  _meta: { ...objectOr(params?._meta), [once]: crypto.randomUUID() }
})

/** For a request that provably did not run. */
export const turningAway = (request: Envelope, error: Declined): Declined =>
  markOf(request) === undefined
    ? error
    : { code: error.code, message: error.message, data: { ...objectOr(error.data), [once]: markOf(request) } }

export const turnsAway = (reply: Envelope, request: Envelope): boolean =>
  markOf(request) !== undefined && objectOr(errorOf(reply)?.data)[once] === markOf(request)
