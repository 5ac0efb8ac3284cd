import * as Effect from "effect/Effect"
import type { InvalidOption } from "effect-mcp-client/McpError"
import { invalidOption } from "#internal/protocol/errors"
import { fetchWire } from "../client/fetchWire.js"
import type { Platform } from "../Platform.js"

export const needsNode = (what: string): InvalidOption =>
  invalidOption(`${what} needs Node. There, import effect-mcp-client/promise or /v4.`)

export const web: Platform = {
  wire: fetchWire,
  remote: (options, connect) => connect(options),
  local: () => Effect.fail(needsNode('A server with a "command"')),
  journalIn: () => Effect.fail(needsNode("A journal in a folder")),
  groups: Effect.promise(() => import("./group.js")),
  signIn: Effect.promise(() => import("./signIn.js"))
}
