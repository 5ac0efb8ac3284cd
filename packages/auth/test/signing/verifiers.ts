/** Two independent verifiers, and the keys and JWTs to try them with. */
import { verify } from "@hellocoop/httpsig"
import { createVerifier, httpbis } from "http-message-signatures"
import { createPublicKey, generateKeyPairSync, type KeyObject, randomUUID, sign } from "node:crypto"

export interface Signed {
  readonly method: string
  readonly url: URL
  readonly headers: Readonly<Record<string, string>>
  readonly body?: string | undefined
}

export const byHellocoop = ({ body, headers, method, url }: Signed) =>
  verify(
    { method, authority: url.host, path: url.pathname, headers, ...(body && { body }) },
    { requireContentDigest: true }
  )

export const byHttpbis = ({ headers, method, url }: Signed, key: KeyObject, algorithm: string) =>
  httpbis.verifyMessage(
    { keyLookup: async () => ({ verify: createVerifier(key, algorithm) }) },
    { method, url, headers: { ...headers } }
  )

/** For a request whose `Signature-Key` carries the key. */
export const byBoth = async (request: Signed) => {
  const result = await byHellocoop(request)
  if (!result.verified) return result
  const key = createPublicKey({ key: { ...result.publicKey }, format: "jwk" })
  const algorithm = result.publicKey.crv === "P-256" ? "ecdsa-p256-sha256" : "ed25519"
  return { ...result, verified: (await byHttpbis(request, key, algorithm)) === true }
}

export const keyPair = (alg: "Ed25519" | "ES256" = "Ed25519") => {
  const pair = alg === "Ed25519" ? generateKeyPairSync("ed25519") : generateKeyPairSync("ec", { namedCurve: "P-256" })
  return {
    ...pair,
    pem: pair.privateKey.export({ type: "pkcs8", format: "pem" }).toString(),
    cnf: { jwk: { ...pair.publicKey.export({ format: "jwk" }), alg } }
  }
}

const issuerKey = keyPair().privateKey

export const jwt = (kind: "agent" | "person" | "resource" | "auth", claims: object): string => {
  const header = { alg: "Ed25519", typ: `aa-${kind}+jwt` }
  const payload = { jti: randomUUID(), exp: Math.floor(Date.now() / 1000) + 3600, ...claims }
  const text = [header, payload].map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".")
  return `${text}.${sign(null, Buffer.from(text), issuerKey).toString("base64url")}`
}

export const claimsOf = (token: string) => JSON.parse(Buffer.from(token.split(".")[1]!, "base64url").toString())
