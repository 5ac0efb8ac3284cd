declare module "0.1.0:effect-mcp-client/promise" {
  import type { Gap, Notification } from "0.1.0:effect-mcp-client/Protocol"
  import type { Client, Command, CommonOptions, McpError, Options } from "0.1.0:promise/src/types"
  export type * from "0.1.0:effect-mcp-client/Protocol"
  export { beginSignIn, finishSignIn, signIn, signInStatus, signOut } from "0.1.0:promise/src/oauth"
  export type { DeviceCode, OAuthClient, OAuthOptions, OAuthStore, SignInStatus } from "0.1.0:promise/src/oauthTypes"
  export type {
    Abortable,
    Auth,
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
  } from "0.1.0:promise/src/types"
  export type { AAuthOptions, HttpSignatureOptions, Signer } from "0.1.0:promise/src/signerTypes"
  export function connect(url: string | URL, options?: Options): Promise<Client>
  export function connect(command: Command, options?: CommonOptions): Promise<Client>
  export const isMcpError: (error: unknown) => error is McpError
  export const isGap: (notification: Notification) => notification is Gap
  export {}
}

declare module "0.1.0:promise/src/oauth" {
  import type { SignInStatus } from "0.1.0:promise/src/oauthTypes"
  import type { Options } from "0.1.0:promise/src/types"
  export const signIn: (url: string | URL, options?: Options) => Promise<SignInStatus>
  export const signOut: (url: string | URL, options?: Options) => Promise<"revoked" | "forgotten" | "not-signed-in">
  export const signInStatus: (url: string | URL, options?: Options) => Promise<SignInStatus>
  export const beginSignIn: (url: string | URL, redirectUri: string | URL, options?: Options) => Promise<URL>
  export const finishSignIn: (url: string | URL, callback: string | URL, options?: Options) => Promise<SignInStatus>
  export {}
}

declare module "0.1.0:promise/src/oauthTypes" {
  type Awaitable<A> = A | PromiseLike<A>
  export interface OAuthClient {
    readonly id: string
    readonly secret?: string | undefined
    readonly secretMethod?: "client_secret_basic" | "client_secret_post" | undefined
    readonly privateKey?: string | undefined
    readonly algorithm?: "ES256" | "ES384" | "ES512" | "RS256" | "PS256" | "Ed25519" | undefined
    readonly keyId?: string | undefined
  }
  export interface OAuthStore {
    get(key: string): Awaitable<string | null | undefined>
    set(key: string, value: string): unknown
    delete(key: string): unknown
    lock?(name: string): Awaitable<() => unknown>
  }
  interface Common {
    readonly client?: OAuthClient | undefined
    readonly clientMetadataUrl?: string | undefined
    readonly clientMetadata?: Readonly<Record<string, string | number | boolean | ReadonlyArray<string>>> | undefined
    readonly scopes?: string | ReadonlyArray<string> | undefined
    readonly issuer?: string | undefined
    readonly resource?: string | false | undefined
    readonly parameters?: Readonly<Record<string, string>> | undefined
    readonly dpop?: boolean | undefined
    readonly account?: string | undefined
    readonly signInTimeout?: number | undefined
    readonly file?: string | undefined
    readonly store?: OAuthStore | undefined
    readonly unsafeAllowHttp?: boolean | undefined
    readonly unsafeAllowPrivateAddresses?: boolean | undefined
  }
  export type Assertion = string | (() => Awaitable<string>)
  export interface DeviceCode {
    readonly userCode: string
    readonly verificationUri: string
    readonly verificationUriComplete: string | undefined
  }
  type Grant =
    | {
        readonly grant?: "authorization_code" | undefined
        readonly redirectUri?: string | URL | undefined
        readonly open?: ((page: URL) => unknown) | undefined
      }
    | {
        readonly grant: "device_code"
        readonly onCode?: ((code: DeviceCode) => unknown) | undefined
      }
    | {
        readonly grant: "stored"
      }
    | {
        readonly grant: "client_credentials"
        readonly client: OAuthClient
      }
    | {
        readonly grant: "jwt_bearer"
        readonly client: OAuthClient
        readonly assertion: Assertion
      }
    | {
        readonly grant: "enterprise"
        readonly client: OAuthClient
        readonly identityProvider: {
          readonly issuer: string
          readonly tokenEndpoint?: string | undefined
          readonly client: OAuthClient
          readonly idToken: Assertion
        }
      }
  export type OAuthOptions = Common & Grant
  export type SignInStatus =
    | {
        readonly signedIn: false
      }
    | {
        readonly signedIn: true
        readonly issuer: string
        readonly clientId: string
        readonly scopes: ReadonlyArray<string>
        readonly expiresAt: Date | undefined
        readonly refreshable: boolean
      }
  export {}
}

declare module "0.1.0:promise/src/signerTypes" {
  import type { Awaitable, Headers } from "0.1.0:promise/src/types"
  export interface SignableRequest {
    readonly method: string
    readonly url: string
    readonly headers: Headers
    readonly body: string | undefined
  }
  export type Verdict =
    | "accept"
    | "send-again"
    | {
        readonly poll: string
        readonly awaitsPerson?: boolean | undefined
      }
  export interface Signer {
    sign(request: SignableRequest): Awaitable<Headers>
    judge?(
      response: {
        readonly status: number
        readonly headers: Headers
      },
      attempt: {
        readonly request: SignableRequest
        readonly polling: boolean
      }
    ): Awaitable<Verdict | undefined>
  }
  type Key = string | object
  export interface HttpSignatureOptions {
    readonly key: Key
    readonly algorithm?:
      | "ed25519"
      | "ecdsa-p256-sha256"
      | "ecdsa-p384-sha384"
      | "rsa-pss-sha512"
      | "rsa-v1_5-sha256"
      | "hmac-sha256"
      | undefined
    readonly keyId?: string | undefined
    readonly components?: ReadonlyArray<string> | undefined
    readonly label?: string | undefined
    readonly expiresIn?: number | undefined
    readonly nonce?: boolean | undefined
    readonly tag?: string | undefined
  }
  export interface AAuthOptions {
    readonly key: Key
    readonly agentToken: string | (() => Awaitable<string>)
    readonly personServer?: string | URL | undefined
    readonly onInteraction?: ((interaction: { readonly url: string; readonly code: string }) => unknown) | undefined
    readonly justification?: string | undefined
    readonly consentTimeout?: number | undefined
  }
  export type SignerOption =
    | Signer
    | {
        readonly httpSignature: HttpSignatureOptions
      }
    | {
        readonly aauth: AAuthOptions
      }
  export {}
}

declare module "0.1.0:promise/src/types" {
  import type { StandardSchemaV1 } from "@standard-schema/spec"
  import type * as P from "0.1.0:effect-mcp-client/Protocol"
  import type { OAuthOptions } from "0.1.0:promise/src/oauthTypes"
  import type { SignerOption } from "0.1.0:promise/src/signerTypes"
  export type Awaitable<A> = A | PromiseLike<A>
  type Failure<Tag extends string> = Error & {
    readonly _tag: Tag
    readonly delivery: P.Delivery
  }
  type Failures<Tag extends string> = Tag extends string ? Failure<Tag> : never
  export type McpError =
    | (Failure<"RpcError"> & {
        readonly code: number
        readonly data?: unknown
      })
    | (Failure<"Refused"> & {
        readonly status: number
        readonly headers: Readonly<Record<string, string>>
        readonly body: string
      })
    | (Failure<"Io"> & {
        readonly reason: "dns" | "connect" | "tls" | "proxy" | "broken" | "process" | "closed"
        readonly code?: string | undefined
      })
    | (Failure<"Authorization"> & {
        readonly code?: string | undefined
      })
    | (Failure<"MediaType"> & {
        readonly mediaType: string
      })
    | (Failure<"ToolError"> & {
        readonly tool: string
        readonly result: P.CallToolResult
      })
    | (Failure<"TooLarge"> & {
        readonly limit: number
      })
    | (Failure<"ResumeExhausted"> & {
        readonly attempts: number
        readonly delivered: number
        readonly cursor: string | undefined
      })
    | Failures<
        | "Body"
        | "Frame"
        | "InvalidOption"
        | "InvalidResult"
        | "MissingMediaType"
        | "NoSessionYet"
        | "NotAMessage"
        | "SessionId"
        | "SessionLost"
        | "StreamEnded"
        | "Timeout"
        | "Unanswered"
        | "Unsupported"
        | "Url"
      >
  export type Headers = Readonly<Record<string, string>>
  export type State = P.ConnectionState<McpError>
  export interface Challenge {
    readonly status: number
    readonly headers: Headers
  }
  export interface Auth {
    readonly token: string | (() => Awaitable<string | undefined>)
    readonly refresh?: ((challenge: Challenge) => unknown) | undefined
  }
  type Handler<Params, Result> = (
    params: Params,
    context: {
      readonly signal: AbortSignal
    }
  ) => Awaitable<Result>
  export interface CommonOptions {
    readonly timeout?: number | undefined
    readonly maxTimeout?: number | undefined
    readonly closeTimeout?: number | undefined
    readonly maxMessageSize?: number | undefined
    readonly signal?: AbortSignal | undefined
    readonly clientInfo?: P.Implementation | undefined
    readonly protocolVersion?: P.Revision | undefined
    readonly capabilities?: P.JsonObject | undefined
    readonly listen?: boolean | undefined
    readonly cache?: boolean | undefined
    readonly tasks?: boolean | undefined
    readonly onNotification?: ((notification: P.Notification) => unknown) | undefined
    readonly onStateChange?: ((state: State) => unknown) | undefined
    readonly onElicit?: Handler<P.ElicitParams, P.ElicitResult> | undefined
    readonly onSample?: Handler<P.SampleParams, P.SampleResult> | undefined
    readonly onListRoots?: (() => Awaitable<ReadonlyArray<P.Root>>) | undefined
  }
  type Pem = string | Uint8Array
  export interface Options extends CommonOptions {
    readonly headers?: Readonly<Record<string, string | undefined>> | undefined
    readonly auth?: Auth | undefined
    readonly oauth?: boolean | OAuthOptions | undefined
    readonly signer?: SignerOption | undefined
    readonly session?: P.SavedSession | undefined
    readonly tls?:
      | {
          readonly ca?: Pem | ReadonlyArray<Pem> | undefined
          readonly cert?: Pem | undefined
          readonly key?: Pem | undefined
          readonly passphrase?: string | undefined
        }
      | undefined
    readonly proxy?: string | URL | false | undefined
    readonly keepAlive?: boolean | undefined
    readonly connectTimeout?: number | undefined
    readonly scheme?: "http" | "https" | undefined
    readonly path?: string | undefined
    readonly vsock?:
      | "socat"
      | {
          readonly socat: string
        }
      | {
          readonly firecracker: string
        }
      | undefined
  }
  export interface Command {
    readonly command: string
    readonly args?: ReadonlyArray<string> | undefined
    readonly env?: Readonly<Record<string, string | undefined>> | undefined
    readonly cwd?: string | undefined
    readonly onStderr?: ((line: string) => unknown) | undefined
  }
  export interface Abortable {
    readonly signal?: AbortSignal | undefined
  }
  export interface Cacheable extends Abortable {
    readonly fresh?: boolean | undefined
  }
  export interface TaskOptions extends Abortable {
    readonly timeout?: number | undefined
    readonly maxTimeout?: number | undefined
    readonly headers?: Headers | undefined
    readonly meta?: P.JsonObject | undefined
    readonly onTask?: ((task: P.Task) => unknown) | undefined
  }
  export interface CallOptions extends TaskOptions {
    readonly onProgress?: ((progress: P.Progress) => unknown) | undefined
    readonly safe?: boolean | undefined
  }
  export interface ToolSchemas<Args, A> {
    readonly parameters?: StandardSchemaV1<Args, object>
    readonly result?: StandardSchemaV1<unknown, A>
  }
  export interface LiveTools extends AsyncIterable<ReadonlyArray<P.Tool>> {
    readonly current: ReadonlyArray<P.Tool>
    close(): Promise<void>
  }
  export interface Subscription extends AsyncIterable<P.Notification> {
    close(): Promise<void>
  }
  export interface Client {
    readonly server: P.ServerDescription
    readonly state: State
    listTools(options?: Cacheable): Promise<Array<P.Tool>>
    liveTools(options?: Abortable): Promise<LiveTools>
    callTool(name: string, args?: P.JsonObject, options?: CallOptions): Promise<P.CallToolResult>
    tool<Args = P.JsonObject | void, A = P.CallToolResult>(
      name: string,
      schemas?: ToolSchemas<Args, A>
    ): (args: Args, options?: CallOptions) => Promise<A>
    startTool(name: string, args?: P.JsonObject, options?: Omit<CallOptions, "onTask">): Promise<P.StartedTool>
    awaitTask(handle: P.TaskHandle, options?: TaskOptions): Promise<P.CallToolResult>
    getTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Promise<P.Task>
    cancelTask(handle: P.TaskHandle, options?: Omit<TaskOptions, "onTask">): Promise<void>
    listResources(options?: Cacheable): Promise<Array<P.Resource>>
    listResourceTemplates(options?: Cacheable): Promise<Array<P.ResourceTemplate>>
    readResource(uri: string, options?: CallOptions & Cacheable): Promise<P.ReadResourceResult>
    subscribeResource(uri: string, options?: Abortable): Promise<void>
    unsubscribeResource(uri: string, options?: Abortable): Promise<void>
    listPrompts(options?: Cacheable): Promise<Array<P.Prompt>>
    getPrompt(name: string, args?: Readonly<Record<string, string>>, options?: CallOptions): Promise<P.GetPromptResult>
    complete(params: P.CompleteParams, options?: CallOptions): Promise<P.Completion>
    setLogLevel(level: P.LogLevel, options?: Abortable): Promise<void>
    ping(options?: Abortable): Promise<void>
    rootsChanged(options?: Abortable): Promise<void>
    request(method: string, params?: P.JsonObject, options?: CallOptions): Promise<P.JsonObject>
    notify(method: string, params?: P.JsonObject, options?: Abortable): Promise<void>
    notifications(): AsyncIterable<P.Notification>
    subscribe(options?: Abortable): Promise<Subscription>
    saveSession(): Promise<P.SavedSession>
    detach(): Promise<P.SavedSession>
    close(): Promise<void>
    [Symbol.asyncDispose](): Promise<void>
  }
  export {}
}
