/** The signature of one request (RFC 9421) and the digest of its body (RFC 9530). */
import { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import * as Clock from "effect/Clock"
import * as Effect from "#compat/Effect"
import * as Encoding from "#compat/Encoding"
import { type BareItem, type InnerList, serializeDictionary, serializeInnerList } from "structured-headers"
import { sha256, type SigningKey, signText } from "./key.js"

/** In lower case, and without the scheme's default port. */
const authority = ({ headers, url }: Wire.Request) =>
  headers["host"]?.toLowerCase().replace(url.protocol === "https:" ? /:(443)?$/ : /:(80)?$/, "") ?? url.host
const target = ({ url }: Wire.Request) => url.pathname + url.search

const contentLength = ({ body, method }: Wire.Request) =>
  body === undefined && method !== "POST" ? undefined : `${new TextEncoder().encode(body).length}`

/** RFC 9421's derived components, and the two headers that the wire writes after the request is signed. */
const derived = new Map<string, (request: Wire.Request) => string | undefined>([
  ["@method", ({ method }) => method],
  ["@authority", authority],
  ["@scheme", ({ url }) => url.protocol.slice(0, -1)],
  ["@target-uri", (request) => `${request.url.protocol}//${authority(request)}${target(request)}`],
  ["@request-target", target],
  ["@path", ({ url }) => url.pathname],
  ["@query", ({ url }) => url.search || "?"],
  ["host", ({ url }) => url.host],
  ["content-length", contentLength]
])

/** Whether `name` is a header's, in lower case, or that of a derived component which needs no parameter. */
export const isComponent = (name: string): boolean => derived.has(name) || /^[a-z0-9!#$%&'*+.^_`|~-]+$/.test(name)

const valueOf = (request: Wire.Request, name: string): string | undefined =>
  Object.hasOwn(request.headers, name) ? request.headers[name]?.trim() : derived.get(name)?.(request)

/** Those of `names` that a signed request has, and that its signature could have covered but did not. */
export const uncovered = (signed: Wire.Request, names: ReadonlyArray<string>): ReadonlyArray<string> =>
  names.filter(
    (name) =>
      !/^signature(-input)?$/.test(name) &&
      valueOf(signed, name) !== undefined &&
      !signed.headers["signature-input"]?.includes(`"${name}"`)
  )

export interface Profile {
  readonly key: SigningKey
  readonly label: string
  /** A header that the request lacks is left out, so that one list serves every verb. */
  readonly components: Iterable<string>
  /** What follows `created` in `Signature-Input`. */
  readonly parameters?: (created: number) => Iterable<readonly [string, BareItem]>
}

/** Gives the headers to add. */
export const signRequest = (request: Wire.Request, profile: Profile): Effect.Effect<Wire.Headers, Authorization> =>
  Effect.gen(function* () {
    const names = new Set(profile.components)
    const digest: Wire.Headers =
      request.body !== undefined && names.has("content-digest")
        ? { "content-digest": `sha-256=:${Encoding.encodeBase64(yield* sha256(request.body))}:` }
        : {}
    const whole = { ...request, headers: { ...request.headers, ...digest } }
    const covered = [...names].flatMap((name) => {
      const value = valueOf(whole, name)
      return value === undefined ? [] : [{ name, value }]
    })
    const unsignable = covered.find(({ value }) => /[^\t -~]/.test(value))
    if (unsignable) {
      const message = `Could not sign: ${unsignable.name} holds a character outside printable ASCII`
      return yield* new Authorization({ message, delivery: "not-run" })
    }
    const created = Math.floor((yield* Clock.currentTimeMillis) / 1000)
    const input: InnerList = [
      covered.map(({ name }) => [name, new Map()]),
      new Map([["created", created], ...(profile.parameters?.(created) ?? [])])
    ]
    const lines = [...covered, { name: "@signature-params", value: serializeInnerList(input) }]
    const signature = yield* signText(profile.key, lines.map(({ name, value }) => `"${name}": ${value}`).join("\n"))
    return {
      ...digest,
      "signature-input": serializeDictionary({ [profile.label]: input }),
      signature: serializeDictionary({ [profile.label]: signature })
    }
  })
