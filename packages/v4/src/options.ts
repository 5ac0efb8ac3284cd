/** What a client of `/v4` takes beyond the root's options: its wire's, and its credentials and journal as plain values. */
import type * as Duration from "effect/Duration"
import type * as Layer from "effect/Layer"
import type { BearerAuth } from "effect-mcp-client/BearerAuth"
import type * as McpClient from "effect-mcp-client/McpClient"
import type { CallError } from "effect-mcp-client/McpError"
import type { RequestSigner } from "effect-mcp-client/RequestSigner"
import type { Wire } from "effect-mcp-client/Wire"
import type { TransportOptions } from "#internal/runtime/settings"
import type { Options as StdioOptions } from "#node/stdio/options"
import type { Effectful } from "#promise/attempt"
import type * as Plain from "#promise/client/types"
import type { SignerOption } from "#promise/credentials/signerTypes"
import type { TokenOption } from "#promise/credentials/token"
import type { JournalOptions } from "#promise/journal/types"
import type { OAuthOptions } from "#promise/oauth/types"

/** For a server of either kind. */
export interface CommonOptions<RE = never, RS = never>
  extends McpClient.ClientOptions<RE, RS>, TransportOptions, JournalOptions {}

export interface WireOptions
  extends
    Pick<Plain.Options, "tls" | "proxy" | "keepAlive" | "http2" | "vsock">,
    Effectful<Pick<Plain.Options, "fetch">> {
  /** For DNS, connecting and TLS together. 10 seconds. */
  readonly connectTimeout?: Duration.Input | undefined
  /** Used in place of a wire of its own, the context's and a test server's. */
  readonly wire?: Wire | undefined
}

export interface Remote<RE = never, RS = never> extends CommonOptions<RE, RS>, McpClient.Options<RE, RS>, WireOptions {
  /** A token of your own, or a Layer that is built for this client alone. */
  readonly auth?: TokenOption | Layer.Layer<BearerAuth, CallError, Wire> | undefined
  /** Signs in when the server asks, and stays signed in. `true` uses the browser and a file. */
  readonly oauth?: boolean | Effectful<OAuthOptions> | undefined
  readonly signer?: Effectful<SignerOption> | Layer.Layer<RequestSigner, CallError, Wire> | undefined
}

/** A local server, spoken to over its standard input and output. */
export interface Local<RE = never, RS = never>
  extends CommonOptions<RE, RS>, Pick<StdioOptions, "command" | "args" | "env" | "cwd"> {
  /** Gets each line that the server prints, in place of the log. */
  readonly onStderr?: ((line: string) => unknown) | undefined
}
