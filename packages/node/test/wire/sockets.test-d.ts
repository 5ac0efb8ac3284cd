import { NodeWire } from "effect-mcp-client/node"
import { it } from "vitest"

it("wants the path of Firecracker's socket", () => {
  NodeWire.layer({ vsock: { firecracker: "v.sock" } })
  // @ts-expect-error Only socat can be named alone.
  NodeWire.layer({ vsock: "firecracker" })
})
