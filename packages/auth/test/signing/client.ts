import { Effect, Layer } from "#test/effect"
import { AAuth } from "effect-mcp-client/auth"
import * as FetchWire from "effect-mcp-client/FetchWire"
import * as McpClient from "effect-mcp-client/McpClient"
import type { RequestSigner } from "effect-mcp-client/RequestSigner"
import type { Wire } from "effect-mcp-client/Wire"

/** A client over real HTTP that lasts as long as the scope. */
export const connect = <E>(url: string, signer: Layer.Layer<RequestSigner, E, Wire>) =>
  Effect.flatMap(Layer.build(Layer.provideMerge(signer, FetchWire.layer)), (context) =>
    Effect.provide(McpClient.make({ url }), context)
  )

export const connectAgent = (url: string, options: AAuth.Options) => connect(url, AAuth.layer(options))

/** What the test server's tool gives on its nth run. */
export const ran = (n: number) => ({ content: [{ type: "text", text: `run ${n}` }] })
