/** The flags of `mcp-remote`, so that its entry in a host's file works with only the name changed. */
import * as Args from "@effect/cli/Args"
import * as Options from "@effect/cli/Options"
import { listFlag, switchFlag, textFlag } from "../connection/flags.js"

export const port = Args.text({ name: "port" }).pipe(
  Args.withDescription("The port of the OAuth redirect"),
  Args.optional
)

const noEffect = "As in mcp-remote; has no effect"

export const remote = Options.all({
  host: textFlag("host", "host", "The loopback host of the OAuth redirect (localhost)"),
  callbackPath: textFlag("callback-path", "path", "The path of the OAuth redirect (/oauth/callback)"),
  allowHttp: switchFlag("allow-http", "Sign in over plain http, on a network that you trust"),
  transport: textFlag("transport", "kind", "sse-only, or http-first, http-only or sse-first to detect it"),
  headerFiles: listFlag("header-file", "file", "Headers, one 'Name: value' on each line"),
  authTimeout: textFlag("auth-timeout", "time", "How long a sign-in may take (10m)"),
  connectTimeout: textFlag("connect-timeout", "time", "How long connecting may take (5s)"),
  clientInfo: textFlag("static-oauth-client-info", "json", "client_id and client_secret, as JSON or @file"),
  clientMetadata: textFlag("static-oauth-client-metadata", "json", "What to register with, as JSON or @file"),
  clientMetadataUrl: textFlag("client-metadata-url", "url", "The URL of a client metadata document"),
  clientCredentials: switchFlag("client-credentials", "The same as --sign-in client-credentials"),
  deviceCode: switchFlag("device-code", "The same as --sign-in device"),
  tokenEndpoint: textFlag("token-endpoint", "url", "For client credentials, in place of discovery"),
  useIdToken: switchFlag("use-id-token", "Send the ID token in place of the access token"),
  parameters: listFlag("authorize-param", "key=value", "The same as --auth-param"),
  noResource: switchFlag("disable-resource-parameter", "The same as --no-resource"),
  noCookies: switchFlag("disable-cookies", "Send back no cookie"),
  ipv4: switchFlag("ipv4", "Try IPv4 addresses first"),
  debug: switchFlag("debug", "The same as --trace --log-level debug"),
  silent: switchFlag("silent", "The same as --log-level none"),
  enableProxy: switchFlag("enable-proxy", noEffect),
  protocol: textFlag("protocol", "mode", noEffect),
  headersTimeout: textFlag("headers-timeout", "time", "The longest wait for a response's headers; 0 for no limit"),
  bodyTimeout: textFlag("body-timeout", "time", "The longest silence within a response; 0 for no limit"),
  successUrl: textFlag("auth-success-url", "url", noEffect)
})

export type RemoteFlags = typeof remote extends Options.Options<infer A> ? A : never
