/** An authorization server, and a user who signs in there. */
import { Effect, Layer } from "effect"
import { Wire } from "effect-mcp-client"
import { UserAgent } from "effect-mcp-client/auth"
import { TestServer } from "effect-mcp-client/testing"
import { url } from "./servers.js"

export const issuer = "https://auth.test"

const client = { client_id: "client-1", client_secret: "secret-1", token_endpoint_auth_method: "client_secret_post" }

/** A century, so that a recorded token is still current whenever the tests run. */
const lifetime = 100 * 365 * 24 * 3600

const tokens = (serial: number, proof: string | undefined) => ({
  token_type: proof === undefined ? "Bearer" : "DPoP",
  access_token: `access-${serial}`,
  refresh_token: `refresh-${serial}`,
  expires_in: lifetime,
  scope: "mcp"
})

const grant = (form: URLSearchParams, proof: string | undefined): [number, object] => {
  const has = (name: string, value: string) => form.get(name) === value
  if (!has("client_id", client.client_id) || !has("client_secret", client.client_secret))
    return [401, { error: "invalid_client" }]
  if (!has("resource", url)) return [400, { error: "invalid_target" }]
  if (has("code", "code-1")) return [200, tokens(1, proof)]
  return has("refresh_token", "refresh-1") ? [200, tokens(2, proof)] : [400, { error: "invalid_grant" }]
}

const authorize = ({ body = "", headers, url: { href } }: Wire.Request): [number, object] => {
  switch (href) {
    case "https://mcp.test/.well-known/oauth-protected-resource/mcp":
      return [200, { resource: url, authorization_servers: [issuer], scopes_supported: ["mcp"] }]
    case `${issuer}/.well-known/oauth-authorization-server`:
      return [
        200,
        {
          issuer,
          authorization_endpoint: `${issuer}/authorize`,
          token_endpoint: `${issuer}/token`,
          registration_endpoint: `${issuer}/register`,
          revocation_endpoint: `${issuer}/revoke`,
          grant_types_supported: ["authorization_code", "refresh_token"],
          code_challenge_methods_supported: ["S256"],
          token_endpoint_auth_methods_supported: ["client_secret_post"]
        }
      ]
    case `${issuer}/register`:
      return [201, { ...JSON.parse(body), ...client, client_secret_expires_at: 0 }]
    case `${issuer}/token`:
      return grant(new URLSearchParams(body), headers["dpop"])
    case `${issuer}/revoke`:
      return [200, {}]
    default:
      return [404, {}]
  }
}

/** A request's path, and the fields of its form. */
export type Post = Readonly<Record<string, string>>

/** An MCP server that wants the first token, and its authorization server, which notes each POST in `posts`. */
export const protectedServer = (posts: Array<Post>): Layer.Layer<Wire.Wire | TestServer.TestServer> =>
  Layer.effect(
    Wire.Wire,
    Effect.map(Wire.Wire, (mcp) => ({
      exchange: (request, receiver) => {
        if (request.url.href === url) return mcp.exchange(request, receiver)
        if (request.method === "POST")
          posts.push({ path: request.url.pathname, ...Object.fromEntries(new URLSearchParams(request.body)) })
        const [status, json] = authorize(request)
        queueMicrotask(() => {
          receiver.onHead({ status, headers: { "content-type": "application/json" }, cookies: [] })
          receiver.onChunk(new TextEncoder().encode(JSON.stringify(json)))
          receiver.onEnd()
        })
        return { pause: () => {}, resume: () => {}, abort: () => {} }
      }
    }))
  ).pipe(Layer.provideMerge(TestServer.layerWire({ token: "access-1", tools: [{ name: "echo" }] })))

export const redirectUri = "http://127.0.0.1:8976/callback"

/** Where a user comes back to, who has agreed on that page. */
export const callbackFrom = (page: URL): string => `${redirectUri}?code=code-1&state=${page.searchParams.get("state")}`

/** A user who agrees at once. Nothing listens at the redirect URI. */
export const person: Layer.Layer<UserAgent.UserAgent> = UserAgent.layer({
  redirectUri,
  visit: (page) => Effect.succeed(callbackFrom(page))
})
