import { describe, Effect, expect, it, Redacted, TestClock } from "#test/effect"
import { HttpSignature } from "effect-mcp-client/auth"
import type * as Wire from "effect-mcp-client/Wire"
import * as Crypto from "node:crypto"
import { byHellocoop, byHttpbis, jwt, keyPair, type Signed } from "./signing/verifiers.js"

const ed = keyPair()
const rsa = Crypto.generateKeyPairSync("rsa", { modulusLength: 2048 })
const pem = (key: Crypto.KeyObject) => key.export({ type: "pkcs8", format: "pem" }).toString()

const post: Wire.Request = {
  method: "POST",
  url: new URL("https://mcp.example:8443/a%20b/mcp"),
  headers: { "content-type": "application/json", authorization: "Bearer t", "mcp-session-id": "s1" },
  body: '{"text":"żółć 🙂"}'
}

const signed = (options: HttpSignature.Options, request = post) =>
  HttpSignature.make(options).pipe(
    Effect.flatMap((signer) => signer.sign(request)),
    Effect.map((added): Signed => ({ ...request, headers: { ...request.headers, ...added } }))
  )

const withHeader = (name: string, value: string) => (request: Signed) => ({
  ...request,
  headers: { ...request.headers, [name]: value }
})

describe.each(["Ed25519", "ES256"] as const)("a signature by an %s key", (alg) => {
  const pair = keyPair(alg)
  const signatureKey = () => `sig=jwt;jwt="${jwt("agent", { cnf: pair.cnf })}"`
  const request = { ...post, headers: { ...post.headers, "signature-key": signatureKey() } }
  const sign = () => Effect.runPromise(signed({ key: pair.pem }, request))
  const verdicts = async (request: Signed) => [
    (await byHellocoop(request)).verified,
    await byHttpbis(request, pair.publicKey, alg === "Ed25519" ? "ed25519" : "ecdsa-p256-sha256")
  ]

  it("is accepted by both verifiers", async () => expect(await verdicts(await sign())).toEqual([true, true]))

  it.each<[string, (request: Signed) => Signed]>([
    ["method", (request) => ({ ...request, method: "DELETE" })],
    ["host", (request) => ({ ...request, url: new URL("https://other.example:8443/a%20b/mcp") })],
    ["port", (request) => ({ ...request, url: new URL("https://mcp.example/a%20b/mcp") })],
    ["path", (request) => ({ ...request, url: new URL("/admin", request.url) })],
    ["media type", withHeader("content-type", "text/plain")],
    ["token", withHeader("authorization", "Bearer u")],
    ["session", withHeader("mcp-session-id", "s2")],
    ["Signature-Key", withHeader("signature-key", signatureKey())],
    [
      "body, with a digest to match",
      (request) =>
        withHeader("content-digest", `sha-256=:${Crypto.hash("sha256", "{}", "base64")}:`)({ ...request, body: "{}" })
    ],
    [
      "time",
      (request) =>
        withHeader(
          "signature-input",
          request.headers["signature-input"]!.replace(/\d+$/, (created) => `${Number(created) - 1}`)
        )(request)
    ]
  ])("is rejected by both with another %s", async (_, alter) => {
    expect(await verdicts(alter(await sign()))).toEqual([false, false])
  })

  it("is rejected with another body under the old digest", async () => {
    expect(await byHellocoop({ ...(await sign()), body: "{}" })).toMatchObject({
      error: expect.stringMatching(/content-digest/),
      verified: false
    })
  })
})

describe("keys", () => {
  const jwk = ed.privateKey.export({ format: "jwk" })
  const p384 = Crypto.generateKeyPairSync("ec", { namedCurve: "P-384" })
  const secret = Crypto.createSecretKey(Crypto.randomBytes(32))

  it.each<[string, HttpSignature.Options, Crypto.KeyObject, string]>([
    ["a JWK", { key: jwk }, ed.publicKey, "ed25519"],
    ["a JWK that says EdDSA", { key: { ...jwk, alg: "EdDSA" } }, ed.publicKey, "ed25519"],
    ["a JWK's JSON", { key: ` ${JSON.stringify({ ...jwk, alg: "Ed25519" })}\n` }, ed.publicKey, "ed25519"],
    ["redacted PEM with CRLF", { key: Redacted.make(ed.pem.replaceAll("\n", "\r\n")) }, ed.publicKey, "ed25519"],
    ["PEM with \\n spelt out", { key: ed.pem.replaceAll("\n", "\\n") }, ed.publicKey, "ed25519"],
    ["P-384", { key: pem(p384.privateKey) }, p384.publicKey, "ecdsa-p384-sha384"],
    ["RSA", { key: pem(rsa.privateKey) }, rsa.publicKey, "rsa-pss-sha512"],
    ["RSA for v1.5", { key: pem(rsa.privateKey), algorithm: "rsa-v1_5-sha256" }, rsa.publicKey, "rsa-v1_5-sha256"],
    [
      "an RS256 JWK",
      { key: { ...rsa.privateKey.export({ format: "jwk" }), alg: "RS256" } },
      rsa.publicKey,
      "rsa-v1_5-sha256"
    ],
    ["a shared secret", { key: secret.export({ format: "jwk" }) }, secret, "hmac-sha256"]
  ])("signs with %s", async (_, options, publicKey, algorithm) => {
    expect(await byHttpbis(await Effect.runPromise(signed(options)), publicKey, algorithm)).toBe(true)
  })

  it("signs with a CryptoKey that cannot be exported, and refuses its public half", async () => {
    const pair = await crypto.subtle.generateKey({ name: "ECDSA", namedCurve: "P-256" }, false, ["sign", "verify"])
    const request = await Effect.runPromise(signed({ key: pair.privateKey }))
    expect(await byHttpbis(request, Crypto.KeyObject.from(pair.publicKey), "ecdsa-p256-sha256")).toBe(true)
    const error = await Effect.runPromise(Effect.flip(HttpSignature.make({ key: pair.publicKey })))
    expect(error.message).toMatch(/privateKey/)
  })

  it.each<[Partial<HttpSignature.Options>, RegExp]>([
    [{ key: "./key.pem" }, /not a file name/],
    [{ key: ed.cnf.jwk }, /public JWK/],
    [{ key: JSON.stringify(jwk).slice(0, -2) }, /broken JSON$/],
    [{ key: rsa.privateKey.export({ type: "pkcs1", format: "pem" }).toString() }, /openssl pkcs8/],
    [{ key: ed.pem.replace("MC4", "AAA") }, /damaged/],
    [{ algorithm: "rsa-pss-sha512" }, /not a key for rsa-pss-sha512/],
    [{ components: ["@status"] }, /"@status"/],
    [{ components: [] }, /empty/],
    [{ label: "My Sig" }, /label/],
    [{ keyId: "a\r\nb" }, /keyId/],
    [{ components: "@method" as never }, /must be a list/],
    [{ expiresIn: -1 }, /expiresIn/]
  ])("names what is wrong with bad options (%#)", async (options, message) => {
    const error = await Effect.runPromise(Effect.flip(HttpSignature.make({ key: ed.pem, ...options })))
    expect(error).toMatchObject({ _tag: "InvalidOption", message: expect.stringMatching(message) })
  })
})

describe("what is covered", () => {
  it.effect("takes the time from the Clock, and leaves out what a GET lacks", () =>
    Effect.gen(function* () {
      yield* TestClock.setTime(1_700_000_000_900)
      const options = {
        key: ed.pem,
        keyId: 'k"1',
        label: "mcp",
        tag: "t",
        expiresIn: "1 minute",
        algorithm: "ed25519"
      } as const
      const { headers } = yield* signed(options, { method: "GET", url: post.url, headers: {} })
      expect(headers).toEqual({
        "signature-input":
          'mcp=("@method" "@authority" "@path");created=1700000000;expires=1700000060;alg="ed25519";keyid="k\\"1";tag="t"',
        signature: expect.stringMatching(/^mcp=:[\w+/]{86}==:$/)
      })
    })
  )

  it.each([{}, { components: ["@Target-URI", " @scheme"] }, { components: ["@request-target", "Content-Digest"] }])(
    "covers the query (%#)",
    async ({ components }) => {
      const url = new URL("https://mcp.example/mcp?tenant=a%20b")
      const request = await Effect.runPromise(signed({ key: ed.pem, components }, { ...post, url }))
      expect(await byHttpbis(request, ed.publicKey, "ed25519")).toBe(true)
      expect(await byHttpbis({ ...request, url: new URL("?tenant=c", url) }, ed.publicKey, "ed25519")).toBe(false)
    }
  )

  it.each<[Partial<Wire.Request>, Record<string, string>]>([
    [{}, { host: "mcp.example:8443", "content-length": "24" }],
    [{ body: undefined }, { host: "mcp.example:8443", "content-length": "0" }],
    [{ method: "GET", body: undefined, headers: { host: "Other.example" } }, { host: "Other.example" }]
  ])("covers the headers that the wire will write (%#)", async (changes, written) => {
    const options = { key: ed.pem, components: ["Host", "Content-Length"] }
    const request = await Effect.runPromise(signed(options, { ...post, ...changes }))
    expect(request.headers["signature-input"]).toContain(`("${Object.keys(written).join('" "')}")`)
    const arrived = { ...request, headers: { ...request.headers, ...written } }
    expect(await byHttpbis(arrived, ed.publicKey, "ed25519")).toBe(true)
  })

  it.each([
    ["https", "Other.example:443", "other.example"],
    ["http", "other.example:80", "other.example"],
    ["https", "[::1]:80", "[::1]:80"]
  ])("normalizes the authority of an %s request with the Host %s", async (scheme, host, authority) => {
    const options = { key: ed.pem, components: ["@authority", "@target-uri"] }
    const given = { ...post, url: new URL(`${scheme}://mcp.example/mcp`), headers: { host } }
    const arrived = {
      ...(await Effect.runPromise(signed(options, given))),
      url: new URL(`${scheme}://${authority}/mcp`)
    }
    expect(await byHttpbis(arrived, ed.publicKey, "ed25519")).toBe(true)
  })

  it.effect("gives two requests in one second different signatures, with a nonce", () =>
    Effect.gen(function* () {
      const signer = yield* HttpSignature.make({ key: ed.pem, nonce: true })
      expect((yield* signer.sign(post))["signature"]).not.toBe((yield* signer.sign(post))["signature"])
    })
  )

  it.effect("refuses a value that would add a line to the signature base", () =>
    Effect.gen(function* () {
      const error = yield* Effect.flip(signed({ key: ed.pem }, { ...post, headers: { authorization: "secret\nb" } }))
      expect(error.message).toBe("Could not sign: authorization holds a character outside printable ASCII")
    })
  )
})

it.effect("serves any host, and one socket, only if its signatures name the server", () =>
  Effect.gen(function* () {
    const key = pem(rsa.privateKey)
    const { serves } = yield* HttpSignature.make({ key })
    const origins = ["https://a.example", "https://b.example", "unix:/a", "unix:/b", "unix:/a"]
    expect(origins.map((origin) => serves?.(origin))).toEqual([true, true, true, false, true])
    expect(yield* HttpSignature.make({ key, components: ["@path"] })).not.toHaveProperty("serves")
  })
)
