import * as Encoding from "#compat/Encoding"
import * as Predicate from "effect/Predicate"
import * as Redacted from "effect/Redacted"
import * as Result from "#compat/Result"
import { type InvalidOption, Url } from "../../McpError.js"
import type { Headers, SocketAddress } from "../../Wire.js"
import { invalidOption } from "./errors.js"
import { excerpt } from "./values/text.js"

export interface EndpointOptions {
  /** `http:` or `https:`; or, on Node, `unix:/path/to.sock` or `vsock:CID:PORT`. */
  readonly url: string | URL
  /** What is spoken on a `unix:` or `vsock:` socket. The default is `http`. */
  readonly scheme?: "http" | "https" | undefined
  /** What is requested on a `unix:` or `vsock:` socket. The default is `/`. */
  readonly path?: string | undefined
}

export interface Endpoint {
  readonly url: URL
  readonly socket: SocketAddress | undefined
  readonly scheme: "http" | "https" | "unix" | "vsock"
  /** Where credentials may go. */
  readonly origin: string
  /** The `Authorization` header that a user and password in the URL stand for. */
  readonly basic: string | undefined
}

const malformed = (problem: string) => Result.fail(new Url({ message: problem, delivery: "not-run" }))

const unescaped = (text: string): string =>
  new URLSearchParams(`v=${text.replace(/[+&]/g, encodeURIComponent)}`).get("v") ?? ""

const onSocket = (socket: SocketAddress, origin: string, options: EndpointOptions): Result.Result<Endpoint, Url> => {
  const { path = "/", scheme = "http" } = options
  if (scheme !== "http" && scheme !== "https") return malformed("The scheme option must be http or https.")
  const url = new URL(`${scheme}://localhost/${path.replace(/^\//, "")}`)
  return Result.succeed({ url, socket, scheme: socket._tag === "Unix" ? "unix" : "vsock", origin, basic: undefined })
}

export const parseEndpoint = (options: EndpointOptions): Result.Result<Endpoint, Url> => {
  const text = String(options.url ?? "").trim()
  if (/^unix:/i.test(text)) {
    const path = text.replace(/^unix:(\/\/(?=\/))?/i, "")
    return path ? onSocket({ _tag: "Unix", path }, `unix:${path}`, options) : malformed("Write unix:/path/to.sock.")
  }
  if (/^vsock:/i.test(text)) {
    const [cid = NaN, port = NaN] = /^vsock:(?:\/\/)?(\d+):(\d+)$/i.exec(text)?.slice(1).map(Number) ?? []
    return cid < 2 ** 32 && port < 2 ** 32
      ? onSocket({ _tag: "Vsock", cid, port }, `vsock:${cid}:${port}`, options)
      : malformed("Write vsock:CID:PORT, with two 32-bit numbers.")
  }
  const shown = excerpt(text.replace(/[?#].*/s, "").replace(/[^/]*@/, ""), 100)
  if (!/^https?:/i.test(text)) return malformed(`The URL "${shown}" must begin with http:// or https://.`)
  if (!URL.canParse(text)) return malformed(`"${shown}" is not a valid URL. Check its host and port.`)
  const url = new URL(text)
  const user = url.username || url.password ? `${unescaped(url.username)}:${unescaped(url.password)}` : undefined
  url.username = url.password = url.hash = ""
  return Result.succeed({
    url,
    socket: undefined,
    scheme: url.protocol === "https:" ? "https" : "http",
    origin: url.origin,
    basic: user && `Basic ${Encoding.encodeBase64(user)}`
  })
}

/** Where `location` leads from `base`, if it stays on that origin. */
export const sameOrigin = (location: string, base: URL): URL | undefined => {
  const url = URL.canParse(location, base.href) ? new URL(location, base) : undefined
  return url?.origin === base.origin ? url : undefined
}

export const isHeaderName = (name: string): boolean => /^[!#$%&'*+.^_`|~\w-]+$/.test(name)

export const isHeaderValue = (value: string): boolean => /^[\t\x20-\x7e\x80-\xff]*$/.test(value)

const ownedByTheWire = new Set(["connection", "content-length", "expect", "keep-alive", "transfer-encoding", "upgrade"])

/** `Object.entries` finds nothing in a `Headers` or a `Map`, and the request would leave without its credentials. */
const entriesOf = (
  given: Readonly<Record<string, unknown>> | Iterable<readonly [string, unknown]>
): Iterable<readonly [string, unknown]> => (Predicate.isIterable(given) ? given : Object.entries(given))

/** Lower-cases names and trims both sides. The error names the header and never its value. */
export const parseHeaders = (
  given: Readonly<Record<string, string | Redacted.Redacted | undefined>>
): Result.Result<Headers, InvalidOption> => {
  const headers: Record<string, string> = {}
  for (const [rawName, rawValue] of entriesOf(given)) {
    if (rawValue === undefined || rawValue === null) continue
    const name = rawName.trim().toLowerCase()
    const value = String(Redacted.isRedacted(rawValue) ? Redacted.value(rawValue) : rawValue).trim()
    const problem = !isHeaderName(name)
      ? "has an illegal name"
      : !isHeaderValue(value)
        ? "has an illegal value: it holds a line break, a control character or a character outside Latin-1"
        : ownedByTheWire.has(name) && "is set by the connection and cannot be given"
    if (problem) {
      // A whole "Name: value" line is sometimes given as the name.
      const message = `The header "${excerpt(rawName.replace(/:.+/s, ":…"), 60)}" ${problem}.`
      return Result.fail(invalidOption(message))
    }
    headers[name] = value
  }
  return Result.succeed(headers)
}
