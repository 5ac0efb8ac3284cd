/** Provokes the library's own errors, since the advice depends on their words. */
import * as NodeContext from "@effect/platform-node/NodeContext"
import * as Result from "#compat/Result"
import * as Effect from "effect/Effect"
import * as Redacted from "effect/Redacted"
import { once } from "node:events"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { json } from "node:stream/consumers"
import { rootCertificates } from "node:tls"
import { afterAll, expect, it, vi } from "vitest"
import { vetted } from "../../auth/src/oauth/server/address.js"
import { wrongAudience } from "../../auth/src/oauth/tokens/audience.js"
import { pkceRefusal, redirectRefused, withWayOut } from "../../auth/src/oauth/server/wayOut.js"
import { failure } from "../../auth/src/internal/failure.js"
import { explain } from "../src/failures/advice.js"
import { connect, type Flags, resolve } from "../src/connection/connect.js"
import { objectOr } from "../src/input/json.js"

const folder = mkdtempSync(join(tmpdir(), "emcp-"))
const config = join(folder, "mcp.json")
writeFileSync(config, JSON.stringify({ servers: { lost: { command: process.execPath, cwd: join(folder, "gone") } } }))
const binary = join(folder, "certificate.der")
writeFileSync(binary, Uint8Array.of(0x30, 0x82))
const certificate = join(folder, "certificate.pem")
writeFileSync(certificate, rootCertificates[0] ?? "")
vi.stubEnv("XDG_CONFIG_HOME", folder)

const server = createServer(async (request, response) => {
  const send = (body: unknown) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(body))
  const issuer = `${origin}/as`
  const guarded = { resource: `${origin}/oauth`, authorization_servers: [issuer] }
  switch (request.url?.replace(/\?.*/, "")) {
    case "/.well-known/oauth-protected-resource/oauth":
    case "/.well-known/oauth-protected-resource/alias":
      return send(guarded)
    case "/.well-known/oauth-authorization-server/as": {
      const endpoints = { authorization_endpoint: `${issuer}/authorize`, token_endpoint: `${issuer}/token` }
      return send({ issuer, ...endpoints, code_challenge_methods_supported: ["S256"] })
    }
    case "/oauth":
    case "/alias":
    case "/key":
      return response.writeHead(401).end("That key has expired")
    case "/silent":
      return
    case "/hangs-up":
      return request.socket.destroy()
    case "/old":
      return response.writeHead(400).end()
    case "/drops-calls": {
      const { id, method } = objectOr(await json(request))
      const result = { supportedVersions: ["2026-07-28"], capabilities: {}, tools: [] }
      return method === "tools/call" ? request.socket.destroy() : send({ jsonrpc: "2.0", id, result })
    }
    default:
      return response.writeHead(404).end()
  }
}).listen(0, "127.0.0.1")
await once(server, "listening")
const origin = `http://127.0.0.1:${objectOr(server.address()).port}`

afterAll(() => {
  server.close().closeAllConnections()
  vi.unstubAllEnvs()
  rmSync(folder, { recursive: true })
})

const none: Flags = {
  ...{ headers: [], scopes: [], config: undefined, path: undefined, timeout: undefined, revision: undefined },
  ...{ token: undefined, signIn: undefined, clientId: undefined, clientSecret: undefined, redirectUri: undefined },
  ...{ issuer: undefined, resource: undefined, account: undefined, proxy: undefined },
  ...{ noResource: false, parameters: [], assumePkce: false, env: [], cwd: undefined, trace: false },
  ...{ ca: undefined, cert: undefined, key: undefined, passphrase: undefined }
}

const adviceFor = (place: string, flags: Partial<Flags> = {}) =>
  resolve(place.replace(/^\//, `${origin}/`), { ...none, ...flags }, "never").pipe(
    Effect.flatMap((target) => connect(target)),
    Effect.flatMap((client) => client.callTool("any")),
    Effect.scoped,
    Effect.flip,
    Effect.map((error) => Object.values(explain(error)).join(" ")),
    Effect.provide(NodeContext.layer),
    Effect.runPromise
  )

it.each<[string, Partial<Flags>, string]>([
  ["/key", {}, "If it takes an API key, give that with --token or --header."],
  ["/key", { token: "old" }, "Check --token"],
  ["/key", { headers: ["X-API-Key: wrong"] }, "HTTP 401: That key has expired. The server did not accept"],
  ["/key", { headers: ["X-Team: wrong"], signIn: "link" }, "HTTP 401: That key has expired. The server did not accept"],
  ["/oauth?api_key=wrong", {}, "HTTP 401: That key has expired. The server did not accept"],
  ["/oauth", { headers: ["X-Team: blue"] }, "Run emcp login"],
  ["/oauth", { parameters: ["audience"] }, "--auth-param key=value"],
  ["/oauth", { resource: "a", noResource: true }, "not both"],
  ["/oauth", {}, "Run emcp login"],
  ["/oauth", { signIn: "link" }, "give it as --client-id"],
  ["/oauth", { signIn: "link", issuer: `${origin}/other` }, "--issuer accepts no other"],
  ["/oauth", { signIn: "link", clientId: "app", redirectUri: "nowhere" }, "--redirect-uri must be"],
  ["/oauth", { clientId: " " }, "--client-id is empty"],
  ["/alias", { signIn: "link" }, "give it as --resource"],
  ["/old", { revision: "2026-07-28" }, "Leave out --revision"],
  ["/old", { ca: binary }, "--ca holds no PEM certificate."],
  ["/old", { cert: certificate }, "--key is missing"],
  ["/old", { cert: certificate, key: binary }, "--key holds no PEM private key"],
  ["/old", { proxy: "not one" }, "--proxy is not the address of a proxy"],
  ["/silent", { timeout: "1ms", revision: "2025-06-18" }, "Raise --timeout"],
  ["/hangs-up", {}, "If this port expects TLS"],
  ["lost", { config }, `Check the entry's "cwd"`]
])("speaks of flags, not of the library's options: case %#, %s", async (place, flags, advice) => {
  const said = await adviceFor(place, flags)
  expect(said).toContain(advice)
  expect(said).not.toMatch(/`| option\b|\btls\.|not its path/)
})

it("names a flag for each way out of a refused sign-in", () => {
  const url = new URL("https://mcp.example.com/mcp")
  const target = { metadata: { issuer: "https://auth.example.com" }, resource: url.href, scopes: ["offline_access"] }
  const refused = (code: string) => withWayOut(target, { client: { id: "app" } })(failure("No", code))
  const advised = {
    "Give --no-resource to leave": refused("invalid_target"),
    "give --auth-param prompt=": refused("consent_required"),
    "--scope names": refused("invalid_scope"),
    "Check --client-id and --client-secret": refused("invalid_client"),
    "give --assume-pkce": pkceRefusal(target.metadata, {}),
    "Set --redirect-uri to": redirectRefused("No", "http://127.0.0.1:1/callback", {}),
    [`give --auth-param audience=${url}`]: wrongAudience(
      { target, tokens: { access: Redacted.make("opaque") } },
      { description: "Bad audience" },
      401,
      url
    )
  }
  for (const [advice, error] of Object.entries(advised)) {
    expect(explain(error).cause).toContain(advice)
    expect(explain(error).cause).not.toMatch(/`| option\b/)
  }
})

it("does not suspect TLS once the server has answered", async () => {
  const said = await adviceFor("/drops-calls")
  expect([said.includes("broke"), said.includes("TLS")]).toEqual([true, false])
})

it("does not offer a switch that emcp lacks", () => {
  const refusal = Result.match(vetted("http://example.com", new URL("https://example.com"), {}), {
    onFailure: (error) => error,
    onSuccess: () => expect.unreachable()
  })
  expect(explain(refusal)).toEqual({
    cause: expect.stringMatching(/plain http is for loopback only$/),
    remedy: "Get a token in another way, and give it with --token."
  })
})
