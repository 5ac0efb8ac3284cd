/** An MCP server and a person server on loopback. Both have every request checked by both verifiers. */
import { Effect } from "#test/effect"
import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { text } from "node:stream/consumers"
import { byBoth, claimsOf, jwt, keyPair, type Signed } from "./verifiers.js"

export interface Reply {
  readonly status: number
  readonly headers?: Record<string, string>
  readonly json?: unknown
}

export interface Seen extends Signed {
  readonly verified: boolean
  /** The token in `Signature-Key`, and its kind. */
  readonly token: string
  readonly kind: string | undefined
  readonly thumbprint: string
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly json: any
}

/** "hang" leaves the request unanswered; "cut" destroys its connection. */
export type Answer = Reply | "hang" | "cut"

const serve = (handle: (request: Seen) => Answer) =>
  Effect.gen(function* () {
    const seen: Array<Seen> = []
    const server = createServer(async (incoming, response) => {
      const body = (await text(incoming)) || undefined
      const url = new URL(`http://${incoming.headers.host}${incoming.url}`)
      const signed = { method: incoming.method!, url, headers: incoming.headers as Record<string, string>, body }
      const { jwt, thumbprint, verified } = await byBoth(signed)
      const kind = /aa-(\w+)/.exec(JSON.stringify(jwt?.header ?? ""))?.[1]
      const request = { ...signed, verified, thumbprint, kind, token: jwt?.raw ?? "", json: body && JSON.parse(body) }
      seen.push(request)
      const answer = handle(request)
      if (answer === "hang") return
      if (answer === "cut") return void incoming.socket.destroy()
      const type = answer.json === undefined ? {} : { "content-type": "application/json" }
      response.writeHead(answer.status, { ...type, ...answer.headers }).end(JSON.stringify(answer.json))
    })
    yield* Effect.acquireRelease(
      Effect.promise(() => once(server.listen(0, "127.0.0.1"), "listening")),
      () => Effect.sync(() => server.close().closeAllConnections())
    )
    return { origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, seen }
  })

export const signatureError = (error: string): Reply => ({
  status: 401,
  headers: { "signature-error": `error=${error}` }
})

export const requires = (requirement: string): Reply => ({
  status: 401,
  headers: { "aauth-requirement": `requirement=${requirement}` }
})

export const deferred = (requirement?: string, location = "/pending/1"): Reply => ({
  status: 202,
  headers: { location, "retry-after": "0", ...(requirement && { "aauth-requirement": `requirement=${requirement}` }) },
  json: { status: "pending" }
})

export const interaction = 'interaction; url="https://consent.example/go"; code="A1 B&2"'

/** Gives each answer once, and the last for good. */
export const inTurn =
  <A>(...answers: Array<A>) =>
  (): A =>
    answers.length > 1 ? answers.shift()! : answers[0]!

/** Sees each tool call and each poll. `run` runs the tool of the latest call; to give nothing is to run it. */
export type Gate = (request: Seen, run: () => Reply) => Answer | undefined

/** A server of the session era, unless `stateless`. With `open` it takes any signature or none; `door` sees every request first. */
export const mcpServer = (
  gate: Gate = () => undefined,
  { door, open, stateless }: { door?: (request: Seen) => Answer | undefined; open?: boolean; stateless?: boolean } = {}
) =>
  Effect.gen(function* () {
    const state = { runs: 0, id: 0 }
    const result = (id: unknown, result: object): Reply => ({ status: 200, json: { jsonrpc: "2.0", id, result } })
    const isGated = ({ json, url }: Seen) => json?.method === "tools/call" || url.pathname !== "/mcp"
    const server = yield* serve((request) => {
      const { json, method, verified } = request
      if (!verified && !open) return signatureError("invalid_signature")
      const turnedAway = door?.(request)
      if (turnedAway) return turnedAway
      if (isGated(request)) {
        state.id = json?.id ?? state.id
        const run = () => result(state.id, { content: [{ type: "text", text: `run ${++state.runs}` }] })
        return gate(request, run) ?? run()
      }
      if (method !== "POST") return { status: method === "GET" ? 405 : 200 }
      if (json.id === undefined) return { status: 202 }
      if (json.method === "tools/list") return result(json.id, { tools: [] })
      if (stateless && json.method === "server/discover") {
        return result(json.id, {
          resultType: "complete",
          supportedVersions: ["2026-07-28"],
          capabilities: { tools: {} }
        })
      }
      if (stateless || json.method !== "initialize") {
        return {
          status: 400,
          json: { jsonrpc: "2.0", id: json.id, error: { code: -32601, message: "No such method" } }
        }
      }
      const hello = {
        protocolVersion: "2025-11-25",
        capabilities: { tools: {} },
        serverInfo: { name: "s", version: "1" }
      }
      return { ...result(json.id, hello), headers: { "mcp-session-id": "session-1" } }
    })
    return { ...server, url: `${server.origin}/mcp`, state, gated: () => server.seen.filter(isGated) }
  })

/** The requirement of a resource that wants an auth token from the bearer of `request`. */
export const authTokenFor = ({ thumbprint, token, url }: Seen, overrides: object = {}): string => {
  const { iss, jti, sub } = claimsOf(token)
  const claims = { iss: url.origin, aud: iss, ps: iss, sub, presented_jti: jti, agent_jkt: thumbprint, ...overrides }
  return `auth-token; resource-token="${jwt("resource", claims)}"`
}

/** Wants a person token, then an auth token. */
export const threeParty = (request: Seen): Reply | undefined =>
  request.kind === "auth" ? undefined : requires(request.kind === "agent" ? "person-token" : authTokenFor(request))

/** Sees each request for a token and each poll. `grant` issues what was last asked for; to give nothing is to grant. */
export type Consent = (request: Seen, grant: (overrides?: object) => Reply) => Answer | undefined

/** A person server, and an agent that it knows. */
export const personServer = (consent: Consent = () => undefined, metadata: object = {}) =>
  Effect.gen(function* () {
    const pair = keyPair()
    let asked: Seen
    const server = yield* serve((request) => {
      const iss = request.url.origin
      if (request.url.pathname === "/.well-known/aauth-person.json") {
        const endpoints = { person_token_endpoint: `${iss}/person`, auth_token_endpoint: `${iss}/auth` }
        return { status: 200, json: { issuer: iss, ...endpoints, ...metadata } }
      }
      if (!request.verified || request.kind !== "agent") return signatureError("invalid_signature")
      if (request.method === "POST") asked = request
      const grant = (overrides?: object): Reply => {
        const { presented_token, resource, resource_token } = asked.json
        const claims = { iss, sub: "person-1", cnf: pair.cnf, ...overrides }
        if (resource) return { status: 200, json: { person_token: jwt("person", { aud: resource, ...claims }) } }
        const { iss: aud, presented_jti } = claimsOf(resource_token)
        return presented_jti === claimsOf(presented_token).jti
          ? { status: 200, json: { auth_token: jwt("auth", { aud, ...claims }) } }
          : { status: 400, json: { error: "invalid_request" } }
      }
      return consent(request, grant) ?? grant()
    })
    const agentToken = (claims?: object) => jwt("agent", { cnf: pair.cnf, ps: server.origin, ...claims })
    return {
      ...server,
      agentToken,
      agent: { key: pair.pem, agentToken: agentToken() },
      posts: () => server.seen.filter(({ method }) => method === "POST")
    }
  })
