/** The bridge of `sdkTransport` on Node. It is built beside the facade, and shares its chunks. */
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { relayOn, type Start } from "./client/relay.js"
import { node } from "./node/platform.js"

const stdio = Effect.promise(() => import("./node/stdio.js"))

export const relay: Start = relayOn(node, (options) =>
  Layer.unwrap(Effect.map(stdio, ({ stdioLayer }) => stdioLayer(options)))
)
