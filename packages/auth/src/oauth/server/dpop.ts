/** Proofs that the client holds the key to which a token is bound (RFC 9449). */
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import * as Schema from "effect/Schema"
import type { Authorization } from "effect-mcp-client/McpError"
import type * as Wire from "effect-mcp-client/Wire"
import * as oauth from "oauth4webapi"
import { failure } from "../../internal/failure.js"
import { compose } from "./compose.js"
import { DpopKey } from "../tokens/records.js"

const algorithm = { name: "ECDSA", namedCurve: "P-256" }

export const generateKey: Effect.Effect<DpopKey> = Effect.promise(async () => {
  const { privateKey } = await oauth.generateKeyPair("ES256", { extractable: true })
  return Schema.decodeUnknownSync(DpopKey)(await crypto.subtle.exportKey("jwk", privateKey))
})

/** Signs proofs with the key, each bearing the nonce that is current when it is made. */
export const prover = (
  { d, x, y }: DpopKey,
  nonce: () => string | undefined
): Effect.Effect<oauth.DPoPHandle, Authorization> =>
  Effect.tryPromise({
    try: async () => {
      const jwk = { kty: "EC", crv: "P-256", x, y }
      const keys = {
        publicKey: await crypto.subtle.importKey("jwk", jwk, algorithm, true, ["verify"]),
        privateKey: await crypto.subtle.importKey("jwk", { ...jwk, d: Redacted.value(d) }, algorithm, false, ["sign"])
      }
      return oauth.DPoP({}, keys, { [oauth.modifyAssertion]: (_header, claims) => void (claims["nonce"] = nonce()) })
    },
    catch: () => failure("The stored DPoP key is damaged: sign out, then sign in again")
  })

/** The `DPoP` header for one request to the MCP server. */
export const proofFor = (
  DPoP: oauth.DPoPHandle,
  token: Redacted.Redacted,
  { method, url }: Pick<Wire.Request, "method" | "url">
): Effect.Effect<Wire.Headers, Authorization> =>
  compose((capture) =>
    oauth.protectedResourceRequest(Redacted.value(token), method, url, undefined, undefined, { ...capture, DPoP })
  ).pipe(Effect.map(({ headers }) => ({ dpop: headers["dpop"] ?? "" })))
