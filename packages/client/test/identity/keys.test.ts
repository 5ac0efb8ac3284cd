// A key that was used under one identity is neither replayed nor sent under another.
import { describe, Effect, expect, it, Layer, quietly } from "#test/effect"
import { BearerAuth, CallJournal, RequestSigner } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { journalStore, text, withServer } from "../support.js"
import { sharings, signedIn } from "./users.js"

const refused = (advice) => ({ _tag: "InvalidOption", delivery: "unknown", message: expect.stringContaining(advice) })
const foreign = refused("Set account")
const fromBefore = refused("before account was set")
const [first, second] = [text("run 1"), text("run 2")]

const withJournal = (body) => {
  let runs = 0
  const tools = [{ name: "pay", run: () => Effect.sync(() => `run ${++runs}`) }]
  return withServer({ era: "stateless", tools }, function* ({ connect, server }) {
    const store = journalStore()
    const journal = CallJournal.layer({ ...store, keys: () => Effect.sync(() => [...store.entries.keys()]) })
    const open = ({ layer = Layer.empty, ...options }) => Effect.provide(connect(options), [layer, journal])
    const payAs = (who, args?) => Effect.flatMap(open(who), (client) => pay(client, {}, args))
    yield* body({ open, payAs, server, store, runs: () => runs })
  })().pipe(quietly)
}

const pay = (client, options = {}, args = {}) => Effect.merge(client.callTool("pay", args, { key: "k", ...options }))
const token = (user) => ({ layer: BearerAuth.layer(user) })

/** Each signature differs from the last, and names its key. */
const signer = (user) => {
  let created = 0
  const sign = () => Effect.sync(() => ({ "signature-input": `sig=();created=${++created};keyid="${user}"` }))
  return { layer: RequestSigner.layer({ sign }) }
}

describe.each([
  { by: "a token", of: token },
  { by: "a header", of: (user) => ({ headers: { "x-api-key": user } }) },
  { by: "a key in the URL", of: (user) => ({ url: `${TestServer.url}?api_key=${user}` }) },
  { by: "a signing key", of: signer },
  { by: "a sign-in", of: (user) => ({ layer: signedIn(user).layer }) }
])("clients that differ by $by", ({ of }) => {
  it.effect("get neither each other's result nor a second run", () =>
    withJournal(function* ({ payAs, runs }) {
      const outcomes = yield* Effect.forEach(["ann", "bob", "ann"], (user) => payAs(of(user)))
      expect([outcomes, runs()]).toMatchObject([[first, foreign, first], 1])
    })
  )

  it.effect("share the keys of one account, and not those of two", () =>
    withJournal(function* ({ payAs }) {
      yield* payAs({ ...of("ann"), account: "ann" })
      expect(yield* payAs({ ...of("rotated"), account: "ann" })).toMatchObject(first)
      expect(yield* payAs({ ...of("bob"), account: "bob" })).toMatchObject(second)
    })
  )
})

it.effect.each(sharings)("users who share a client by $way do not share a key", ({ by, layer }) =>
  withJournal(function* ({ open, runs }) {
    const client = yield* open({ layer })
    const outcomes = yield* Effect.forEach(["ann", "bob", "ann"], (user) => by(user, (own) => pay(client, own)))
    expect([outcomes, runs()]).toMatchObject([[first, foreign, first], 1])
  })
)

it.effect("a sign-in's next token, and the headers of tracing, are the same identity", () =>
  withJournal(function* ({ open }) {
    const user = signedIn("ann")
    const client = yield* open({ layer: user.layer })
    yield* pay(client, { headers: { "x-request-id": "1" } })
    user.token = "ann-2"
    expect(yield* pay(client, { headers: { "x-request-id": "2", baggage: "a=b" } })).toMatchObject(first)
  })
)

it.effect("another user's unknown call is not listed, settled or sent as safe", () =>
  withJournal(function* ({ open, runs, server }) {
    const [ann, bob] = [yield* open(token("ann")), yield* open(token("bob"))]
    yield* server.inject({ on: "tools/call", cut: "after-run" })
    yield* pay(ann)
    expect(yield* bob.unknownCalls).toEqual([])
    expect(yield* Effect.flip(bob.settleCall("k", "not-run"))).toMatchObject(foreign)
    expect(yield* pay(bob, { safe: true })).toMatchObject(foreign)
    expect([yield* ann.unknownCalls, runs()]).toMatchObject([[{ key: "k" }], 1])
  })
)

describe("when account is first set", () => {
  const bob = { ...token("bob"), account: "bob" }

  it.effect("the same credentials find their earlier key", () =>
    withJournal(function* ({ payAs }) {
      yield* payAs(token("bob"))
      expect(yield* payAs(bob)).toMatchObject(first)
    })
  )

  it.effect("the same call under other credentials is refused until it is settled, which leaves the other's", () =>
    withJournal(function* ({ open, payAs }) {
      yield* payAs(token("ann"))
      expect(yield* payAs(bob)).toMatchObject(fromBefore)
      yield* (yield* open(bob)).settleCall("k", "not-run")
      expect([yield* payAs(bob), yield* payAs(token("ann"))]).toMatchObject([second, first])
    })
  )

  it.effect("another call under other credentials is no obstacle", () =>
    withJournal(function* ({ payAs }) {
      yield* payAs(token("ann"), { sum: 1 })
      expect(yield* payAs(bob, { sum: 2 })).toMatchObject(second)
    })
  )
})

it.effect("an entry that records no identity replays as it did, and is refused to a new account", () =>
  withJournal(function* ({ payAs, runs, store }) {
    yield* payAs(token("ann"))
    for (const [name, entry] of store.entries)
      store.entries.set(name, JSON.stringify({ ...JSON.parse(entry), identity: undefined }))
    expect(yield* payAs(token("rotated"))).toMatchObject(first)
    expect([yield* payAs({ ...token("ann"), account: "ann" }), runs()]).toMatchObject([fromBefore, 1])
  })
)

it.effect("a call that gets its credentials on the way belongs to those", () =>
  withJournal(function* ({ open, payAs, runs, server }) {
    let held
    const layer = BearerAuth.layerEffect({
      token: Effect.sync(() => held),
      refresh: () => Effect.sync(() => (held = "ann"))
    })
    yield* server.inject({ on: "tools/call", respond: { status: 401, headers: { "www-authenticate": "Bearer" } } })
    const ann = yield* open({ layer })
    expect([yield* pay(ann), yield* payAs({}), yield* pay(ann), runs()]).toMatchObject([first, foreign, first, 1])
  })
)

it.effect("an account's key outlasts a key in the query, and is refused for another project there", () =>
  withJournal(function* ({ payAs }) {
    const at = (query) => payAs({ account: "ann", url: `${TestServer.url}?${query}` })
    const queries = ["project_key=web&api_key=1", "project_key=web&api_key=2", "project_key=shop&api_key=2"]
    expect(yield* Effect.forEach(queries, at)).toMatchObject([first, first, foreign])
  })
)

it.effect("a call whose signer takes another key on the way belongs to that key", () =>
  withJournal(function* ({ open, payAs, runs, server }) {
    let keyid = "agent"
    const sign = () => Effect.sync(() => ({ "signature-input": `sig=();keyid="${keyid}"` }))
    const judge = ({ status }) =>
      status === 401 ? Effect.sync(() => ((keyid = "ann"), { _tag: "SendAgain" })) : undefined
    yield* server.inject({ on: "tools/call", respond: { status: 401 } })
    const ann = yield* open({ layer: RequestSigner.layer({ sign, judge }) })
    expect([yield* pay(ann), yield* payAs(signer("agent")), yield* pay(ann), runs()]).toMatchObject([
      first,
      foreign,
      first,
      1
    ])
  })
)
