import { calculateJwkThumbprint, EmbeddedJWK, exportJWK, generateKeyPair, jwtVerify } from "jose"
import { createHash, randomUUID } from "node:crypto"
import type { IncomingMessage, ServerResponse } from "node:http"
import Provider, { type ClientMetadata } from "oidc-provider"
import { type Era, listen, makeOfficialHandler, type Running } from "../servers/index.js"

/** The official MCP server, open only to holders of a token from a real `oidc-provider`. */
export interface Protected extends Running {
  /** What the provider has done, in order: the grant type of each token issued, `refused <grant>`, or `revoked`. */
  readonly events: ReadonlyArray<string>
  /** The scheme of each request that the MCP server let in. */
  readonly schemes: ReadonlySet<string>
  /** Keeps the next token request from the provider. Once it has come, gives the function that lets it through. */
  readonly holdTokenRequest: () => Promise<() => void>
}

export interface ProtectedOptions {
  readonly era: Era
  readonly tokenSeconds: number
  readonly clients?: Array<ClientMetadata>
}

export const startProtected = async ({ clients = [], era, tokenSeconds }: ProtectedOptions): Promise<Protected> => {
  const events: Array<string> = []
  const schemes = new Set<string>()
  let hold: ((letThrough: () => void) => void) | undefined

  const front = await listen((request, response) => {
    if (request.url !== "/token" || hold === undefined) return void serveProvider(request, response)
    hold(() => void serveProvider(request, response))
    hold = undefined
  })
  const server = await listen((request, response) => void guard(request, response))
  const issuer = new URL(front.url).origin
  const metadataPath = "/.well-known/oauth-protected-resource/mcp"

  const { privateKey, publicKey } = await generateKeyPair("ES256", { extractable: true })
  const provider = new Provider(issuer, {
    clients,
    clientDefaults: { id_token_signed_response_alg: "ES256" },
    jwks: { keys: [await exportJWK(privateKey)] },
    cookies: { keys: [randomUUID()] },
    findAccount: (_context, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    rotateRefreshToken: true,
    ttl: { AccessToken: tokenSeconds, ClientCredentials: tokenSeconds },
    features: {
      registration: { enabled: true },
      revocation: { enabled: true },
      deviceFlow: { enabled: true },
      clientCredentials: { enabled: true },
      dPoP: { enabled: true, nonceSecret: Buffer.alloc(32, randomUUID()), requireNonce: () => true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_context, audience) => ({
          audience,
          scope: "mcp",
          accessTokenFormat: "jwt",
          jwt: { sign: { alg: "ES256" } }
        })
      }
    }
  })
  provider.on("grant.success", ({ oidc }) => events.push(String(oidc.params?.["grant_type"])))
  provider.on("grant.error", ({ oidc }, { error }) => {
    if (error === "invalid_grant") events.push(`refused ${oidc.params?.["grant_type"]}`)
  })
  provider.on("grant.revoked", () => events.push("revoked"))
  const serveProvider = provider.callback()

  const mcp = makeOfficialHandler(era)

  /** The scheme of a good token. A bound one needs a proof for this request, signed with the key that it names. */
  const admit = async ({ headers, method }: IncomingMessage) => {
    const [scheme = "", token = ""] = headers.authorization?.split(" ") ?? []
    const { payload } = await jwtVerify<{ cnf?: { jkt: string } }>(token, publicKey, { issuer, audience: server.url })
    if (payload.cnf === undefined) return scheme
    const proof = await jwtVerify(String(headers["dpop"]), EmbeddedJWK, { typ: "dpop+jwt" })
    const { ath, htm, htu } = proof.payload
    const fits = htm === method && htu === server.url && ath === createHash("sha256").update(token).digest("base64url")
    return fits && (await calculateJwkThumbprint(proof.key)) === payload.cnf.jkt ? scheme : undefined
  }

  const guard = async (request: IncomingMessage, response: ServerResponse) => {
    // Tests wait for a token to expire about as long as Node keeps an idle connection, so it is kept for good.
    response.on("close", () => request.socket.setTimeout(0))
    if (request.url === metadataPath) {
      const metadata = { resource: server.url, authorization_servers: [issuer], scopes_supported: ["mcp"] }
      return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(metadata))
    }
    const scheme = await admit(request).catch(() => undefined)
    if (scheme === undefined) {
      const challenge = `Bearer resource_metadata="${new URL(metadataPath, server.url)}"`
      return response.writeHead(401, { "www-authenticate": challenge }).end()
    }
    schemes.add(scheme)
    return mcp.handle(request, response)
  }

  return {
    url: server.url,
    events,
    schemes,
    holdTokenRequest: () => new Promise((resolve) => (hold = resolve)),
    stop: async () => void (await Promise.all([front.stop(), server.stop(), mcp.close()]))
  }
}
