/** Requests by method and params, under ids of the client's own. It retries, resumes and renews where that is safe. */
import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { EnvelopeOptions } from "./internal/connection/Attempt.js"
import type { CallError, NotifyError } from "./McpError.js"
import type { JsonObject, Progress } from "./internal/protocol/types.js"

export interface SendOptions extends EnvelopeOptions {
  /** Runs for each progress report, in order, before the call ends. */
  readonly onProgress?: ((progress: Progress) => Effect.Effect<unknown, unknown>) | undefined
}

export interface ClientTransport {
  /** Gives the result. A peer that declines is an `RpcError`. */
  send(method: string, params?: JsonObject, options?: SendOptions): Effect.Effect<JsonObject, CallError>
  notify(method: string, params?: JsonObject): Effect.Effect<void, NotifyError>
}

export const ClientTransport: Context.Tag<ClientTransport, ClientTransport> = Context.GenericTag(
  "effect-mcp-client/ClientTransport"
)

/** Every transport provides one; this is for a stand-in. */
export const layer = (transport: ClientTransport): Layer.Layer<ClientTransport> =>
  Layer.succeed(ClientTransport, transport)
