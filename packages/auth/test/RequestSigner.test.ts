/** What the client's request path does with a signer's headers and verdicts. */
import { describe, Effect, expect, it, Layer, Redacted } from "#test/effect"
import { HttpSignature } from "effect-mcp-client/auth"
import { BearerAuth } from "effect-mcp-client/BearerAuth"
import { Authorization } from "effect-mcp-client/McpError"
import * as RequestSigner from "effect-mcp-client/RequestSigner"
import type * as Wire from "effect-mcp-client/Wire"
import { connect, ran } from "./signing/client.js"
import { type Answer, deferred, type Gate, inTurn, mcpServer } from "./signing/servers.js"
import { byHttpbis, keyPair } from "./signing/verifiers.js"

const { Accept, Poll, SendAgain } = RequestSigner.Verdict

const follow = ({ headers, status }: Wire.Head) =>
  headers["location"] && status === 202 ? Poll({ location: headers["location"], awaitsPerson: false }) : Accept()

/** Numbers each signature, and judges only the tool call and its polls. */
const setUp = (gate: Gate, judge: (head: Wire.Head) => RequestSigner.Verdict, failPolls = false) =>
  Effect.gen(function* () {
    const server = yield* mcpServer(gate, { open: true })
    const signed: Array<Wire.Request> = []
    const signer = RequestSigner.layer({
      sign: (request) =>
        failPolls && request.url.pathname !== "/mcp"
          ? new Authorization({ message: "The key is gone", delivery: "not-run" })
          : Effect.sync(() => ({ "x-signature": `${signed.push({ ...request, headers: { ...request.headers } })}` })),
      judge: (head, { polling, request }) =>
        Effect.succeed(polling || request.body?.includes("tools/call") ? judge(head) : Accept())
    })
    const client = yield* connect(server.url, signer)
    return { server, signed, client, sends: () => server.gated().map(({ method }) => method) }
  })

describe("signing", () => {
  it.scopedLive("signs POST, GET and DELETE as they arrive at the server", () =>
    Effect.gen(function* () {
      const pair = keyPair()
      const server = yield* mcpServer(undefined, { open: true })
      yield* Effect.scoped(
        Effect.gen(function* () {
          const client = yield* connect(`${server.url}?tenant=a b`, HttpSignature.layer({ key: pair.pem, nonce: true }))
          yield* client.callTool("t", { text: "żółć" })
          while (!server.seen.some(({ method }) => method === "GET")) yield* Effect.sleep(10)
        })
      )
      expect(new Set(server.seen.map(({ method }) => method))).toEqual(new Set(["POST", "GET", "DELETE"]))
      expect(new Set(server.seen.map(({ headers }) => headers["signature"])).size).toBe(server.seen.length)
      expect(server.seen.at(-1)?.headers["signature-input"]).toContain('"@query" "mcp-session-id"')
      for (const request of server.seen) {
        expect(yield* Effect.promise(() => byHttpbis(request, pair.publicKey, "ed25519"))).toBe(true)
      }
    })
  )

  it.scopedLive("signs the DELETE that ends the session of a user who signs out", () =>
    Effect.gen(function* () {
      const pair = keyPair()
      const server = yield* mcpServer(undefined, { open: true })
      let user = "ann"
      let changed
      const auth = Layer.succeed(BearerAuth, {
        credential: () => Effect.sync(() => user && { token: Redacted.make(user) }),
        recover: () => Effect.succeed(false),
        signIn: { id: Effect.sync(() => user), watch: (onChange) => ((changed = onChange), () => {}) }
      })
      yield* connect(server.url, Layer.merge(auth, HttpSignature.layer({ key: pair.pem })))
      user = undefined
      changed()
      const ending = () => server.seen.find(({ method }) => method === "DELETE")
      while (!ending()) yield* Effect.sleep(10)
      expect(ending().headers["authorization"]).toBe("Bearer ann")
      expect(yield* Effect.promise(() => byHttpbis(ending(), pair.publicKey, "ed25519"))).toBe(true)
    })
  )

  it.scopedLive("shows the signer each attempt in its final form, without an earlier signature", () =>
    Effect.gen(function* () {
      const { client, server, signed } = yield* setUp(inTurn({ status: 401 }, undefined), ({ status }) =>
        status === 401 ? SendAgain() : Accept()
      )
      expect(yield* client.callTool("t", {})).toMatchObject(ran(1))
      expect(new Set(server.gated().map(({ headers }) => headers["x-signature"])).size).toBe(2)
      for (const { body, headers, method, url } of server.gated()) {
        const shown = signed[Number(headers["x-signature"]) - 1]!
        expect([shown.method, shown.url.href, shown.body]).toEqual([method, url.href, body])
        expect(shown.headers).toMatchObject({ "mcp-session-id": "session-1", "content-type": headers["content-type"] })
        expect(shown.headers).not.toHaveProperty("x-signature")
      }
    })
  )
})

describe("SendAgain", () => {
  it.scopedLive.each([401, 403])("is heeded on a %d, for four sends at most", (status) =>
    Effect.gen(function* () {
      const { client, sends } = yield* setUp(
        () => ({ status }),
        () => SendAgain()
      )
      expect(yield* Effect.flip(client.callTool("t", {}))).toMatchObject({
        _tag: "Refused",
        status,
        delivery: "not-run"
      })
      expect(sends()).toHaveLength(4)
    })
  )

  it.scopedLive.each([200, 500])("is not heeded on a %d, when the tool may have run", (status) =>
    Effect.gen(function* () {
      const { client, sends } = yield* setUp(
        (_, run) => ({ ...run(), status }),
        () => SendAgain()
      )
      yield* Effect.result(client.callTool("t", {}))
      expect(sends()).toEqual(["POST"])
    })
  )

  it.scopedLive("never sends the body again once the reply was deferred", () =>
    Effect.gen(function* () {
      const { client, sends } = yield* setUp(
        ({ method }) => (method === "POST" ? deferred() : { status: 401 }),
        (head) => (head.status === 401 ? SendAgain() : follow(head))
      )
      expect(yield* Effect.flip(client.callTool("t", {}))).toMatchObject({ delivery: "unknown" })
      expect(sends().filter((method) => method === "POST")).toHaveLength(1)
      expect(sends().length).toBeLessThanOrEqual(5)
    })
  )
})

describe("Poll", () => {
  it.scopedLive("polls with signed GETs, more than four of them, until the reply comes", () =>
    Effect.gen(function* () {
      let left = 6
      const { client, sends, server } = yield* setUp(() => (left-- > 0 ? deferred() : undefined), follow)
      expect(yield* client.callTool("t", {})).toMatchObject(ran(1))
      expect(sends()).toEqual(["POST", ...Array(6).fill("GET")])
      expect(new Set(server.gated().map(({ headers }) => headers["x-signature"])).size).toBe(7)
      expect(server.gated().filter(({ body, headers }) => body ?? headers["content-type"])).toHaveLength(1)
    })
  )

  it.scopedLive("obeys Retry-After, and keeps the deadline", () =>
    Effect.gen(function* () {
      const { client, sends } = yield* setUp(
        () => ({ status: 202, headers: { location: "/p", "retry-after": "30" } }),
        follow
      )
      const error = yield* Effect.flip(client.callTool("t", {}, { timeout: 1500 }))
      expect(error).toMatchObject({ _tag: "Timeout", delivery: "unknown" })
      expect(sends()).toEqual(["POST"])
    })
  )

  it.scopedLive("refuses a Location on another origin", () =>
    Effect.gen(function* () {
      const other = yield* mcpServer()
      const { client, sends } = yield* setUp(() => deferred(undefined, `${other.origin}/p?secret`), follow)
      const error = yield* Effect.flip(client.callTool("t", {}))
      expect(error).toMatchObject({ _tag: "Url", delivery: "unknown", message: expect.not.stringContaining("secret") })
      expect([sends(), other.seen]).toEqual([["POST"], []])
    })
  )

  // Each of these, in answer to the POST itself, would have it sent again.
  it.scopedLive.each<Answer>([
    { status: 401 },
    { status: 404 },
    {
      status: 400,
      json: { jsonrpc: "2.0", id: null, error: { code: -32000, message: "No valid session ID provided" } }
    },
    { status: 429, headers: { "retry-after": "0" } },
    { status: 503, headers: { "retry-after": "0" } },
    { status: 500 },
    "cut"
  ])("never runs the tool again when a poll gets %j", (answer) =>
    Effect.gen(function* () {
      const { client, sends } = yield* setUp(({ method }) => (method === "POST" ? deferred() : answer), follow)
      expect(yield* Effect.flip(client.callTool("t", {}, { timeout: 3000 }))).toMatchObject({ delivery: "unknown" })
      expect(sends().filter((method) => method === "POST")).toHaveLength(1)
    })
  )

  it.scopedLive("does not report a call as not run when only its poll could not be signed", () =>
    Effect.gen(function* () {
      const { client, sends } = yield* setUp(() => deferred(), follow, true)
      expect(yield* Effect.flip(client.callTool("t", {}))).toMatchObject({ _tag: "Authorization", delivery: "unknown" })
      expect(sends()).toEqual(["POST"])
    })
  )
})
