import { Effect, expect, it } from "#test/effect"
import { connect, type Options } from "effect-mcp-client/promise"
import * as Servers from "../../auth/test/signing/servers.js"
import { byHttpbis, keyPair } from "../../auth/test/signing/verifiers.js"

const { deferred, interaction, inTurn, mcpServer, personServer, threeParty } = Servers

/** Gives the result of one call, or what it was rejected with. */
const callOnce = (url: string, signer: Options["signer"]) =>
  Effect.promise(() =>
    connect(url, { signer })
      .then((client) => client.callTool("t", {}).finally(() => client.close()))
      .catch((error: unknown) => error)
  )

const ranOnce = { content: [{ text: "run 1" }] }

it.scopedLive("heeds each verdict of an async judge", () =>
  Effect.gen(function* () {
    const server = yield* mcpServer(inTurn({ status: 401 }, deferred(), undefined), { open: true })
    const polled: Array<string> = []
    const result = yield* callOnce(server.url, {
      sign: ({ method }) => ({ "x-signed": method }),
      judge: async ({ headers: { location }, status }, { polling, request }) => {
        if (polling) polled.push(request.url)
        return status === 401 ? "send-again" : location ? { poll: location } : undefined
      }
    })
    expect(result).toMatchObject(ranOnce)
    expect(server.gated().map(({ headers }) => headers["x-signed"])).toEqual(["POST", "POST", "GET"])
    expect(polled).toEqual([`${server.origin}/pending/1`])
  })
)

it.scopedLive.each([
  { judge: () => Promise.reject(new Error("no verdict")), message: /no verdict/ },
  { judge: () => "retry" as never, message: /"send-again"/ }
])("says that the tool may have run when the judge of its reply fails (%#)", ({ judge, message }) =>
  Effect.gen(function* () {
    const server = yield* mcpServer(undefined, { open: true })
    const error = yield* callOnce(server.url, {
      sign: () => ({}),
      judge: (_, { request }) => (request.body?.includes("tools/call") ? judge() : "accept")
    })
    expect(error).toMatchObject({ _tag: "Authorization", delivery: "unknown", message: expect.stringMatching(message) })
    expect(server.state.runs).toBe(1)
  })
)

it.scopedLive("signs with RFC 9421 from plain options", () =>
  Effect.gen(function* () {
    const { pem: key, publicKey } = keyPair()
    const server = yield* mcpServer(undefined, { open: true })
    expect(yield* callOnce(server.url, { httpSignature: { key, keyId: "k1", expiresIn: 90_000 } })).toMatchObject(
      ranOnce
    )
    for (const request of server.seen) {
      expect(yield* Effect.promise(() => byHttpbis(request, publicKey, "ed25519"))).toBe(true)
      const [, created, expires] = /created=(\d+);expires=(\d+);keyid="k1"$/.exec(request.headers["signature-input"]!)!
      expect(Number(expires) - Number(created)).toBe(90)
    }
  })
)

it.scopedLive("is an AAuth agent from plain options", () =>
  Effect.gen(function* () {
    const server = yield* mcpServer(undefined, { door: threeParty })
    const ps = yield* personServer(inTurn(deferred(interaction), undefined))
    const codes: Array<string> = []
    const result = yield* callOnce(server.url, {
      aauth: {
        key: ps.agent.key,
        agentToken: async () => ps.agentToken(),
        onInteraction: ({ code }) => codes.push(code)
      }
    })
    expect(result).toMatchObject(ranOnce)
    expect([codes, server.gated().map(({ kind }) => kind)]).toEqual([["A1 B&2"], ["auth"]])
  })
)

it.scopedLive.each([
  { signer: { httpSignature: { key: "key.pem" } }, message: /not a file name/ },
  { signer: { httpSignature: { key: undefined as never } }, message: /must be a CryptoKey/ },
  { signer: { aauth: { key: keyPair().pem, agentToken: undefined as never } }, message: /not a JWT/ },
  { signer: { key: "" } as never, message: /signer must be/ },
  { signer: (() => ({})) as never, message: /signer must be/ }
])("rejects a bad signer before any request (%#)", ({ message, signer }) =>
  Effect.gen(function* () {
    const server = yield* mcpServer()
    const error = yield* callOnce(server.url, signer)
    expect(error).toMatchObject({ _tag: "InvalidOption", message: expect.stringMatching(message) })
    expect(server.seen).toEqual([])
  })
)
