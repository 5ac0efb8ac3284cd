/** What the flags of `mcp-remote` mean here. */
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import * as Predicate from "effect/Predicate"
import * as Record from "effect/Record"
import type { JsonObject } from "effect-mcp-client/Protocol"
import { createHash } from "node:crypto"
import { setDefaultResultOrder } from "node:dns"
import { expand } from "../config/variables.js"
import type { Flags } from "../connection/flags.js"
import { type Credentials, resolve, type SignIn, type Target } from "../connection/target.js"
import { parseChoice, parseTime } from "../connection/values.js"
import { type Failure, usage } from "../failures/failure.js"
import { readText } from "../input/files.js"
import { objectOr, parseExactJsonc, textOr } from "../input/json.js"
import type { RemoteFlags } from "./flags.js"

export interface Input {
  readonly server: string
  readonly port: Option.Option<string>
  readonly flags: Flags
  readonly remote: RemoteFlags
}

const jsonIn = (text: string | undefined, flag: string): Effect.Effect<JsonObject, Failure> =>
  Effect.gen(function* () {
    if (text === undefined) return {}
    const file = /^@(.*)/s.exec(text.trim())?.[1]
    const value = yield* parseExactJsonc(file === undefined ? text : yield* readText(file), file ?? flag)
    return Predicate.isRecord(value) ? objectOr(value) : yield* usage(`${flag} must be a JSON object, or @ and a file.`)
  })

const headersIn = (file: string): Effect.Effect<Array<string>, Failure> =>
  Effect.flatMap(readText(file), (text) => {
    const lines = text.split(/\r\n|\r|\n/).map((line) => line.trim().replace(/^#.*/, ""))
    const wrong = lines.findIndex((line) => line !== "" && !/^[^\s:=]+\s*:/.test(line))
    return wrong === -1
      ? Effect.succeed(lines.filter(Boolean))
      : usage(`${file}, line ${wrong + 1}: write a header as Name: value.`)
  })

const tableOf = (lines: ReadonlyArray<string>, sign: string): ReadonlyArray<string> => {
  const pairs = lines.map((line) => [
    line.slice(0, line.indexOf(sign)).trim(),
    line.slice(line.indexOf(sign) + 1).trim()
  ])
  const table: JsonObject = Object.fromEntries(pairs)
  return lines.length === 0 ? [] : [JSON.stringify(table, Object.keys(table).sort())]
}

/** A client that was registered for `mcp-remote` has the port in its redirect URI that `mcp-remote` derives like this. */
export const derivedPort = (
  url: string,
  flags: Pick<Flags, "headers" | "parameters" | "resource">,
  document?: string
): number => {
  const parts = [url, flags.resource, ...tableOf(flags.parameters, "="), ...tableOf(flags.headers, ":"), document]
  return 3335 + (createHash("md5").update(parts.filter(Boolean).join("|")).digest().readUInt16BE() % 45816)
}

const redirectOf = ({ flags, port, remote, server }: Input): Either.Either<string | undefined, Failure> => {
  const given = Option.getOrUndefined(port)?.trim()
  if (given !== undefined && !(/^\d+$/.test(given) && Number(given) < 65_536)) {
    return Either.left(
      usage("After the server comes only the port of the OAuth redirect. Quote a value that has spaces.")
    )
  }
  const { callbackPath, clientInfo, clientMetadataUrl, host } = remote
  if (callbackPath?.startsWith("/") === false) return Either.left(usage("--callback-path must start with a slash."))
  const fixed = given ?? ((clientInfo ?? clientMetadataUrl) && derivedPort(server, flags, clientMetadataUrl))
  return Either.right(
    (fixed ?? host ?? callbackPath) === undefined
      ? undefined
      : `http://${host === "::1" ? "[::1]" : (host ?? "localhost")}:${fixed ?? 0}${callbackPath ?? "/oauth/callback"}`
  )
}

const time = (text: string | undefined, flag: string): Either.Either<number | undefined, Failure> =>
  text === undefined || /^0+(\.0*)?[a-z]*$/.test(text.trim()) ? Either.right(undefined) : parseTime(text, flag)

/** The flags that say how to use the network, which fit any server. */
const networkOf = (remote: RemoteFlags): Effect.Effect<(target: Target) => Target, Failure> =>
  Effect.gen(function* () {
    const connectTimeout = yield* time(remote.connectTimeout, "--connect-timeout")
    const headers = yield* time(remote.headersTimeout, "--headers-timeout")
    const body = yield* time(remote.bodyTimeout, "--body-timeout")
    const patience = (headers ?? body) === undefined ? undefined : { headers, body }
    if (remote.ipv4) setDefaultResultOrder("ipv4first")
    return (target) =>
      target._tag === "Http"
        ? { ...target, options: { ...target.options, connectTimeout }, cookies: !remote.noCookies, patience }
        : target
  })

/** For `bridge --all`. A flag that says who we are would be passed over, and the servers reached as someone else. */
export const networkForAll = (remote: RemoteFlags): Effect.Effect<(target: Target) => Target, Failure> => {
  const [flag] =
    Object.entries({
      "--header-file": remote.headerFiles.length > 0,
      "--authorize-param": remote.parameters.length > 0,
      "--static-oauth-client-info": remote.clientInfo,
      "--client-credentials": remote.clientCredentials,
      "--use-id-token": remote.useIdToken
    }).find(([, isGiven]) => isGiven) ?? []
  return flag ? usage(`${flag} is for one server. Put it in that server's entry.`) : networkOf(remote)
}

const isMetadata = (value: unknown): value is string | number | boolean | ReadonlyArray<string> =>
  Array.isArray(value) ? value.every(Predicate.isString) : ["string", "number", "boolean"].includes(typeof value)

const secretMethods = ["client_secret_basic", "client_secret_post"] as const

export const resolveRemote = (input: Input, signIn?: SignIn): Effect.Effect<Target, Failure> =>
  Effect.gen(function* () {
    const { remote } = input
    const info = yield* jsonIn(remote.clientInfo, "--static-oauth-client-info")
    const metadata = yield* jsonIn(remote.clientMetadata, "--static-oauth-client-metadata")
    const id = yield* expand(String(info.client_id ?? ""), process.env, "client_id")
    if (remote.clientInfo !== undefined && id === "")
      return yield* usage("--static-oauth-client-info needs a client_id.")
    const kind = yield* parseChoice(remote.transport, "--transport", [
      "http-first",
      "http-only",
      "sse-first",
      "sse-only"
    ])
    const onNetwork = yield* networkOf(remote)

    const own = input.flags
    const how = remote.clientCredentials ? "client-credentials" : remote.deviceCode ? "device" : undefined
    if (remote.tokenEndpoint !== undefined && (own.signIn ?? how) !== "client-credentials") {
      return yield* usage("--token-endpoint needs --client-credentials.")
    }
    const flags: Flags = {
      ...own,
      headers: [...(yield* Effect.forEach(remote.headerFiles, headersIn)).flat(), ...own.headers],
      signIn: own.signIn ?? how,
      clientId: own.clientId ?? (id || undefined),
      clientSecret: own.clientSecret ?? (textOr(info.client_secret) || undefined),
      scopes: own.scopes.length > 0 ? own.scopes : [textOr(metadata.scope)].filter(Boolean),
      parameters: [...own.parameters, ...remote.parameters],
      noResource: own.noResource || remote.noResource,
      trace: own.trace || remote.debug
    }
    const redirectUri = own.redirectUri ?? (yield* redirectOf({ ...input, flags }))
    const target = yield* resolve(input.server, { ...flags, redirectUri }, signIn)
    if (target._tag === "Stdio") return target

    const signInTimeout = yield* time(remote.authTimeout, "--auth-timeout")
    const method = info.token_endpoint_auth_method ?? metadata.token_endpoint_auth_method
    const adjusted = (credentials: Credentials): Credentials => {
      if (credentials._tag !== "OAuth") return credentials
      const { client, clientMetadata, clientMetadataUrl } = credentials.options
      const options = {
        ...credentials.options,
        client: client && { ...client, secretMethod: secretMethods.find((one) => one === method) },
        clientMetadata: { ...clientMetadata, ...Record.filter(metadata, isMetadata) },
        clientMetadataUrl: remote.clientMetadataUrl ?? clientMetadataUrl,
        signInTimeout,
        unsafeAllowHttp: remote.allowHttp,
        tokenEndpoint: remote.tokenEndpoint,
        useIdToken: remote.useIdToken,
        // A stored ID token must not be taken for an access token, nor the other way round.
        ...(remote.useIdToken && { account: `${own.account ?? ""} (ID token)` })
      }
      return { ...credentials, options }
    }
    return onNetwork({ ...target, credentials: adjusted(target.credentials), sse: kind === "sse-only" })
  })
