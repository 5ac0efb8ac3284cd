/** Requests by method and params, under ids of the client's own. It retries, resumes and renews where that is safe. */
import * as Context from "#compat/Context"
import type * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { CallOptions, EnvelopeOptions } from "./internal/call/options.js"
import type { CallError, NotifyError } from "./McpError.js"
import type { JsonObject } from "./internal/protocol/types.js"

export interface SendOptions extends EnvelopeOptions, Pick<CallOptions, "onProgress"> {}

export interface ClientTransport {
  /** Gives the result. A peer that declines is an `RpcError`. */
  send(method: string, params?: JsonObject, options?: SendOptions): Effect.Effect<JsonObject, CallError>
  notify(method: string, params?: JsonObject): Effect.Effect<void, NotifyError>
}

export const ClientTransport: Context.Service<ClientTransport, ClientTransport> = Context.Service(
  "effect-mcp-client/ClientTransport"
)

/** Every transport provides one; this is for a stand-in. */
export const layer = (transport: ClientTransport): Layer.Layer<ClientTransport> =>
  Layer.succeed(ClientTransport, transport)
