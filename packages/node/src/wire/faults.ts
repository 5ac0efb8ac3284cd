/** Turns the system's errors into `Io`s that name the cause, the place and a remedy. */
import { Io } from "effect-mcp-client/McpError"

/** The system's name for a fault. */
export const codeOf = (error: Error): string | undefined =>
  "code" in error && typeof error.code === "string" ? error.code : undefined

/** OpenSSL's `message` is a line of its source code; its `reason` is the readable part. */
export const wordsOf = (error: Error): string =>
  "reason" in error && typeof error.reason === "string" ? error.reason : error.message || (codeOf(error) ?? error.name)

export const errorOf = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(String(thrown)))

export const hungUp = (): Error => new Error("other side closed")

export class MalformedReply extends Error {}

/** No connection came about, so nothing was sent. */
export const unreached = (reason: Io["reason"], message: string, code?: string): Io =>
  new Io({ reason, message, code, delivery: "not-run" })

const connectCauses: Readonly<Record<string, string>> = {
  ENOTFOUND: "the name was not found. Check its spelling",
  EAI_AGAIN: "the name could not be looked up. Check the network, and whether it needs a proxy",
  ECONNREFUSED: "the connection was refused. Check the address, and that the server is running",
  ENOENT: "there is no such socket. Check the path, and that the server is running",
  EACCES: "permission was denied. Check who may use the socket",
  EMFILE: "this process has too many open files. Raise its limit (ulimit -n)"
}

/** `place` is an origin, a socket's path, or the words for a proxy. */
export const connectFault = (error: Error, place: string, reason?: "proxy"): Io => {
  const code = codeOf(error)
  const cause = connectCauses[code ?? ""] ?? `${wordsOf(error)}. Check the address and the network`
  const step = "syscall" in error && error.syscall === "getaddrinfo" ? "dns" : "connect"
  return unreached(reason ?? step, `Could not connect to ${place}${code ? ` (${code})` : ""}: ${cause}.`, code)
}

/** The alerts by which a server turns a client's identity down. */
const identityAlert = /ALERT_(CERTIFICATE_|BAD_CERTIFICATE|UNSUPPORTED_CERTIFICATE|UNKNOWN_CA|HANDSHAKE_FAILURE)/

const tlsRemedies: ReadonlyArray<readonly [RegExp, string]> = [
  [identityAlert, "The server may want a client certificate that it trusts: give one as tls.cert and tls.key."],
  [/SELF_SIGNED|UNABLE_TO_(GET|VERIFY)/, "If a private CA issued the certificate, give the CA's own as tls.ca."],
  [/ALTNAME/, "Use a host name that the certificate lists."],
  [/EXPIRED|NOT_YET_VALID/, "Renew the certificate, or check this machine's clock."],
  [/WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/, "The port does not seem to speak TLS: try http: in place of https:."]
]

export const tlsFault = (error: Error, place: string, reason: "tls" | "proxy" = "tls"): Io => {
  const code = codeOf(error)
  const remedy = tlsRemedies.find(([codes]) => codes.test(code ?? ""))?.[1] ?? "Check the server's TLS settings."
  const cause = `${wordsOf(error).trim()}${code ? ` (${code})` : ""}`
  return unreached(reason, `The TLS handshake with ${place} failed: ${cause}. ${remedy}`, code)
}

/** How far an exchange has come. `greeting` is a request written on a new TLS connection, with no answer yet. */
export type Stage = "unsent" | "greeting" | "sent" | "answered"

export const brokenFault = (error: Error, place: string, stage: Stage): Io => {
  const code = codeOf(error)
  // Under TLS 1.3 the client's half of the handshake ends first, so the server's refusal looks like a reply.
  if (stage === "greeting" && identityAlert.test(code ?? "")) return tlsFault(error, place)
  const cause = `${wordsOf(error)}${code ? ` (${code})` : ""}`
  const message =
    stage === "unsent"
      ? `The request to ${place} could not be sent: ${cause}.`
      : `The connection to ${place} broke ${stage === "answered" ? "during" : "before"} the reply: ${cause}. ` +
        (stage === "greeting"
          ? "A server that turns down the client certificate (tls.cert) may hang up like this; see its log."
          : error instanceof MalformedReply
            ? "Check that the port speaks HTTP, and whether it needs https:."
            : "See the log of the server, and of any proxy in front of it.")
  return new Io({ reason: "broken", message, code, delivery: stage === "unsent" ? "not-run" : "unknown" })
}

export const closedFault = (place: string, stage: Stage): Io =>
  new Io({
    reason: "closed",
    message: `The request to ${place} ended because the client was closed.`,
    delivery: stage === "unsent" ? "not-run" : "unknown"
  })
