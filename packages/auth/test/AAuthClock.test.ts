/** The agent by itself: its options, and what it does as time passes. */
import { describe, expect, it } from "@effect/vitest"
import { Clock, Effect, Fiber, Layer, TestClock } from "effect"
import { AAuth } from "effect-mcp-client/auth"
import * as Wire from "effect-mcp-client/Wire"
import { deferred, inTurn, type Reply, requires } from "./signing/servers.js"
import { jwt, keyPair } from "./signing/verifiers.js"

const { cnf, pem: key } = keyPair()
const ps = "https://ps.example"
const request: Wire.Request = { method: "GET", url: new URL("https://mcp.example/mcp"), headers: {} }
const metadata = { status: 200, json: { issuer: ps, person_token_endpoint: `${ps}/person` } }
const personToken = jwt("person", { cnf, aud: request.url.origin, exp: 3600 })
const granted = { status: 200, json: { person_token: personToken } }

/** An agent whose person server, in memory, gives `replies` in turn. It hangs where there is none. */
const setUp = (options: Partial<AAuth.Options>, ...replies: Array<Reply>) =>
  Effect.gen(function* () {
    const clock = yield* Effect.clock
    const next = inTurn(...replies)
    const asked: Array<{ at: number; body: string | undefined }> = []
    const wire = Layer.succeed(Wire.Wire, {
      exchange({ body, url }, receiver) {
        const reply = url.pathname.endsWith(".json")
          ? metadata
          : (asked.push({ at: clock.unsafeCurrentTimeMillis(), body }), next())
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
    return { asked, presented, judge }
  })

/** Signing takes real time, so the clock moves only when a sleep shorter than `horizon` is waiting for it. */
const fastForward = <A, E>(effect: Effect.Effect<A, E>, horizon = 29_000) =>
  Effect.gen(function* () {
    const fiber = yield* Effect.fork(effect)
    while (fiber.unsafePoll() === null) {
      yield* Effect.promise(() => new Promise(setImmediate))
      const next = Math.min(...(yield* TestClock.sleeps()))
      if (next - (yield* Clock.currentTimeMillis) <= horizon && next > (yield* Clock.currentTimeMillis))
        yield* TestClock.setTime(next)
    }
    return yield* Fiber.join(fiber)
  })

describe("options", () => {
  it.effect.each<[Partial<AAuth.Options>, RegExp]>([
    [{ agentToken: "opaque" }, /not a JWT/],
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

describe("expiry", () => {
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

  it.effect("gives up after consentTimeout, for all who wait", () =>
    Effect.gen(function* () {
      const { asked, judge } = yield* setUp({}, pending("3600"))
      const waiting = yield* Effect.forkAll([1, 2].map(() => Effect.flip(judge(requires("person-token")))))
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
      const waiting = yield* Effect.fork(Effect.flip(judge(requires("person-token"))))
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
