declare module "0.1.0:effect-mcp-client/BearerAuth" {
  import type * as Config from "effect/Config"
  import type { ConfigError } from "effect/ConfigError"
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import * as Redacted from "effect/Redacted"
  import { Authorization } from "0.1.0:effect-mcp-client/McpError"
  import type * as Wire from "0.1.0:effect-mcp-client/Wire"
  export interface Credential {
    readonly token: Redacted.Redacted
    readonly scheme?: string | undefined
    readonly headers?: Wire.Headers | undefined
  }
  export interface Challenge {
    readonly status: number
    readonly headers: Wire.Headers
    readonly url: URL
    readonly rejected: Redacted.Redacted | undefined
    readonly attempt: number
    readonly background: boolean
    readonly askPerson: <A, E, R>(wait: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  }
  export interface BearerAuth {
    credential(request: Pick<Wire.Request, "method" | "url">): Effect.Effect<Credential | undefined, Authorization>
    recover(challenge: Challenge): Effect.Effect<boolean, Authorization>
    observe?(head: Wire.Head): void
  }
  export const BearerAuth: Context.Tag<BearerAuth, BearerAuth>
  type Token = string | Redacted.Redacted
  export interface Options<R = never> {
    readonly token: Effect.Effect<Token | undefined, unknown, R>
    readonly refresh?: ((challenge: Challenge) => Effect.Effect<unknown, unknown, R>) | undefined
  }
  export const make: <R = never>({ refresh, token }: Options<R>) => Effect.Effect<BearerAuth, never, R>
  export const layer: (token: Token) => Layer.Layer<BearerAuth>
  export const layerConfig: (token: Config.Config<Token>) => Layer.Layer<BearerAuth, ConfigError>
  export const layerEffect: <R = never>(options: Options<R>) => Layer.Layer<BearerAuth, never, R>
  export {}
}

declare module "0.1.0:effect-mcp-client/Bridge" {
  import * as Effect from "effect/Effect"
  import * as Stream from "effect/Stream"
  import { BridgePeer } from "0.1.0:effect-mcp-client/BridgePeer"
  import { ClientTransport } from "0.1.0:effect-mcp-client/ClientTransport"
  import { Listener } from "0.1.0:effect-mcp-client/Listener"
  import type { Revision } from "0.1.0:client/src/protocol/types"
  import { Session } from "0.1.0:effect-mcp-client/Session"
  export interface Options<E = never> {
    readonly incoming: Stream.Stream<string, E>
    readonly send: (text: string) => Effect.Effect<void, E>
    readonly protocolVersion?: Revision | undefined
  }
  export const run: <E>(
    options: Options<E>
  ) => Effect.Effect<void, E, BridgePeer | ClientTransport | Listener | Session>
  export {}
}

declare module "0.1.0:effect-mcp-client/BridgePeer" {
  import * as Context from "effect/Context"
  import type * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type { EnvelopeOptions } from "0.1.0:client/src/internal/Call"
  import type { NoSessionYet, NotifyError, TransportError } from "0.1.0:effect-mcp-client/McpError"
  import type { Envelope, Notification, Request } from "0.1.0:client/src/protocol/types"
  export type { EnvelopeOptions }
  export interface BridgePeer {
    send(request: Request, options?: EnvelopeOptions): Effect.Effect<Envelope, TransportError>
    notify(envelope: Envelope): Effect.Effect<void, NotifyError>
    readonly listen: Effect.Effect<void, TransportError | NoSessionYet>
    readonly takePending: Effect.Effect<ReadonlyArray<Notification>>
    readonly waitPending: Effect.Effect<void>
    readonly close: Effect.Effect<void, NotifyError>
  }
  export const BridgePeer: Context.Tag<BridgePeer, BridgePeer>
  export const layer: (peer: BridgePeer) => Layer.Layer<BridgePeer>
  export {}
}

declare module "0.1.0:effect-mcp-client/ChannelTransport" {
  import type * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import { type Channel, type OpenChannel } from "0.1.0:client/src/internal/ChannelDriver"
  import { type Services } from "0.1.0:client/src/internal/services"
  import type { TransportOptions } from "0.1.0:client/src/internal/settings"
  import type { InvalidOption } from "0.1.0:effect-mcp-client/McpError"
  export type { Channel, Services, TransportOptions }
  export interface Options extends TransportOptions {
    readonly open: OpenChannel
  }
  export const make: (options: Options) => Effect.Effect<Context.Context<Services>, InvalidOption, Scope.Scope>
  export const layer: (options: Options) => Layer.Layer<Services, InvalidOption>
  export {}
}

declare module "0.1.0:effect-mcp-client/ClientTransport" {
  import * as Context from "effect/Context"
  import type * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type { EnvelopeOptions } from "0.1.0:client/src/internal/Call"
  import type { CallError, NotifyError } from "0.1.0:effect-mcp-client/McpError"
  import type { JsonObject, Progress } from "0.1.0:client/src/protocol/types"
  export interface SendOptions extends EnvelopeOptions {
    readonly onProgress?: ((progress: Progress) => Effect.Effect<unknown, unknown>) | undefined
  }
  export interface ClientTransport {
    send(method: string, params?: JsonObject, options?: SendOptions): Effect.Effect<JsonObject, CallError>
    notify(method: string, params?: JsonObject): Effect.Effect<void, NotifyError>
  }
  export const ClientTransport: Context.Tag<ClientTransport, ClientTransport>
  export const layer: (transport: ClientTransport) => Layer.Layer<ClientTransport>
  export {}
}

declare module "0.1.0:effect-mcp-client/FetchWire" {
  import type * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import { Wire } from "0.1.0:effect-mcp-client/Wire"
  export interface Options {
    readonly fetch?: ((url: URL, init: RequestInit) => Promise<Response>) | undefined
  }
  export const make: (options?: Options) => Effect.Effect<Wire, never, Scope.Scope>
  export const layer: Layer.Layer<Wire>
  export {}
}

declare module "0.1.0:effect-mcp-client/HttpTransport" {
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Inspectable from "effect/Inspectable"
  import * as Layer from "effect/Layer"
  import * as Option from "effect/Option"
  import type * as Scope from "effect/Scope"
  import type * as Stream from "effect/Stream"
  import { type EnvelopeOptions } from "0.1.0:client/src/internal/Call"
  import { type HttpPeerOptions, type SetupError } from "0.1.0:client/src/internal/httpPeer"
  import {
    type HttpReply,
    type HttpResponse,
    type ListenOptions,
    type PostOptions
  } from "0.1.0:client/src/internal/rawHttp"
  import { type Services } from "0.1.0:client/src/internal/services"
  import {
    type MediaType,
    type MissingMediaType,
    type NoSessionYet,
    type NotifyError,
    type RequestError,
    type TransportError
  } from "0.1.0:effect-mcp-client/McpError"
  import type { Endpoint } from "0.1.0:client/src/protocol/endpoint"
  import type { Envelope, Notification, RequestId } from "0.1.0:client/src/protocol/types"
  import * as ResumableStream from "0.1.0:effect-mcp-client/ResumableStream"
  import type { Wire } from "0.1.0:effect-mcp-client/Wire"
  export type { EnvelopeOptions, HttpReply, HttpResponse, ListenOptions, PostOptions, Services, SetupError }
  export type Options = HttpPeerOptions
  type Events<E> = Stream.Stream<ResumableStream.ServerEvent, E>
  export interface HttpTransport extends Inspectable.Inspectable {
    readonly config: Options
    readonly scheme: Endpoint["scheme"]
    readonly services: Context.Context<Services>
    readonly sessionToken: Effect.Effect<Option.Option<string>>
    readonly sessionId: Effect.Effect<Option.Option<string>>
    readonly nextRequestId: Effect.Effect<RequestId>
    setProtocolVersion(version: string): Effect.Effect<void>
    readonly clearProtocolVersion: Effect.Effect<void>
    post(
      body: string,
      options?: PostOptions
    ): Effect.Effect<HttpResponse, RequestError | MediaType | MissingMediaType | NoSessionYet>
    postStreaming(
      body: string,
      options?: PostOptions
    ): Effect.Effect<HttpReply, RequestError | NoSessionYet, Scope.Scope>
    postEnvelope(envelope: Envelope, options?: EnvelopeOptions): Effect.Effect<Option.Option<Envelope>, TransportError>
    postEnvelopeWith(
      envelope: Envelope,
      headers: Readonly<Record<string, string>>
    ): Effect.Effect<Option.Option<Envelope>, TransportError>
    notifyEnvelope(envelope: Envelope, options?: EnvelopeOptions): Effect.Effect<void, NotifyError>
    send(body: string, options?: EnvelopeOptions): Effect.Effect<Option.Option<Envelope>, TransportError>
    readonly delete: Effect.Effect<HttpResponse, RequestError | NoSessionYet>
    openStream(options?: ResumableStream.OpenOptions): Events<ResumableStream.OpenError>
    readonly resumable: ResumableStream.ResumableStream["open"]
    openListen(body: string, options?: ListenOptions): Events<RequestError | MediaType | MissingMediaType>
    readonly listen: Effect.Effect<void, TransportError | NoSessionYet>
    readonly spawnListener: Effect.Effect<void>
    readonly takePending: Effect.Effect<ReadonlyArray<Notification>>
    readonly waitPending: Effect.Effect<void>
  }
  export const HttpTransport: Context.Tag<HttpTransport, HttpTransport>
  export const make: (config: Options) => Effect.Effect<HttpTransport, SetupError, Wire | Scope.Scope>
  export const layer: (
    config: Options
  ) => Layer.Layer<HttpTransport | ResumableStream.ResumableStream | Services, SetupError, Wire>
  export {}
}

declare module "0.1.0:effect-mcp-client/Listener" {
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import * as Stream from "effect/Stream"
  import type { Subscription } from "0.1.0:client/src/internal/subscription"
  import type { TransportError } from "0.1.0:effect-mcp-client/McpError"
  import type { JsonObject, Notification } from "0.1.0:client/src/protocol/types"
  import { Session } from "0.1.0:effect-mcp-client/Session"
  export type { Subscription }
  export interface Listener {
    readonly start: Effect.Effect<Effect.Effect<void, TransportError>>
    follow(params: JsonObject): Effect.Effect<Subscription>
    readonly subscribe: Effect.Effect<Stream.Stream<Notification>, never, Scope.Scope>
    readonly takePending: Effect.Effect<ReadonlyArray<Notification>>
    readonly waitPending: Effect.Effect<void>
  }
  export const Listener: Context.Tag<Listener, Listener>
  export const make: (source: Stream.Stream<Notification>) => Effect.Effect<Listener, never, Session>
  export const layer: (source: Stream.Stream<Notification>) => Layer.Layer<Listener, never, Session>
  export {}
}

declare module "0.1.0:effect-mcp-client/McpClient" {
  import * as Config from "effect/Config"
  import type { ConfigError } from "effect/ConfigError"
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import type * as Stream from "effect/Stream"
  import type * as Subscribable from "effect/Subscribable"
  import { ClientTransport } from "0.1.0:effect-mcp-client/ClientTransport"
  import type { CallOptions } from "0.1.0:client/src/internal/Caller"
  import type { HttpOptions } from "0.1.0:client/src/internal/HttpLink"
  import type { TaskOptions } from "0.1.0:client/src/internal/tasks"
  import { Listener } from "0.1.0:effect-mcp-client/Listener"
  import type { CallError, NoSessionYet, NotifyError, Unsupported } from "0.1.0:effect-mcp-client/McpError"
  import type * as P from "0.1.0:client/src/protocol/types"
  import type { Handlers } from "0.1.0:effect-mcp-client/ServerRequestHandler"
  import { Session, type State } from "0.1.0:effect-mcp-client/Session"
  import type { Wire } from "0.1.0:effect-mcp-client/Wire"
  export { fresh } from "0.1.0:client/src/internal/Cache"
  export { isGap } from "0.1.0:client/src/protocol/messages"
  export type { CallOptions, TaskOptions }
  export interface McpClient {
    readonly server: P.ServerDescription
    readonly state: Subscribable.Subscribable<State>
    readonly listTools: Effect.Effect<Array<P.Tool>, CallError>
    readonly liveTools: Effect.Effect<Subscribable.Subscribable<ReadonlyArray<P.Tool>>, CallError, Scope.Scope>
    callTool(name: string, args?: P.JsonObject, options?: CallOptions): Effect.Effect<P.CallToolResult, CallError>
    startTool(
      name: string,
      args?: P.JsonObject,
      options?: Omit<CallOptions, "onTask">
    ): Effect.Effect<P.StartedTool, CallError>
    awaitTask(handle: P.TaskHandle, options?: TaskOptions): Effect.Effect<P.CallToolResult, CallError>
    getTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Effect.Effect<P.Task, CallError>
    cancelTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Effect.Effect<void, CallError>
    readonly listResources: Effect.Effect<Array<P.Resource>, CallError>
    readonly listResourceTemplates: Effect.Effect<Array<P.ResourceTemplate>, CallError>
    readResource(uri: string, options?: CallOptions): Effect.Effect<P.ReadResourceResult, CallError>
    subscribeResource(uri: string): Effect.Effect<void, CallError>
    unsubscribeResource(uri: string): Effect.Effect<void, CallError>
    readonly listPrompts: Effect.Effect<Array<P.Prompt>, CallError>
    getPrompt(
      name: string,
      args?: Readonly<Record<string, string>>,
      options?: CallOptions
    ): Effect.Effect<P.GetPromptResult, CallError>
    complete(params: P.CompleteParams, options?: CallOptions): Effect.Effect<P.Completion, CallError>
    setLogLevel(level: P.LogLevel): Effect.Effect<void, CallError>
    readonly ping: Effect.Effect<void, CallError>
    readonly rootsChanged: Effect.Effect<void, NotifyError>
    request(method: string, params?: P.JsonObject, options?: CallOptions): Effect.Effect<P.JsonObject, CallError>
    notify(method: string, params?: P.JsonObject): Effect.Effect<void, NotifyError>
    readonly notifications: Stream.Stream<P.Notification>
    readonly subscribe: Effect.Effect<Stream.Stream<P.Notification>, never, Scope.Scope>
    readonly saveSession: Effect.Effect<P.SavedSession, NoSessionYet | Unsupported>
    readonly detach: Effect.Effect<P.SavedSession, NoSessionYet | Unsupported>
  }
  export const McpClient: Context.Tag<McpClient, McpClient>
  export interface ClientOptions extends Handlers {
    readonly clientInfo?: P.Implementation | undefined
    readonly protocolVersion?: P.Revision | undefined
    readonly capabilities?: P.JsonObject | undefined
    readonly listen?: boolean | undefined
    readonly cache?: boolean | undefined
    readonly tasks?: boolean | undefined
    readonly traceContent?: boolean | undefined
    readonly onNotification?: ((notification: P.Notification) => Effect.Effect<unknown, unknown>) | undefined
    readonly onStateChange?: ((state: State) => void) | undefined
  }
  export interface Options extends ClientOptions, HttpOptions {
    readonly session?: P.SavedSession | undefined
  }
  export const make: (options: Options) => Effect.Effect<McpClient, CallError, Wire | Scope.Scope>
  export const layer: (options: Options) => Layer.Layer<McpClient, CallError, Wire>
  export const layerConfig: (
    config: Config.Config.Wrap<HttpOptions & Pick<Options, "protocolVersion" | "listen">>,
    options?: Partial<Options>
  ) => Layer.Layer<McpClient, CallError | ConfigError, Wire>
  export const makeTransport: (
    options?: ClientOptions
  ) => Effect.Effect<McpClient, CallError, ClientTransport | Listener | Session>
  export const layerTransport: (
    options?: ClientOptions
  ) => Layer.Layer<McpClient, CallError, ClientTransport | Listener | Session>
  export {}
}

declare module "0.1.0:effect-mcp-client/McpError" {
  import type { CallToolResult, Delivery } from "0.1.0:effect-mcp-client/Protocol"
  interface Fields {
    readonly message: string
    readonly delivery: Delivery
  }
  const Io_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Io"
  } & Readonly<A>
  export class Io extends Io_base<
    Fields & {
      readonly reason: "dns" | "connect" | "tls" | "proxy" | "broken" | "process" | "closed"
      readonly code?: string | undefined
    }
  > {}
  const Refused_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Refused"
  } & Readonly<A>
  export class Refused extends Refused_base<
    Fields & {
      readonly status: number
      readonly headers: Readonly<Record<string, string>>
      readonly body: string
    }
  > {}
  const MediaType_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "MediaType"
  } & Readonly<A>
  export class MediaType extends MediaType_base<
    Fields & {
      readonly mediaType: string
    }
  > {}
  const MissingMediaType_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "MissingMediaType"
  } & Readonly<A>
  export class MissingMediaType extends MissingMediaType_base<Fields> {}
  const NotAMessage_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "NotAMessage"
  } & Readonly<A>
  export class NotAMessage extends NotAMessage_base<Fields> {}
  const Unanswered_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Unanswered"
  } & Readonly<A>
  export class Unanswered extends Unanswered_base<Fields> {}
  const Authorization_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Authorization"
  } & Readonly<A>
  export class Authorization extends Authorization_base<
    Fields & {
      readonly code?: string | undefined
    }
  > {}
  const Body_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Body"
  } & Readonly<A>
  export class Body extends Body_base<Fields> {}
  const Frame_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Frame"
  } & Readonly<A>
  export class Frame extends Frame_base<Fields> {}
  const StreamEnded_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "StreamEnded"
  } & Readonly<A>
  export class StreamEnded extends StreamEnded_base<Fields> {}
  const ResumeExhausted_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "ResumeExhausted"
  } & Readonly<A>
  export class ResumeExhausted extends ResumeExhausted_base<
    Fields & {
      readonly attempts: number
      readonly delivered: number
      readonly cursor: string | undefined
    }
  > {}
  const NoSessionYet_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "NoSessionYet"
  } & Readonly<A>
  export class NoSessionYet extends NoSessionYet_base<Fields> {}
  const SessionId_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "SessionId"
  } & Readonly<A>
  export class SessionId extends SessionId_base<Fields> {}
  const Url_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Url"
  } & Readonly<A>
  export class Url extends Url_base<Fields> {}
  const InvalidOption_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "InvalidOption"
  } & Readonly<A>
  export class InvalidOption extends InvalidOption_base<Fields> {}
  const Timeout_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Timeout"
  } & Readonly<A>
  export class Timeout extends Timeout_base<Fields> {}
  const TooLarge_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "TooLarge"
  } & Readonly<A>
  export class TooLarge extends TooLarge_base<
    Fields & {
      readonly limit: number
    }
  > {}
  const SessionLost_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "SessionLost"
  } & Readonly<A>
  export class SessionLost extends SessionLost_base<Fields> {}
  const Unsupported_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "Unsupported"
  } & Readonly<A>
  export class Unsupported extends Unsupported_base<Fields> {}
  const InvalidResult_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "InvalidResult"
  } & Readonly<A>
  export class InvalidResult extends InvalidResult_base<Fields> {}
  const RpcError_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "RpcError"
  } & Readonly<A>
  export class RpcError extends RpcError_base<
    Fields & {
      readonly code: number
      readonly data?: unknown
    }
  > {}
  const ToolError_base: new <A extends Record<string, any> = {}>(
    args: import("effect/Types").VoidIfEmpty<{
      readonly [P in keyof A as P extends "_tag" ? never : P]: A[P]
    }>
  ) => import("effect/Cause").YieldableError & {
    readonly _tag: "ToolError"
  } & Readonly<A>
  export class ToolError extends ToolError_base<
    Fields & {
      readonly tool: string
      readonly result: CallToolResult
    }
  > {}
  export type WireError = Io | Body | Unsupported
  export type RequestError = WireError | Authorization | InvalidOption | Refused | SessionId | Timeout | TooLarge | Url
  export type NotifyError = RequestError | SessionLost
  export type TransportError =
    NotifyError | Frame | MediaType | MissingMediaType | NotAMessage | ResumeExhausted | StreamEnded | Unanswered
  export type CallError = TransportError | InvalidResult | RpcError
  export {}
}

declare module "0.1.0:effect-mcp-client/McpTool" {
  import { type TypedTool } from "0.1.0:client/src/internal/typedTool"
  import type { CallToolResult, JsonObject } from "0.1.0:client/src/protocol/types"
  export type { TypedTool }
  export interface AnySchema<A, I, R> {
    readonly Type: A
    readonly Encoded: I
    readonly Context: R
    readonly ast: {
      readonly _tag: string
    }
  }
  export function make<Args = JsonObject | void, A = CallToolResult, R1 = never, R2 = never>(
    name: string,
    schemas?: {
      readonly parameters?: AnySchema<Args, object, R1>
      readonly result?: AnySchema<A, unknown, R2>
    }
  ): TypedTool<Args, A, R1 | R2>
  export {}
}

declare module "0.1.0:effect-mcp-client/PlatformWire" {
  import * as HttpClient from "@effect/platform/HttpClient"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import { Wire } from "0.1.0:effect-mcp-client/Wire"
  export const make: Effect.Effect<Wire, never, HttpClient.HttpClient | Scope.Scope>
  export const layer: Layer.Layer<Wire, never, HttpClient.HttpClient>
  export {}
}

declare module "0.1.0:effect-mcp-client/Protocol" {
  export type * from "0.1.0:client/src/protocol/types"
  export {}
}

declare module "0.1.0:effect-mcp-client/RequestSigner" {
  import * as Context from "effect/Context"
  import * as Data from "effect/Data"
  import type * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type { Challenge } from "0.1.0:effect-mcp-client/BearerAuth"
  import type { Authorization } from "0.1.0:effect-mcp-client/McpError"
  import type * as Wire from "0.1.0:effect-mcp-client/Wire"
  export type Verdict = Data.TaggedEnum<{
    Accept: object
    SendAgain: object
    Poll: {
      readonly location: string
      readonly awaitsPerson: boolean
    }
  }>
  export const Verdict: Data.TaggedEnum.Constructor<Verdict>
  export interface Attempt extends Pick<Challenge, "askPerson" | "background"> {
    readonly request: Wire.Request
    readonly polling: boolean
  }
  export interface RequestSigner {
    sign(request: Wire.Request): Effect.Effect<Wire.Headers, Authorization>
    judge?(response: Wire.Head, attempt: Attempt): Effect.Effect<Verdict, Authorization>
  }
  export const RequestSigner: Context.Tag<RequestSigner, RequestSigner>
  export const layer: (signer: RequestSigner) => Layer.Layer<RequestSigner>
  export {}
}

declare module "0.1.0:effect-mcp-client/ResumableStream" {
  import * as Context from "effect/Context"
  import type * as Duration from "effect/Duration"
  import type * as Schedule from "effect/Schedule"
  import type * as Stream from "effect/Stream"
  import type { ServerEvent } from "0.1.0:client/src/internal/eventStream"
  import type {
    MediaType,
    MissingMediaType,
    NoSessionYet,
    RequestError,
    ResumeExhausted,
    StreamEnded,
    TransportError
  } from "0.1.0:effect-mcp-client/McpError"
  export type { ServerEvent }
  export interface OpenOptions {
    readonly cursor?: string | undefined
    readonly requireSession?: boolean | undefined
    readonly readTimeout?: Duration.DurationInput | undefined
  }
  export interface Options extends OpenOptions {
    readonly schedule?: Schedule.Schedule<unknown, TransportError> | undefined
  }
  export type OpenError = RequestError | MediaType | MissingMediaType | NoSessionYet
  export interface ResumableStream {
    open(options?: Options): Stream.Stream<ServerEvent, OpenError | StreamEnded | ResumeExhausted>
  }
  export const ResumableStream: Context.Tag<ResumableStream, ResumableStream>
  export {}
}

declare module "0.1.0:effect-mcp-client/ServerRequestHandler" {
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import { RpcError } from "0.1.0:effect-mcp-client/McpError"
  import type {
    ElicitParams,
    ElicitResult,
    JsonObject,
    Request,
    Root,
    SampleParams,
    SampleResult
  } from "0.1.0:client/src/protocol/types"
  export interface ServerRequestHandler {
    readonly capabilities: JsonObject
    handle(request: Request): Effect.Effect<JsonObject, RpcError>
  }
  export const ServerRequestHandler: Context.Tag<ServerRequestHandler, ServerRequestHandler>
  export interface Handlers {
    readonly onElicit?: ((params: ElicitParams) => Effect.Effect<ElicitResult, unknown>) | undefined
    readonly onSample?: ((params: SampleParams) => Effect.Effect<SampleResult, unknown>) | undefined
    readonly onListRoots?: (() => Effect.Effect<ReadonlyArray<Root>, unknown>) | undefined
  }
  export const make: (handlers: Handlers) => ServerRequestHandler
  export const layer: (handlers: Handlers) => Layer.Layer<ServerRequestHandler>
  export {}
}

declare module "0.1.0:effect-mcp-client/Session" {
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import { type TransportOptions } from "0.1.0:client/src/internal/settings"
  import { type State } from "0.1.0:client/src/internal/Status"
  import { type InvalidOption, NoSessionYet, Unsupported } from "0.1.0:effect-mcp-client/McpError"
  import type { SavedSession } from "0.1.0:client/src/protocol/types"
  export type { State }
  class SessionState {
    private requests
    private idPrefix
    get state(): State
    save(): Effect.Effect<SavedSession, NoSessionYet | Unsupported>
    detach(): Effect.Effect<SavedSession, NoSessionYet | Unsupported>
  }
  export interface Session extends SessionState {}
  export const Session: Context.Tag<Session, Session>
  export const make: (options?: TransportOptions) => Effect.Effect<Session, InvalidOption, Scope.Scope>
  export const layer: (options?: TransportOptions) => Layer.Layer<Session, InvalidOption>
  export {}
}

declare module "0.1.0:effect-mcp-client/SseTransport" {
  import type * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import { type HttpOptions } from "0.1.0:client/src/internal/HttpLink"
  import { type Services } from "0.1.0:client/src/internal/services"
  import type { InvalidOption, Url } from "0.1.0:effect-mcp-client/McpError"
  import type { Wire } from "0.1.0:effect-mcp-client/Wire"
  export type Options = HttpOptions
  export const make: (
    options: Options
  ) => Effect.Effect<Context.Context<Services>, Url | InvalidOption, Wire | Scope.Scope>
  export const layer: (options: Options) => Layer.Layer<Services, Url | InvalidOption, Wire>
  export {}
}

declare module "0.1.0:effect-mcp-client/StandardTool" {
  import type { StandardSchemaV1 } from "@standard-schema/spec"
  import { type TypedTool } from "0.1.0:client/src/internal/typedTool"
  import type { CallToolResult, JsonObject } from "0.1.0:client/src/protocol/types"
  export function make<Args = JsonObject | void, A = CallToolResult>(
    name: string,
    schemas?: {
      readonly parameters?: StandardSchemaV1<Args, object>
      readonly result?: StandardSchemaV1<unknown, A>
    }
  ): TypedTool<Args, A>
  export {}
}

declare module "0.1.0:effect-mcp-client/Wire" {
  import * as Context from "effect/Context"
  import type { WireError } from "0.1.0:effect-mcp-client/McpError"
  export type Headers = Readonly<Record<string, string>>
  export type SocketAddress =
    | {
        readonly _tag: "Unix"
        readonly path: string
      }
    | {
        readonly _tag: "Vsock"
        readonly cid: number
        readonly port: number
      }
  export interface Request {
    readonly method: "GET" | "POST" | "DELETE"
    readonly url: URL
    readonly headers: Headers
    readonly body?: string | undefined
    readonly socket?: SocketAddress | undefined
  }
  export interface Head {
    readonly status: number
    readonly headers: Headers
    readonly cookies: ReadonlyArray<string>
  }
  export interface Receiver {
    onHead(head: Head): void
    onChunk(chunk: Uint8Array): void
    onEnd(): void
    onError(error: WireError): void
  }
  export interface Control {
    pause(): void
    resume(): void
    abort(): void
  }
  export interface Wire {
    exchange(request: Request, receiver: Receiver): Control
  }
  export const Wire: Context.Tag<Wire, Wire>
  export {}
}

declare module "0.1.0:effect-mcp-client" {
  export * as BearerAuth from "0.1.0:effect-mcp-client/BearerAuth"
  export * as Bridge from "0.1.0:effect-mcp-client/Bridge"
  export * as BridgePeer from "0.1.0:effect-mcp-client/BridgePeer"
  export * as ChannelTransport from "0.1.0:effect-mcp-client/ChannelTransport"
  export * as ClientTransport from "0.1.0:effect-mcp-client/ClientTransport"
  export * as FetchWire from "0.1.0:effect-mcp-client/FetchWire"
  export * as HttpTransport from "0.1.0:effect-mcp-client/HttpTransport"
  export * as Listener from "0.1.0:effect-mcp-client/Listener"
  export * as McpClient from "0.1.0:effect-mcp-client/McpClient"
  export * as McpError from "0.1.0:effect-mcp-client/McpError"
  export * as McpTool from "0.1.0:effect-mcp-client/McpTool"
  export * as Protocol from "0.1.0:effect-mcp-client/Protocol"
  export * as RequestSigner from "0.1.0:effect-mcp-client/RequestSigner"
  export * as ResumableStream from "0.1.0:effect-mcp-client/ResumableStream"
  export * as ServerRequestHandler from "0.1.0:effect-mcp-client/ServerRequestHandler"
  export * as Session from "0.1.0:effect-mcp-client/Session"
  export * as SseTransport from "0.1.0:effect-mcp-client/SseTransport"
  export * as StandardTool from "0.1.0:effect-mcp-client/StandardTool"
  export * as Wire from "0.1.0:effect-mcp-client/Wire"
  export {}
}

declare module "0.1.0:client/src/internal/Budget" {
  import * as Schedule from "effect/Schedule"
  import type { TransportError } from "0.1.0:effect-mcp-client/McpError"
  export type Policy = Schedule.Schedule<unknown, TransportError>
  export {}
}

declare module "0.1.0:client/src/internal/Cache" {
  import * as Effect from "effect/Effect"
  export const fresh: <A, E, R>(effect: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  export {}
}

declare module "0.1.0:client/src/internal/Call" {
  import type { Notification } from "0.1.0:client/src/protocol/types"
  import type { Timeouts } from "0.1.0:client/src/internal/settings"
  export interface EnvelopeOptions extends Timeouts {
    readonly headers?: Readonly<Record<string, string | undefined>> | undefined
    readonly safe?: boolean | undefined
    readonly onNotification?: ((notification: Notification) => void) | undefined
  }
  export {}
}

declare module "0.1.0:client/src/internal/Caller" {
  import * as Effect from "effect/Effect"
  import type { SendOptions } from "0.1.0:effect-mcp-client/ClientTransport"
  import type { JsonObject, Task } from "0.1.0:client/src/protocol/types"
  export interface CallOptions extends Omit<SendOptions, "onNotification"> {
    readonly meta?: JsonObject | undefined
    readonly onTask?: ((task: Task) => Effect.Effect<unknown, unknown>) | undefined
  }
  export {}
}

declare module "0.1.0:client/src/internal/ChannelDriver" {
  import * as Effect from "effect/Effect"
  import type * as Scope from "effect/Scope"
  import * as Stream from "effect/Stream"
  import { type TransportError } from "0.1.0:effect-mcp-client/McpError"
  import type * as Wire from "0.1.0:effect-mcp-client/Wire"
  export interface Channel {
    send(text: string, headers?: Wire.Headers): Effect.Effect<void, TransportError>
    readonly incoming: Stream.Stream<string, TransportError>
  }
  export type OpenChannel = Effect.Effect<Channel, TransportError, Scope.Scope>
  export {}
}

declare module "0.1.0:client/src/internal/HttpLink" {
  import type * as Redacted from "effect/Redacted"
  import { type EndpointOptions } from "0.1.0:client/src/protocol/endpoint"
  import type { TransportOptions } from "0.1.0:client/src/internal/settings"
  export interface HttpOptions extends EndpointOptions, TransportOptions {
    readonly headers?: Readonly<Record<string, string | Redacted.Redacted | undefined>> | undefined
  }
  export {}
}

declare module "0.1.0:client/src/internal/Status" {
  import type { TransportError } from "0.1.0:effect-mcp-client/McpError"
  import type { ConnectionState } from "0.1.0:client/src/protocol/types"
  export type State = ConnectionState<TransportError>
  export {}
}

declare module "0.1.0:client/src/internal/eventStream" {
  export interface ServerEvent {
    readonly id: string | undefined
    readonly event: string | undefined
    readonly data: string
  }
  export {}
}

declare module "0.1.0:client/src/internal/httpPeer" {
  import type { InvalidOption, SessionId, Url } from "0.1.0:effect-mcp-client/McpError"
  import type { SavedSession } from "0.1.0:client/src/protocol/types"
  import { type HttpOptions } from "0.1.0:client/src/internal/HttpLink"
  export interface HttpPeerOptions extends HttpOptions {
    readonly session?: string | SavedSession | undefined
  }
  export type SetupError = Url | InvalidOption | SessionId
  export {}
}

declare module "0.1.0:client/src/internal/rawHttp" {
  import type * as Stream from "effect/Stream"
  import type { RequestError } from "0.1.0:effect-mcp-client/McpError"
  import type * as ResumableStream from "0.1.0:effect-mcp-client/ResumableStream"
  import type * as Wire from "0.1.0:effect-mcp-client/Wire"
  import { type ServerEvent } from "0.1.0:client/src/internal/eventStream"
  import { type Timeouts } from "0.1.0:client/src/internal/settings"
  export interface HttpResponse {
    readonly status: number
    readonly headers: Wire.Headers
    readonly body: string
  }
  export type HttpReply =
    | ({
        readonly _tag: "Complete"
      } & HttpResponse)
    | {
        readonly _tag: "Streaming"
        readonly status: number
        readonly headers: Wire.Headers
        readonly events: Stream.Stream<ServerEvent, RequestError>
      }
  export interface PostOptions extends Timeouts {
    readonly requireSession?: boolean | undefined
    readonly headers?: Readonly<Record<string, string | undefined>> | undefined
  }
  export type ListenOptions = Pick<PostOptions, "headers"> & Pick<ResumableStream.OpenOptions, "readTimeout">
  export {}
}

declare module "0.1.0:client/src/internal/services" {
  import { BridgePeer } from "0.1.0:effect-mcp-client/BridgePeer"
  import { ClientTransport } from "0.1.0:effect-mcp-client/ClientTransport"
  import { Listener } from "0.1.0:effect-mcp-client/Listener"
  import { Session } from "0.1.0:effect-mcp-client/Session"
  export type Services = ClientTransport | BridgePeer | Listener | Session
  export {}
}

declare module "0.1.0:client/src/internal/settings" {
  import * as Duration from "effect/Duration"
  import { type Policy } from "0.1.0:client/src/internal/Budget"
  export interface Timeouts {
    readonly timeout?: Duration.DurationInput | undefined
    readonly maxTimeout?: Duration.DurationInput | undefined
  }
  export interface TransportOptions extends Timeouts {
    readonly closeTimeout?: Duration.DurationInput | undefined
    readonly maxMessageSize?: number | undefined
    readonly retry?: Policy | undefined
    readonly resume?: Policy | undefined
    readonly reconnect?: Policy | undefined
  }
  export {}
}

declare module "0.1.0:client/src/internal/subscription" {
  import * as Effect from "effect/Effect"
  import type { CallError } from "0.1.0:effect-mcp-client/McpError"
  import type { JsonObject, RequestId } from "0.1.0:client/src/protocol/types"
  export interface Subscription {
    readonly acknowledged: Effect.Effect<JsonObject, CallError>
    readonly stop: Effect.Effect<void>
    readonly currentId?: (() => RequestId | undefined) | undefined
  }
  export {}
}

declare module "0.1.0:client/src/internal/tasks" {
  import type { CallOptions } from "0.1.0:client/src/internal/Caller"
  export type TaskOptions = Pick<CallOptions, "headers" | "maxTimeout" | "meta" | "onTask" | "timeout">
  export {}
}

declare module "0.1.0:client/src/internal/typedTool" {
  import * as Effect from "effect/Effect"
  import { type CallOptions, McpClient } from "0.1.0:effect-mcp-client/McpClient"
  import { type CallError, ToolError } from "0.1.0:effect-mcp-client/McpError"
  type ToolFunction<Args, A, R> = (args: Args, options?: CallOptions) => Effect.Effect<A, CallError | ToolError, R>
  export interface TypedTool<Args, A, R = never> extends ToolFunction<Args, A, R | McpClient> {
    on(client: McpClient): ToolFunction<Args, A, R>
  }
  export {}
}

declare module "0.1.0:client/src/protocol/endpoint" {
  import type { SocketAddress } from "0.1.0:effect-mcp-client/Wire"
  export interface EndpointOptions {
    readonly url: string | URL
    readonly scheme?: "http" | "https" | undefined
    readonly path?: string | undefined
  }
  export interface Endpoint {
    readonly url: URL
    readonly socket: SocketAddress | undefined
    readonly scheme: "http" | "https" | "unix" | "vsock"
    readonly origin: string
    readonly basic: string | undefined
  }
  export {}
}

declare module "0.1.0:client/src/protocol/messages" {
  import type { Gap, Notification } from "0.1.0:client/src/protocol/types"
  export const isGap: (notification: Notification) => notification is Gap
  export {}
}

declare module "0.1.0:client/src/protocol/types" {
  export type Delivery = "not-run" | "unknown" | "answered"
  export type Era = "session" | "stateless"
  export type Revision = "2024-11-05" | "2025-03-26" | "2025-06-18" | "2025-11-25" | "2026-07-28"
  export interface JsonObject {
    readonly [member: string]: unknown
  }
  export type RequestId = string | number
  export type Envelope = JsonObject
  export interface Request extends Envelope {
    readonly id: RequestId
    readonly method: string
    readonly params?: JsonObject | undefined
  }
  export interface Notification extends Envelope {
    readonly method: string
    readonly params?: JsonObject | undefined
  }
  export interface Gap extends Notification {
    readonly method: "effect-mcp-client/gap"
    readonly params: {
      readonly reason: string
      readonly dropped?: number
      readonly final?: true
    }
  }
  export interface Implementation extends JsonObject {
    readonly name: string
    readonly version: string
    readonly title?: string
  }
  export interface ServerCapabilities extends JsonObject {
    readonly tools?: {
      readonly listChanged?: boolean
    }
    readonly prompts?: {
      readonly listChanged?: boolean
    }
    readonly resources?: {
      readonly listChanged?: boolean
      readonly subscribe?: boolean
    }
    readonly logging?: JsonObject
    readonly completions?: JsonObject
    readonly extensions?: JsonObject
  }
  export interface ServerDescription {
    readonly era: Era
    readonly protocolVersion: string
    readonly capabilities: ServerCapabilities
    readonly info?: Implementation | undefined
    readonly instructions?: string | undefined
  }
  export interface SavedSession {
    readonly version: 1
    readonly origin: string
    readonly sessionId?: string | undefined
    readonly protocolVersion: string
    readonly capabilities: ServerCapabilities
    readonly serverInfo?: Implementation | undefined
    readonly instructions?: string | undefined
    readonly subscriptions: ReadonlyArray<string>
    readonly logLevel?: LogLevel | undefined
  }
  export type ConnectionState<Cause> =
    | {
        readonly _tag: "Connected"
      }
    | {
        readonly _tag: "Reconnecting"
        readonly cause: Cause
      }
    | {
        readonly _tag: "SigningIn"
      }
    | {
        readonly _tag: "Closed"
      }
  interface Described extends JsonObject {
    readonly name: string
    readonly title?: string
    readonly description?: string
    readonly _meta?: JsonObject
  }
  export interface Tool extends Described {
    readonly inputSchema: JsonObject
    readonly outputSchema?: JsonObject
    readonly annotations?: {
      readonly title?: string
      readonly readOnlyHint?: boolean
      readonly destructiveHint?: boolean
      readonly idempotentHint?: boolean
      readonly openWorldHint?: boolean
    }
  }
  export interface Resource extends Described {
    readonly uri: string
    readonly mimeType?: string
    readonly size?: number
  }
  export interface ResourceTemplate extends Described {
    readonly uriTemplate: string
    readonly mimeType?: string
  }
  export interface Prompt extends Described {
    readonly arguments?: ReadonlyArray<
      Described & {
        readonly required?: boolean
      }
    >
  }
  export interface ResourceContents extends JsonObject {
    readonly uri: string
    readonly mimeType?: string
    readonly text?: string
    readonly blob?: string
  }
  export type Content = JsonObject &
    (
      | {
          readonly type: "text"
          readonly text: string
        }
      | {
          readonly type: "image" | "audio"
          readonly data: string
          readonly mimeType: string
        }
      | {
          readonly type: "resource"
          readonly resource: ResourceContents
        }
      | ({
          readonly type: "resource_link"
        } & Resource)
    )
  export interface CallToolResult extends JsonObject {
    readonly content: ReadonlyArray<Content>
    readonly structuredContent?: unknown
    readonly isError?: boolean
  }
  export interface TaskHandle {
    readonly version: 1
    readonly taskId: string
    readonly origin?: string | undefined
  }
  export type TaskStatus = "working" | "input_required" | "completed" | "failed" | "cancelled"
  export interface Task extends JsonObject {
    readonly handle: TaskHandle
    readonly status: TaskStatus
    readonly statusMessage?: string | undefined
  }
  export type StartedTool =
    | {
        readonly _tag: "Done"
        readonly result: CallToolResult
      }
    | {
        readonly _tag: "Task"
        readonly handle: TaskHandle
      }
  export interface ReadResourceResult extends JsonObject {
    readonly contents: ReadonlyArray<ResourceContents>
  }
  export interface GetPromptResult extends JsonObject {
    readonly description?: string
    readonly messages: ReadonlyArray<{
      readonly role: "user" | "assistant"
      readonly content: Content
    }>
  }
  export interface CompleteParams extends JsonObject {
    readonly ref:
      | {
          readonly type: "ref/prompt"
          readonly name: string
        }
      | {
          readonly type: "ref/resource"
          readonly uri: string
        }
    readonly argument: {
      readonly name: string
      readonly value: string
    }
    readonly context?: {
      readonly arguments?: Readonly<Record<string, string>>
    }
  }
  export interface Completion extends JsonObject {
    readonly values: ReadonlyArray<string>
    readonly total?: number
    readonly hasMore?: boolean
  }
  export interface Progress extends JsonObject {
    readonly progress: number
    readonly total?: number
    readonly message?: string
  }
  export type LogLevel = "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency"
  export type ElicitParams = JsonObject & {
    readonly message: string
  } & (
      | {
          readonly mode?: "form"
          readonly requestedSchema: JsonObject & {
            readonly properties?: Readonly<Record<string, JsonObject>>
            readonly required?: ReadonlyArray<string>
          }
        }
      | {
          readonly mode: "url"
          readonly url: string
        }
    )
  export interface ElicitResult extends JsonObject {
    readonly action: "accept" | "decline" | "cancel"
    readonly content?: JsonObject
  }
  export interface SamplingMessage extends JsonObject {
    readonly role: "user" | "assistant"
    readonly content: Content | JsonObject | ReadonlyArray<Content | JsonObject>
  }
  export interface SampleParams extends JsonObject {
    readonly messages: ReadonlyArray<SamplingMessage>
    readonly maxTokens: number
    readonly systemPrompt?: string
  }
  export interface SampleResult extends SamplingMessage {
    readonly model: string
    readonly stopReason?: string
  }
  export interface Root extends JsonObject {
    readonly uri: string
    readonly name?: string
  }
  export {}
}
