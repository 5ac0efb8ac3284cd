/** Connects as any command would, and says how far that got. */
import * as Array from "effect/Array"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Struct from "effect/Struct"
import type { CallError } from "effect-mcp-client/McpError"
import type { ServerDescription } from "effect-mcp-client/Protocol"
import { explain } from "../failures/advice.js"
import { connect, type Target } from "./connect.js"
import { describeSignIn, withOAuth } from "./auth.js"
import { isLoopback } from "./values.js"
import { type Failure, type Kind, kindOf } from "../failures/failure.js"
import { textOr } from "../input/json.js"
import { connectListening, type Listening, type Opening } from "./listening.js"
import { orNone } from "./offered.js"
import { counted, oneLine } from "../terminal/text.js"

const names = ["connection", "tls", "auth", "era", "tools", "listener"] as const

type Name = (typeof names)[number]

interface Finding {
  readonly status: "ok" | "warn" | "fail" | "skip"
  readonly detail: string
  readonly remedy?: string | undefined
  /** Of a failure. */
  readonly kind?: Kind
}

export interface Step extends Finding {
  readonly name: Name
}

type Findings = Partial<Record<Name, Finding>>

const ok = (detail: string): Finding => ({ status: "ok", detail })

const skip = (detail: string): Finding => ({ status: "skip", detail })

/** For the kinds of error whose own message may name no remedy. */
const lastResorts: Partial<Record<Kind, string>> = {
  Authorization: "Check the OAuth flags, such as --client-id, and run emcp login again.",
  Declined: "The cause is at the server, or a gateway in front of it. See their logs, or try again later.",
  Timeout: "If it never answers, check the address, and any proxy or firewall on the way.",
  Protocol: "Check that this is an MCP server. If it is, --revision tries one revision at a time."
}

const failed = (error: CallError | Failure): Finding => {
  const { cause, remedy } = explain(error)
  const kind = kindOf(error)
  return { status: "fail", detail: cause, remedy: remedy ?? lastResorts[kind], kind }
}

/** The step at which connecting failed. Those before it worked. */
const stepOf = (error: CallError): Name => {
  if (error._tag === "Io") return error.reason === "tls" ? "tls" : "connection"
  if (error._tag === "InvalidOption" || error._tag === "Url" || error._tag === "Timeout") return "connection"
  if (error._tag === "Refused" && error.status === 407) return "connection"
  return kindOf(error) === "Authorization" ? "auth" : "era"
}

const tlsOf = (target: Target): Finding => {
  const url = target._tag === "Http" ? String(target.options.url) : ""
  if (/^https:/i.test(url)) {
    return process.env.NODE_TLS_REJECT_UNAUTHORIZED === "0"
      ? { status: "warn", detail: "The certificate was not checked.", remedy: "Unset NODE_TLS_REJECT_UNAUTHORIZED." }
      : ok("The certificate is trusted, current, and made out to this host.")
  }
  if (!/^http:/i.test(url) || isLoopback(url.replace(/^http:\/\/([^/]*@)?/i, ""))) {
    return skip("Not used: the server is on this machine.")
  }
  return { status: "warn", detail: "Nothing is encrypted.", remedy: "Use https: if the server offers it." }
}

/** What to say of the credentials if the server lets us in. It fails when the stored ones cannot be read. */
const authOf = (target: Target): Effect.Effect<Finding, CallError | Failure> => {
  if (target._tag === "Stdio") return Effect.succeed(skip("A local program has no sign-in."))
  const { credentials, options } = target
  const accepted = ok("The server did not turn down what was given.")
  if (credentials._tag !== "OAuth" || credentials.signIn === "client-credentials") return Effect.succeed(accepted)
  const otherwise = Object.keys(options.headers ?? {}).length > 0 ? accepted : ok("The server asked for no sign-in.")
  return withOAuth(target, (oauth) =>
    Effect.map(oauth.status, (now) => (now.signedIn ? ok(describeSignIn(now)) : otherwise))
  )
}

const eraOf = ({ era, info, protocolVersion }: ServerDescription): Finding =>
  ok(oneLine(`${info?.name ?? "The server"} ${textOr(info?.version)} speaks ${protocolVersion}, of the ${era} era.`))

const listenerFindings: Readonly<Record<Opening, Finding>> = {
  open: ok("Notifications can arrive."),
  "not-offered": skip("The server offers no notifications between calls, which it may."),
  silent: {
    status: "warn",
    detail: "The server has not answered the request for a stream. Some wait for their first event.",
    remedy: "If notifications come late or never, turn off buffering in any proxy in front of the server."
  }
}

/** The library reads the other lists as it does the tools, so they would show nothing more. */
const useClient = ({ client, opened }: Listening): Effect.Effect<Findings> =>
  Effect.all({
    era: Effect.succeed(eraOf(client.server)),
    tools: Effect.match(orNone(client.listTools), {
      onSuccess: (tools) => ok(`It lists ${counted(tools.length, "tool")}.`),
      onFailure: failed
    }),
    listener: Effect.match(Effect.scoped(Effect.zipRight(client.subscribe, opened)), {
      onSuccess: (outcome) => listenerFindings[outcome],
      onFailure: (error): Finding => ({
        status: "warn",
        detail: explain(error).cause,
        remedy: "Calls work without it. For notifications, the server and any proxy must allow a long-lived stream."
      })
    })
  })

/** People often leave out the path. */
const otherPath = (target: Target): Effect.Effect<Option.Option<string>> => {
  if (target._tag === "Stdio" || !/^https?:/i.test(String(target.options.url))) return Effect.succeedNone
  const given = new URL(target.options.url)
  const base = given.pathname.replace(/\/+$/, "")
  const answers = (path: string) => {
    const url = Object.assign(new URL(given), { pathname: path })
    const credentials = target.credentials._tag === "Token" ? target.credentials : ({ _tag: "AsGiven" } as const)
    return connect({ ...target, credentials, options: { ...target.options, url } }, { listen: false }).pipe(
      Effect.scoped,
      Effect.match({ onSuccess: () => true, onFailure: (error) => error._tag === "Refused" && error.status === 401 })
    )
  }
  const paths = [...new Set([`${base}/mcp`, "/mcp", "/sse"])].filter((path) => path !== given.pathname)
  return Effect.map(
    Effect.findFirst(paths, answers),
    Option.map((path) => given.origin + path)
  )
}

const seemsElsewhere = (error: CallError): boolean =>
  error._tag === "Refused"
    ? error.status === 404 || error.status === 405
    : ["Body", "MediaType", "MissingMediaType", "NotAMessage"].includes(error._tag)

const diagnose = (target: Target, error: CallError): Effect.Effect<Findings> =>
  seemsElsewhere(error)
    ? Effect.map(otherPath(target), (found) => {
        const remedy = Option.match(found, {
          onSome: (url) => `Try ${url}, which answers.`,
          onNone: () => "Neither /mcp nor /sse answers instead. Look up the URL in the server's documentation."
        })
        return { era: { ...failed(error), remedy } }
      })
    : Effect.succeed({ [stepOf(error)]: failed(error) })

const inOrder = (findings: Findings): ReadonlyArray<Step> =>
  names.map((name) => ({ name, ...(findings[name] ?? skip("Not reached.")) }))

export const examine = (target: Target): Effect.Effect<ReadonlyArray<Step>> =>
  Effect.gen(function* () {
    const onElicit = () => Effect.succeed({ action: "cancel" } as const)
    const found = yield* connectListening(target, { onElicit }).pipe(
      Effect.flatMap(useClient),
      Effect.scoped,
      Effect.catchAll((error) => diagnose(target, error))
    )
    const passed: Findings = {
      connection: ok(target._tag === "Stdio" ? "The program started." : "The server can be reached."),
      tls: tlsOf(target),
      auth: yield* authOf(target)
    }
    const before = Array.takeWhile(names, (name) => !(name in found))
    return inOrder({ ...Struct.pick(passed, ...before), ...found })
  }).pipe(
    // With options or a store that cannot be used, nothing was sent.
    Effect.catchAll((error) =>
      Effect.succeed(inOrder({ [error._tag === "Authorization" ? "auth" : "connection"]: failed(error) }))
    )
  )
