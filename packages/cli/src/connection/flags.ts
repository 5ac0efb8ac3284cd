/** The argument and flags that say which server is meant, and how to reach it. */
import * as Args from "@effect/cli/Args"
import * as Options from "@effect/cli/Options"
import * as Option from "effect/Option"

/** A flag with a value, which is `undefined` when it is left out. */
export const textFlag = (name: string, value: string, description: string): Options.Options<string | undefined> =>
  Options.text(name).pipe(
    Options.withPseudoName(value),
    Options.withDescription(description),
    Options.optional,
    Options.map(Option.getOrUndefined)
  )

export const listFlag = (name: string, value: string, description: string): Options.Options<Array<string>> =>
  Options.text(name).pipe(Options.withPseudoName(value), Options.withDescription(description), Options.repeated)

export const switchFlag = (name: string, description: string): Options.Options<boolean> =>
  Options.withDescription(Options.boolean(name), description)

export const server: Args.Args<string> = Args.text({ name: "server" }).pipe(
  Args.withDescription('A URL, "stdio:" and a command, or a name in a config file')
)

export const flags = Options.all({
  config: textFlag("config", "file", "The one file to look for servers in"),
  env: listFlag("env", "NAME=value", "A local server's variable, or NAME to pass yours on; repeatable"),
  cwd: textFlag("cwd", "folder", "A local server's working directory"),
  headers: listFlag("header", "line", "'Name: value', with ${VAR} expanded; repeatable").pipe(Options.withAlias("H")),
  token: textFlag("token", "token", "A bearer token, or '${VAR}'; turns OAuth off"),
  signIn: textFlag("sign-in", "how", "browser, link, device, client-credentials or never"),
  clientId: textFlag("client-id", "id", "A registered OAuth client, or the URL of its metadata"),
  clientSecret: textFlag("client-secret", "secret", "Its secret, or '${VAR}'"),
  redirectUri: textFlag("redirect-uri", "url", "Its loopback redirect URI, if that is fixed"),
  scopes: listFlag("scope", "scope", "An OAuth scope to ask for; repeatable"),
  issuer: textFlag("issuer", "url", "The only OAuth issuer to accept"),
  resource: textFlag("resource", "url", "The OAuth resource, in place of the one advertised"),
  noResource: switchFlag("no-resource", "Send no OAuth resource, for a server that refuses it"),
  parameters: listFlag("auth-param", "key=value", "Added to the sign-in request; repeatable"),
  assumePkce: switchFlag("assume-pkce", "Sign in although PKCE is not advertised"),
  account: textFlag("account", "name", "Keeps several sign-ins to one server apart"),
  ca: textFlag("ca", "file", "The certificate authorities to trust, in PEM"),
  cert: textFlag("cert", "file", "A client certificate, in PEM"),
  key: textFlag("key", "file", "Its private key, in PEM"),
  passphrase: textFlag("passphrase", "secret", "The key's passphrase, or '${VAR}'"),
  proxy: textFlag("proxy", "url", "A proxy, or none; by default HTTPS_PROXY and its kin"),
  path: textFlag("path", "path", "The path to request on a unix: socket"),
  timeout: textFlag("timeout", "time", "The longest wait for a reply or progress: 90s, 5m (60s)"),
  revision: textFlag("revision", "date", "Speak only this MCP revision, such as 2025-06-18"),
  trace: switchFlag("trace", "Show every message on standard error, without its secrets")
})

export type Flags = typeof flags extends Options.Options<infer A> ? A : never

const isGiven = (value: Flags[keyof Flags]): boolean => (Array.isArray(value) ? value.length > 0 : Boolean(value))

/** Whether any flag changes which server is reached, or as whom. */
export const adjusts = ({ config, signIn, timeout, trace, ...rest }: Flags): boolean =>
  Object.values(rest).some(isGiven)

/** A flag that was given, and would hand one server's secret or setting to many. */
export const forOneServer = ({
  cert,
  clientId,
  clientSecret,
  cwd,
  env,
  headers,
  parameters,
  token
}: Flags): string | undefined =>
  Object.entries({
    "--header": headers,
    "--token": token,
    "--env": env,
    "--cwd": cwd,
    "--cert": cert,
    "--client-id": clientId,
    "--client-secret": clientSecret,
    "--auth-param": parameters
  }).find(([, value]) => isGiven(value))?.[0]
