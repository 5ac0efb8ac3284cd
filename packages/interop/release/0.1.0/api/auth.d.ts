declare module "0.1.0:auth/src/AAuth" {
  import { InvalidOption } from "0.1.0:effect-mcp-client/McpError"
  import { RequestSigner } from "0.1.0:effect-mcp-client/RequestSigner"
  import * as Wire from "0.1.0:effect-mcp-client/Wire"
  import * as Duration from "effect/Duration"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Redacted from "effect/Redacted"
  import { type Interaction } from "0.1.0:auth/src/signing/deferred"
  import type { Key } from "0.1.0:auth/src/signing/key"
  export type { Interaction }
  export interface Options {
    readonly key: Key
    readonly agentToken: string | Redacted.Redacted | Effect.Effect<string | Redacted.Redacted, unknown>
    readonly personServer?: string | URL | undefined
    readonly onInteraction?: ((interaction: Interaction) => Effect.Effect<unknown, unknown>) | undefined
    readonly justification?: string | undefined
    readonly consentTimeout?: Duration.DurationInput | undefined
  }
  export const make: (options: Options) => Effect.Effect<RequestSigner, InvalidOption, Wire.Wire>
  export const layer: (options: Options) => Layer.Layer<RequestSigner, InvalidOption, Wire.Wire>
  export {}
}

declare module "0.1.0:auth/src/CredentialLock" {
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  import type { Authorization } from "0.1.0:effect-mcp-client/McpError"
  export interface CredentialLock {
    acquire(name: string): Effect.Effect<void, Authorization, Scope.Scope>
  }
  export const CredentialLock: Context.Tag<CredentialLock, CredentialLock>
  export const layerMemory: Layer.Layer<CredentialLock>
  export {}
}

declare module "0.1.0:auth/src/HttpSignature" {
  import { InvalidOption } from "0.1.0:effect-mcp-client/McpError"
  import { RequestSigner } from "0.1.0:effect-mcp-client/RequestSigner"
  import * as Duration from "effect/Duration"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import { type Algorithm, type Key } from "0.1.0:auth/src/signing/key"
  export type { Algorithm, Key }
  export interface Options {
    readonly key: Key
    readonly algorithm?: Algorithm | undefined
    readonly keyId?: string | undefined
    readonly components?: ReadonlyArray<string> | undefined
    readonly label?: string | undefined
    readonly expiresIn?: Duration.DurationInput | undefined
    readonly nonce?: boolean | undefined
    readonly tag?: string | undefined
  }
  export const make: (options: Options) => Effect.Effect<RequestSigner, InvalidOption>
  export const layer: (options: Options) => Layer.Layer<RequestSigner, InvalidOption>
  export {}
}

declare module "0.1.0:auth/src/OAuth" {
  import * as KeyValueStore from "@effect/platform/KeyValueStore"
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import { BearerAuth } from "0.1.0:effect-mcp-client/BearerAuth"
  import type { Authorization, InvalidOption } from "0.1.0:effect-mcp-client/McpError"
  import { Wire } from "0.1.0:effect-mcp-client/Wire"
  import * as CredentialLock from "0.1.0:auth/src/CredentialLock"
  import { type OnCode } from "0.1.0:auth/src/oauth/device"
  import { type SignOut } from "0.1.0:auth/src/oauth/keeper"
  import { type Client, type Options } from "0.1.0:auth/src/oauth/options"
  import type { Assertion, IdentityProvider } from "0.1.0:auth/src/oauth/unattended"
  import { UserAgent } from "0.1.0:auth/src/UserAgent"
  export type { DeviceCode } from "0.1.0:auth/src/oauth/device"
  export type { Assertion, Client, IdentityProvider, Options, SignOut }
  export type Status =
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
  export interface OAuth {
    readonly signIn: Effect.Effect<Status, Authorization>
    readonly signOut: Effect.Effect<SignOut, Authorization>
    readonly status: Effect.Effect<Status, Authorization>
  }
  export const OAuth: Context.Tag<OAuth, OAuth>
  export type Storage = KeyValueStore.KeyValueStore | CredentialLock.CredentialLock
  export const layerMemoryStorage: Layer.Layer<Storage>
  type Provides<R = never> = Layer.Layer<BearerAuth | OAuth, InvalidOption, Wire | R>
  export const layer: (options: Options) => Provides<Storage | UserAgent>
  export const layerDeviceCode: (
    options: Options & {
      readonly onCode: OnCode
    }
  ) => Provides<Storage>
  export const layerStored: (options: Options) => Provides<Storage>
  export const layerClientCredentials: (
    options: Options & {
      readonly client: Client
    }
  ) => Provides
  export const layerJwtBearer: (
    options: Options & {
      readonly client: Client
      readonly assertion: Assertion
    }
  ) => Provides
  export const layerEnterprise: (
    options: Options & {
      readonly client: Client
      readonly identityProvider: IdentityProvider
    }
  ) => Provides
  export const begin: (
    options: Options & {
      readonly redirectUri: string | URL
    }
  ) => Effect.Effect<URL, Authorization | InvalidOption, Wire | Storage>
  export const finish: (
    options: Options,
    callback: string | URL
  ) => Effect.Effect<Status, Authorization | InvalidOption, Wire | Storage>
  export {}
}

declare module "0.1.0:auth/src/UserAgent" {
  import * as Context from "effect/Context"
  import * as Effect from "effect/Effect"
  import * as Layer from "effect/Layer"
  import type * as Scope from "effect/Scope"
  export interface Callback {
    readonly redirectUri: string
    visit(page: URL): Effect.Effect<string | URL, unknown>
  }
  export interface UserAgent {
    listen(registered: string | undefined): Effect.Effect<Callback, unknown, Scope.Scope>
  }
  export const UserAgent: Context.Tag<UserAgent, UserAgent>
  export const layer: (callback: Callback) => Layer.Layer<UserAgent>
  export {}
}

declare module "0.1.0:effect-mcp-client/auth" {
  export * as AAuth from "0.1.0:auth/src/AAuth"
  export * as CredentialLock from "0.1.0:auth/src/CredentialLock"
  export * as HttpSignature from "0.1.0:auth/src/HttpSignature"
  export * as OAuth from "0.1.0:auth/src/OAuth"
  export * as UserAgent from "0.1.0:auth/src/UserAgent"
  export {}
}

declare module "0.1.0:auth/src/oauth/device" {
  import * as Effect from "effect/Effect"
  export interface DeviceCode {
    readonly userCode: string
    readonly verificationUri: string
    readonly verificationUriComplete: string | undefined
  }
  export type OnCode = (code: DeviceCode) => Effect.Effect<unknown, unknown>
  export {}
}

declare module "0.1.0:auth/src/oauth/keeper" {
  export type SignOut = "revoked" | "forgotten" | "not-signed-in"
  export {}
}

declare module "0.1.0:auth/src/oauth/options" {
  import * as Duration from "effect/Duration"
  import type * as Redacted from "effect/Redacted"
  export type Secret = string | Redacted.Redacted
  export interface Client {
    readonly id: string
    readonly secret?: Secret | undefined
    readonly secretMethod?: "client_secret_basic" | "client_secret_post" | undefined
    readonly privateKey?: Secret | CryptoKey | undefined
    readonly algorithm?: "ES256" | "ES384" | "ES512" | "RS256" | "PS256" | "Ed25519" | undefined
    readonly keyId?: string | undefined
  }
  export interface Options {
    readonly url: string | URL
    readonly client?: Client | undefined
    readonly clientMetadataUrl?: string | undefined
    readonly clientMetadata?: Readonly<Record<string, string | number | boolean | ReadonlyArray<string>>> | undefined
    readonly scopes?: string | ReadonlyArray<string> | undefined
    readonly issuer?: string | undefined
    readonly resource?: string | false | undefined
    readonly parameters?: Readonly<Record<string, string>> | undefined
    readonly dpop?: boolean | undefined
    readonly account?: string | undefined
    readonly signInTimeout?: Duration.DurationInput | undefined
    readonly unsafeAllowHttp?: boolean | undefined
    readonly unsafeAllowPrivateAddresses?: boolean | undefined
  }
  export {}
}

declare module "0.1.0:auth/src/oauth/unattended" {
  import * as Effect from "effect/Effect"
  import type { Client, Secret } from "0.1.0:auth/src/oauth/options"
  export type Assertion = Secret | Effect.Effect<Secret, unknown>
  export interface IdentityProvider {
    readonly issuer: string
    readonly tokenEndpoint?: string | undefined
    readonly client: Client
    readonly idToken: Assertion
  }
  export {}
}

declare module "0.1.0:auth/src/signing/deferred" {
  export interface Interaction {
    readonly url: string
    readonly code: string
  }
  export {}
}

declare module "0.1.0:auth/src/signing/key" {
  import * as Redacted from "effect/Redacted"
  export type Algorithm =
    "ed25519" | "ecdsa-p256-sha256" | "ecdsa-p384-sha384" | "rsa-pss-sha512" | "rsa-v1_5-sha256" | "hmac-sha256"
  export type Key = CryptoKey | JsonWebKey | string | Redacted.Redacted
  export {}
}
