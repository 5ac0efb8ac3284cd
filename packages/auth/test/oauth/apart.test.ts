import { Context, describe, Effect, expect, it, KeyValueStore, Layer } from "#test/effect"
import { McpClientPool, McpServers } from "effect-mcp-client"
import { OAuth } from "effect-mcp-client/auth"
import { Account } from "effect-mcp-client/BearerAuth"
import { asOlderRelease, setUp, tokenUrl, url } from "./world.js"

const redirectUri = "https://app.example.com/callback"

describe("options that could mix users up are refused", () => {
  const client = { id: "app", secret: "the-app's-own" }
  const cases: ReadonlyArray<readonly [object, string]> = [
    [{ account: undefined }, "`account` is missing or empty"],
    [{ account: " " }, "`account` is missing or empty"],
    [{ requireAccount: true }, "`requireAccount` demands one"],
    [{ expectedIssuer: "https://auth.example.com" }, "`expectedIssuer` is not an option. Did you mean `issuer`?"],
    [{ clientSecret: "s" }, "Did you mean `client.secret`?"],
    [{ client: { id: "app", privatekey: "k" } }, "`client.privatekey` is not an option. Did you mean `privateKey`?"]
  ]
  it.scoped.each(cases)("%j", ([wrong, message]) =>
    Effect.gen(function* () {
      const { shared, start, world } = yield* setUp
      const options = { url, client, ...wrong }
      const uses = [
        start(OAuth.layer(options)),
        start(OAuth.layerClientCredentials(options)),
        OAuth.begin({ ...options, redirectUri }),
        OAuth.finish(options, "/callback")
      ]
      for (const use of uses) {
        const error = yield* Effect.flip(Effect.provide(use, shared))
        expect(error).toMatchObject({ _tag: "InvalidOption", message: expect.stringContaining(message) })
      }
      expect(world.seen).toEqual([])
    })
  )
})

it.scoped("a client's account does not get the sign-in of no account", () =>
  Effect.gen(function* () {
    const { connect, world } = yield* setUp
    const as = (account: string) => connect(Layer.provide(OAuth.layer({ url }), Layer.succeed(Account, account)))
    yield* Effect.all([connect(), as("ann"), as("bob"), connect(OAuth.layer({ url, account: "ann" })), connect()])
    expect(world.pages.length).toBe(3)
    expect(yield* Effect.flip(as(""))).toMatchObject({ _tag: "InvalidOption" })
  })
)

it.scoped("a pool's accounts each sign in, and cannot be given one name", () =>
  Effect.gen(function* () {
    const { connect, world } = yield* setUp
    const use = (options: OAuth.Options, account: string) =>
      Effect.flatMap(McpClientPool.make({ connect: () => connect(OAuth.layer(options)) }), (pool) =>
        pool.use({ account, url }, (client) => client.listTools)
      )
    yield* Effect.all([use({ url }, "ann"), use({ url }, "bob"), use({ url, account: "ann" }, "ann")])
    expect(world.pages.length).toBe(2)
    expect(yield* Effect.flip(use({ url, account: "ann" }, "bob"))).toMatchObject({ _tag: "InvalidOption" })
  })
)

it.scoped("the program's sign-in goes to the first entry that uses it, and to no other", () =>
  Effect.gen(function* () {
    const { connect, shared, world } = yield* setUp
    const auth = Layer.provide(OAuth.layer({ url }), shared)
    const pagesAfter = (...names: Array<string>) =>
      Effect.gen(function* () {
        const mcpServers = Object.fromEntries(names.map((name) => [name, { url, auth }]))
        const group = yield* McpServers.make({ mcpServers })
        for (const name of names) yield* group.refresh(name)
        return world.pages.length
      }).pipe(Effect.scoped, Effect.provide(world.wire))
    yield* connect()
    expect([yield* pagesAfter("work"), yield* pagesAfter("work", "home")]).toEqual([1, 2])
    yield* Effect.provide(
      Effect.flatMap(OAuth.OAuth, ({ signOut }) => signOut),
      Layer.provide(OAuth.layer({ url, account: "entry:home" }), shared)
    )
    expect([yield* pagesAfter("work"), yield* pagesAfter("home")]).toEqual([2, 3])
  })
)

describe("parameters", () => {
  const withThese = (parameters: Record<string, string>) => OAuth.layer({ url, parameters })

  it.scoped("keep sign-ins apart, unless they only shape the page", () =>
    Effect.gen(function* () {
      const { connect, start, world } = yield* setUp
      const [acme, other] = [{ organization: "acme", login_hint: "ann" }, { organization: "other" }]
      for (const parameters of [acme, other, {}]) yield* connect(withThese(parameters))
      for (const parameters of [{ login_hint: "ann", prompt: "login", organization: "acme" }, other, { idp: "" }]) {
        yield* connect(withThese(parameters))
      }
      expect(world.pages.length).toBe(3)
      const signedIn = Effect.forEach([acme, other], (parameters) =>
        Effect.flatMap(start(withThese(parameters)), ({ oauth }) => oauth.status)
      )
      yield* (yield* start(withThese(acme))).oauth.signOut
      expect(yield* signedIn).toMatchObject([{ signedIn: false }, { signedIn: true }])
      yield* (yield* start()).oauth.signOut
      expect(yield* signedIn).toMatchObject([{ signedIn: false }, { signedIn: false }])
    })
  )

  it.scoped("an audience need not be given again, and replaces a token that was for someone else", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.routes[tokenUrl] = () => ({ body: { access_token: "eyJa..b.c.d" } })
      expect(yield* Effect.flip(connect())).toMatchObject({ code: "wrong_audience" })
      world.routes[tokenUrl] = (request) => world.token(request)
      yield* Effect.all([connect(withThese({ audience: "a" })), connect()])
      expect(world.pages.length).toBe(2)
      yield* connect(withThese({ audience: "b" }))
      expect(world.pages.length).toBe(3)
    })
  )

  it.scoped("a record that does not say goes to the first that use it", () =>
    Effect.gen(function* () {
      const { connect, storage, world } = yield* setUp
      yield* connect()
      yield* asOlderRelease(Context.get(storage, KeyValueStore.Service))
      const pagesAfter = (organization: string) =>
        Effect.map(connect(withThese({ organization })), () => world.pages.length)
      expect(yield* Effect.forEach(["acme", "other", "acme"], pagesAfter)).toEqual([1, 2, 2])
    })
  )
})
