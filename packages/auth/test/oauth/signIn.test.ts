import { Context, Deferred, describe, Effect, expect, Fiber, it, Layer, Redacted, TestClock } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { BearerAuth } from "effect-mcp-client/BearerAuth"
import { issuer, metadataOf, metadataUrl, resourceMetadataUrl, setUp, tokenUrl, until, url } from "./world.js"

const queryOf = (page: URL | undefined) => Object.fromEntries(page!.searchParams)

describe("discovery", () => {
  it.scoped("tries each well-known form, past refusals and web pages", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const tenant = `${issuer}/tenant`
      world.challenge = "Bearer"
      world.routes[resourceMetadataUrl] = () => ({ status: 401 })
      world.routes["https://mcp.example.com/.well-known/oauth-protected-resource"] = () => ({
        body: { resource: "https://mcp.example.com", authorization_servers: [tenant], scopes_supported: null }
      })
      world.routes[`${metadataUrl}/tenant`] = () => ({ status: 403 })
      world.routes[`${issuer}/.well-known/openid-configuration/tenant`] = () => ({ body: "<html></html>" })
      world.routes[`${tenant}/.well-known/openid-configuration`] = () => ({
        body: { ...world.metadata, issuer: tenant }
      })
      yield* connect()
      expect(queryOf(world.pages[0]).resource).toBe("https://mcp.example.com")
    })
  )

  it.scoped("lists what it tried", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[metadataUrl] = () => ({ status: 403 })
      const { message } = yield* Effect.flip(connect())
      expect(message).toContain(`${metadataUrl} (403), ${issuer}/.well-known/openid-configuration (404)`)
    })
  )

  it.scoped("names the member that makes a document unusable", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.metadata.token_endpoint = 7
      expect((yield* Effect.flip(connect())).message).toContain(`${metadataUrl} (no usable \`token_endpoint\`)`)
    })
  )

  it.scoped("reads a list written as a string, and a resource written as a list", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      Object.assign(world.resource, { resource: ["https://other.example.com", url], scopes_supported: "a b" })
      Object.assign(world.metadata, { scopes_supported: "a offline_access", code_challenge_methods_supported: "S256" })
      yield* Effect.andThen(connect(), connect())
      expect(world.pages.map(queryOf)).toMatchObject([{ resource: url, scope: "a b offline_access" }])
    })
  )

  it.scoped("says so when a server has no OAuth at all, and does not guess during an outage", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[resourceMetadataUrl] = () => ({ status: 503 })
      expect(yield* Effect.flip(connect())).toMatchObject({ code: "temporarily_unavailable" })
      expect(world.to("https://mcp.example.com/register")).toEqual([])
      world.routes[resourceMetadataUrl] = () => ({ status: 404 })
      expect((yield* Effect.flip(connect())).message).toContain("may not use OAuth")
    })
  )

  it.scoped("does not let another origin pass for the expected issuer", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.metadata.issuer = "https://honest.example.com"
      const layer = OAuth.layer({ url, issuer: "https://honest.example.com" })
      expect(yield* Effect.flip(connect(layer))).toMatchObject({ code: "issuer_mismatch" })
    })
  )

  it.scoped.each(["https://mcp.example.com/mc", "https://mcp.example.com/mcp/deeper", "https://other.example.com/mcp"])(
    "refuses a server that calls itself %s",
    (resource) =>
      Effect.gen(function* () {
        const { connect, world } = yield* setUp
        world.resource.resource = resource
        expect(yield* Effect.flip(connect())).toMatchObject({ code: "resource_mismatch" })
      })
  )

  const inside = "https://10.0.0.1"
  it.scoped.each(["issuer", "redirect", "token_endpoint", "authorization_endpoint"])(
    "does not follow a public server's %s to a private address",
    (way) =>
      Effect.gen(function* () {
        const { connect, world } = yield* setUp
        if (way === "issuer") world.resource.authorization_servers = [inside]
        else if (way === "redirect") world.routes[metadataUrl] = () => ({ status: 302, headers: { location: inside } })
        else world.metadata[way] = inside
        expect(yield* Effect.flip(connect())).toMatchObject({ code: "unsafe_address" })
        expect(world.seen.filter((request) => request.url.origin === inside)).toEqual([])
        expect(world.pages).toEqual([])
      })
  )

  it.scoped("bounds a reply's size", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[metadataUrl] = () => ({ body: " ".repeat(2 ** 20 + 1) })
      expect((yield* Effect.flip(connect())).message).toContain("larger than 1 MiB")
    })
  )
})

describe("the authorization code grant", () => {
  it.scoped.each([
    [undefined, url],
    ["api://app", "api://app"],
    [false, undefined]
  ] as const)("with resource %s", ([resource, sent]) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      yield* connect(OAuth.layer({ url, resource }))
      expect([queryOf(world.pages[0]).resource, world.to(tokenUrl)[0]!.form.resource]).toEqual([sent, sent])
    })
  )

  it.scoped("adds offline_access where advertised, and parameters that cannot replace its own", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.metadata.scopes_supported = ["offline_access"]
      yield* connect(OAuth.layer({ url, scopes: " a  b ", parameters: { access_type: "offline", state: "fixed" } }))
      const query = queryOf(world.pages[0])
      expect(query).toMatchObject({ scope: "a b offline_access", prompt: "consent", access_type: "offline" })
      expect(query.state).not.toBe("fixed")
    })
  )

  it.scoped("registers as a public client, obeys the method returned, and names itself once", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.metadata.token_endpoint_auth_methods_supported = ["client_secret_post", "client_secret_basic", "none"]
      world.routes[`${issuer}/register`] = () => ({
        body: { client_id: "a-b", client_secret: "c_d:é", token_endpoint_auth_method: "client_secret_basic" }
      })
      yield* connect()
      expect(JSON.parse(world.to(`${issuer}/register`)[0]!.body!).token_endpoint_auth_method).toBe("none")
      const { form, headers } = world.to(tokenUrl)[0]!
      expect([headers.authorization, form.client_id]).toEqual([`Basic ${btoa("a-b:c_d%3A%C3%A9")}`, undefined])
    })
  )

  it.scoped("never follows a redirect from the token endpoint", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[tokenUrl] = () => ({ status: 307, headers: { location: `${issuer}/elsewhere` } })
      expect((yield* Effect.flip(connect())).message).toContain("redirect")
      expect(world.to(`${issuer}/elsewhere`)).toEqual([])
    })
  )

  it.scoped("steps up in mid-call to the union of scopes, and only once for a scope that is withheld", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      Object.assign(world.needs, { write: "write", admin: "admin" })
      world.resource.scopes_supported = ["read"]
      const client = yield* connect()
      yield* client.callTool("write")
      world.routes[tokenUrl] = () => ({ body: world.issue("read write") })
      for (let round = 0; round < 2; round++)
        expect(yield* Effect.flip(client.callTool("admin"))).toMatchObject({ status: 403 })
      expect(world.pages.map((page) => queryOf(page).scope)).toEqual(["read", "read write", "read write admin"])
    })
  )

  it.scoped("steps up at once when the token that replaced the refused one lacks the scope too", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const { context, oauth } = yield* start()
      yield* oauth.signIn
      yield* Context.get(context, BearerAuth).recover({
        status: 403,
        headers: { "www-authenticate": 'Bearer error="insufficient_scope", scope="write"' },
        url: new URL(url),
        rejected: Redacted.make("earlier"),
        attempt: 1,
        background: false,
        askPerson: (wait) => wait
      })
      expect(world.pages.map((page) => queryOf(page).scope)).toEqual([undefined, "write"])
    })
  )

  it.scoped("keeps the server's default scopes through a step up", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.needs.write = "write"
      world.routes[tokenUrl] = (seen) => ({ body: { ...world.token(seen).body, scope: "basic" } })
      yield* (yield* connect()).callTool("write")
      expect(world.pages.map((page) => queryOf(page).scope)).toEqual([undefined, "basic write"])
    })
  )

  it.scoped.each([401, 403])("says to give a client when registration is closed with a %d", (status) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[`${issuer}/register`] = () => ({ status, body: "Forbidden" })
      const message = expect.stringMatching(/status 40\d.*give it as `client`/)
      expect(yield* Effect.flip(connect())).toMatchObject({ code: "client_required", message })
    })
  )

  it.scoped("asks once when the server rejects every token", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[url] = () => ({ status: 401 })
      expect(yield* Effect.flip(connect())).toMatchObject({ _tag: "Refused", status: 401 })
      expect(world.pages).toHaveLength(1)
    })
  )

  it.scoped("shows one page for all who share a store, and waits for the person past any call's deadline", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const approved = yield* Deferred.make<void>()
      let shown = 0
      const agent = world.agent((page) => (shown++, Effect.map(Deferred.await(approved), () => world.approve(page))))
      const all = yield* Effect.forkChild(
        Effect.forEach([1, 2, 3], () => connect(Layer.provide(OAuth.layer({ url }), agent)), { concurrency: 3 })
      )
      yield* until(() => shown > 0 && world.to(metadataUrl).length === 3)
      yield* TestClock.adjust("5 minutes")
      yield* Deferred.succeed(approved, undefined)
      yield* Fiber.join(all)
      expect(shown).toBe(1)
    })
  )

  it.scoped("gives up on a person who never returns, and keeps the registration", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      let shown = false
      const absent = world.agent(() => ((shown = true), Effect.never))
      const { oauth } = yield* start()
      yield* Effect.zip(oauth.signIn, oauth.signIn)
      expect(world.to(`${issuer}/register`)).toHaveLength(1)
      const waiting = yield* Effect.forkChild((yield* start(Layer.provide(OAuth.layer({ url }), absent))).oauth.signIn)
      yield* until(() => shown)
      yield* TestClock.adjust("10 minutes")
      expect(yield* Effect.flip(Fiber.join(waiting))).toMatchObject({ code: "sign_in_timeout" })
      yield* oauth.signIn
      expect(world.to(`${issuer}/register`)).toHaveLength(1)
    })
  )

  it.scoped("shows a refusal as plain text", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const agent = world.agent((page) =>
        Effect.succeed(`/callback?error=access_denied&error_description=No%1B[2J&state=${queryOf(page).state}`)
      )
      expect(yield* Effect.flip(connect(Layer.provide(OAuth.layer({ url }), agent)))).toMatchObject({
        code: "access_denied",
        message: expect.stringContaining("access_denied (No [2J)")
      })
    })
  )

  it.scoped("asks nobody for a background request, and gives no token to another origin", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const { context, oauth } = yield* start()
      const auth = yield* Effect.provide(BearerAuth, context)
      const challenge = { status: 401, headers: {}, url: new URL(url), rejected: undefined, attempt: 1 }
      expect(yield* auth.recover({ ...challenge, background: true, askPerson: (wait) => wait })).toBe(false)
      expect(world.pages).toEqual([])
      yield* oauth.signIn
      expect(yield* auth.credential({ method: "POST", url: new URL(url) })).toBeDefined()
      expect(auth.credential({ method: "POST", url: new URL(url) })).toMatchObject({ _tag: "Success" })
      expect(yield* auth.credential({ method: "POST", url: new URL("https://mcp.example.com:444") })).toBeUndefined()
    })
  )

  it.scoped("sends a new issuer nothing that the old one gave", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const moved = "https://moved.example.com"
      const client = yield* connect()
      const fixed = yield* connect(OAuth.layer({ url, account: "b", client: { id: "app", secret: "s" } }))
      world.revoke("access")
      world.resource.authorization_servers = [moved]
      world.routes[tokenUrl] = () => ({ body: { access_token: "no longer trusted" } })
      world.routes[`${moved}/.well-known/oauth-authorization-server`] = () => ({ body: metadataOf(moved) })
      world.routes[`${moved}/register`] = () => ({ body: { client_id: "new" } })
      world.routes[`${moved}/token`] = (seen) => world.token(seen)
      yield* client.callTool("a")
      expect(yield* Effect.flip(fixed.callTool("a"))).toMatchObject({ code: "issuer_mismatch" })
      expect(world.to(`${moved}/token`).map(({ form }) => [form.grant_type, form.client_id])).toEqual([
        ["authorization_code", "new"]
      ])
    })
  )

  it.scoped.each([
    [{ url: "unix:/a.sock" }, "https://"],
    [{ url, clientMetadataUrl: "https://app.example.com" }, "clientMetadataUrl"],
    [{ url, client: { id: " " } }, "client.id"],
    [{ url, client: { id: "a", privateKey: new Uint8Array(1) as never } }, "`client.privateKey` must be PEM text"],
    [{ url, client: { id: "a", algorithm: "HS256" as never } }, "`client.algorithm` must be one of ES256"],
    [{ url, issuer: new URL(issuer) as never }, "`issuer` must be a string"],
    [{ url, resource: true as never }, "`resource` must be a string or false"],
    [{ url, scopes: [1] as never }, "`scopes` must be"],
    [{ url, account: null as never }, "`account` must be a string"],
    [{ url, unsafeAllowHttp: "false" as never }, "`unsafeAllowHttp` must be true or false"],
    [{ url, signInTimeout: -1 }, "signInTimeout"]
  ] as const)("refuses the options %j", ([options, named]) =>
    Effect.gen(function* () {
      const error = yield* Effect.flip((yield* setUp).start(OAuth.layer(options)))
      expect(error).toMatchObject({ _tag: "InvalidOption", message: expect.stringContaining(named) })
    })
  )
})

describe("a web application", () => {
  const alice = { url, account: "alice", redirectUri: "https://app.example.com/callback" }

  it.scoped("begins in one place and finishes in another, once, and for that account alone", () =>
    Effect.gen(function* () {
      const { connect, shared, world } = yield* setUp
      const finish = (options: OAuth.Options, back: string) => Effect.provide(OAuth.finish(options, back), shared)
      expect(yield* Effect.flip(connect(OAuth.layerStored(alice)))).toSatisfy(
        ({ code, missingScopes }) => code === "sign_in_required" && !missingScopes
      )
      const first = world.approve(yield* Effect.provide(OAuth.begin(alice), shared))
      const second = world.approve(yield* Effect.provide(OAuth.begin(alice), shared))
      expect(yield* Effect.flip(finish({ url, account: "bob" }, first))).toMatchObject({ code: "invalid_state" })
      expect(yield* finish(alice, first.replace("https://app.example.com", ""))).toMatchObject({ signedIn: true })
      expect(yield* Effect.flip(finish(alice, first))).toMatchObject({ code: "invalid_state" })
      yield* connect(OAuth.layerStored(alice))
      expect(JSON.parse(world.to(`${issuer}/register`)[0]!.body!).application_type).toBe("web")
      yield* TestClock.adjust("11 minutes")
      expect(yield* Effect.flip(finish(alice, second))).toMatchObject({ code: "invalid_state" })
    })
  )

  it.scoped("registers once for all accounts, even if a sign-in never comes back", () =>
    Effect.gen(function* () {
      const { shared } = yield* setUp
      const pages = yield* Effect.forEach(["a", "b", "a"], (account) => OAuth.begin({ ...alice, account })).pipe(
        Effect.provide(shared)
      )
      expect(pages.map((page) => queryOf(page).client_id)).toEqual(["client-1", "client-1", "client-1"])
    })
  )

  it.scoped("asks next time for a scope that a call lacked", () =>
    Effect.gen(function* () {
      const { connect, shared, world } = yield* setUp
      world.needs.write = "write"
      world.resource.scopes_supported = ["read"]
      const signIn = Effect.flatMap(OAuth.begin(alice), (page) => OAuth.finish(alice, world.approve(page)))
      yield* Effect.provide(signIn, shared)
      const client = yield* connect(OAuth.layerStored(alice))
      expect(yield* Effect.flip(client.callTool("write"))).toMatchObject({
        code: "sign_in_required",
        missingScopes: ["write"]
      })
      expect(yield* Effect.provide(signIn, shared)).toMatchObject({ scopes: ["read", "write"] })
      yield* client.callTool("write")
    })
  )
})
