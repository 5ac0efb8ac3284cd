/** Which token each request and each poll presents, and what the agent keeps. */
import { describe, Effect, expect, Fiber, it, Layer } from "#test/effect"
import { AAuth } from "effect-mcp-client/auth"
import * as FetchWire from "effect-mcp-client/FetchWire"
import * as RequestSigner from "effect-mcp-client/RequestSigner"
import { connect, connectAgent, ran } from "./signing/client.js"
import * as Servers from "./signing/servers.js"
import { claimsOf, jwt } from "./signing/verifiers.js"

const { authTokenFor, deferred, inTurn, requires, signatureError, threeParty } = Servers

const setUp = (gate: Servers.Gate, consent?: Servers.Consent, agentClaims = () => ({})) =>
  Effect.gen(function* () {
    const server = yield* Servers.mcpServer(gate)
    const ps = yield* Servers.personServer(consent)
    const agentToken = Effect.sync(() => ps.agentToken(agentClaims()))
    const client = yield* connectAgent(server.url, { ...ps.agent, agentToken })
    return {
      server,
      ps,
      client,
      call: client.callTool("t", {}),
      calls: (...names: Array<string>) => Effect.forEach(names, (name) => client.callTool(name, {})),
      sends: () => server.gated().map(({ kind, method }) => `${method} ${kind}`),
      asked: () => ps.posts().map(({ url }) => url.pathname)
    }
  })

/** Each tool is named after the one kind of token that it takes. */
const byName = (seen: Servers.Seen) => {
  const kind = seen.json.params.name
  return kind === "auth" ? threeParty(seen) : kind === seen.kind ? undefined : requires(`${kind}-token`)
}

const declined = (error: string, status = 400) => ({ status, json: { error } })

describe("a server whose tools take different tokens", () => {
  it.scopedLive.each(["agent", "person"])("gets the %s token where it asks, and the others are kept", (kind) =>
    Effect.gen(function* () {
      const { asked, calls, sends } = yield* setUp(byName)
      yield* calls("auth", kind, "auth")
      expect(sends().slice(3)).toEqual(["POST auth", `POST ${kind}`, "POST auth"])
      expect(asked()).toEqual(["/person", "/auth"])
    })
  )

  it.scopedLive("serves them all at once, with one token of each kind", () =>
    Effect.gen(function* () {
      const { asked, calls, server } = yield* setUp(byName)
      const kinds = Array(4).fill(["auth", "agent", "person"]).flat()
      yield* Effect.forEach(kinds, (kind) => calls(kind, kind), { concurrency: "unbounded" })
      expect([server.state.runs, asked()]).toEqual([24, ["/person", "/auth"]])
    })
  )

  it.scopedLive("costs one consent for each scope", () =>
    Effect.gen(function* () {
      const { asked, calls, server } = yield* setUp(
        (seen) => {
          const scope = seen.json.params.name
          if (seen.kind === "agent") return requires("person-token")
          return claimsOf(seen.token).scope?.includes(scope) ? undefined : requires(authTokenFor(seen, { scope }))
        },
        ({ json }, grant) => grant(json.resource ? {} : { scope: claimsOf(json.resource_token).scope })
      )
      yield* calls("read list", "write", "read", "write", "list")
      expect([server.state.runs, asked()]).toEqual([5, ["/person", "/auth", "/auth"]])
    })
  )
})

describe("a poll", () => {
  it.scopedLive.each(["agent", "person", "auth"])("presents its request's %s token, whatever others get", (kind) =>
    Effect.gen(function* () {
      let done = false
      let held
      const stepUp = inTurn(true, false)
      const { calls, server } = yield* setUp((seen, run) => {
        if (seen.method === "GET") return done ? { status: 200, json: { ...run().json, id: held.json.id } } : deferred()
        if (held) return threeParty(seen) ?? (stepUp() ? requires(authTokenFor(seen)) : undefined)
        return byName(seen) ?? ((held = seen), deferred())
      })
      const first = yield* Effect.forkChild(calls(kind))
      while (!held) yield* Effect.sleep(10)
      yield* calls("other")
      done = true
      expect(yield* Fiber.join(first)).toMatchObject([ran(2)])
      const polls = server.gated().filter(({ method }) => method === "GET")
      expect(new Set(polls.map(({ token }) => token))).toEqual(new Set([held.token]))
    })
  )

  it.scopedLive("goes on with a new person token when its own is revoked", () =>
    Effect.gen(function* () {
      const pending = inTurn(deferred(), signatureError("revoked_jwt"), undefined)
      const { calls, sends } = yield* setUp(({ kind }) => (kind === "agent" ? requires("person-token") : pending()))
      expect(yield* calls("t")).toMatchObject([ran(1)])
      expect(sends()).toEqual(["POST agent", "POST person", "GET person", "GET person"])
    })
  )

  it.scopedLive("waits for a fresh resource token, and does not submit a revoked one again", () =>
    Effect.gen(function* () {
      let next
      const { asked, calls, sends } = yield* setUp(
        (seen) => {
          if (seen.kind !== "person") return threeParty(seen)
          next ??= inTurn(...Array(5).fill(authTokenFor(seen)), authTokenFor(seen))
          return deferred(next())
        },
        inTurn(undefined, declined("revoked_resource_token"), undefined)
      )
      expect(yield* calls("t")).toMatchObject([ran(1)])
      expect(asked()).toEqual(["/person", "/auth", "/auth"])
      expect(sends().slice(2)).toEqual([...Array(5).fill("GET person"), "GET auth"])
    })
  )
})

describe("a token that is turned down", () => {
  it.scopedLive("is not submitted again, if it is a revoked resource token", () =>
    Effect.gen(function* () {
      let same
      const { asked, calls } = yield* setUp(
        (seen) => (seen.kind === "agent" ? threeParty(seen) : (same ??= threeParty(seen))),
        inTurn(undefined, declined("revoked_resource_token"))
      )
      const errors = yield* Effect.replicateEffect(Effect.flip(calls("t")), 2)
      expect(errors).toMatchObject(Array(2).fill({ code: "revoked_resource_token", delivery: "not-run" }))
      expect(asked()).toEqual(["/person", "/auth"])
    })
  )

  it.scopedLive("is fetched again, if it is a resource token that expired before its turn", () =>
    Effect.gen(function* () {
      const claims = inTurn<object>({ exp: 1 }, {})
      const { asked, calls } = yield* setUp((seen) =>
        seen.kind === "person" ? requires(authTokenFor(seen, claims())) : threeParty(seen)
      )
      expect([yield* calls("t"), asked()]).toMatchObject([[ran(1)], ["/person", "/auth"]])
    })
  )

  it.scopedLive("is renewed from the top, if the access server finds the agent token expired", () =>
    Effect.gen(function* () {
      const { asked, calls, ps } = yield* setUp(
        threeParty,
        inTurn(undefined, declined("expired_agent_token"), undefined)
      )
      expect([yield* calls("t"), asked()]).toMatchObject([[ran(1)], ["/person", "/auth", "/person", "/auth"]])
      const tokens = ps.posts().map(({ token }) => token)
      expect(tokens.map((token) => tokens.indexOf(token))).toEqual([0, 0, 2, 2])
    })
  )

  it.scopedLive.each([
    ["invalid_agent_token", 1],
    ["clock_skew", 1],
    ["expired_resource_token", 2],
    ["expired_presented_token", 2]
  ] as const)("fails the call with %s, after %i tries", ([code, tries]) =>
    Effect.gen(function* () {
      const { asked, calls } = yield* setUp(threeParty, ({ json }) => (json.resource ? undefined : declined(code)))
      expect(yield* Effect.flip(calls("t"))).toMatchObject({ _tag: "Authorization", code, delivery: "not-run" })
      expect(asked().filter((path) => path === "/auth")).toHaveLength(tries)
    })
  )

  it.scopedLive("is not replaced for a skewed clock", () =>
    Effect.gen(function* () {
      const headers = { ...signatureError("clock_skew").headers, ...requires("person-token").headers }
      const { asked, calls } = yield* setUp(() => ({ status: 401, headers }))
      expect([yield* Effect.flip(calls("t")), asked()]).toMatchObject([{ code: "clock_skew" }, []])
    })
  )

  it.scopedLive("does not fail later calls, if the server cannot verify it", () =>
    Effect.gen(function* () {
      let bad
      const { calls } = yield* setUp(
        (seen) => threeParty(seen) ?? (seen.token === (bad ??= seen.token) ? signatureError("invalid_jwt") : undefined)
      )
      expect([yield* Effect.flip(calls("t")), yield* calls("t")]).toMatchObject([{ code: "invalid_jwt" }, [ran(1)]])
    })
  )
})

describe("access tokens", () => {
  const granting = (...tokens: Array<string>): Servers.Gate => {
    const next = inTurn(...tokens)
    return (_, run) => ({ ...run(), headers: { "aauth-access": next() } })
  }

  it.scopedLive("keeps one from a 200 for later requests, covered, and never sends again", () =>
    Effect.gen(function* () {
      const { call, server } = yield* setUp(granting("one", "two==", "three, four"))
      expect(yield* Effect.all([call, call, call, call])).toMatchObject([1, 2, 3, 4].map(ran))
      const sent = server.gated().map(({ headers }) => headers)
      expect(sent.map((h) => h["authorization"])).toEqual([undefined, "AAuth one", "AAuth two==", "AAuth two=="])
      expect(sent[1]?.["signature-input"]).toContain('"authorization"')
    })
  )

  it.scopedLive("drops one that is no longer taken", () =>
    Effect.gen(function* () {
      const grant = granting("one")
      const { call, server } = yield* setUp((seen, run) =>
        seen.headers["authorization"] ? { status: 401 } : grant(seen, run)
      )
      expect(yield* Effect.andThen(call, call)).toMatchObject(ran(2))
      expect(server.gated().map(({ headers }) => headers["authorization"])).toEqual([undefined, "AAuth one", undefined])
    })
  )

  it.scopedLive("shows no server the tokens of another", () =>
    Effect.gen(function* () {
      const ps = yield* Servers.personServer()
      const first = yield* Servers.mcpServer((seen, run) => threeParty(seen) ?? granting("one")(seen, run))
      const second = yield* Servers.mcpServer()
      const wire = yield* Layer.build(FetchWire.layer)
      const shared = RequestSigner.layer(yield* Effect.provide(AAuth.make(ps.agent), wire))
      for (const { url } of [first, second]) yield* (yield* connect(url, shared)).callTool("t", {})
      expect(second.seen.filter(({ headers, kind }) => kind !== "agent" || headers["authorization"])).toEqual([])
    })
  )
})

describe("whose a token is", () => {
  it.scopedLive("keeps an access token for the user whose request brought it", () =>
    Effect.gen(function* () {
      const { client, server } = yield* setUp(({ headers }, run) => ({
        ...run(),
        headers: { "aauth-access": `for-${headers["x-user"]}`, "set-cookie": `visit=${server.state.runs}` }
      }))
      for (const [n, user] of ["ann", "bob", "ann", "bob"].entries()) {
        yield* client.callTool("t", {}, { headers: { "x-user": user, "x-request-id": `${n}` } })
      }
      const sent = server.gated().map(({ headers }) => headers["authorization"])
      expect(sent).toEqual([undefined, undefined, "AAuth for-ann", "AAuth for-bob"])
    })
  )

  it.scopedLive("presents none of one agent's tokens once the agent token names another", () =>
    Effect.gen(function* () {
      const revoke = inTurn(signatureError("revoked_jwt"), undefined)
      const { asked, calls } = yield* setUp(
        (seen) => byName(seen) ?? (seen.json.params.name === "agent" ? revoke() : undefined),
        undefined,
        inTurn({ sub: "aauth:one@agents.example" }, { sub: "aauth:two@agents.example" })
      )
      yield* calls("auth", "agent", "auth")
      expect(asked()).toEqual(["/person", "/auth", "/person", "/auth"])
    })
  )

  it.scopedLive("does not take a sub-agent to the person server", () =>
    Effect.gen(function* () {
      const { calls, ps } = yield* setUp(threeParty, undefined, () => ({ parent_agent: "aauth:one@agents.example" }))
      expect([(yield* Effect.flip(calls("t"))).message, ps.seen]).toEqual([expect.stringMatching(/sub-agent/), []])
    })
  )

  it.scopedLive.each([
    ["person", { iss: "https://other.example" }, /person token is not for this request: wrong iss/],
    ["auth", {}, /person token is of another kind/]
  ] as const)("presents no person token of another issuer or kind (%#)", ([kind, claims, message]) =>
    Effect.gen(function* () {
      const { calls, sends } = yield* setUp(threeParty, (_, grant) => ({
        status: 200,
        json: { person_token: jwt(kind, claimsOf(grant(claims).json.person_token)) }
      }))
      expect((yield* Effect.flip(calls("t"))).message).toMatch(message)
      expect(sends()).toEqual(["POST agent"])
    })
  )
})

it.scopedLive("covers the length and the host for a server or a person server that requires them", () =>
  Effect.gen(function* () {
    const strict = ({ headers }: Servers.Seen) =>
      /"content-length" "host"/.test(headers["signature-input"]!)
        ? undefined
        : signatureError('invalid_input, required_input=("content-length" "host")')
    const { asked, calls, sends } = yield* setUp((seen) => strict(seen) ?? byName(seen), strict)
    expect(yield* calls("person")).toMatchObject([ran(1)])
    expect([sends(), asked()]).toEqual([
      ["POST agent", "POST agent", "POST person"],
      ["/person", "/person"]
    ])
  })
)
