import { Clock, describe, Effect, expect, Fiber, it, Redacted, TestClock } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { generateKeyPairSync } from "node:crypto"
import { issuer, setUp, tokenUrl, until, url } from "./world.js"

const part = (jwt: string | undefined, index: number) =>
  JSON.parse(Buffer.from(jwt!.split(".")[index]!, "base64url").toString())

describe("the device grant", () => {
  /** Runs a sign-in whose polls get these errors and then a token, and gives the second of each poll. */
  const run = (errors: Array<string>, expires_in: number, link = "verification_uri") =>
    Effect.gen(function* () {
      const { start, world } = yield* setUp
      const clock = yield* Clock.current
      const shown: Array<OAuth.DeviceCode> = []
      const polls: Array<number> = []
      world.routes[`${issuer}/device`] = () => ({
        body: { device_code: "d", user_code: "AB\u001b-CD", [link]: `${issuer}/go`, expires_in, interval: 2 }
      })
      world.routes[tokenUrl] = () => {
        polls.push(Clock.currentTimeMillisUnsafe(clock) / 1000)
        const error = errors.shift()
        return error === "drop" ? error : error ? { status: 400, body: { error } } : { body: world.issue() }
      }
      const { oauth } = yield* start(OAuth.layerDeviceCode({ url, onCode: (c) => Effect.sync(() => shown.push(c)) }))
      const fiber = yield* Effect.forkChild(Effect.merge(oauth.signIn))
      yield* until(() => shown.length > 0)
      while (Fiber.pollUnsafe(fiber) === undefined) {
        // The shortest of the sleeps is the next poll's, once there is one besides the limit on the whole sign-in.
        const next = Math.min(...(yield* TestClock.sleeps()))
        yield* next - Clock.currentTimeMillisUnsafe(clock) < 20_000
          ? TestClock.setTime(next)
          : Effect.promise(() => new Promise((resolve) => setTimeout(resolve, 1)))
      }
      return { outcome: yield* Fiber.join(fiber), polls, shown }
    })

  it.scoped("polls at the server's pace, slows down, and rides out a broken connection", () =>
    Effect.gen(function* () {
      const { outcome, polls, shown } = yield* run(["authorization_pending", "slow_down", "drop"], 600)
      expect(shown).toEqual([{ userCode: "AB -CD", verificationUri: `${issuer}/go` }])
      expect([polls, outcome]).toMatchObject([[2, 4, 11, 23], { signedIn: true }])
    })
  )

  it.scoped("takes the page under the name verification_url too", () =>
    Effect.gen(function* () {
      const { outcome, shown } = yield* run([], 600, "verification_url")
      expect([outcome, shown]).toMatchObject([{ signedIn: true }, [{ verificationUri: `${issuer}/go` }]])
    })
  )

  it.scoped("stops at a refusal, and at the code's expiry", () =>
    Effect.gen(function* () {
      expect((yield* run(["access_denied"], 600)).outcome).toMatchObject({ code: "access_denied" })
      expect((yield* run(Array(9).fill("authorization_pending"), 5)).outcome).toMatchObject({ code: "expired_token" })
    })
  )
})

describe("grants without a person", () => {
  it.scoped("client credentials are traded again ahead of expiry, with a secret as typed", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      world.metadata.token_endpoint_auth_methods_supported = ["client_secret_post"]
      const client = yield* connect(
        OAuth.layerClientCredentials({ url, client: { id: " app\n", secret: Redacted.make("secret\n") } })
      )
      yield* Effect.andThen(TestClock.adjust("3570 seconds"), client.callTool("a"))
      const sent = { grant_type: "client_credentials", client_id: "app", client_secret: "secret", resource: url }
      expect(world.to(tokenUrl).map(({ form }) => form)).toEqual([sent, sent])
    })
  )

  it.scoped.each([
    ["ES256", () => generateKeyPairSync("ec", { namedCurve: "P-256" })],
    ["RS256", () => generateKeyPairSync("rsa", { modulusLength: 2048 })],
    ["Ed25519", () => generateKeyPairSync("ed25519")]
  ] as const)("a PEM key on one line signs with %s", ([alg, generate]) =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const privateKey = `${generate().privateKey.export({ type: "pkcs8", format: "pem" })}`.replaceAll("\n", "\\n")
      yield* connect(OAuth.layerClientCredentials({ url, client: { id: "app", privateKey, keyId: "k" } }))
      const assertion = world.to(tokenUrl)[0]!.form.client_assertion
      expect([part(assertion, 0), part(assertion, 1)]).toMatchObject([
        { alg, kid: "k" },
        { sub: "app", aud: issuer }
      ])
    })
  )

  it.scoped("a scope that the server begins to ask for is picked up", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      const client = yield* connect(OAuth.layerClientCredentials({ url, client: { id: "app", secret: "s" } }))
      world.challenge += ', scope="new"'
      world.revoke("access")
      yield* client.callTool("a")
      expect(world.to(tokenUrl).map(({ form }) => form.scope)).toEqual([undefined, "new"])
    })
  )

  it.scoped("a bad key is named and not shown", () =>
    Effect.gen(function* () {
      const layer = OAuth.layerClientCredentials({ url, client: { id: "app", privateKey: "hunter2" } })
      expect((yield* Effect.flip((yield* setUp).connect(layer))).message).toMatch(/^(?!.*hunter2).*PKCS #8/)
    })
  )

  it.scoped("an assertion is fetched for each grant, and a refused one is not sent again", () =>
    Effect.gen(function* () {
      const { connect, world } = yield* setUp
      let count = 0
      const assertion = Effect.sync(() => `jwt-${++count}`)
      const client = yield* connect(OAuth.layerJwtBearer({ url, client: { id: "app" }, assertion }))
      world.revoke("access")
      world.routes[tokenUrl] = () => ({ status: 400, body: { error: "invalid_grant" } })
      expect(yield* Effect.flip(client.callTool("a"))).toMatchObject({ code: "invalid_grant" })
      expect(world.to(tokenUrl).map(({ form }) => form.assertion)).toEqual(["jwt-1", "jwt-2"])
    })
  )
})

it.scoped("DPoP starts when demanded, follows both servers' nonces, and keeps its key across runs", () =>
  Effect.gen(function* () {
    const { connect, world } = yield* setUp
    world.resource.dpop_bound_access_tokens_required = true
    world.routes[tokenUrl] = (seen) =>
      part(seen.headers.dpop, 1).nonce === "issuer"
        ? { body: { ...world.token(seen).body, token_type: "DPoP" } }
        : { status: 400, headers: { "dpop-nonce": "issuer" }, body: { error: "use_dpop_nonce" } }
    world.routes[url] = (seen) =>
      seen.headers.dpop === undefined || part(seen.headers.dpop, 1).nonce === "server"
        ? world.mcp(seen)
        : { status: 401, headers: { "dpop-nonce": "server", "www-authenticate": 'DPoP error="use_dpop_nonce"' } }
    yield* connect()
    world.revoke("access")
    yield* connect()
    const proofs = world.seen.flatMap(({ headers }) => headers.dpop ?? [])
    expect(new Set(proofs.map((proof) => part(proof, 0).jwk.x)).size).toBe(1)
    expect(new Set(proofs.map((proof) => part(proof, 1).jti)).size).toBe(proofs.length)
    expect([world.seen.at(-1)!.headers.authorization, world.pages.length]).toEqual([expect.stringMatching(/^DPoP /), 1])
  })
)

it.scoped("a new nonce does not keep a young DPoP token from being refreshed", () =>
  Effect.gen(function* () {
    const { connect, world } = yield* setUp
    let nonce: string | undefined = undefined
    world.routes[tokenUrl] = (seen) => ({ body: { ...world.token(seen).body, token_type: "DPoP" } })
    world.routes[url] = (seen) =>
      nonce === undefined || part(seen.headers.dpop, 1).nonce === nonce
        ? world.mcp(seen)
        : { status: 401, headers: { "www-authenticate": 'DPoP error="use_dpop_nonce"', "dpop-nonce": nonce } }
    const client = yield* connect(OAuth.layer({ url, dpop: true }))
    nonce = "new"
    world.revoke("access")
    yield* client.callTool("a")
    expect(world.grants()).toEqual(["authorization_code", "refresh_token"])
  })
)

it.scoped("an assertion that is no string is named by its type", () =>
  Effect.gen(function* () {
    const { connect } = yield* setUp
    const assertion = Effect.succeed({ token: "secret" } as never)
    const error = yield* Effect.flip(connect(OAuth.layerJwtBearer({ url, client: { id: "a" }, assertion })))
    expect(error.message).toBe("Could not get the assertion: it must be a string, not a value of type object")
  })
)
