import {
  Context,
  describe,
  Effect,
  expect,
  Fiber,
  it,
  KeyValueStore,
  Layer,
  logfmt,
  Logger,
  loggingTo,
  quietly,
  TestClock,
  Tracer,
  verbosely
} from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { BearerAuth } from "effect-mcp-client/BearerAuth"
import { inspect } from "node:util"
import {
  type Answer,
  hurried,
  issuer,
  marker,
  resourceMetadataUrl,
  setUp,
  tokenUrl,
  until,
  url,
  storeFault
} from "./world.js"

const request = { method: "POST", url: new URL(url) } as const

describe("refreshing", () => {
  it.scoped("happens once, ahead of expiry, for all calls of all who share the store", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const clients = [yield* connect(), yield* connect(), yield* connect()]
      const storm = Effect.forEach(
        clients.flatMap((client) => Array.from({ length: 10 }, () => client)),
        (client) => client.callTool("a"),
        { concurrency: "unbounded" }
      )
      yield* Effect.andThen(TestClock.adjust("58 minutes"), storm)
      expect(world.grants()).toEqual(["authorization_code"])
      yield* Effect.andThen(TestClock.adjust("90 seconds"), storm)
      expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
      world.revoke("access")
      yield* storm
      expect(world.grants()).toEqual(["authorization_code", "refresh_token", "refresh_token"])
    })
  )

  it.scoped("keeps the old refresh token when the reply has none", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const client = yield* connect()
      world.routes[tokenUrl] = () => ({ body: { ...world.issue(), refresh_token: null } })
      for (let round = 0; round < 2; round++) yield* Effect.andThen(TestClock.adjust("1 hour"), client.callTool("a"))
      const [, first, second] = world.to(tokenUrl).map(({ form }) => form.refresh_token)
      expect([second, first]).toEqual([first, expect.stringMatching(/^refresh/)])
    })
  )

  it.scoped.each<Answer>([{ status: 503 }, { status: 500, body: { error: "invalid_grant" } }, { status: 429 }, "drop"])(
    "survives %j at the token endpoint",
    (answer) =>
      Effect.gen(function* () {
        const { connect, world } = yield* setUp
        const client = yield* connect()
        const healthy = world.routes[tokenUrl]!
        world.routes[tokenUrl] = () => answer
        yield* TestClock.adjust("3550 seconds")
        for (let round = 0; round < 3; round++) yield* hurried(client.callTool("a"))
        expect(world.grants()).toHaveLength(3)
        world.revoke("access")
        expect(yield* Effect.flip(hurried(client.callTool("a")))).toMatchObject({ code: "temporarily_unavailable" })
        world.routes[tokenUrl] = healthy
        yield* client.callTool("a")
        expect(world.pages).toHaveLength(1)
      }).pipe(quietly)
  )

  it.scoped("goes on while discovery is down", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const client = yield* connect()
      world.routes[resourceMetadataUrl] = () => "drop"
      world.revoke("access")
      yield* client.callTool("a")
      expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
    })
  )

  it.scoped.each([
    ["invalid_grant", 1],
    ["invalid_client", 2],
    ["unsupported_grant_type", 1]
  ] as const)("signs in again after %s", ([error, registrations]) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const client = yield* connect()
      world.routes[tokenUrl] = (seen) =>
        seen.form.refresh_token ? { status: 401, body: { error } } : world.token(seen)
      world.revoke("access")
      yield* client.callTool("a")
      expect([world.pages.length, world.to(`${issuer}/register`).length]).toEqual([2, registrations])
    }).pipe(quietly)
  )

  it.scoped.each<Answer>([
    { status: 401 },
    { status: 400, body: { error: { code: "refresh_token_not_found" } } },
    { body: { error: "bad_refresh_token" } }
  ])("keeps the credentials, and turns to a sign-in, after the refusal %j", (answer) =>
    Effect.gen(function* () {
      const { connect, start, world } = yield* setUp
      const client = yield* connect()
      world.routes[tokenUrl] = (seen) => (seen.form.refresh_token ? answer : world.token(seen))
      world.revoke("access")
      const stored = yield* start(OAuth.layerStored({ url }))
      expect(yield* Effect.flip(stored.connect)).toMatchObject({ code: "sign_in_required" })
      expect(yield* stored.oauth.status).toMatchObject({ refreshable: true })
      yield* client.callTool("a")
      expect(world.pages).toHaveLength(2)
    }).pipe(quietly)
  )

  it.scoped.each([
    ["3600", new Date(3_600_000)],
    ["0", undefined]
  ] as const)("reads a form-encoded reply with expires_in %s", ([expires_in, expiresAt]) =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      world.routes[tokenUrl] = () => ({ body: `${new URLSearchParams({ ...world.issue(), expires_in })}` })
      const { connect, oauth } = yield* start()
      yield* (yield* connect).callTool("a")
      expect(yield* oauth.status).toMatchObject({ signedIn: true, refreshable: true, expiresAt })
      expect(world.grants()).toHaveLength(1)
    })
  )

  it.scoped("saves the new token even when its caller is interrupted", () =>
    Effect.gen(function* () {
      const { connect, start, world } = yield* setUp
      const { context, oauth } = yield* start()
      yield* Effect.andThen(oauth.signIn, TestClock.adjust("1 hour"))
      let reply: (() => void) | undefined
      world.routes[tokenUrl] = (seen) => new Promise((resolve) => (reply = () => resolve(world.token(seen))))
      const caller = yield* Effect.forkChild(Context.get(context, BearerAuth).credential(request))
      yield* until(() => reply !== undefined)
      yield* Effect.andThen(Fiber.interruptFork(caller), Effect.yieldNow)
      reply!()
      yield* Fiber.await(caller)
      yield* connect()
      expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
    })
  )

  it.scoped("ends when the token endpoint never answers", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const { context, oauth } = yield* start()
      yield* Effect.andThen(oauth.signIn, TestClock.adjust("1 hour"))
      world.routes[tokenUrl] = () => "hang"
      const caller = yield* Effect.forkChild(Context.get(context, BearerAuth).credential(request))
      yield* until(() => world.grants().length === 2)
      yield* TestClock.adjust("30 seconds")
      expect(yield* Fiber.join(caller)).toBeDefined()
      expect(yield* oauth.status).toMatchObject({ refreshable: true })
    })
  )

  it.scoped("does not spend a refresh token twice when the store could not be written", () =>
    Effect.gen(function* () {
      const { connect, storage, world } = yield* setUp
      const store = Context.get(storage, KeyValueStore.Service)
      const full = storeFault("It is out of order")
      let broken = false
      const flaky = Layer.succeed(KeyValueStore.Service, { ...store, set: (k, v) => (broken ? full : store.set(k, v)) })
      const client = yield* connect(Layer.provide(OAuth.layer({ url }), flaky))
      for (broken of [true, false]) yield* Effect.andThen(TestClock.adjust("1 hour"), client.callTool("a"))
      yield* connect()
      expect(world.grants()).toEqual(["authorization_code", "refresh_token", "refresh_token"])
    })
  )
})

describe("the store", () => {
  const spying = (store: KeyValueStore.KeyValueStore, written: Map<string, string>) =>
    Layer.succeed(KeyValueStore.Service, { ...store, set: (k, v) => (written.set(k, String(v)), store.set(k, v)) })

  it.scoped("is found again however the URL is typed, and not by another account or client", () =>
    Effect.gen(function* () {
      const { start } = yield* setUp
      yield* (yield* start()).oauth.signIn
      const signedIn = (options: OAuth.Options) =>
        Effect.flatMap(start(OAuth.layer(options)), ({ oauth }) => Effect.map(oauth.status, (s) => s.signedIn))
      expect(yield* signedIn({ url: " HTTPS://MCP.example.com:443/mcp/#top\n" })).toBe(true)
      for (const other of [{ account: "b" }, { client: { id: "b" } }, { url: `${url}2` }, { resource: "api://b" }]) {
        expect(yield* signedIn({ url, ...other })).toBe(false)
      }
    })
  )

  it.scoped("is widened, never narrowed, by options that name other scopes", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      for (const scopes of ["a", "b", "a", "b"]) yield* connect(OAuth.layer({ url, scopes }))
      expect(world.pages.map((page) => page.searchParams.get("scope"))).toEqual(["a", "a b"])
    })
  )

  it.scoped("holds no secret from the options, and loses nothing when that secret is left out", () =>
    Effect.gen(function* () {
      const { connect, storage, world } = yield* setUp
      const written = new Map<string, string>()
      const layer = OAuth.layer({ url, client: { id: "app", secret: "configured" } })
      yield* connect(Layer.provide(layer, spying(Context.get(storage, KeyValueStore.Service), written)))
      expect([...written.values()].join()).toMatch(/^(?!.*configured).*"version":1/)
      world.revoke("access")
      expect((yield* Effect.flip(connect())).message).toContain("needs its secret")
      yield* connect(layer)
      expect(world.pages).toHaveLength(1)
    })
  )

  it.scoped.each([`{"access":"${marker}`, '{"version":2,"value":{}}'])("reports and keeps the entry %s", (text) =>
    Effect.gen(function* () {
      const { connect, start, storage } = yield* setUp
      const store = Context.get(storage, KeyValueStore.Service)
      const written = new Map<string, string>()
      yield* connect(Layer.provide(OAuth.layer({ url }), spying(store, written)))
      const key = [...written.keys()].find((name) => name.includes("sign-in"))!
      yield* store.set(key, text)
      const { oauth } = yield* start()
      for (const error of [yield* Effect.flip(connect()), yield* Effect.flip(oauth.signIn)]) {
        expect(error).toMatchObject({ code: "damaged_credentials" })
        expect(inspect(error)).not.toContain(marker)
      }
      expect(yield* KeyValueStore.get(store, key)).toBe(text)
      expect(yield* oauth.signOut).toBe("forgotten")
      yield* connect()
    })
  )

  it.scoped("signing out revokes both tokens, and forgets them even if that fails", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const { oauth } = yield* start()
      expect(yield* oauth.signOut).toBe("not-signed-in")
      expect(yield* Effect.andThen(oauth.signIn, oauth.signOut)).toBe("revoked")
      expect(world.live.size).toBe(0)
      world.routes[`${issuer}/revoke`] = () => ({ status: 500 })
      expect(yield* Effect.andThen(oauth.signIn, hurried(oauth.signOut))).toBe("forgotten")
      expect(yield* (yield* start()).oauth.status).toEqual({ signedIn: false })
    })
  )
})

it.scoped("no secret reaches an error, a log or a span, even from a server that quotes what it is sent", () => {
  const told: Array<unknown> = []
  const logger = loggingTo(Logger.map(logfmt, (line) => told.push(line)))
  return Effect.gen(function* () {
    const { connect, world } = yield* setUp
    const client = { id: "app", secret: `a+b ${marker}/=` }
    const withQuery = `${url}?key=${marker}`
    const signedIn = yield* connect(OAuth.layer({ url: withQuery, client }))
    world.revoke("access")
    yield* TestClock.adjust("1 hour")
    const layers = [
      OAuth.layer({ url: withQuery, account: "b", client: { ...client, secretMethod: "client_secret_post" } }),
      OAuth.layerClientCredentials({ url: withQuery, client }),
      OAuth.layerJwtBearer({ url: withQuery, client, assertion: `jwt.${marker}` }),
      OAuth.layerEnterprise({ url, client, identityProvider: { issuer, client, idToken: `id.${marker}` } })
    ]
    for (const status of [500, 400, 200]) {
      world.routes[tokenUrl] = ({ body, headers }) => {
        const quoted = `${client.secret} ${headers.authorization} ${body}`
        return {
          status,
          body: status === 200 ? { access_token: [quoted] } : { error: "no", error_description: quoted }
        }
      }
      told.push(yield* Effect.flip(hurried(signedIn.callTool("a"))))
      for (const layer of layers) told.push(yield* Effect.flip(hurried(connect(layer))))
    }
    const all = inspect(told, { depth: 8, maxArrayLength: null, maxStringLength: null })
    for (const sign of ["<redacted>", "OAuth.token", "ahead of its expiry"]) expect(all).toContain(sign)
    expect(all).not.toContain(marker)
    expect(all).not.toContain(btoa(`app:${encodeURIComponent(client.secret)}`))
  }).pipe(
    (test) =>
      Effect.flatMap(Effect.tracer, (inner) =>
        Effect.withTracer(
          test,
          Tracer.make({
            context: inner.context,
            span(...given) {
              const span = inner.span(...given)
              told.push(span)
              return span
            }
          })
        )
      ),
    Effect.provide(logger),
    verbosely
  )
})
