import { Effect, expect, it } from "#test/effect"
import { FetchWire, McpClient, Wire } from "effect-mcp-client"

it.scopedLive("reports a fault that follows initialize, not the failed probe before it", () =>
  Effect.gen(function* () {
    const fetch = async (_: URL, { body }: RequestInit) => {
      const { id, method } = JSON.parse(await new Response(body).text())
      if (method === "server/discover") throw new TypeError("Failed to fetch")
      if (method !== "initialize") return new Response("Server not initialized", { status: 400 })
      return Response.json({ jsonrpc: "2.0", id, result: { protocolVersion: "2025-11-25", capabilities: {} } })
    }
    const connecting = McpClient.make({ url: "http://localhost/mcp" })
    const error = yield* Effect.flip(Effect.provideServiceEffect(connecting, Wire.Wire, FetchWire.make({ fetch })))
    expect(error).toMatchObject({ _tag: "Refused", status: 400, body: "Server not initialized" })
  })
)
