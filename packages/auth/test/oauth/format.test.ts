/** A store is shared by programs on either Effect, so both write the same text, and read the other's. */
import { Effect, expect, it, KeyValueStore, Redacted } from "#test/effect"
import { makeSecrets } from "../../src/internal/secrets.js"
import { Pending, Registrations, SignIns } from "../../src/oauth/tokens/records.js"
import { slotsIn } from "../../src/oauth/tokens/slots.js"
import { url } from "./world.js"

const key = "mcp-oauth.kind.name"

const open = (schema: Parameters<ReturnType<typeof slotsIn>>[2]) => {
  const store = KeyValueStore.makeMemory()
  return { store, slot: slotsIn(store, new URL(url), makeSecrets([]))("kind", Effect.succeed("name"), schema) }
}

// Members are out of order, undefined or unknown, as they come to be in the program.
const metadata = { scopes_supported: ["a", "b"], token_endpoint: "t", unknown: 1, issuer: "i" }
const identity = { secret: Redacted.make("s"), method: "client_secret_post", id: 'é"', source: "registration" }
const target = { dpopKey: { d: Redacted.make("d"), y: "y", x: "x" }, scopes: [], resource: undefined, metadata }
const tokens = { issuedAt: 1.5, scopes: ["a"], refresh: undefined, scheme: "DPoP", access: Redacted.make("a") }

const metadataText = '"metadata":{"issuer":"i","token_endpoint":"t","scopes_supported":["a","b"]}'
const identityText = '"identity":{"source":"registration","id":"é\\"","method":"client_secret_post","secret":"s"}'
const targetText = `"target":{${metadataText},"scopes":[],"dpopKey":{"x":"x","y":"y","d":"d"}}`
const tokensText = '"tokens":{"access":"a","scheme":"DPoP","scopes":["a"],"issuedAt":1.5}'

it.effect.each([
  [
    "a sign-in",
    SignIns,
    {
      others: [{ identity, target }],
      replaced: [{ tokens, identity, metadata, by: "refresh" }],
      tokens,
      identity,
      target,
      id: "1"
    },
    `{"id":"1",${targetText},${identityText},${tokensText},` +
      `"replaced":[{"by":"refresh",${metadataText},${identityText},${tokensText}}],` +
      `"others":[{${targetText},${identityText}}]}`
  ],
  [
    "a registration",
    Registrations,
    { others: undefined, expiresAt: 2, scopes: [], identity },
    `{${identityText},"scopes":[],"expiresAt":2}`
  ],
  [
    "a pending sign-in",
    Pending,
    { data: "[]", expiresAt: 2, verifier: Redacted.make("v"), state: "s", redirectUri: "r", identity, target },
    `{${targetText},${identityText},"redirectUri":"r","state":"s","verifier":"v","expiresAt":2,"data":"[]"}`
  ]
] as const)("%s has one form in the store", ([, schema, value, text]) =>
  Effect.gen(function* () {
    const { slot, store } = open(schema)
    const whole = `{"version":1,"value":${text}}`
    yield* slot.write(value)
    expect(yield* KeyValueStore.get(store, key)).toBe(whole)
    yield* store.set(key, whole.replace('"id":"é', '"later":true,$&'))
    yield* slot.write(yield* slot.read)
    expect(yield* KeyValueStore.get(store, key)).toBe(whole)
  })
)
