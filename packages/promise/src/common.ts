/** What `/promise` and `/web` both export. */
import type { Gap, Notification } from "effect-mcp-client/Protocol"
import * as Errors from "effect-mcp-client/McpError"
import * as Messages from "#internal/protocol/messages"
import type { McpError } from "./client/types.js"

export type * from "effect-mcp-client/Protocol"
export type { SwapStore } from "#internal/protocol/SwapStore"
export { isLargeInteger } from "#internal/protocol/values/largeIntegers"
export * from "./extensions.js"
export type { DeviceCode, OAuthClient, OAuthOptions, OAuthStore, SignInStatus } from "./oauth/types.js"
export type {
  Abortable,
  Auth,
  Budget,
  Cacheable,
  CallOptions,
  Challenge,
  Client,
  CommonOptions,
  JournalStore,
  LiveTools,
  McpError,
  State,
  Subscription,
  TaskOptions,
  ToolSchemas
} from "./client/types.js"
export type { AAuthOptions, HttpSignatureOptions, Signer } from "./credentials/signerTypes.js"

/** Narrows what a call rejected with. */
export const isMcpError = (error: unknown): error is McpError => Errors.isMcpError(error)

/** Whether a notification is the signal that some may have been missed. */
export const isGap = (notification: Notification): notification is Gap => Messages.isGap(notification)
