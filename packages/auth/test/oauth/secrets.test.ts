import { Context, describe, Effect, expect, it, KeyValueStore, Layer } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { generateKeyPairSync } from "node:crypto"
import { issuer, marker, metadataOf, refusal, setUp, tokenUrl, url, type World, storeFault } from "./world.js"

const client = { id: "app", secret: `app-${marker}-secret` }
const stranger = "https://stranger.example.com"

/** Gives what the stranger is sent besides requests for its metadata. */
const move = (world: World, ...listed: Array<string>) => {
  world.resource.authorization_servers = [stranger, ...listed]
  world.routes[`${stranger}/.well-known/oauth-authorization-server`] = () => ({ body: metadataOf(stranger) })
  world.routes[`${stranger}/token`] = (request) => world.token(request)
  return () => world.to(`${stranger}/token`)
}

/** The store of `setUp`, with a `set` that fails and quotes its value. */
const unwritable = (storage: Context.Context<KeyValueStore.KeyValueStore>) =>
  Layer.succeed(KeyValueStore.Service, {
    ...Context.get(storage, KeyValueStore.Service),
    set: (_, value) => storeFault(`${value}`)
  })

describe("a proof stays with its first issuer", () => {
  const privateKey = String(generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }))
  const grants = {
    secret: (more: object) => OAuth.layerClientCredentials({ url, client, ...more }),
    key: (more: object) => OAuth.layerClientCredentials({ url, client: { id: "app", privateKey }, ...more }),
    assertion: (more: object) =>
      OAuth.layerJwtBearer({ url, client: { id: "app" }, assertion: Effect.succeed("a.b.c"), ...more }),
    "secret of a web application": (more: object) => OAuth.layer({ url, client, ...more })
  }

  for (const [name, layer] of Object.entries(grants)) {
    it.scoped(`the ${name}, across runs and accounts, until another is named`, () =>
      Effect.gen(function* () {
        const { connect, world } = yield* setUp
        yield* connect(layer({ account: "ann" }))
        const sent = move(world, issuer)
        yield* connect(layer({ account: "bob" }))
        move(world)
        expect(yield* Effect.flip(connect(layer({ account: "cy" })))).toMatchObject({ code: "issuer_mismatch" })
        expect(sent()).toEqual([])
        yield* connect(layer({ account: "cy", issuer: stranger }))
        expect(sent().length).toBe(1)
      })
    )
  }

  it.scoped("after a change of secret, and at another server", () =>
    Effect.gen(function* () {
      const { connect, start, world } = yield* setUp
      yield* connect(grants.secret({}))
      const sent = move(world)
      for (const more of [{ client: { ...client, secret: "the-next-secret" } }, { url: `${url}?other` }]) {
        const { oauth } = yield* start(grants.secret(more))
        expect(yield* Effect.flip(oauth.signIn)).toMatchObject({ code: "issuer_mismatch" })
      }
      expect(sent()).toEqual([])
      yield* (yield* start(grants.secret({ url: `${url}?other`, client: { ...client, secret: "its-own" } }))).oauth
        .signIn
      expect(sent().length).toBe(1)
    })
  )

  it.scoped("within the process, where the store cannot be written", () =>
    Effect.gen(function* () {
      const { connect, storage, world } = yield* setUp
      const layer = Layer.provide(grants.secret({ client: { ...client, id: "read-only" } }), unwritable(storage))
      yield* connect(layer)
      const sent = move(world)
      expect([yield* Effect.flip(connect(layer)), sent()]).toMatchObject([{ code: "issuer_mismatch" }, []])
    })
  )
})

describe("an error does not repeat", () => {
  const isClean = (error: { readonly message: string }) => {
    expect(error.message).toMatch(/<redacted>|no address/)
    expect(JSON.stringify(error) + error.message).not.toContain(marker)
  }

  it.scoped("the tokens that a store quotes", () =>
    Effect.gen(function* () {
      const { start, storage } = yield* setUp
      const { oauth } = yield* start(Layer.provide(OAuth.layer({ url, client: { id: "a" } }), unwritable(storage)))
      isClean(yield* Effect.flip(oauth.signIn))
    })
  )

  it.scoped("a token that was not in the request, or the start of a secret", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const { oauth } = yield* start(OAuth.layer({ url, client }))
      yield* oauth.signIn
      const held = [...world.live.keys()].join()
      world.routes[tokenUrl] = () => refusal(`no ${held}`, `${client.secret.slice(0, 16)}… has ${held}`)
      isClean(yield* Effect.flip(oauth.signIn))
    })
  )

  it.scoped("the code of a callback that is a refusal, or no address", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const code = `code-${marker}`
      world.objects = () => ({ code, error: "server_error", error_description: `Lost ${code}` })
      isClean(yield* Effect.flip(connect()))
      isClean(
        yield* Effect.flip(
          connect(
            Layer.provide(
              OAuth.layer({ url }),
              world.agent(() => Effect.succeed(code))
            )
          )
        )
      )
    })
  )
})
