import { Context, describe, Effect, expect, it, KeyValueStore, Layer } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { Account, BearerAuth } from "effect-mcp-client/BearerAuth"
import { asOlderRelease, jwt, setUp, tokenUrl, url } from "./world.js"

type Started = { readonly context: Context.Context<BearerAuth> }

const authOf = ({ context }: Started) => Context.get(context, BearerAuth)
const idOf = (started: Started) => authOf(started).signIn!.id
const client = { id: "app", secret: "the-app's-own" }

describe("a sign-in's id", () => {
  it.scoped("outlasts refreshes and restarts, and ends with the sign-in", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const first = yield* start()
      expect([yield* idOf(first), world.seen]).toEqual([undefined, []])
      const mcp = yield* first.connect
      const id = yield* idOf(first)
      world.revoke("access")
      yield* mcp.callTool("echo")
      expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
      expect([id, yield* idOf(first), yield* idOf(yield* start())]).toEqual([expect.stringMatching(/^\w{32}$/), id, id])
      yield* first.oauth.signIn
      expect(yield* idOf(first)).not.toBe(id)
      yield* first.oauth.signOut
      expect(yield* idOf(first)).toBeUndefined()
    })
  )

  it.scoped("outlasts a grant of more scopes", () =>
    Effect.gen(function* () {
      const { start } = yield* setUp
      const idWith = (scopes: string) =>
        Effect.flatMap(start(OAuth.layer({ url, scopes })), (one) => Effect.andThen(one.oauth.signIn, idOf(one)))
      expect(yield* idWith("read")).toBe(yield* idWith("read write"))
    })
  )

  for (const member of ["access_token", "id_token"]) {
    it.scoped(`follows the user that the ${member} names`, () =>
      Effect.gen(function* () {
        const { start, world } = yield* setUp
        const process = yield* start(OAuth.layer({ url, client }))
        const signIn = (claims: object) => {
          const token = jwt({ ...claims, jti: world.seen.length })
          world.routes[tokenUrl] = () => ({ body: { ...world.issue(), [member]: token } })
          return Effect.andThen(process.oauth.signIn, idOf(process))
        }
        const ann = { sub: "ann" }
        const users = [ann, { sub: "bob" }, { ...ann, org_id: "other" }, { sub: "app" }, { sub: "app" }, ann]
        const ids = yield* Effect.forEach(users, signIn)
        expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 1, 2, 3, 4, 0])
      })
    )
  }

  it.scoped("is given to a record that has none, and then stays", () =>
    Effect.gen(function* () {
      const { connect, start, storage, world } = yield* setUp
      yield* connect()
      yield* asOlderRelease(Context.get(storage, KeyValueStore.Service))
      const id = yield* idOf(yield* start())
      world.revoke("access")
      yield* connect()
      expect([typeof id, yield* idOf(yield* start()), world.pages.length]).toEqual(["string", id, 1])
    })
  )

  it.scoped("is known before any token when no person signs in", () =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const own = yield* start(OAuth.layerClientCredentials({ url, client }))
      const other = yield* start(OAuth.layerClientCredentials({ url, client: { ...client, id: "other" } }))
      const id = yield* idOf(own)
      expect([id === (yield* idOf(other)), world.seen]).toEqual([false, []])
      yield* own.connect
      expect(yield* idOf(own)).toBe(id)
    })
  )

  it.scoped("tells the subjects of assertions apart, and fetches none twice", () =>
    Effect.gen(function* () {
      const { start } = yield* setUp
      let made = 0
      const as = (sub: string) =>
        start(OAuth.layerJwtBearer({ url, client, assertion: Effect.sync(() => jwt({ sub, jti: ++made })) }))
      const ann = yield* as("ann")
      const id = yield* idOf(ann)
      yield* ann.connect
      expect([yield* idOf(ann), made]).toEqual([id, 1])
      expect([yield* idOf(yield* as("ann")), (yield* idOf(yield* as("bob"))) === id]).toEqual([id, false])
    })
  )
})

describe("a watcher", () => {
  it.scoped("hears of its own account's sign-ins and sign-outs by any instance, until it stops", () =>
    Effect.gen(function* () {
      const { connect, start, world } = yield* setUp
      const watched = yield* start()
      let calls = 0
      const stopBroken = authOf(watched).signIn!.watch(() => JSON.parse(""))
      const stop = authOf(watched).signIn!.watch(() => calls++)
      const { oauth } = yield* start()
      yield* oauth.signIn
      expect([calls, typeof (yield* idOf(watched))]).toEqual([1, "string"])
      world.revoke("access")
      yield* Effect.all([connect(), connect(OAuth.layer({ url, account: "other" }))])
      expect(calls).toBe(1)
      yield* oauth.signOut
      expect([calls, yield* idOf(watched), calls]).toEqual([2, undefined, 2])
      stop()
      stopBroken()
      yield* oauth.signIn
      expect(calls).toBe(2)
    })
  )
})

it.scoped("OAuth serves its server's origin alone", () =>
  Effect.gen(function* () {
    const auth = authOf(yield* (yield* setUp).start())
    const origins = [new URL(url).origin, "https://mcp.example.com:8443", "https://auth.example.com", "unix:/mcp"]
    expect(origins.map((origin) => auth.serves!(origin))).toEqual([true, false, false, false])
  })
)

it.scoped("the client's account is taken when the options name none", () =>
  Effect.gen(function* () {
    const { start } = yield* setUp
    const under = (options: OAuth.Options) => start(Layer.provide(OAuth.layer(options), Layer.succeed(Account, "ann")))
    const both = [yield* under({ url }), yield* under({ url, account: "own" })]
    expect(both.map((one) => authOf(one).account)).toEqual(["ann", "own"])
  })
)
