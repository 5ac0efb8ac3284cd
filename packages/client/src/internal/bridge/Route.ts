import type * as Effect from "effect/Effect"
import type { BridgePeer } from "../../BridgePeer.js"
import type { ClientTransport } from "../../ClientTransport.js"
import type { Timeouts } from "../runtime/settings.js"
import type { Listener } from "../../Listener.js"
import type { CallError, RpcError } from "../../McpError.js"
import { isHarmless } from "../protocol/Delivery.js"
import type { Envelope, JsonObject, Notification, Request } from "../protocol/types.js"
import type { Core } from "../session/Core.js"
import type { Downstream } from "./Downstream.js"

/** The two sides of a bridge. */
export interface Ends {
  readonly host: Downstream
  readonly peer: BridgePeer
  readonly transport: ClientTransport
  readonly listener: Listener
  readonly core: Core
}

export type Reply = Effect.Effect<Envelope, CallError>

export type Answer = Effect.Effect<JsonObject, RpcError>

/** How messages pass between a host of one era and a server of one era. */
export interface Route {
  /** From the host. Interrupting it cancels it. */
  request(request: Request): Reply
  /** From the host. */
  notify(notification: Notification): Effect.Effect<void, CallError>
  /** From the server, or a gap. */
  hear(notification: Notification): void
  /** From the server. */
  answer(request: Request): Answer
  /** Ends what would otherwise stand for ever. */
  close(): void
}

const usual: Timeouts = {}

/** A host has its own idea of how long a tool may be silent, and cancels. So unless one is set, only the total counts. */
export const patienceFor = ({ settings }: Core, method: string): Timeouts =>
  settings.timeouts.timeout !== undefined || isHarmless(method) ? usual : { timeout: settings.allowance.total }
