/** What the wires over `fetch` and `HttpClient` share: each sees its connection only through another library. */
import * as Effect from "#compat/Effect"
import * as Predicate from "effect/Predicate"
import type * as Scope from "effect/Scope"
import { Body, Io, Unsupported, type WireError } from "../../McpError.js"
import type { Control, Head, Request, Wire } from "../../Wire.js"
import { inBrowser } from "../runtime/inBrowser.js"

/** The receiver's side of an exchange. Calls after the last, or after an abort, are dropped. */
export interface Outlet {
  head(head: Head): void
  chunk(chunk: Uint8Array): void
  end(): void
  fail(error: unknown): void
}

/** The first system error code in a chain of causes. */
const codeOf = (error: unknown, depth = 5): string | undefined => {
  if (Predicate.hasProperty(error, "code") && Predicate.isString(error.code)) return error.code
  return depth > 0 && Predicate.hasProperty(error, "cause") ? codeOf(error.cause, depth - 1) : undefined
}

/** Codes that arise only before a request is written. Any other leaves its fate unknown. */
const unreached: ReadonlyArray<readonly [RegExp, Io["reason"], string]> = [
  [/^(ENOTFOUND|EAI_AGAIN)$/, "dns", "the name was not found. Check its spelling and the network"],
  [/^(ECONNREFUSED|ConnectionRefused)$/, "connect", "the connection was refused. Check that the server is running"],
  [/^UND_ERR_CONNECT_TIMEOUT$/, "connect", "connecting timed out. Check the address and the network"],
  [/^ERR_SSL_WRONG_VERSION_NUMBER$/, "tls", "the port does not seem to speak TLS. Try http: in place of https:"],
  [/^CERT_|SELF_SIGNED_CERT|^UNABLE_TO_(GET|VERIFY)_|^ERR_TLS_CERT_/, "tls", "its certificate is not trusted"]
]

/** A browser fails a request that CORS forbids just as it fails one to a dead address, so both are named. */
const corsAdvice = ({ headers }: Request): string => {
  const names = Object.keys(headers).filter((name) => name !== "accept")
  return ` and that its CORS policy allows this page's origin${names.length > 0 ? ` and ${names.join(", ")}` : ""}.`
}

/** The other library's message may quote the URL or a header, so only its code is kept. */
const faultOf = (error: unknown, request: Request, answered: boolean): WireError => {
  if (error instanceof Unsupported) return error
  const { origin } = request.url
  const code = codeOf(error)
  const named = code === undefined ? "" : ` (${code})`
  if (answered && /^(Z_|ERR__ERROR_|ERR_BROTLI)/.test(code ?? "")) {
    return new Body({ message: `The reply from ${origin} could not be decompressed${named}.`, delivery: "unknown" })
  }
  const known = answered ? undefined : unreached.find(([codes]) => codes.test(code ?? ""))
  if (known !== undefined) {
    const message = `Could not connect to ${origin}${named}: ${known[2]}.`
    return new Io({ reason: known[1], code, message, delivery: "not-run" })
  }
  const message = answered
    ? `The connection to ${origin} broke during the reply${named}. See the log of the server, and of any proxy.`
    : `The request to ${origin} got no reply${named}. Check that the server is running` +
      (inBrowser ? corsAdvice(request) : ", and see its log.")
  return new Io({ reason: "broken", code, message, delivery: "unknown" })
}

const closedFault = (origin: string, delivery: "not-run" | "unknown"): Io =>
  new Io({ reason: "closed", message: `The request to ${origin} ended because the client was closed.`, delivery })

const noSockets = (): Unsupported =>
  new Unsupported({ message: "Only NodeWire reaches unix: and vsock: endpoints.", delivery: "not-run" })

/** A browser shows a redirect that it was told not to follow as status 0, without its target. */
const hiddenRedirect = (origin: string): Unsupported =>
  new Unsupported({
    message: `${origin} answered with a redirect, whose target a browser hides. Use the final URL.`,
    delivery: "unknown"
  })

/** A wire whose exchanges `start` carries out, and which ends them when its scope closes. */
export const make = (
  start: (request: Request, outlet: Outlet) => Control,
  addsCredentials: boolean
): Effect.Effect<Wire, never, Scope.Scope> =>
  Effect.gen(function* () {
    const running = new Set<() => void>()
    let closed = false
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => {
        closed = true
        for (const close of running) close()
      })
    )
    return {
      addsCredentials: addsCredentials || inBrowser,

      exchange: (request, receiver) => {
        const { origin } = request.url
        let control: Control | undefined
        let answered = false
        const abort = (): void => {
          if (running.delete(close)) control?.abort()
        }
        const fail = (error: WireError): void => {
          if (!running.has(close)) return
          abort()
          receiver.onError(error)
        }
        const close = (): void => fail(closedFault(origin, "unknown"))
        if (closed || request.socket !== undefined) {
          receiver.onError(closed ? closedFault(origin, "not-run") : noSockets())
        } else {
          running.add(close)
          control = start(request, {
            head: (head) => {
              answered = true
              if (head.status === 0) fail(hiddenRedirect(origin))
              else if (running.has(close)) receiver.onHead(head)
            },
            chunk: (chunk) => void (running.has(close) && receiver.onChunk(chunk)),
            end: () => void (running.delete(close) && receiver.onEnd()),
            fail: (error) => fail(faultOf(error, request, answered))
          })
        }
        return { pause: () => control?.pause(), resume: () => control?.resume(), abort }
      }
    }
  })
