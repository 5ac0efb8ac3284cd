// What each refusal says of a call, from the wire to the caller's error and the number of times that the tool ran.
import { describe, Effect, expect, it, Layer } from "#test/effect"
import { BearerAuth, CallJournal, RequestSigner } from "effect-mcp-client"
import { during, eras, journalStore, text, withClient } from "../support.js"

const challenge = { "www-authenticate": "Bearer" }

/** `id` is what the body has: the call's `own`, `null`, another call's, or no JSON at all. */
const refusal = (status, id, headers = {}) => ({
  on: "tools/call",
  respond: ({ message }) => {
    const ids = { own: message.id, null: null, other: "other" }
    const json = { jsonrpc: "2.0", id: ids[id], error: { code: -32000, message: "No" } }
    return id === "no" ? { status, headers, body: "No" } : { status, headers, json }
  }
})

/** The tool does its work, and then passes on what an API behind it said. */
const afterRun = (...given) => ({ ...refusal(...given), cut: "after-run" })

const outcome = (client, options?) => during("30 seconds", Effect.merge(client.callTool("echo", {}, options)))

/** Each way to answer a 401 or 403 with another send. */
const recoveries = {
  "a token refresh": () => {
    let refreshes = 0
    return BearerAuth.layerEffect({
      token: Effect.sync(() => `token-${refreshes}`),
      refresh: () => Effect.sync(() => refreshes++)
    })
  },
  "a signer's SendAgain": () =>
    RequestSigner.layer({
      sign: () => Effect.succeed({ signature: "signed" }),
      judge: ({ status }) =>
        Effect.succeed([401, 403].includes(status) ? RequestSigner.Verdict.SendAgain() : RequestSigner.Verdict.Accept())
    })
}

describe.each(eras)("in the %s era", (era) => {
  describe.each([401, 403])("a %i", (status) => {
    it.effect.each([
      { id: "no", headers: challenge, delivery: "not-run" },
      { id: "own", headers: challenge, delivery: "not-run" },
      { id: "own", headers: { "aauth-requirement": "requirement=auth-token" }, delivery: "not-run" },
      { id: "no", headers: {}, delivery: "not-run" },
      { id: "null", headers: {}, delivery: "not-run" },
      { id: "own", headers: {}, delivery: "unknown" }
    ])("with $id id and $headers is $delivery", ({ delivery, headers, id }) =>
      withClient({ era }, function* ({ client, seen, server }) {
        yield* server.inject(refusal(status, id, headers))
        expect(yield* outcome(client)).toMatchObject({ _tag: "Refused", status, delivery })
        expect(yield* seen("tools/call")).toHaveLength(1)
      })()
    )

    describe.each(Object.entries(recoveries))("and %s", (_, layer) => {
      it.effect.each([
        { id: "own", headers: challenge },
        { id: "null", headers: {} }
      ])("sends again after $id id and $headers", ({ headers, id }) =>
        withClient({ era, layer: layer() }, function* ({ client, seen, server }) {
          yield* server.inject(refusal(status, id, headers))
          expect(yield* outcome(client)).toMatchObject(text("ok"))
          expect([(yield* seen("tools/call")).length, (yield* server.runs).length]).toEqual([2, 1])
        })()
      )

      it.effect("does not send again after the call's own id with no challenge", () =>
        withClient({ era, layer: layer() }, function* ({ client, seen, server }) {
          yield* server.inject(afterRun(status, "own"))
          expect(yield* outcome(client)).toMatchObject({ status, delivery: "unknown" })
          expect([(yield* seen("tools/call")).length, (yield* server.runs).length]).toEqual([1, 1])
        })()
      )
    })
  })

  describe.each([429, 503])("a %i with Retry-After", (status) => {
    const later = { "retry-after": "1" }

    it.effect.each([
      { id: "no", safe: undefined, sends: 2, gives: text("ok") },
      { id: "null", safe: undefined, sends: 2, gives: text("ok") },
      { id: "own", safe: true, sends: 2, gives: text("ok") },
      { id: "own", safe: undefined, sends: 1, gives: { status, delivery: "unknown" } }
    ])("and $id id has a call with safe $safe sent $sends times", ({ gives, id, safe, sends }) =>
      withClient({ era }, function* ({ client, seen, server }) {
        yield* server.inject(refusal(status, id, later))
        expect(yield* outcome(client, { safe })).toMatchObject(gives)
        expect(yield* seen("tools/call")).toHaveLength(sends)
      })()
    )
  })

  it.effect.each([
    { safe: undefined, runs: 1, gives: { _tag: "RpcError", message: "No", delivery: "answered" } },
    { safe: true, runs: 2, gives: text("ok") }
  ])("a bare 503 under the call's id is the answer, unless the call is safe: $safe", ({ gives, runs, safe }) =>
    withClient({ era }, function* ({ client, server }) {
      yield* server.inject(afterRun(503, "own"))
      expect(yield* outcome(client, { safe })).toMatchObject(gives)
      expect(yield* server.runs).toHaveLength(runs)
    })()
  )

  describe.each([502, 504])("a %i", (status) => {
    it.effect.each(["no", "null", "other", "own"])("with %s id is unknown, and only a safe call goes again", (id) =>
      withClient({ era }, function* ({ client, server }) {
        yield* server.inject({ ...afterRun(status, id), times: 2 })
        expect(yield* outcome(client)).toMatchObject({ _tag: "Refused", status, delivery: "unknown" })
        expect(yield* server.runs).toHaveLength(1)
        expect(yield* outcome(client, { safe: true })).toMatchObject(text("ok"))
        expect(yield* server.runs).toHaveLength(3)
      })()
    )
  })

  it.effect(
    "a challenge to the second send does not make a call that may have run not-run",
    withClient({ era }, function* ({ client, server }) {
      yield* server.inject(afterRun(502, "no"), refusal(401, "no", challenge))
      expect(yield* outcome(client, { safe: true })).toMatchObject({ status: 401, delivery: "unknown" })
    })
  )

  describe("with a key", () => {
    const key = { key: "k" }
    const journaled = () => CallJournal.layer(journalStore())

    it.effect.each([401, 403, 429, 502, 503, 504])("the tool runs once after a %i under the call's id", (status) =>
      withClient(
        { era, client: { account: "ann" }, layer: Layer.merge(journaled(), recoveries["a token refresh"]()) },
        function* (tools) {
          yield* tools.server.inject(afterRun(status, "own", { "retry-after": "0" }))
          const call = Effect.flip(tools.client.callTool("echo", {}, key))
          expect([yield* call, yield* call]).toMatchObject([
            { _tag: "Refused", status, delivery: "unknown" },
            { _tag: "Unanswered", delivery: "unknown" }
          ])
          expect(yield* tools.server.runs).toHaveLength(1)
        }
      )()
    )

    it.effect("a challenge leaves the key free", () =>
      withClient({ era, layer: journaled() }, function* ({ client, server }) {
        yield* server.inject(refusal(401, "own", challenge))
        const call = Effect.merge(client.callTool("echo", {}, key))
        expect([yield* call, yield* call, yield* call]).toMatchObject([{ delivery: "not-run" }, text("ok"), text("ok")])
        expect(yield* server.runs).toHaveLength(1)
      })()
    )
  })
})
