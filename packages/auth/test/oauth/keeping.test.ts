/** No credential is lost or leaked, and signing out ends them all. */
import { Context, describe, Effect, expect, Fiber, it, KeyValueStore, Layer, quietly, TestClock } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import {
  type Answer,
  issuer,
  metadataOf,
  metadataUrl,
  refusal,
  resourceMetadataUrl,
  setUp,
  storeFault
} from "./world.js"
import { tokenUrl, until, url } from "./world.js"

const client = { id: "app", secret: "secret" }
const alice = { url, account: "alice", redirectUri: "https://app.example.com/callback" }

const webSetUp = Effect.map(setUp, (setting) => ({
  ...setting,
  link: (options = alice) =>
    Effect.flatMap(OAuth.begin(options), (page) => OAuth.finish(options, setting.world.approve(page))).pipe(
      Effect.provide(setting.shared)
    )
}))

describe("nothing is leaked", () => {
  const neighbour = `${issuer}/theirs`

  it.scoped.each([
    ["publishes its metadata", true, `${neighbour}/token`],
    ["is silent, to another origin", false, "https://other.example.com/token"],
    ["is silent, on its origin", false, `${neighbour}/token`]
  ] as const)("to a neighbour that claims a pinned issuer which %s", ([, publishes, token_endpoint]) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const connected = yield* connect(OAuth.layer({ url, issuer, client }))
      world.resource.authorization_servers = [neighbour]
      world.routes[`${metadataUrl}/theirs`] = () => ({ body: { ...world.metadata, token_endpoint } })
      if (!publishes) world.routes[metadataUrl] = () => ({ status: 404 })
      world.revoke("access")
      yield* connected.callTool("a")
      world.live.clear()
      expect(yield* Effect.isSuccess(connected.callTool("a"))).toBe(publishes)
      expect(world.to(token_endpoint)).toEqual([])
    })
  )

  it.scoped("to an endpoint that the metadata names later", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const connected = yield* connect()
      world.metadata.token_endpoint = `${issuer}/new`
      world.routes[`${issuer}/new`] = (seen) => world.token(seen)
      world.routes[tokenUrl] = () => ({ status: 404 })
      world.revoke("access")
      yield* connected.callTool("a")
      expect(world.to(`${issuer}/new`).map(({ form }) => form.grant_type)).toEqual(["authorization_code"])
    }).pipe(quietly)
  )

  it.scoped("to the second listed server while the first is down", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.resource.authorization_servers = [issuer, neighbour]
      world.routes[metadataUrl] = () => ({ status: 503 })
      world.routes[`${metadataUrl}/theirs`] = () => ({ body: metadataOf(neighbour) })
      const error = yield* Effect.flip(connect(OAuth.layerClientCredentials({ url, client })))
      expect([error, world.to(`${neighbour}/token`)]).toMatchObject([{ code: "temporarily_unavailable" }, []])
    })
  )

  it.scoped("as a Bearer token, when a refresh drops the key", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[tokenUrl] = (seen) => ({
        body: { ...world.token(seen).body, token_type: seen.form.code ? "DPoP" : "Bearer" }
      })
      const connected = yield* connect(OAuth.layer({ url, dpop: true }))
      world.revoke("access")
      expect(yield* Effect.flip(connected.callTool("a"))).toMatchObject({ code: "dpop_unsupported" })
      expect(world.seen.filter(({ headers }) => headers.authorization?.startsWith("Bearer"))).toEqual([])
    })
  )

  it.scoped("for a callback at another path or from another issuer", () =>
    Effect.gen(function* () {
      const { shared, world } = yield* setUp
      const back = world.approve(yield* Effect.provide(OAuth.begin(alice), shared))
      const refused = (callback: string) => Effect.flip(Effect.provide(OAuth.finish(alice, callback), shared))
      for (const path of ["/other", "/back", "/other/callback", "/callback/other"]) {
        expect(yield* refused(back.replace("/callback", path))).toMatchObject({ code: "redirect_mismatch" })
      }
      expect(yield* refused(`${back}&iss=${neighbour}`)).toMatchObject({ code: "issuer_mismatch" })
      expect(world.grants()).toEqual([])
    })
  )
})

describe("nothing is lost", () => {
  /** A client that is interrupted, and so closed, while its refresh waits for `reply`. */
  const closing = Effect.gen(function* () {
    const setting = yield* setUp
    const { connect, world } = setting
    yield* connect()
    world.revoke("access")
    const late = { reply: () => {} }
    world.routes[tokenUrl] = (seen) => new Promise<Answer>((resolve) => (late.reply = () => resolve(world.token(seen))))
    const user = yield* Effect.forkChild(Effect.scoped(connect()))
    yield* until(() => world.grants().length === 2)
    yield* Fiber.interruptFork(user)
    yield* TestClock.adjust("4 seconds")
    expect(Fiber.pollUnsafe(user)).toBeUndefined()
    return { ...setting, late, user }
  })

  it.scoped("by closing during a refresh", () =>
    Effect.gen(function* () {
      const { connect, late, user, world } = yield* closing
      late.reply()
      yield* Fiber.await(user)
      yield* connect()
      expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
    })
  )

  it.scoped("and closing still ends, and frees the lock, when the refresh does not", () =>
    Effect.gen(function* () {
      const { connect, user, world } = yield* closing
      yield* Effect.andThen(TestClock.adjust("2 seconds"), Fiber.await(user))
      world.routes[tokenUrl] = (seen) => world.token(seen)
      yield* connect()
      expect(world.pages).toHaveLength(1)
    })
  )

  it.scoped.each<Answer>([{ status: 404 }, { status: 403 }, "hang"])("when rediscovery meets %j", (answer) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const connected = yield* connect()
      world.routes[resourceMetadataUrl] = world.routes[metadataUrl] = () => answer
      world.revoke("access")
      yield* connected.callTool("a")
      expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
    })
  )

  it.scoped("and a new sign-in goes where the last one did, when the metadata has gone", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const connected = yield* connect()
      world.routes[resourceMetadataUrl] = () => ({ status: 404 })
      world.live.clear()
      yield* connected.callTool("a")
      expect(world.pages.map(({ origin }) => origin)).toEqual([issuer, issuer])
    })
  )

  it.scoped.each([refusal("invalid_client"), refusal("unauthorized_client", "Invalid client_secret")])(
    "to a mistyped secret: case %#",
    (answer) =>
      Effect.gen(function* () {
        const { connect, world } = yield* setUp
        const basic = `Basic ${btoa("app:secret")}`
        world.routes[tokenUrl] = (seen) => (seen.headers.authorization === basic ? world.token(seen) : answer)
        yield* connect(OAuth.layer({ url, client }))
        world.revoke("access")
        const error = yield* Effect.flip(connect(OAuth.layer({ url, client: { ...client, secret: "typo" } })))
        yield* connect(OAuth.layer({ url, client }))
        expect([error, world.pages.length]).toMatchObject([{ code: "invalid_client" }, 1])
      })
  )

  it.scoped.each(["invalid_scope", "access_denied"])("to a step-up that ends in %s", (error) =>
    Effect.gen(function* () {
      const { connect, link, world } = yield* webSetUp
      world.needs.purge = "admin"
      world.objects = (query) => (query.get("scope")?.includes("admin") ? { error } : undefined)
      const first = yield* link()
      const connected = yield* connect(OAuth.layerStored(alice))
      yield* Effect.flip(connected.callTool("purge"))
      expect(yield* Effect.flip(link())).toMatchObject({ code: error })
      yield* connected.callTool("a")
      expect([yield* link(), yield* link({ ...alice, account: "bob" })]).toEqual([first, first])
    })
  )

  it.scoped("of one resource's sign-in to another's, or to its sign-out", () =>
    Effect.gen(function* () {
      const { connect, start, world } = yield* setUp
      const resources = [undefined, "api://a", false] as const
      for (const resource of [...resources, ...resources]) yield* connect(OAuth.layer({ url, resource }))
      expect(world.pages).toHaveLength(3)
      yield* (yield* start(OAuth.layer({ url, resource: "api://a" }))).oauth.signOut
      expect(world.live.size).toBe(4)
      yield* (yield* start()).oauth.signOut
      expect(world.live.size).toBe(0)
    })
  )

  it.scoped("while the store is down, and a token that it missed is saved once it is back", () =>
    Effect.gen(function* () {
      const { connect, storage, world } = yield* setUp
      const store = Context.get(storage, KeyValueStore.Service)
      const down = storeFault("It is out of order")
      let broken = ""
      const flaky = Layer.succeed(KeyValueStore.Service, {
        ...store,
        get: (key) => (broken === "get" ? down : store.get(key)),
        set: (key, value) => (broken === "set" ? down : store.set(key, value))
      })
      const connected = yield* connect(Layer.provide(OAuth.layer({ url }), flaky))
      for (broken of ["get", "set", ""]) {
        yield* Effect.andThen(TestClock.adjust(broken === "set" ? "1 hour" : "1 second"), connected.callTool("a"))
      }
      yield* connect()
      expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
    }).pipe(quietly)
  )
})

describe("signing out", () => {
  it.scoped("reaches an open client at once, and so does linking another account", () =>
    Effect.gen(function* () {
      const { connect, link, start, world } = yield* webSetUp
      delete world.metadata.revocation_endpoint
      yield* link()
      const connected = yield* connect(OAuth.layerStored(alice))
      const token = Effect.map(connected.callTool("a"), () => world.seen.at(-1)!.headers.authorization)
      const first = yield* token
      expect(yield* Effect.andThen(link(), token)).not.toBe(first)
      yield* (yield* start(OAuth.layerStored(alice))).oauth.signOut
      expect(yield* Effect.flip(token)).toMatchObject({ code: "sign_in_required" })
    })
  )

  it.scoped("in another process reaches it within a tenth of a second", () =>
    Effect.gen(function* () {
      const { connect, link, storage } = yield* webSetUp
      yield* link()
      const connected = yield* connect(OAuth.layerStored(alice))
      yield* Effect.andThen(Context.get(storage, KeyValueStore.Service).clear, TestClock.adjust("100 millis"))
      expect(yield* Effect.flip(connected.callTool("a"))).toMatchObject({ code: "sign_in_required" })
    })
  )

  it.scoped("revokes the tokens that sign-ins and refreshes replaced, and not before", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      world.needs.write = "write"
      const { connect, oauth } = yield* start()
      const connected = yield* connect
      yield* Effect.andThen(connected.callTool("write"), oauth.signIn)
      yield* Effect.andThen(TestClock.adjust("3570 seconds"), connected.callTool("a"))
      expect(world.live.size).toBe(7)
      expect([yield* oauth.signOut, world.live.size]).toEqual(["revoked", 0])
    })
  )
})

it.scoped("a web application gets each tab's own data back, and the page does not show it", () =>
  Effect.gen(function* () {
    const { shared, world } = yield* setUp
    const begin = (data: unknown) => Effect.provide(OAuth.begin({ ...alice, data }), shared)
    const given = [{ returnTo: "/inbox" }, null, undefined]
    const pages = yield* Effect.forEach(given, begin)
    expect(pages.join()).not.toContain("inbox")
    const ends = yield* Effect.forEach(pages, (page) =>
      Effect.provide(OAuth.finish(alice, world.approve(page)), shared)
    )
    expect(ends.map(({ data }) => data)).toEqual(given)
    for (const bad of [1n, () => {}, "x".repeat(20_000)]) {
      expect(yield* Effect.flip(begin(bad))).toMatchObject({ _tag: "InvalidOption" })
    }
  })
)
