import { describe, expect, it, Result } from "#test/effect"
import * as fc from "effect/FastCheck"
import { reachOf } from "../../src/internal/reach.js"
import { vetted } from "../../src/oauth/server/address.js"
import { demandOf } from "../../src/oauth/tokens/challenge.js"

describe("addresses", () => {
  it.each([
    ["example.com 8.8.8.8 172.32.0.1 [2001:db8::1] [::ffff:8.8.8.8] localhost.example.com", "public"],
    ["10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 [fd00::1] [::ffff:10.0.0.1] intranet a.internal a.local", "private"],
    ["169.254.0.7 [fe80::1] [::ffff:169.254.0.7] [64:ff9b::169.254.0.7]", "link-local"],
    ["localhost LOCALHOST. a.localhost 127.0.0.1 127.1 2130706433 0x7f.1 0.0.0.0 [::1] [::ffff:127.0.0.1]", "loopback"]
  ])("%s are %s", (hosts, reach) => {
    for (const host of hosts.split(" ")) expect([host, reachOf(new URL(`https://${host}`))]).toEqual([host, reach])
  })

  it.each([
    ["https://example.com", "https://other.example.com", true],
    ["https://example.com", "http://other.example.com", false],
    ["https://example.com", "https://10.0.0.1", false],
    ["https://example.com", "http://localhost:8080", false],
    ["https://example.com", "javascript:alert(1)", false],
    ["https://example.com", "file:///a", false],
    ["https://example.com", "a:$(b)", false],
    ["https://10.0.0.2", "https://10.0.0.1", true],
    ["https://10.0.0.2", "https://localhost", false],
    ["http://localhost", "http://127.0.0.1:9", true],
    ["http://localhost", "http://10.0.0.1", false],
    ["http://localhost", "https://169.254.0.7", false]
  ])("%s pointing at %s: %s", (from, to, allowed) => {
    expect(Result.isSuccess(vetted(to, new URL(from), {}))).toBe(allowed)
  })

  it("each unsafe switch lifts its own rule and no other", () => {
    const from = new URL("https://example.com")
    const allowed = (options: object) =>
      ["http://a.example.com", "https://10.0.0.1", "file:///a"].map((to) => Result.isSuccess(vetted(to, from, options)))
    expect(allowed({ unsafeAllowHttp: true })).toEqual([true, false, false])
    expect(allowed({ unsafeAllowPrivateAddresses: true })).toEqual([false, true, false])
  })
})

describe("challenges", () => {
  it("reads bare values, any case, and a missing comma", () => {
    expect(demandOf('bearer Error=invalid_token scope="a  b",resource_metadata=https://a.example/m?x=1')).toEqual({
      error: "invalid_token",
      scopes: ["a", "b"],
      resourceMetadata: "https://a.example/m?x=1",
      dpopOnly: false
    })
  })

  it("sees when only DPoP is offered", () => {
    expect(['DPoP algs="ES256"', 'DPoP algs="ES256", Bearer', undefined].map((h) => demandOf(h).dpopOnly)).toEqual([
      true,
      false,
      false
    ])
  })

  const quote = (text: string) => `"${text.replace(/["\\]/g, "\\$&")}"`
  const noise = fc.oneof(fc.string(), fc.constant('x", Bearer scope="wrong'))
  it.prop(
    "is not misled by other schemes or by quoted text",
    [noise, noise, fc.string({ minLength: 1 })],
    ([realm, description, pointer]) => {
      const header =
        `Negotiate abc==, Basic realm=${quote(realm)}, scope="theirs", ` +
        `Bearer error_description=${quote(description)}, scope="ours", resource_metadata=${quote(pointer)}`
      expect(demandOf(header)).toMatchObject({ scopes: ["ours"], resourceMetadata: pointer })
    },
    { fastCheck: { seed: 1, numRuns: 300 } }
  )
})
