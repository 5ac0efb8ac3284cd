/** The client as Promises, with Effect inside. It holds no protocol logic. */
import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"
import type { Gap, Notification } from "effect-mcp-client/Protocol"
import * as McpClient from "effect-mcp-client/McpClient"
import * as Errors from "effect-mcp-client/McpError"
import { misconfigured } from "./client/misuse.js"
import { open } from "./client/open.js"
import { PromiseClient } from "./client/PromiseClient.js"
import { run } from "./run.js"
import type { Client, Command, CommonOptions, McpError, Options } from "./client/types.js"

export type * from "effect-mcp-client/Protocol"
export { beginSignIn, finishSignIn, signIn, signInStatus, signOut } from "./oauth/signIn.js"
export * from "./servers/index.js"
export type { DeviceCode, OAuthClient, OAuthOptions, OAuthStore, SignInStatus } from "./oauth/types.js"
export type {
  Abortable,
  Auth,
  Budget,
  Cacheable,
  CallOptions,
  Challenge,
  Client,
  Command,
  CommonOptions,
  LiveTools,
  McpError,
  Options,
  State,
  Subscription,
  TaskOptions,
  ToolSchemas
} from "./client/types.js"
export type { AAuthOptions, HttpSignatureOptions, Signer } from "./credentials/signerTypes.js"

/** Connects to a server of any era, at a URL or as a child process. */
export function connect(url: string | URL, options?: Options): Promise<Client>
export function connect<Target extends string | URL | Command>(
  target: Target,
  options?: Target extends Command ? CommonOptions : Options
): Promise<Client>
export function connect(command: Command, options?: CommonOptions): Promise<Client>
export function connect(target: string | URL | Command, options: Options = {}): Promise<Client> {
  const connecting = Effect.flatMap(Scope.make(), (scope) =>
    Scope.extend(misconfigured(target, options) ?? open(target, options), scope).pipe(
      Effect.map((client) => new PromiseClient(client, scope)),
      Effect.onExit((exit) => (exit._tag === "Failure" ? Scope.close(scope, exit) : Effect.void))
    )
  )
  return run(connecting, options.signal)
}

/** Narrows what a call rejected with. */
export const isMcpError = (error: unknown): error is McpError => Errors.isMcpError(error)

/** Whether a notification is the signal that some may have been missed. */
export const isGap = (notification: Notification): notification is Gap => McpClient.isGap(notification)
