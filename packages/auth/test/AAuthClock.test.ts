/** The agent by itself: its options, and what it does as time passes. */
import { Clock, describe, Effect, expect, Fiber, it, Layer, TestClock } from "#test/effect"
import { createHash } from "node:crypto"
import { AAuth } from "effect-mcp-client/auth"
import * as Wire from "effect-mcp-client/Wire"
import { authTokenFor, deferred, inTurn, type Reply, requires } from "./signing/servers.js"
import { claimsOf, jwt, keyPair } from "./signing/verifiers.js"

const { cnf, pem: key } = keyPair()
const ps = "https://ps.example"
const request: Wire.Request = { method: "GET", url: new URL("https://mcp.example/mcp"), headers: {} }
const endpoints = { person_token_endpoint: `${ps}/person`, auth_token_endpoint: `${ps}/auth` }
const metadata = { status: 200, json: { issuer: ps, ...endpoints } }
const personToken = jwt("person", { cnf, iss: ps, aud: request.url.origin, exp: 3600 })
const granted = { status: 200, json: { person_token: personToken } }

/** An agent whose person server, in memory, gives `replies` in turn. It hangs where there is none. */
const setUp = (options: Partial<AAuth.Options>, ...replies: Array<Reply>) =>
  Effect.gen(function* () {
    const clock = yield* Clock.current
    const next = inTurn(...replies)
    const asked: Array<{ at: number; body: string | undefined }> = []
    const wire = Layer.succeed(Wire.Wire, {
      exchange({ body, url }, receiver) {
        const reply = url.pathname.endsWith(".json")
          ? metadata
          : (asked.push({ at: Clock.currentTimeMillisUnsafe(clock), body }), next())
        if (reply) {
          receiver.onHead({ headers: {}, ...reply, cookies: [] })
          receiver.onChunk(Buffer.from(JSON.stringify(reply.json ?? {})))
          receiver.onEnd()
        }
        return { pause() {}, resume() {}, abort() {} }
      }
    })
    const agent = yield* Effect.provide(AAuth.make({ key, agentToken: jwt("agent", { cnf, ps }), ...options }), wire)
    const presented = Effect.map(agent.sign(request), (headers) => headers["signature-key"]?.split('"')[1])
    const judge = ({ headers = {}, status }: Reply, attempt?: { background?: boolean; polling?: boolean }) =>
      Effect.flatMap(agent.sign(request), (signed) =>
        agent.judge!(
          { status, headers, cookies: [] },
          {
            request: { ...request, headers: signed },
            polling: false,
            background: false,
            askPerson: (wait) => wait,
            ...attempt
          }
        )
      )
    let previous: Wire.Request | undefined
    /** One more send of one and the same request. Gives the token that it presented. */
    const resend = ({ headers = {}, status }: Reply, polling = false) =>
      Effect.gen(function* () {
        const sent = { ...request }
        sent.headers = yield* agent.sign(sent, previous)
        const attempt = { request: (previous = sent), polling, background: false, askPerson: (wait) => wait }
        yield* agent.judge!({ status, headers, cookies: [] }, attempt)
        return sent.headers["signature-key"]!.split('"')[1]!
      })
    return { agent, asked, presented, judge, resend }
  })

/** Signing takes real time, so the clock moves only to the end of a sleep, and never to that of a time limit. */
const fastForward = <A, E>(effect: Effect.Effect<A, E>) =>
  Effect.gen(function* () {
    const fiber = yield* Effect.forkChild(effect)
    const limits = new Set<number>()
    while (Fiber.pollUnsafe(fiber) === undefined) {
      yield* Effect.promise(() => new Promise(setImmediate))
      const now = yield* Clock.currentTimeMillis
      limits.add(now + 30_000).add(now + 600_000)
      const next = Math.min(...Array.from(yield* TestClock.sleeps()).filter((end) => !limits.has(end)))
      if (next < Infinity) yield* TestClock.setTime(next)
    }
    return yield* Fiber.join(fiber)
  })

describe("options", () => {
  it.effect.each<[Partial<AAuth.Options>, RegExp]>([
    [{ agentToken: "opaque" }, /not a JWT/],
    [{ agentToken: jwt("person", { cnf }) }, /typ is not aa-agent\+jwt/],
    [{ agentToken: jwt("agent", { cnf, exp: 0 }) }, /has expired/],
    [{ agentToken: jwt("agent", { cnf: keyPair().cnf }) }, /not issued for the signing key/],
    [{ agentToken: jwt("agent", { cnf: { jwk: { ...cnf.jwk, alg: "EdDSA" } } }) }, /alg "Ed25519"/],
    [{ key: { kty: "oct", k: "c2VjcmV0" } }, /not a key for ed25519 or ecdsa-p256-sha256/],
    [{ personServer: "http://ps.example" }, /https:/],
    [{ consentTimeout: -1 }, /consentTimeout/]
  ])("fail when the agent is made (%#)", ([options, message]) =>
    Effect.gen(function* () {
      expect(yield* Effect.flip(setUp(options))).toMatchObject({
        _tag: "InvalidOption",
        message: expect.stringMatching(message)
      })
    })
  )

  it.effect("say what is missing when a person is required and there is no person server", () =>
    Effect.gen(function* () {
      const { judge } = yield* setUp({ agentToken: jwt("agent", { cnf }) })
      expect((yield* Effect.flip(judge(requires("person-token")))).message).toMatch(/Set personServer/)
    })
  )
})

it.effect("covers no header of a body on a request that has none", () =>
  Effect.gen(function* () {
    const { agent } = yield* setUp({})
    const signed = yield* agent.sign({ ...request, headers: { "content-type": "application/json" } })
    expect(signed["signature-input"]).toBe('sig=("@method" "@authority" "@path" "signature-key");created=0')
  })
)

describe("an access server that cannot be reached", () => {
  const { crv, kty, x } = cnf.jwk
  const thumbprint = createHash("sha256").update(JSON.stringify({ crv, kty, x })).digest("base64url")
  const challenge = () => requires(authTokenFor({ thumbprint, token: personToken, url: request.url }))
  const unreachable = (headers = {}) => ({ status: 502, headers, json: { error: "as_unreachable" } })

  it.effect.each([
    [{}, 2000],
    [{ "retry-after": "9" }, 9000]
  ] as const)("is tried again with a fresh resource token, after a wait (%#)", ([headers, wait]) =>
    Effect.gen(function* () {
      const authToken = jwt("auth", claimsOf(personToken))
      const issued = { status: 200, json: { auth_token: authToken } }
      const { asked, resend } = yield* setUp({}, granted, unreachable(headers), issued)
      const replies = [requires("person-token"), challenge(), challenge(), { status: 200 }]
      const tokens = yield* fastForward(Effect.forEach(replies, (reply) => resend(reply)))
      expect(tokens.slice(1)).toEqual([personToken, personToken, authToken])
      expect(asked.map(({ at }) => at)).toEqual([0, 0, wait])
      expect(asked[2]!.body).not.toBe(asked[1]!.body)
    })
  )

  it.effect("is reported at once when the request has no sends left for another try", () =>
    Effect.gen(function* () {
      const { resend } = yield* setUp({}, granted, unreachable())
      const sends = Effect.forEach([requires("person-token"), challenge(), challenge()], (reply) => resend(reply))
      expect(yield* fastForward(Effect.flip(sends))).toMatchObject({ code: "as_unreachable", delivery: "not-run" })
      expect(yield* Clock.currentTimeMillis).toBe(2000)
    })
  )
})

describe("expiry", () => {
  it.effect("keeps polling with a person token in its last five minutes", () =>
    Effect.gen(function* () {
      const { resend } = yield* setUp({}, granted)
      yield* Effect.all([resend(requires("person-token")), resend(deferred())])
      yield* TestClock.setTime(3_599_000)
      expect(yield* resend(deferred(), true)).toBe(personToken)
    })
  )

  it.effect("gets one new agent token for all, five minutes before the old one expires", () =>
    Effect.gen(function* () {
      const tokens = [3600, 7200, 9000].map((exp) => jwt("agent", { cnf, exp }))
      const { presented } = yield* setUp({ agentToken: Effect.sync(inTurn(...tokens)) })
      expect(yield* presented).toBe(tokens[0])
      yield* TestClock.setTime(3_299_000)
      expect(yield* presented).toBe(tokens[0])
      yield* TestClock.setTime(3_300_000)
      expect(yield* Effect.all([presented, presented], { concurrency: 2 })).toEqual([tokens[1], tokens[1]])
    })
  )

  it.effect("uses a fixed agent token to its end", () =>
    Effect.gen(function* () {
      const agentToken = jwt("agent", { cnf, exp: 3600 })
      const { presented } = yield* setUp({ agentToken })
      yield* TestClock.setTime(3_599_000)
      expect(yield* presented).toBe(agentToken)
      yield* TestClock.setTime(3_600_000)
      expect(yield* Effect.flip(presented)).toMatchObject({ _tag: "Authorization", code: "expired_jwt" })
    })
  )

  it.effect("stops presenting a person token five minutes before it expires", () =>
    Effect.gen(function* () {
      const { judge, presented } = yield* setUp({}, granted)
      const agentToken = yield* presented
      yield* judge(requires("person-token"))
      expect(yield* presented).toBe(personToken)
      yield* TestClock.setTime(3_300_000)
      expect(yield* presented).toBe(agentToken)
    })
  )
})

describe("waiting", () => {
  const pending = (seconds?: string): Reply => ({
    status: 202,
    headers: { location: "/p", ...(seconds && { "retry-after": seconds }) }
  })

  it.effect("polls the person server after Retry-After, or five seconds, and five more for each 429", () =>
    Effect.gen(function* () {
      const slowDown = { status: 429, headers: { "retry-after": "1" } }
      const { asked, judge } = yield* setUp({}, pending("7"), pending(), slowDown, pending("1"), granted)
      expect(yield* fastForward(judge(requires("person-token")))).toMatchObject({ _tag: "SendAgain" })
      expect(asked.map(({ at }) => at)).toEqual([0, 7000, 12_000, 18_000, 24_000])
    })
  )

  it.effect("slows down by five seconds when the server answers a poll with 429", () =>
    Effect.gen(function* () {
      const { judge } = yield* setUp({})
      expect(yield* fastForward(judge({ status: 429 }, { polling: true }))).toMatchObject({ _tag: "Poll" })
      expect(yield* Clock.currentTimeMillis).toBe(5000)
    })
  )

  it.effect.each<[string, Array<Reply>, Array<number>]>([
    ["a date in Retry-After", [pending(new Date(20_000).toUTCString())], [0, 20_000]],
    ["a 202 with no headers", [pending("1"), { status: 202 }], [0, 1000, 6000]],
    ["a 429 that names no time", [pending("20"), { status: 429 }], [0, 20_000, 45_000]],
    ["a 503 to the request itself", [{ status: 503, headers: { "retry-after": "3" } }], [0, 3000]]
  ])("asks the person server again after %s", ([, replies, times]) =>
    Effect.gen(function* () {
      const { asked, judge } = yield* setUp({}, ...replies, granted)
      yield* fastForward(judge(requires("person-token")))
      expect(asked.map(({ at }) => at)).toEqual(times)
    })
  )

  it.effect("gives up on a person server after its third 503", () =>
    Effect.gen(function* () {
      const { asked, judge } = yield* setUp({}, { status: 503 })
      expect((yield* fastForward(Effect.flip(judge(requires("person-token"))))).message).toMatch(/HTTP 503/)
      expect(asked).toHaveLength(3)
    })
  )

  it.effect("adds to the server's last interval when its 429 names no time", () =>
    Effect.gen(function* () {
      const { resend } = yield* setUp({})
      yield* fastForward(Effect.all([resend(pending("20")), resend({ status: 429 }, true)]))
      // The client waits five seconds more, as for any response without Retry-After.
      expect(yield* Clock.currentTimeMillis).toBe(20_000)
    })
  )

  it.effect("gives up after consentTimeout, for all who wait", () =>
    Effect.gen(function* () {
      const { asked, judge } = yield* setUp({}, pending("3600"))
      const waiting = yield* Effect.forkChild(Effect.atOnce([1, 2], () => Effect.flip(judge(requires("person-token")))))
      while (!Array.from(yield* TestClock.sleeps()).includes(3_600_000))
        yield* Effect.promise(() => new Promise(setImmediate))
      yield* TestClock.adjust("10 minutes")
      expect(yield* Fiber.join(waiting)).toMatchObject([{ code: "expired" }, { code: "expired" }])
      expect(asked).toHaveLength(1)
    })
  )

  it.effect("gives up on a person server that is silent for 30 seconds", () =>
    Effect.gen(function* () {
      const { asked, judge } = yield* setUp({})
      const waiting = yield* Effect.forkChild(Effect.flip(judge(requires("person-token"))))
      while (asked.length === 0) yield* Effect.promise(() => new Promise(setImmediate))
      yield* TestClock.adjust("30 seconds")
      expect((yield* Fiber.join(waiting)).message).toMatch(/ps.example\/person failed: no reply within 30 seconds/)
    })
  )

  it.effect("asks no person for a background request", () =>
    Effect.gen(function* () {
      const asking = deferred('interaction; url="https://ps.example/go"; code="A"')
      const { asked, judge } = yield* setUp({ onInteraction: () => Effect.die("A person was asked") }, asking)
      for (const reply of [asking, requires("person-token")]) {
        expect(yield* Effect.flip(judge(reply, { background: true }))).toMatchObject({ code: "interaction_required" })
      }
      expect(JSON.parse(asked[0]!.body!).capabilities).toEqual([])
    })
  )
})
