/** What a client of `/v4` takes beyond the root's options: its wire's, and its credentials and journal as plain values. */
import type * as Duration from "effect/Duration"
import type * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import type * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { RequestSigner } from "effect-mcp-client/RequestSigner"
import type { Wire } from "effect-mcp-client/Wire"
import type { SwapStore } from "#internal/protocol/SwapStore"
import type { TransportOptions } from "#internal/runtime/settings"
import type { Options as StdioOptions } from "#node/stdio/options"
import type { Effectful, Given } from "#promise/attempt"
import type * as Plain from "#promise/client/types"
import type { SignerOption } from "#promise/credentials/signerTypes"
import type { TokenOption } from "#promise/credentials/token"
import type { JournalOptions } from "#promise/journal/types"
import type { OAuthOptions } from "#promise/oauth/types"

/** Any value but an Effect that requires a service, which `unknown` would let through to fail when it runs. */
type Ignored =
  | Effect.Effect<unknown, unknown>
  | (object & { readonly [Effect.TypeId]?: never })
  | string
  | number
  | bigint
  | boolean
  | symbol
  | null
  | void

/** Options of the Promise API, whose callbacks and methods may also give an Effect that requires no service. */
export type Serviceless<T> = T extends (...args: infer Args) => infer A
  ? (...args: Args) => unknown extends A ? Ignored : Given<Awaited<A>>
  : T extends string | URL | ReadonlyArray<unknown>
    ? T
    : { [Name in keyof T]: Serviceless<T[Name]> }

export interface Auth extends Pick<TokenOption, "token">, Serviceless<Pick<Plain.Auth, "refresh">> {}

/** For a server of either kind. */
export interface CommonOptions<RE = never, RS = never>
  extends McpClient.ClientOptions<RE, RS>, TransportOptions, Pick<JournalOptions, "journalRetention"> {
  /** Where calls that have a `key` are written down: the path of a folder, or a store. */
  readonly journal?: string | URL | Serviceless<Plain.JournalStore | SwapStore> | undefined
}

export interface WireOptions
  extends
    Pick<Plain.Options, "tls" | "proxy" | "keepAlive" | "http2" | "vsock">,
    Effectful<Pick<Plain.Options, "fetch">> {
  /** For DNS, connecting and TLS together. 10 seconds. */
  readonly connectTimeout?: Duration.Input | undefined
  /** Used in place of a wire of its own, the context's and a test server's. */
  readonly wire?: Wire | undefined
}

/** `E` and `R` are those of the Layers in `auth` and `signer`. */
export interface Remote<RE = never, RS = never, E = CallError, R = Wire>
  extends CommonOptions<RE, RS>, McpClient.Options<RE, RS>, WireOptions {
  /** A token of your own, or a Layer that is built for this client alone. */
  readonly auth?: Auth | Layer.Layer<BearerAuth, E, R> | undefined
  /** Signs in when the server asks, and stays signed in. `true` uses the browser and a file. */
  readonly oauth?: boolean | Serviceless<OAuthOptions> | undefined
  readonly signer?: Serviceless<SignerOption> | Layer.Layer<RequestSigner, E, R> | undefined
}

/** A local server, spoken to over its standard input and output. */
export interface Local<RE = never, RS = never>
  extends CommonOptions<RE, RS>, Pick<StdioOptions, "command" | "args" | "env" | "cwd"> {
  /** Gets each line that the server prints, in place of the log. */
  readonly onStderr?: ((line: string) => Ignored) | undefined
}
