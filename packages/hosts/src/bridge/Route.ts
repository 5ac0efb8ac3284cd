import type * as Effect from "effect/Effect"
import type { Connection } from "#internal/connection/Connection"
import type { Hub } from "#internal/listener/Hub"
import type { BaseOptions } from "#internal/call/options"
import { markOf } from "#internal/protocol/once"
import type { Streams } from "effect-mcp-client/Listener"
import type { CallError, RpcError } from "effect-mcp-client/McpError"
import { isHarmless } from "#internal/protocol/Delivery"
import type { Envelope, JsonObject, Notification, Request } from "#internal/protocol/types"
import type { Core } from "#internal/connection/Core"
import type { Downstream } from "./Downstream.js"

/** The two sides of a bridge. */
export interface Ends {
  readonly host: Downstream
  readonly connection: Connection
  readonly listener: Streams
  /** What the listener gives. */
  readonly hub: Hub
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

const usual: BaseOptions = {}

/** A host has its own idea of how long a tool may be silent, and cancels. So unless one is set, only the total counts. */
const patienceFor = ({ settings }: Core, method: string): BaseOptions =>
  settings.timeouts.timeout !== undefined || isHarmless(method) ? usual : { timeout: settings.allowance.total }

/** The options of the call that a host's request becomes. */
export const optionsFor = (core: Core, request: Pick<Request, "method" | "params">): BaseOptions =>
  markOf(request) === undefined
    ? patienceFor(core, request.method)
    : { ...patienceFor(core, request.method), safe: false }
