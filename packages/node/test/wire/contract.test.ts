import { Layer, loadHttp } from "#test/effect"
import * as FetchWire from "effect-mcp-client/FetchWire"
import * as PlatformWire from "effect-mcp-client/PlatformWire"
import * as NodeWire from "../../src/NodeWire.js"
import { contractTests } from "./contract.js"
import { ca } from "./secure.js"

const { FetchHttpClient } = await loadHttp()

contractTests([
  { name: "NodeWire", layer: NodeWire.layer(), decompresses: true },
  { name: "NodeWire without keep-alive", layer: NodeWire.layer({ keepAlive: false }), decompresses: true },
  { name: "NodeWire over HTTP/2", layer: NodeWire.layer({ tls: { ca } }), decompresses: true, http2: true },
  { name: "FetchWire", layer: FetchWire.layer, decompresses: true },
  { name: "PlatformWire on fetch", layer: Layer.provide(PlatformWire.layer, FetchHttpClient.layer), decompresses: true }
])
