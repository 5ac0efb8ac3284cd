/** The servers that stored data is written against and opened against. They are in memory, so their origins are fixed. */
import { Effect, Layer } from "effect"
import { type Protocol, Wire } from "effect-mcp-client"
import { UserAgent } from "effect-mcp-client/auth"
import { TestServer } from "effect-mcp-client/testing"

export const url = "https://mcp.test/mcp"
export const issuer = "https://auth.test"
export const taskId = "task-1"
export const taskResult = { content: [{ type: "text", text: "The report" }] }

const client = { client_id: "client-1", client_secret: "secret-1", token_endpoint_auth_method: "client_secret_post" }

/** A century, so that a recorded token is still current whenever the tests run. */
const lifetime = 100 * 365 * 24 * 3600

const tokens = (serial: number) => ({
  token_type: "Bearer",
  access_token: `access-${serial}`,
  refresh_token: `refresh-${serial}`,
  expires_in: lifetime,
  scope: "mcp"
})

const grant = (form: URLSearchParams): [number, object] => {
  const has = (name: string, value: string) => form.get(name) === value
  if (!has("client_id", client.client_id) || !has("client_secret", client.client_secret))
    return [401, { error: "invalid_client" }]
  if (!has("resource", url)) return [400, { error: "invalid_target" }]
  if (has("code", "code-1")) return [200, tokens(1)]
  return has("refresh_token", "refresh-1") ? [200, tokens(2)] : [400, { error: "invalid_grant" }]
}

const authorize = ({ body = "", url: { href } }: Wire.Request): [number, object] => {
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
      return grant(new URLSearchParams(body))
    default:
      return [404, {}]
  }
}

/** An MCP server that wants the first token, and its authorization server, which notes each POST in `posts`. */
export const protectedServer = (posts: Array<string>): Layer.Layer<Wire.Wire | TestServer.TestServer> =>
  Layer.effect(
    Wire.Wire,
    Effect.map(Wire.Wire, (mcp) => ({
      exchange: (request, receiver) => {
        if (request.url.href === url) return mcp.exchange(request, receiver)
        if (request.method === "POST")
          posts.push(new URLSearchParams(request.body).get("grant_type") ?? request.url.pathname)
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

const redirectUri = "http://127.0.0.1:8976/callback"

/** A user who agrees at once. Nothing listens at the redirect URI. */
export const person: Layer.Layer<UserAgent.UserAgent> = UserAgent.layer({
  redirectUri,
  visit: (page) => Effect.succeed(`${redirectUri}?code=code-1&state=${page.searchParams.get("state")}`)
})

export const sessionServer = TestServer.layerWire({
  era: "session",
  tools: [{ name: "echo" }],
  resources: [{ uri: "file:///notes.txt", name: "notes", text: "Notes" }]
})

const answer = (on: string, result: Protocol.JsonObject): TestServer.Fault => ({
  on,
  respond: ({ message }) => ({ json: { jsonrpc: "2.0", id: message?.["id"], result } })
})

export const taskServer = TestServer.layerWire({
  faults: [
    answer("tools/call", { resultType: "task", taskId, status: "working" }),
    answer("tasks/get", { taskId, status: "completed", result: taskResult })
  ]
})
