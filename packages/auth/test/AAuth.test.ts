/** The agent behind a real client, against servers that verify every signature. */
import { describe, Effect, expect, Fiber, it } from "#test/effect"
import type { AAuth } from "effect-mcp-client/auth"
import { connectAgent, ran } from "./signing/client.js"
import * as Servers from "./signing/servers.js"
import { jwt, keyPair } from "./signing/verifiers.js"

const { authTokenFor, deferred, interaction, inTurn, requires, signatureError, threeParty } = Servers

const setUp = (gate?: Servers.Gate, consent?: Servers.Consent, options?: Partial<AAuth.Options>) =>
  Effect.gen(function* () {
    const server = yield* Servers.mcpServer(gate)
    const ps = yield* Servers.personServer(consent)
    const shown: Array<AAuth.Interaction> = []
    const onInteraction = (page: AAuth.Interaction) => Effect.sync(() => shown.push(page))
    const client = yield* connectAgent(server.url, { ...ps.agent, onInteraction, ...options })
    const sends = () => server.gated().map(({ kind, method }) => `${method} ${kind}`)
    return { server, ps, client, shown, sends, call: client.callTool("t", {}) }
  })

const page = { url: "https://consent.example/go?code=A1+B%262", code: "A1 B&2" }

describe("identity", () => {
  it.scopedLive.each(["Ed25519", "ES256"] as const)("signs every verb with an %s key", (alg) =>
    Effect.gen(function* () {
      const { cnf, pem } = keyPair(alg)
      const server = yield* Servers.mcpServer()
      yield* Effect.scoped(
        Effect.gen(function* () {
          const client = yield* connectAgent(`${server.url}?a=b`, {
            key: pem,
            agentToken: `${jwt("agent", { cnf })}\n`
          })
          expect(yield* client.callTool("t", { text: "żółć" })).toMatchObject(ran(1))
          while (!server.seen.some(({ method }) => method === "GET")) yield* Effect.sleep(10)
        })
      )
      const base = '"@method" "@authority" "@path"'
      const covered = server.seen.map(({ headers, method, verified }) =>
        [verified, method, headers["signature-input"]?.replace(/\d+$/, "")].join(" ")
      )
      expect(new Set(covered)).toEqual(
        new Set([
          `true POST sig=(${base} "content-type" "content-digest" "signature-key");created=`,
          `true GET sig=(${base} "signature-key");created=`,
          `true DELETE sig=(${base} "signature-key");created=`
        ])
      )
    })
  )

  it.scopedLive("covers what required_input names, from then on", () =>
    Effect.gen(function* () {
      const { call, sends } = yield* setUp(({ headers }) =>
        headers["signature-input"]?.includes('"mcp-session-id"')
          ? undefined
          : signatureError('invalid_input, required_input=("@method" "mcp-session-id")')
      )
      yield* Effect.andThen(call, call)
      expect(sends()).toHaveLength(3)
    })
  )

  it.scopedLive("gets another agent token when its own is revoked", () =>
    Effect.gen(function* () {
      const { cnf, pem } = keyPair()
      const tokens = [jwt("agent", { cnf }), jwt("agent", { cnf })]
      const server = yield* Servers.mcpServer(({ token }) =>
        token === tokens[0] ? signatureError("revoked_jwt") : undefined
      )
      const client = yield* connectAgent(server.url, { key: pem, agentToken: Effect.sync(inTurn(...tokens)) })
      expect(yield* client.callTool("t", {})).toMatchObject(ran(1))
      expect(server.gated().map(({ token }) => token)).toEqual(tokens)
    })
  )

  it.scopedLive.each<[Servers.Reply, RegExp]>([
    [signatureError("clock_skew"), /clock_skew.*machine's clock/],
    [signatureError("revoked_jwt"), /revoked_jwt/],
    [signatureError('invalid_input, required_input=("x-absent")'), /invalid_input/],
    [requires("telepathy"), /"telepathy", which this agent does not support/],
    [requires("auth-token"), /no resource-token/],
    [requires('"'), /malformed/],
    [requires("agent-token"), /401/],
    [{ status: 401 }, /401/]
  ])("does not send again what would be refused again (%#)", ([reply, message]) =>
    Effect.gen(function* () {
      const { call, sends } = yield* setUp(() => reply)
      expect(yield* Effect.flip(call)).toMatchObject({ delivery: "not-run", message: expect.stringMatching(message) })
      expect(sends()).toEqual(["POST agent"])
    })
  )
})

describe("token exchange", () => {
  it.scopedLive("gets a person token, trades a resource token for an auth token, and keeps that", () =>
    Effect.gen(function* () {
      const { call, ps, sends, server } = yield* setUp(threeParty, undefined, { justification: "To *test*" })
      expect(yield* Effect.andThen(call, call)).toMatchObject(ran(2))
      expect(sends()).toEqual(["POST agent", "POST person", "POST auth", "POST auth"])
      const common = { justification: "To *test*", capabilities: ["interaction"] }
      expect(ps.posts().map(({ json }) => json)).toEqual([
        { resource: server.origin, ...common },
        { resource_token: expect.any(String), presented_token: server.gated()[1]?.token, ...common }
      ])
    })
  )

  it.scopedLive("connects to a server that requires an auth token for everything", () =>
    Effect.gen(function* () {
      const server = yield* Servers.mcpServer(undefined, { door: threeParty })
      const ps = yield* Servers.personServer(inTurn(deferred("approval"), undefined))
      const call = Effect.flatMap(connectAgent(server.url, ps.agent), (client) => client.callTool("t", {}))
      expect(yield* Effect.scoped(call)).toMatchObject(ran(1))
      expect(server.seen.filter(({ kind }) => kind !== "auth").map(({ kind }) => kind)).toEqual(["agent", "person"])
      expect([server.seen.at(-1)?.method, ps.posts().length]).toEqual(["DELETE", 2])
    })
  )

  it.scopedLive("steps up with the auth token as the presented one, and stops at four sends", () =>
    Effect.gen(function* () {
      const { call, ps, sends, server } = yield* setUp(
        (seen) => threeParty(seen) ?? requires(authTokenFor(seen, { login_hint: "p@example.com" }))
      )
      expect(yield* Effect.flip(call)).toMatchObject({ _tag: "Refused", status: 401, delivery: "not-run" })
      expect(sends()).toEqual(["POST agent", "POST person", "POST auth", "POST auth"])
      expect(ps.posts()[2]?.json).toMatchObject({
        presented_token: server.gated()[2]?.token,
        login_hint: "p@example.com"
      })
    })
  )

  it.scopedLive("starts from a new person token when the auth token is revoked", () =>
    Effect.gen(function* () {
      const revoke = inTurn(undefined, signatureError("revoked_jwt"), undefined)
      const { call, sends } = yield* setUp((seen) => threeParty(seen) ?? revoke())
      expect(yield* Effect.andThen(call, call)).toMatchObject(ran(2))
      expect(sends().slice(3)).toEqual(["POST auth", "POST person", "POST auth"])
    })
  )

  it.scopedLive.each(["expired_resource_token", "revoked_presented_token"])("gets a new challenge after %s", (error) =>
    Effect.gen(function* () {
      const { call, sends } = yield* setUp(threeParty, inTurn(undefined, { status: 400, json: { error } }, undefined))
      expect(yield* call).toMatchObject(ran(1))
      expect(sends()).toEqual(["POST agent", "POST person", "POST person", "POST auth"])
    })
  )

  it.scopedLive("has concurrent calls share each token, and asks the person once", () =>
    Effect.gen(function* () {
      const consent = inTurn(undefined, deferred(interaction), deferred(interaction), undefined)
      const { call, ps, server, shown } = yield* setUp(threeParty, consent)
      yield* Effect.all(
        Array.from({ length: 8 }, () => call),
        { concurrency: "unbounded" }
      )
      expect([server.state.runs, ps.posts().length, shown]).toEqual([8, 2, [page]])
    })
  )

  it.scopedLive("lets the next call lead when the first gives up", () =>
    Effect.gen(function* () {
      const { call, ps, sends } = yield* setUp(threeParty, inTurn<Servers.Answer | undefined>("hang", undefined))
      const first = yield* Effect.forkChild(call)
      while (ps.posts().length < 1) yield* Effect.sleep(10)
      const second = yield* Effect.forkChild(call)
      while (sends().length < 2) yield* Effect.sleep(10)
      yield* Fiber.interrupt(first)
      expect(yield* Fiber.join(second)).toMatchObject(ran(1))
    })
  )

  it.scopedLive.each(["iss", "agent_jkt", "ps", "sub", "presented_jti"])(
    "redeems no resource token with a wrong %s",
    (claim) =>
      Effect.gen(function* () {
        const { call, ps } = yield* setUp((seen) =>
          requires(seen.kind === "agent" ? "person-token" : authTokenFor(seen, { [claim]: "https://other.example" }))
        )
        expect((yield* Effect.flip(call)).message).toBe(`The resource token is not for this request: wrong ${claim}`)
        expect(ps.posts()).toHaveLength(1)
      })
  )

  it.scopedLive.each([{ iss: "x" }, { aud: "x" }, { sub: "x" }, { cnf: keyPair().cnf }])(
    "presents no auth token with a wrong claim (%#)",
    (claims) =>
      Effect.gen(function* () {
        const { call, sends } = yield* setUp(threeParty, ({ json }, grant) => grant(json.resource ? {} : claims))
        expect((yield* Effect.flip(call)).message).toBe(
          `The auth token is not for this request: wrong ${Object.keys(claims)}`
        )
        expect(sends()).toEqual(["POST agent", "POST person"])
      })
  )

  it.scopedLive("reports a denial by its code, without a token or a control character", () =>
    Effect.gen(function* () {
      const { call } = yield* setUp(threeParty, ({ method, token }) =>
        method === "POST" ? deferred("approval") : { status: 403, json: { error: "denied", detail: `No\x1b ${token}` } }
      )
      expect(yield* Effect.flip(call)).toMatchObject({
        _tag: "Authorization",
        code: "denied",
        delivery: "not-run",
        message: "The person server refused with HTTP 403: denied: No  <token>"
      })
    })
  )

  it.scopedLive.each<[object, RegExp]>([
    [{ issuer: "https://other.example" }, /as its issuer issuer_mismatch/],
    [{ issuer: undefined }, /as its issuer issuer_missing/],
    [{ person_token_endpoint: "/relative" }, /no HTTPS person_token_endpoint/],
    [{ padding: "x".repeat(2 ** 20) }, /request to .*aauth-person.json .* larger than 1 MiB/]
  ])("refuses bad metadata (%#)", ([metadata, message]) =>
    Effect.gen(function* () {
      const [server, ps] = [yield* Servers.mcpServer(threeParty), yield* Servers.personServer(undefined, metadata)]
      const agentToken = ps.agentToken({ ps: undefined })
      const client = yield* connectAgent(server.url, { ...ps.agent, agentToken, personServer: `${ps.origin}/` })
      const error = yield* Effect.flip(client.callTool("t", {}))
      expect(`${error.message} ${error.code}`).toMatch(message)
      expect(ps.posts()).toEqual([])
    })
  )
})

describe("deferred replies", () => {
  it.scopedLive("shows the page once, polls without the body, and keeps the access token", () =>
    Effect.gen(function* () {
      const busy = { status: 503, headers: { "retry-after": "0" } }
      const pending = inTurn(deferred(interaction), deferred(interaction), busy, deferred(), undefined)
      const { call, sends, server, shown } = yield* setUp(
        (_, run) => pending() ?? { ...run(), headers: { "aauth-access": "one" } }
      )
      expect(yield* Effect.all([call, call])).toMatchObject([ran(1), ran(2)])
      expect(sends()).toEqual(["POST agent", ...Array(4).fill("GET agent"), "POST agent"])
      expect(shown).toEqual([page])
      expect(server.gated().at(-1)?.headers).toMatchObject({
        authorization: "AAuth one",
        "aauth-capabilities": "interaction"
      })
    })
  )

  it.scopedLive.each(["server", "person server"])("stops the deadline while the %s waits for a person", (who) =>
    Effect.gen(function* () {
      const slow = inTurn(deferred("approval"), { status: 202, headers: { "retry-after": "3" } }, undefined)
      const { client } = yield* who === "server" ? setUp(slow) : setUp(threeParty, slow)
      expect(yield* client.callTool("t", {}, { timeout: 2500 })).toMatchObject(ran(1))
    })
  )

  it.scopedLive("meets a requirement that comes as a 202, and completes at the pending URL", () =>
    Effect.gen(function* () {
      const { call, sends } = yield* setUp((seen) =>
        seen.kind === "agent"
          ? requires("person-token")
          : seen.kind === "person"
            ? deferred(authTokenFor(seen))
            : undefined
      )
      expect(yield* call).toMatchObject(ran(1))
      expect(sends()).toEqual(["POST agent", "POST person", "GET auth"])
    })
  )

  it.scopedLive("gives up on a pending URL that no token satisfies", () =>
    Effect.gen(function* () {
      const { call, sends } = yield* setUp(() => deferred("person-token"))
      expect(yield* Effect.flip(call)).toMatchObject({ delivery: "unknown", message: expect.stringMatching(/after 3/) })
      expect(sends()).toEqual(["POST agent", "GET person", "GET person", "GET person"])
    })
  )

  it.scopedLive("meets a poll's 401 by polling again, three times at most", () =>
    Effect.gen(function* () {
      const { call, sends } = yield* setUp(({ method }) => (method === "POST" ? deferred() : requires("person-token")))
      expect(yield* Effect.flip(call)).toMatchObject({ delivery: "unknown" })
      expect(sends()).toEqual(["POST agent", "GET agent", "GET person", "GET person", "GET person"])
    })
  )

  it.scopedLive.each(["server", "person server"])("follows no Location of the %s to another origin", (who) =>
    Effect.gen(function* () {
      const other = yield* Servers.mcpServer()
      const away = () => deferred(interaction, `${other.origin}/pending`)
      const { call, shown } = yield* who === "server" ? setUp(away) : setUp(threeParty, away)
      const delivery = who === "server" ? "unknown" : "not-run"
      expect(yield* Effect.flip(call)).toMatchObject({ delivery, message: expect.stringMatching(/another origin/) })
      expect([other.seen, shown]).toEqual([[], []])
    })
  )

  it.scopedLive.each<[Servers.Answer, Partial<AAuth.Options>, RegExp]>([
    [{ status: 403, json: { error: "denied" } }, {}, /403/],
    [{ status: 410 }, {}, /410/],
    ["cut", {}, /./],
    [deferred("clarification"), {}, /"clarification"/],
    [deferred('interaction; url="javascript:alert(1)"; code="A"'), {}, /not HTTPS/],
    [deferred(interaction), { onInteraction: undefined }, /onInteraction/],
    [deferred(interaction), { onInteraction: () => Effect.fail("no display") }, /no display/]
  ])("fails without running the tool again when polling goes wrong (%#)", ([answer, options, message]) =>
    Effect.gen(function* () {
      const { call, sends } = yield* setUp(
        ({ method }) => (method === "POST" ? deferred() : answer),
        undefined,
        options
      )
      expect(yield* Effect.flip(call)).toMatchObject({ delivery: "unknown", message: expect.stringMatching(message) })
      expect(sends().filter((send) => send.startsWith("POST"))).toHaveLength(1)
    })
  )
})

describe("the stateless era", () => {
  it.scopedLive("meets requirements at discovery, without taking the refusals for a sign of the session era", () =>
    Effect.gen(function* () {
      const server = yield* Servers.mcpServer(undefined, { door: threeParty, stateless: true })
      const client = yield* connectAgent(server.url, (yield* Servers.personServer()).agent)
      expect(yield* client.callTool("t", {})).toMatchObject(ran(1))
      const sends = server.seen.map(({ json, kind }) => `${json.method} ${kind}`)
      expect(sends.filter((send) => !send.startsWith("tools/list"))).toEqual([
        "server/discover agent",
        "server/discover person",
        "server/discover auth",
        "tools/call auth"
      ])
    })
  )

  it.scopedLive("polls for a deferred reply with GETs, and sends the call once", () =>
    Effect.gen(function* () {
      const gate = inTurn<Servers.Answer | undefined>(deferred("approval"), deferred(), undefined)
      const server = yield* Servers.mcpServer(gate, { stateless: true })
      const client = yield* connectAgent(server.url, (yield* Servers.personServer()).agent)
      expect(yield* client.callTool("t", {})).toMatchObject(ran(1))
      const sends = server.gated().map(({ headers, method }) => `${method} ${headers["mcp-protocol-version"]}`)
      expect(sends).toEqual(["POST 2026-07-28", "GET 2026-07-28", "GET 2026-07-28"])
    })
  )
})
