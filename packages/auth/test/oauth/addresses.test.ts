import { Effect, expect, it } from "#test/effect"
import { OAuth } from "effect-mcp-client/auth"
import { issuer, setUp, tokenUrl, url } from "./world.js"

const [mcp, auth, elsewhere] = ["mcp.example.com", "auth.example.com", "tokens.example.com"]

it.scoped.each([
  ["a public server names a private issuer", { [auth]: "10.0.0.1" }, {}, false],
  ["it names a loopback issuer", { [auth]: "::ffff:127.0.0.1" }, {}, false],
  ["its issuer names a private endpoint", { [elsewhere]: "fd00::1" }, {}, false],
  ["a private server names private ones", { [mcp]: "10.0.0.1", [auth]: "10.0.0.2", [elsewhere]: "10.0.0.3" }, {}, true],
  ["it names a link-local issuer", { [mcp]: "10.0.0.1", [auth]: "fe80::1%eth0" }, {}, false],
  ["its public issuer names a private endpoint", { [mcp]: "10.0.0.1", [elsewhere]: "10.0.0.3" }, {}, false],
  ["the options name the private issuer", { [auth]: "10.0.0.2", [elsewhere]: "10.0.0.3" }, { issuer }, true],
  ["the options allow anything", { [auth]: "127.0.0.1" }, { unsafeAllowPrivateAddresses: true }, true]
] as const)("by where names resolve to: %s", ([, addresses, options, signsIn]) =>
  Effect.gen(function* () {
    const { connect, world } = yield* setUp
    Object.assign(world.addresses, addresses)
    world.metadata.token_endpoint = `https://${elsewhere}/token`
    world.routes[`https://${elsewhere}/token`] = world.routes[tokenUrl]!
    const outcome = yield* Effect.merge(Effect.as(connect(OAuth.layer({ url, ...options })), { signsIn: true }))
    expect(outcome).toMatchObject(signsIn ? { signsIn } : { code: "unsafe_address" })
    expect(world.to(`https://${elsewhere}/token`).length).toBe(Number(signsIn))
  })
)

it.scoped("a stored endpoint that has come to resolve to a private address gets no token", () =>
  Effect.gen(function* () {
    const { start, world } = yield* setUp
    const { connect, oauth } = yield* start()
    const client = yield* connect
    world.addresses[auth] = "192.168.0.1"
    world.revoke("access")
    expect(yield* Effect.flip(client.callTool("echo"))).toMatchObject({ code: "unsafe_address" })
    expect([yield* oauth.signOut, world.grants()]).toEqual(["forgotten", ["authorization_code"]])
  })
)
