import * as Effect from "effect/Effect"
import { NodeCallJournal, NodeWire } from "effect-mcp-client/node"
import { rememberingEra } from "#node/eras"
import { fetchWire } from "../client/fetchWire.js"
import type { Platform } from "../Platform.js"

export const node: Platform = {
  wire: (options) => (options.fetch === undefined ? NodeWire.make(options) : fetchWire(options)),
  remote: rememberingEra,
  local: (options) =>
    Effect.flatMap(
      Effect.promise(() => import("./stdio.js")),
      ({ overStdio }) => overStdio(options)
    ),
  journalIn: NodeCallJournal.make,
  groups: Effect.promise(() => import("#node/servers/group")),
  signIn: Effect.promise(() => import("./signIn.js"))
}
