declare module "0.1.0:node/src/NodeBridge" {
  import * as Effect from "effect/Effect"
  import * as Bridge from "0.1.0:effect-mcp-client/Bridge"
  import type { Services } from "0.1.0:effect-mcp-client/ChannelTransport"
  import type { Readable, Writable } from "node:stream"
  export interface Options extends Pick<Bridge.Options, "protocolVersion"> {
    readonly input?: Readable | undefined
    readonly output?: Writable | undefined
    readonly maxMessageSize?: number | undefined
  }
  export const run: (options?: Options) => Effect.Effect<void, never, Services>
  export {}
}

declare module "0.1.0:node/src/NodeMcpClient" {
  import * as Config from "effect/Config"
  import type { ConfigError } from "effect/ConfigError"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import type { BearerAuth } from "0.1.0:effect-mcp-client/BearerAuth"
  import * as McpClient from "0.1.0:effect-mcp-client/McpClient"
  import type { CallError } from "0.1.0:effect-mcp-client/McpError"
  import type { RequestSigner } from "0.1.0:effect-mcp-client/RequestSigner"
  import { Wire } from "0.1.0:effect-mcp-client/Wire"
  import * as NodeWire from "0.1.0:node/src/NodeWire"
  export interface Options<E = never, R = never> extends McpClient.Options, NodeWire.Options {
    readonly auth?: Layer.Layer<BearerAuth, E, R> | undefined
    readonly signer?: Layer.Layer<RequestSigner, E, R> | undefined
  }
  export type Configurable = Pick<
    Options,
    "url" | "headers" | "timeout" | "maxTimeout" | "protocolVersion" | "listen" | "tls" | "proxy" | "keepAlive"
  >
  export const make: <E = never, R = never>(
    options: Options<E, R>
  ) => Effect.Effect<McpClient.McpClient, CallError | E, Exclude<R, Wire> | Scope.Scope>
  export const layer: <E = never, R = never>(
    options: Options<E, R>
  ) => Layer.Layer<McpClient.McpClient, CallError | E, Exclude<Exclude<R, Wire>, Scope.Scope>>
  export const layerConfig: <E = never, R = never>(
    config: Config.Config.Wrap<Configurable>,
    options?: Partial<Options<E, R>>
  ) => Layer.Layer<McpClient.McpClient, CallError | ConfigError | E, Exclude<Exclude<R, Wire>, Scope.Scope>>
  export {}
}

declare module "0.1.0:node/src/NodeWire" {
  import * as Duration from "effect/Duration"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import * as Scope from "effect/Scope"
  import { InvalidOption } from "0.1.0:effect-mcp-client/McpError"
  import { Wire } from "0.1.0:effect-mcp-client/Wire"
  export type Pem = string | Uint8Array
  export interface TlsOptions {
    readonly ca?: Pem | ReadonlyArray<Pem> | undefined
    readonly cert?: Pem | undefined
    readonly key?: Pem | undefined
    readonly passphrase?: string | undefined
  }
  export interface Options {
    readonly tls?: TlsOptions | undefined
    readonly proxy?: string | URL | false | undefined
    readonly keepAlive?: boolean | undefined
    readonly connectTimeout?: Duration.DurationInput | undefined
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
  export const make: (options?: Options) => Effect.Effect<Wire, InvalidOption, Scope.Scope>
  export const layer: (options?: Options) => Layer.Layer<Wire, InvalidOption>
  export {}
}

declare module "0.1.0:effect-mcp-client/StdioTransport" {
  import { CommandExecutor } from "@effect/platform/CommandExecutor"
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import * as ChannelTransport from "0.1.0:effect-mcp-client/ChannelTransport"
  import { InvalidOption } from "0.1.0:effect-mcp-client/McpError"
  export interface Options extends ChannelTransport.TransportOptions {
    readonly command: string
    readonly args?: ReadonlyArray<string> | undefined
    readonly env?: Readonly<Record<string, string | undefined>> | undefined
    readonly cwd?: string | undefined
    readonly onStderr?: ((line: string) => Effect.Effect<unknown, unknown>) | undefined
  }
  export const make: (
    options: Options
  ) => Effect.Effect<Context.Context<ChannelTransport.Services>, InvalidOption, CommandExecutor | Scope.Scope>
  export const layer: (options: Options) => Layer.Layer<ChannelTransport.Services, InvalidOption, CommandExecutor>
  export {}
}

declare module "0.1.0:node/src/VsockDialer" {
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type { Io, Unsupported } from "0.1.0:effect-mcp-client/McpError"
  import type { Socket } from "node:net"
  export interface VsockDialer {
    dial(cid: number, port: number): Effect.Effect<Socket, Io | Unsupported>
  }
  export const VsockDialer: Context.Tag<VsockDialer, VsockDialer>
  export const layerSocat: (command?: string) => Layer.Layer<VsockDialer>
  export const layerFirecracker: (path: string) => Layer.Layer<VsockDialer>
  export {}
}

declare module "0.1.0:node/src/auth/FileCredentials" {
  import * as Duration from "effect/Duration"
  import * as Layer from "effect/Layer"
  import { type OAuth } from "0.1.0:effect-mcp-client/auth"
  export interface Options {
    readonly file?: string | undefined
    readonly staleAfter?: Duration.DurationInput | undefined
  }
  export const layer: (options?: Options) => Layer.Layer<OAuth.Storage>
  export {}
}

declare module "0.1.0:node/src/auth/LoopbackBrowser" {
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import { UserAgent } from "0.1.0:effect-mcp-client/auth"
  export interface Options {
    readonly redirectUri?: string | URL | undefined
    readonly open?: ((page: URL) => Effect.Effect<unknown, unknown>) | undefined
  }
  export const layer: (options?: Options) => Layer.Layer<UserAgent.UserAgent>
  export {}
}

declare module "0.1.0:node/src/auth/NodeOAuth" {
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import { OAuth } from "0.1.0:effect-mcp-client/auth"
  import type { BearerAuth } from "0.1.0:effect-mcp-client/BearerAuth"
  import type { InvalidOption } from "0.1.0:effect-mcp-client/McpError"
  import type { Wire } from "0.1.0:effect-mcp-client/Wire"
  import * as FileCredentials from "0.1.0:node/src/auth/FileCredentials"
  import * as LoopbackBrowser from "0.1.0:node/src/auth/LoopbackBrowser"
  export interface Options extends OAuth.Options, FileCredentials.Options {}
  type Provides = Layer.Layer<BearerAuth | OAuth.OAuth, InvalidOption, Wire>
  export const layer: (options: Options & LoopbackBrowser.Options) => Provides
  export const printDeviceCode: ({ userCode, verificationUri }: OAuth.DeviceCode) => Effect.Effect<unknown>
  export const layerDeviceCode: (
    options: Options & {
      readonly onCode?: ((code: OAuth.DeviceCode) => Effect.Effect<unknown, unknown>) | undefined
    }
  ) => Provides
  export const layerStored: (options: Options) => Provides
  export {}
}

declare module "0.1.0:effect-mcp-client/auth/node" {
  export * as FileCredentials from "0.1.0:node/src/auth/FileCredentials"
  export * as LoopbackBrowser from "0.1.0:node/src/auth/LoopbackBrowser"
  export * as NodeOAuth from "0.1.0:node/src/auth/NodeOAuth"
  export {}
}

declare module "0.1.0:effect-mcp-client/node" {
  export * as NodeBridge from "0.1.0:node/src/NodeBridge"
  export * as NodeMcpClient from "0.1.0:node/src/NodeMcpClient"
  export * as NodeWire from "0.1.0:node/src/NodeWire"
  export * as VsockDialer from "0.1.0:node/src/VsockDialer"
  export {}
}
