import * as NodeHttpClient from "@effect/platform-node/NodeHttpClient"
import { Layer } from "#test/effect"
import * as PlatformWire from "effect-mcp-client/PlatformWire"
import { contractTests } from "./contract.js"

const over = <E>(client: Layer.Layer<Layer.Layer.Context<typeof PlatformWire.layer>, E>) =>
  Layer.provide(PlatformWire.layer, client)

contractTests([
  { name: "PlatformWire on node:http", layer: over(NodeHttpClient.layer), decompresses: false },
  { name: "PlatformWire on undici", layer: over(NodeHttpClient.layerUndici), decompresses: false }
])
