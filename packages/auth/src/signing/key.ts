/** Private keys, in the forms people keep them in, as Web Crypto signers. */
import { Authorization, type InvalidOption } from "effect-mcp-client/McpError"
import * as Effect from "#compat/Effect"
import * as Encoding from "#compat/Encoding"
import * as Redacted from "effect/Redacted"
import { invalidOption } from "#internal/protocol/errors"

/** The names that RFC 9421 registers. */
export type Algorithm =
  "ed25519" | "ecdsa-p256-sha256" | "ecdsa-p384-sha384" | "rsa-pss-sha512" | "rsa-v1_5-sha256" | "hmac-sha256"

/** A `CryptoKey`, a JWK or its JSON, or PKCS #8 PEM text. */
export type Key = CryptoKey | JsonWebKey | string | Redacted.Redacted

/** What Web Crypto needs to import a key, to sign and to verify. */
interface Suite {
  readonly algorithm: Algorithm
  readonly name: string
  readonly namedCurve?: string
  readonly hash?: string
  readonly saltLength?: number
}

const suites: ReadonlyArray<Suite> = [
  { algorithm: "ed25519", name: "Ed25519" },
  { algorithm: "ecdsa-p256-sha256", name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" },
  { algorithm: "ecdsa-p384-sha384", name: "ECDSA", namedCurve: "P-384", hash: "SHA-384" },
  { algorithm: "rsa-pss-sha512", name: "RSA-PSS", hash: "SHA-512", saltLength: 64 },
  { algorithm: "rsa-v1_5-sha256", name: "RSASSA-PKCS1-v1_5", hash: "SHA-256" },
  { algorithm: "hmac-sha256", name: "HMAC", hash: "SHA-256" }
]

export interface SigningKey {
  readonly key: CryptoKey
  readonly suite: Suite
}

const invalid = (problem: string) => invalidOption(`The signing key ${problem}`)

const fits = (suite: Suite, { hash, name, namedCurve }: Partial<EcKeyAlgorithm & HmacKeyAlgorithm>): boolean =>
  suite.name === name && suite.namedCurve === namedCurve && (hash === undefined || suite.hash === hash.name)

/** Runtimes disagree on whether an Ed25519 key's `alg` is `EdDSA` or `Ed25519`, and its curve says enough. */
const portable = (jwk: JsonWebKey): JsonWebKey => {
  const { alg, ...rest } = jwk
  return jwk.kty === "OKP" ? rest : jwk
}

type Importer = (suite: Suite) => Promise<CryptoKey>

const fromJwk = (jwk: JsonWebKey): Effect.Effect<Importer, InvalidOption> =>
  typeof jwk?.kty !== "string"
    ? Effect.fail(invalid("must be a CryptoKey, a JWK, or PEM text"))
    : (jwk.d ?? jwk.k) === undefined
      ? Effect.fail(invalid("is a public JWK. Give the private one, which has a member d"))
      : Effect.succeed((suite) => crypto.subtle.importKey("jwk", portable(jwk), suite, false, ["sign"]))

const fromText = (text: string): Effect.Effect<Importer, InvalidOption> => {
  if (text.startsWith("{")) {
    // The parser's own message would quote the key.
    return Effect.flatMap(Effect.try({ try: () => JSON.parse(text), catch: () => invalid("is broken JSON") }), fromJwk)
  }
  const body = /-----BEGIN PRIVATE KEY-----([^-]*)-----END/.exec(text)?.[1]
  if (body === undefined) {
    return Effect.fail(
      invalid(
        text.includes("PRIVATE KEY-----")
          ? "is not unencrypted PKCS #8. Convert it with `openssl pkcs8 -topk8 -nocrypt`"
          : "is neither a JWK nor a private key in PEM. Give the key's text, not a file name or the public key"
      )
    )
  }
  // A key kept in an environment variable often has its line breaks spelt out.
  const der = Encoding.decodeBase64(body.replace(/\s|\\[nr]/g, ""))
  return der
    ? Effect.succeed((suite: Suite) => crypto.subtle.importKey("pkcs8", new Uint8Array(der), suite, false, ["sign"]))
    : Effect.fail(invalid("is PEM with a damaged body"))
}

/** Takes the key for the first of `algorithms` that suits it. */
export const importKey = (
  given: Key,
  algorithms: ReadonlyArray<Algorithm> = suites.map((suite) => suite.algorithm)
): Effect.Effect<SigningKey, InvalidOption> =>
  Effect.gen(function* () {
    const key = Redacted.isRedacted(given) ? Redacted.value(given) : given
    const candidates = suites.filter((suite) => algorithms.includes(suite.algorithm))
    const unsuited = invalid(`is damaged, or is not a key for ${algorithms.join(" or ")}`)
    if (key instanceof CryptoKey) {
      if (!key.usages.includes("sign")) return yield* invalid("cannot sign. Give the pair's privateKey")
      const suite = candidates.find((suite) => fits(suite, key.algorithm))
      return suite ? { key, suite } : yield* unsuited
    }
    const importAs = yield* typeof key === "string" ? fromText(key.trim()) : fromJwk(key)
    const attempts = candidates.map((suite) => Effect.tryPromise(async () => ({ key: await importAs(suite), suite })))
    return candidates.length === 0
      ? yield* invalid(`cannot be used for the unknown algorithm ${algorithms.join()}`)
      : yield* Effect.mapError(Effect.firstSuccessOf(attempts), () => unsuited)
  })

const utf8 = new TextEncoder()

export const sha256 = (text: string): Effect.Effect<Uint8Array> =>
  Effect.promise(async () => new Uint8Array(await crypto.subtle.digest("SHA-256", utf8.encode(text))))

export const signText = ({ key, suite }: SigningKey, text: string): Effect.Effect<ArrayBuffer, Authorization> =>
  Effect.tryPromise({
    try: () => crypto.subtle.sign(suite, key, utf8.encode(text)),
    catch: (cause) => new Authorization({ message: `Could not sign: ${String(cause)}`, delivery: "not-run" })
  })

/** Tries a signature, since a key that cannot be exported gives no other way to tell. */
export const isPublicHalf = (jwk: JsonWebKey, { key, suite }: SigningKey): Effect.Effect<boolean> =>
  Effect.tryPromise(async () => {
    const publicKey = await crypto.subtle.importKey("jwk", portable(jwk), suite, false, ["verify"])
    const probe = utf8.encode("probe")
    return crypto.subtle.verify(suite, publicKey, await crypto.subtle.sign(suite, key, probe), probe)
  }).pipe(Effect.orElseSucceed(() => false))

/** RFC 7638, for OKP and EC keys. */
export const thumbprint = ({ crv, kty, x, y }: JsonWebKey): Effect.Effect<string> =>
  Effect.map(sha256(JSON.stringify({ crv, kty, x, y })), Encoding.encodeBase64Url)
