import { Effect, Layer, Redacted } from "effect"
import { BearerAuth, McpClient } from "effect-mcp-client"
import { OAuth } from "effect-mcp-client/auth"
import { FileCredentials } from "effect-mcp-client/auth/node"
import { TestServer } from "effect-mcp-client/testing"
import { decodeProtectedHeader, EmbeddedJWK, jwtVerify } from "jose"
import { createHash } from "node:crypto"
import { describe, expect, it } from "vitest"
import { recorded, releasesWith } from "../../src/release/releases.js"
import { pendingData } from "../../src/release/samples/credentials.js"
import { callbackFrom, issuer, person, protectedServer, redirectUri } from "../../src/release/world/oauth.js"
import { url } from "../../src/release/world/servers.js"
import { copyOf, parsed, run } from "./support.js"

/** `body` gets what is posted to the authorization server, and `as`, which runs an Effect in a fresh `OAuth` Layer. */
const withFile = (commit, sample, body) => () => {
  const posts = []
  const storage = Layer.unwrapScoped(Effect.map(copyOf(commit, sample), (file) => FileCredentials.layer({ file })))
  const as = (options, effect) => Effect.provide(Effect.scoped(effect), OAuth.layer({ url, ...options }))
  return run(Layer.mergeAll(storage, person, protectedServer(posts)), () => body({ as, posts }))
}

const oauth = (member) => Effect.flatMap(OAuth.OAuth, (service) => service[member])
const echo = Effect.flatMap(McpClient.make({ url }), (client) => client.callTool("echo"))
const echoed = { content: [{ text: "{}" }] }
const expire = Effect.flatMap(TestServer.TestServer, (server) => server.requireToken("access-2"))
const signedIn = { signedIn: true, issuer, clientId: "client-1", scopes: ["mcp"], refreshable: true }

describe.for(releasesWith("credentials.json"))("the credentials that %s stored", (commit) => {
  it(
    "are used, refreshed and kept, with no new sign-in",
    withFile(commit, "credentials.json", function* ({ as, posts }) {
      expect(yield* as({}, oauth("status"))).toMatchObject({ ...signedIn, expiresAt: expect.any(Date) })
      expect(yield* as({}, echo)).toMatchObject(echoed)
      expect(posts).toEqual([])
      yield* expire
      expect([yield* as({}, echo), yield* as({}, echo)]).toMatchObject([echoed, echoed])
      expect(posts).toMatchObject([{ grant_type: "refresh_token" }])
    })
  )

  it(
    "hold a registration that serves the next sign-in",
    withFile(commit, "credentials.json", function* ({ as, posts }) {
      expect(yield* as({}, oauth("signIn"))).toMatchObject(signedIn)
      expect(posts).toMatchObject([{ grant_type: "authorization_code" }])
    })
  )
})

describe.for(releasesWith("accounts.json"))("among the accounts that %s stored", (commit) => {
  it(
    "a pending sign-in is finished with its verifier, and gives its data back",
    withFile(commit, "accounts.json", function* ({ posts }) {
      const page = new URL(parsed(commit, "sign-in-page.json"))
      const finished = yield* OAuth.finish({ url, account: "pending" }, callbackFrom(page))
      expect(finished).toMatchObject({ ...signedIn, data: pendingData })
      expect(posts).toMatchObject([{ grant_type: "authorization_code", redirect_uri: redirectUri }])
      const challenge = createHash("sha256").update(posts[0].code_verifier).digest("base64url")
      expect(challenge).toBe(page.searchParams.get("code_challenge"))
    })
  )

  it(
    "a DPoP token is proved with the key that it is bound to",
    withFile(commit, "accounts.json", function* ({ as, posts }) {
      const present = (auth) => auth.credential({ method: "POST", url: new URL(url) })
      const credential = yield* as({ account: "dpop", dpop: true }, Effect.flatMap(BearerAuth.BearerAuth, present))
      expect([credential.scheme, Redacted.value(credential.token), posts]).toEqual(["DPoP", "access-1", []])
      const proof = credential.headers.dpop
      expect((yield* Effect.promise(() => jwtVerify(proof, EmbeddedJWK))).payload).toMatchObject({ htu: url })
      expect(recorded(commit, "accounts.json")).toContain(decodeProtectedHeader(proof).jwk.x)
    })
  )

  it(
    "a refreshed token is used, and signing out also revokes those that it replaced",
    withFile(commit, "accounts.json", function* ({ as, posts }) {
      yield* expire
      expect([yield* as({ account: "refreshed" }, echo), posts]).toMatchObject([echoed, []])
      expect(yield* as({ account: "refreshed" }, oauth("signOut"))).toBe("revoked")
      expect(posts.map(({ token }) => token).sort()).toEqual(["access-1", "access-2", "refresh-1", "refresh-2"])
    })
  )
})
