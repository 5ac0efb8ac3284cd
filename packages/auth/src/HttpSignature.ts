/** Signs every request with an HTTP Message Signature (RFC 9421), on Web Crypto. */
import type { InvalidOption } from "effect-mcp-client/McpError"
import { RequestSigner } from "effect-mcp-client/RequestSigner"
import * as Duration from "#compat/Duration"
import * as Effect from "#compat/Effect"
import * as Layer from "#compat/Layer"
import * as Option from "effect/Option"
import { isAscii, isValidKeyStr } from "structured-headers"
import { invalidOption } from "#internal/protocol/errors"
import { type Algorithm, importKey, type Key } from "./signing/key.js"
import { isComponent, signRequest } from "./signing/signature.js"

export type { Algorithm, Key }

export interface Options {
  readonly key: Key
  /** Sent as `alg` when given. Otherwise the key decides, and an RSA key that does not say is `rsa-pss-sha512`. */
  readonly algorithm?: Algorithm | undefined
  readonly keyId?: string | undefined
  /** Header names and derived components such as `@path`, in place of the usual ones. */
  readonly components?: ReadonlyArray<string> | undefined
  /** `sig` unless given. */
  readonly label?: string | undefined
  /** Sends `expires`, this long after `created`. */
  readonly expiresIn?: Duration.Input | undefined
  /** Sends a random `nonce` with each signature. */
  readonly nonce?: boolean | undefined
  readonly tag?: string | undefined
}

const usualComponents = (url: URL): ReadonlyArray<string> => [
  "@method",
  "@authority",
  "@path",
  ...(url.search ? ["@query"] : []),
  "content-type",
  "content-digest",
  "authorization",
  "mcp-session-id",
  "signature-key"
]

/** Without one of these, a server could pass a signed request on to another that trusts the same key. */
const namesServer = (component: string): boolean => ["@authority", "@target-uri", "host"].includes(component)

/** Requests to different sockets can have the same authority. */
const anyHostOrOneSocket = (): ((origin: string) => boolean) => {
  let socket: string | undefined
  return (origin) => /^https?:/.test(origin) || origin === (socket ??= origin)
}

const invalid = (problem: string) => invalidOption(`The signature's ${problem}`)

/** Whole seconds, rounded up. */
const lifetime = (input: Duration.Input): Effect.Effect<number, InvalidOption> =>
  Duration.fromInput(input).pipe(
    Option.map((duration) => Math.ceil(Duration.toSeconds(duration))),
    Option.filter((seconds) => seconds > 0 && seconds < 1e12),
    Option.match({
      onSome: Effect.succeed,
      onNone: () => Effect.fail(invalid("expiresIn must be a positive, finite duration"))
    })
  )

export const make = (options: Options): Effect.Effect<RequestSigner, InvalidOption> =>
  Effect.gen(function* () {
    const { algorithm, keyId, label = "sig", nonce, tag } = options
    if (!Array.isArray(options.components ?? [])) return yield* invalid("components must be a list of names")
    const components = options.components?.map((name) => name.trim().toLowerCase())
    const unknown = components?.find((name) => !isComponent(name))
    if (unknown !== undefined) {
      return yield* invalid(
        `component ${JSON.stringify(unknown)} is neither a header nor a supported derived component`
      )
    }
    if (components?.length === 0) return yield* invalid("components are empty, so it would fit any request")
    if (!isValidKeyStr(label)) return yield* invalid("label must be a-z, followed by any of a-z 0-9 _ - . *")
    if (!isAscii(`${keyId}${tag}`)) return yield* invalid("keyId and tag must be printable ASCII")
    const seconds = options.expiresIn === undefined ? undefined : yield* lifetime(options.expiresIn)
    const key = yield* importKey(options.key, algorithm && [algorithm])

    const parameters = (created: number) =>
      Object.entries({
        expires: seconds && created + seconds,
        nonce: nonce ? crypto.randomUUID() : undefined,
        alg: algorithm,
        keyid: keyId,
        tag
      }).flatMap(([name, value]): Array<[string, string | number]> => (value === undefined ? [] : [[name, value]]))

    return {
      sign: (request) =>
        signRequest(request, { key, label, parameters, components: components ?? usualComponents(request.url) }),
      ...((components?.some(namesServer) ?? true) && { serves: anyHostOrOneSocket() })
    }
  })

/** Bad options or key material fail here, before any request. */
export const layer = (options: Options): Layer.Layer<RequestSigner, InvalidOption> =>
  Layer.effect(RequestSigner, make(options))
