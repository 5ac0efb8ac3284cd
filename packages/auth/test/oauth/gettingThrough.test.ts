/** Where it is safe, the client gets through. Where it is not, it names a way out that works. */
import { describe, Effect, expect, Fiber, it, Layer, TestClock } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { hurried, issuer, metadataOf, metadataUrl, refusal, type Seen, setUp, tokenUrl, until, url } from "./world.js"

const client = { id: "app", secret: "secret" }
const redirectUri = "https://app.example.com/callback"
const scopesOf = (pages: Array<URL>) => pages.map((page) => page.searchParams.get("scope"))

describe("client authentication", () => {
  const formOf = ({ form, headers }: Seen) =>
    form.client_secret ? "post" : headers.authorization && form.client_id ? "both" : "basic"

  it.scoped.each([
    ["basic", "invalid_request", ["basic"]],
    ["both", "unauthorized_client", ["basic", "both"]],
    ["post", "invalid_client", ["basic", "both", "post"]],
    ["post", "bad_client_secret", ["basic", "both", "post"]],
    ["post", "invalid_request", ["basic", "both", "post"]]
  ] as const)("finds that a server takes %s and says %s to the rest, once for all runs", ([taken, error, tried]) =>
    Effect.gen(function* () {
      const { connect, start, world } = yield* setUp
      world.routes[tokenUrl] = (seen) => (formOf(seen) === taken ? world.token(seen) : refusal(error))
      const layer = () => OAuth.layer({ url, client })
      yield* connect(layer())
      world.revoke("access")
      yield* connect(layer())
      yield* (yield* start(layer())).oauth.signOut
      expect(world.to(tokenUrl).map(formOf)).toEqual([...tried, taken])
      expect(world.to(`${issuer}/revoke`).map(formOf)).toEqual(Array(4).fill(taken))
    })
  )

  it.scoped("gets past a framework's 422 for a form without the client's id", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[tokenUrl] = (seen) => (seen.form.client_id ? world.token(seen) : { status: 422 })
      yield* connect(OAuth.layer({ url, client }))
      expect(world.to(tokenUrl).map(formOf)).toEqual(["basic", "both"])
    })
  )

  it.scoped("keeps to a method from the options, and says what to check", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[tokenUrl] = () => refusal("invalid_client")
      const layer = OAuth.layer({ url, client: { ...client, secretMethod: "client_secret_basic" } })
      expect((yield* Effect.flip(connect(layer))).message).toContain("Check the id and the secret in `client`")
      expect(world.to(tokenUrl).map(formOf)).toEqual(["basic", "both"])
    })
  )
})

describe("discovery", () => {
  it.scoped.each([
    [`${issuer}/`, issuer, undefined],
    [issuer, `${issuer}/`, undefined],
    [issuer, issuer, `${issuer}/`],
    [`${issuer}/`, `${issuer}/`, issuer]
  ] as const)("takes %s, whose metadata says %s, with the option %s", ([listed, own, pinned]) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.resource.authorization_servers = [listed]
      world.metadata.issuer = own
      for (let run = 0; run < 2; run++) yield* connect(OAuth.layer({ url, issuer: pinned }))
      expect(world.pages).toHaveLength(1)
    })
  )

  it.scoped.each([
    [issuer, true],
    ["https://other.example.com", false]
  ] as const)("reads PKCE from an OpenID document of %s: %s", ([named, works]) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[`${issuer}/.well-known/openid-configuration`] = () => ({ body: metadataOf(named) })
      delete world.metadata.code_challenge_methods_supported
      expect(yield* Effect.isSuccess(connect())).toBe(works)
    })
  )

  it.scoped.each(["/.well-known/oauth-authorization-server/as", "/as/.well-known/oauth-authorization-server"])(
    "finds the given issuer's metadata at %s of a server that describes nothing",
    (path) =>
      Effect.gen(function* () {
        const { connect, world } = yield* setUp
        const own = "https://mcp.example.com/as"
        world.resource.authorization_servers = []
        world.routes[`https://mcp.example.com${path}`] = () => ({ body: { ...world.metadata, issuer: own } })
        yield* connect(OAuth.layer({ url, issuer: own }))
        expect(world.grants()).toEqual(["authorization_code"])
      })
  )

  const first = "https://first.example.com"
  it.scoped.each([
    { status: 404 },
    { status: 503 },
    { body: metadataOf("https://third.example.com") },
    { body: { ...metadataOf(first), registration_endpoint: null } },
    { body: { ...metadataOf(first), code_challenge_methods_supported: null } }
  ])("goes on to the next listed server: case %#", (answer) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.resource.authorization_servers = [first, issuer]
      world.routes[`${first}/.well-known/oauth-authorization-server`] = () => answer
      yield* connect()
      expect(world.pages.map(({ origin }) => origin)).toEqual([issuer])
    })
  )

  it.scoped("goes on from a listed server that will not register the client, and stops after the last", () =>
    Effect.gen(function* () {
      const { connect, shared, world } = yield* setUp
      const begin = Effect.provide(OAuth.begin({ url, redirectUri, account: "a" }), shared)
      world.resource.authorization_servers = [first, issuer]
      world.routes[`${first}/.well-known/oauth-authorization-server`] = () => ({ body: metadataOf(first) })
      world.routes[`${first}/register`] = () => ({ status: 403 })
      yield* connect()
      expect([...world.pages, yield* begin].map(({ origin }) => origin)).toEqual([issuer, issuer])
      world.resource.authorization_servers = [first, "https://gone.example.com"]
      expect(yield* Effect.flip(begin)).toMatchObject({ code: "client_required" })
    })
  )

  it.scoped("points at `issuer` when the metadata stands under a path that the server does not name", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const own = `${issuer}/tenant`
      world.routes[metadataUrl] = () => ({ status: 404 })
      world.routes[`${metadataUrl}/tenant`] = () => ({ body: { ...world.metadata, issuer: own } })
      expect((yield* Effect.flip(connect())).message).toContain("set the `issuer` option")
      yield* connect(OAuth.layer({ url, issuer: own }))
    })
  )
})

it.scoped.each(["/mcp/callback", "/callback", "/", "", "http://localhost/callback/"])(
  "a callback is taken with the path %j, which a router or a proxy leaves of it",
  (path) =>
    Effect.gen(function* () {
      const { shared, world } = yield* setUp
      const options = { url, redirectUri: "https://app.example.com/links/mcp/callback" }
      const { search } = new URL(world.approve(yield* Effect.provide(OAuth.begin(options), shared)))
      expect(yield* Effect.provide(OAuth.finish(options, path + search), shared)).toMatchObject({ signedIn: true })
    })
)

describe("requests that go again", () => {
  it.scoped.each([
    ["needs", (seen: Seen) => !seen.form.scope, [undefined, "read", "read"]],
    ["refuses", (seen: Seen) => !!seen.form.scope, [undefined, undefined]]
  ] as const)("a refresh at a server that %s the scope", ([, refuses, sent]) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      yield* connect(OAuth.layer({ url, scopes: "read" }))
      world.routes[tokenUrl] = (seen) => (refuses(seen) ? refusal("invalid_request") : world.token(seen))
      for (let run = 0; run < 2; run++) yield* Effect.suspend(() => (world.revoke("access"), connect()))
      expect(
        world
          .to(tokenUrl)
          .slice(1)
          .map(({ form }) => form.scope)
      ).toEqual(sent)
    })
  )

  it.scoped.each([{ status: 503 }, { status: 502 }, "drop"] as const)(
    "each token request that meets one %j",
    (answer) =>
      Effect.gen(function* () {
        const { connect, world } = yield* setUp
        world.routes[tokenUrl] = (seen) => (world.grants().length % 2 === 1 ? answer : world.token(seen))
        const connected = yield* hurried(connect())
        world.revoke("access")
        yield* hurried(connected.callTool("a"))
        expect(world.grants()).toEqual(["authorization_code", "authorization_code", "refresh_token", "refresh_token"])
      })
  )

  it.scoped.each([400, 403])("a registration that is refused with %d for naming scopes", (status) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[`${issuer}/register`] = ({ body }) =>
        JSON.parse(body!).scope ? { status, body: { error: "insufficient_scope" } } : { body: { client_id: "c" } }
      yield* connect(OAuth.layer({ url, scopes: "read" }))
      expect(scopesOf(world.pages)).toEqual(["read"])
    })
  )

  it.scoped("but not for a DPoP nonce that an earlier run was given", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[tokenUrl] = (seen) =>
        atob(seen.headers.dpop!.split(".")[1]!.replace(/-/g, "+").replace(/_/g, "/")).includes('"nonce":"n"')
          ? { body: { ...world.token(seen).body, token_type: "DPoP" } }
          : { ...refusal("use_dpop_nonce"), headers: { "dpop-nonce": "n" } }
      yield* connect(OAuth.layer({ url, dpop: true }))
      world.revoke("access")
      yield* connect()
      expect(world.grants()).toEqual(["authorization_code", "authorization_code", "refresh_token"])
    })
  )
})

describe("offline_access that is listed and refused", () => {
  const refusing = Effect.map(setUp, (setting) => {
    const { world } = setting
    world.metadata.scopes_supported = ["read", "write", "offline_access"]
    world.objects = (query) => (query.get("scope")!.includes("offline_access") ? { error: "invalid_scope" } : undefined)
    return setting
  })

  it.scoped("is left out, in a later step-up too", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* refusing
      world.needs.write = "write"
      yield* (yield* connect(OAuth.layer({ url, scopes: "read" }))).callTool("write")
      expect(scopesOf(world.pages)).toEqual(["read offline_access", "read", "read write"])
    })
  )

  it.scoped("is not left out when the user asked for it", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* refusing
      const error = yield* Effect.flip(connect(OAuth.layer({ url, scopes: "read offline_access" })))
      expect([error, world.pages.length]).toMatchObject([{ code: "invalid_scope" }, 1])
    })
  )

  it.scoped.each([true, false])("is left out by a web application; refused before the login: %s", (early) =>
    Effect.gen(function* () {
      const { shared, world } = yield* refusing
      if (early)
        world.routes[`${issuer}/authorize`] = (seen) => ({ status: 302, headers: { location: world.answer(seen.url) } })
      const options = { url, redirectUri, scopes: "read" }
      const round = Effect.flatMap(OAuth.begin(options), (page) => OAuth.finish(options, world.approve(page)))
      yield* Effect.provide(Effect.retry(round, { times: 1 }), shared)
      expect(scopesOf(world.pages)).toEqual(early ? ["read"] : ["read offline_access", "read"])
    })
  )
})

describe("a client that the server has forgotten", () => {
  it.scoped("registers again before the user is shown an error page", () =>
    Effect.gen(function* () {
      const { shared, start, world } = yield* setUp
      const { oauth } = yield* start()
      const begin = Effect.provide(OAuth.begin({ url, redirectUri }), shared)
      const old = [yield* begin, (yield* oauth.signIn, world.pages[0]!)].map((page) =>
        page.searchParams.get("client_id")
      )
      world.routes[`${issuer}/authorize`] = (seen) =>
        old.includes(seen.url.searchParams.get("client_id")) ? { status: 400, body: "No such client" } : {}
      const fresh = [yield* begin, (yield* oauth.signIn, world.pages[1]!)].map((page) =>
        page.searchParams.get("client_id")
      )
      expect([new Set([...old, ...fresh]).size, world.pages.length]).toEqual([4, 2])
    })
  )

  it.scoped("registers again when the token endpoint says so", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const { oauth } = yield* start()
      yield* oauth.signIn
      world.routes[tokenUrl] = (seen) =>
        seen.form.client_id === "client-1" ? refusal("invalid_client") : world.token(seen)
      expect(yield* oauth.signIn).toMatchObject({ clientId: expect.not.stringMatching(/^client-1$/) })
    })
  )
})

describe("the way out", () => {
  /** Fails with this code and advice, and gets in with the options that it advises. */
  const follow = (
    { connect }: Effect.Effect.Success<typeof setUp>,
    code: string,
    advice: string,
    advised: Partial<OAuth.Options>,
    given: Partial<OAuth.Options> = {}
  ) =>
    Effect.gen(function* () {
      const error = yield* Effect.flip(connect(OAuth.layer({ url, ...given })))
      expect(error).toMatchObject({ _tag: "Authorization", code, message: expect.stringContaining(advice) })
      yield* (yield* connect(OAuth.layer({ url, ...given, ...advised }))).callTool("a")
    })

  it.scoped("of PKCE that is not advertised", () =>
    Effect.gen(function* () {
      const setting = yield* setUp
      delete setting.world.metadata.code_challenge_methods_supported
      yield* follow(setting, "pkce_not_advertised", "set `assumePkce` to true", { assumePkce: true })
      expect(setting.world.pages.map((page) => page.searchParams.get("code_challenge_method"))).toEqual(["S256"])
    })
  )

  it.scoped.each([true, false])("of an issuer on another origin, which publishes metadata itself: %s", (publishes) =>
    Effect.gen(function* () {
      const setting = yield* setUp
      const { world } = setting
      world.resource.authorization_servers = ["https://door.example.com"]
      world.routes["https://door.example.com/.well-known/openid-configuration"] = () => ({ body: world.metadata })
      if (!publishes) world.routes[metadataUrl] = () => ({ status: 404 })
      yield* follow(setting, "issuer_mismatch", `set the \`issuer\` option to "${issuer}"`, { issuer })
    })
  )

  it.scoped.each([
    ["page", "invalid_target", ""],
    ["page", "invalid_request", "AADSTS901002: The 'resource' request parameter is not supported."],
    ["token", "invalid_target", ""],
    ["token", "invalid_request", "unknown parameter: resource"]
  ] as const)("of a resource that the %s refuses with %s", ([where, error, error_description]) =>
    Effect.gen(function* () {
      const setting = yield* setUp
      const { world } = setting
      if (where === "page")
        world.objects = (query) => (query.has("resource") ? { error, error_description } : undefined)
      else
        world.routes[tokenUrl] = (seen) => (seen.form.resource ? refusal(error, error_description) : world.token(seen))
      yield* follow(setting, "invalid_target", "`resource` option to false", { resource: false })
    })
  )

  it.scoped.each([
    ["consent_required", "", "consent_required"],
    ["access_denied", "AADSTS90094: approval is needed", "consent_required"],
    ["access_denied", "", "access_denied"]
  ] as const)("of a consent prompt that ends in %s %s", ([error, error_description, code]) =>
    Effect.gen(function* () {
      const setting = yield* setUp
      setting.world.metadata.scopes_supported = ["offline_access"]
      setting.world.objects = (query) => (query.has("prompt") ? { error, error_description } : undefined)
      yield* follow(setting, code, '`parameters` to { prompt: "" }', { parameters: { prompt: "" } }, { scopes: "a" })
    })
  )

  const jwt = `e30.${Buffer.from('{"aud":["https://auth.example.com/userinfo"]}').toString("base64url")}.x`
  it.scoped.each([
    [jwt, ""],
    ["eyJhbGciOiJkaXIifQ..a.b.c", ""],
    ["opaque", ', error_description="Bad audience"']
  ] as const)("of the token %s, which is for someone else", ([access_token, said]) =>
    Effect.gen(function* () {
      const setting = yield* setUp
      const { world } = setting
      world.challenge += said
      world.routes[tokenUrl] = (seen) =>
        world.pages.at(-1)!.searchParams.get("audience") === url ? world.token(seen) : { body: { access_token } }
      yield* follow(setting, "wrong_audience", `{ audience: "${url}" }`, { parameters: { audience: url } })
    })
  )

  it.scoped("of a Bearer token where DPoP was asked for", () =>
    Effect.gen(function* () {
      const setting = yield* setUp
      yield* follow(setting, "dpop_unsupported", "leave out `dpop`", { dpop: undefined }, { dpop: true })
      expect(setting.world.pages).toHaveLength(2)
    })
  )

  it.scoped("of a redirect address that cannot be registered", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[`${issuer}/register`] = () => refusal("invalid_redirect_uri")
      const message = expect.stringMatching(/`redirectUri` .* such as "http:..localhost:0.callback"/)
      expect(yield* Effect.flip(connect())).toMatchObject({ code: "invalid_redirect_uri", message })
    })
  )

  it.scoped("of a redirect address that leaves the user on an error page", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      world.routes[`${issuer}/authorize`] = () => ({ status: 400, body: "<p>Invalid parameter: redirect_uri</p>" })
      let shown = false
      const stuck = world.agent(() => ((shown = true), Effect.never))
      const waiting = yield* Effect.forkChild(
        (yield* start(Layer.provide(OAuth.layer({ url, client }), stuck))).oauth.signIn
      )
      yield* until(() => shown)
      yield* TestClock.adjust("2 seconds")
      expect(yield* Effect.flip(Fiber.join(waiting))).toMatchObject({ code: "invalid_redirect_uri" })
    })
  )

  it.scoped("is in the last refusal, as the server's reason and the scope", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const connected = yield* connect()
      world.objects = () => ({ error: "invalid_scope" })
      const challenge =
        'Bearer realm="scope=no", error="insufficient_scope", error_description="Owners only.", scope="admin"'
      world.routes[url] = () => ({ status: 403, headers: { "www-authenticate": challenge } })
      expect((yield* Effect.flip(connected.callTool("a"))).message).toContain('asked for "admin"')
      expect((yield* Effect.flip(connected.callTool("a"))).message).toContain(
        'reason is insufficient_scope: Owners only. It asks for the scope "admin".'
      )
      expect(world.pages).toHaveLength(2)
    })
  )
})
