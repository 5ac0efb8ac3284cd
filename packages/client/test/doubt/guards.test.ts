// Rules for doubt that another rule usually hides. Each case takes that other rule out of play.
import { describe, Effect, expect, it } from "#test/effect"
import { RequestSigner } from "effect-mcp-client"
import { breaks, during, echo, ends, event, gap, hear, log, replyTo, resumes, text, withClient } from "../support.js"

describe("a lost session is a gap, though no listener reopens to say so", () => {
  for (const [why, options] of Object.entries({
    "the client does not listen": { client: { listen: false } },
    "the server has no stream": { faults: [{ on: "GET", times: Infinity, respond: { status: 405 } }] }
  })) {
    it.effect(
      why,
      withClient(options, function* ({ client, seen, server }) {
        const heard = yield* hear(client)
        yield* during("1 second", client.ping)
        expect(heard).toEqual([])
        yield* server.expireSessions
        yield* during("1 second", client.ping)
        expect([heard, (yield* seen("initialize")).length]).toEqual([[gap], 2])
      })
    )
  }
})

describe("a call's stream that is resumed", () => {
  for (const [how, ids, told] of [
    ["is a gap if an id stood for two events before the break", ["x", "y", "x", "z"], [gap]],
    ["is no gap if each event had an id of its own", ["x", "y", "u", "z"], []]
  ]) {
    it.effect(
      how,
      withClient({ client: { listen: false } }, function* ({ client, server }) {
        const heard = yield* hear(client)
        let call
        yield* server.inject(
          { on: "tools/call", respond: (r) => ((call = r), breaks(...ids.map((id, n) => event(log(n), id)))) },
          { on: resumes, respond: () => ends(event(log(4), "v"), event(replyTo(call), "w")) }
        )
        expect(yield* during("5 seconds", client.callTool("echo"))).toEqual(text("ok"))
        expect(heard).toEqual([0, 1, 2, 3, ...told, 4])
      })
    )
  }
})

describe("a hint that the listener vouches for, and that the server has since withdrawn", () => {
  const hinted = { name: "pay", inputSchema: {}, annotations: { idempotentHint: true } }

  for (const [how, era, runs] of [
    ["lapses when a session's call stream breaks, since the change may have been announced there", "session", 1],
    ["stands in the stateless era, where only the listener announces changes", "stateless", 2]
  ]) {
    it.effect(
      how,
      withClient({ era, tools: [{ ...echo, name: "pay" }] }, function* ({ client, server }) {
        yield* client.subscribe
        yield* server.inject({ on: "tools/list", respond: (r) => ({ json: replyTo(r, { tools: [hinted] }) }) })
        yield* client.listTools
        yield* server.inject({ on: "tools/call", cut: "after-run", respond: breaks(event(log("paying"))) })
        yield* during("30 seconds", Effect.ignore(client.callTool("pay")))
        expect(yield* server.runs).toHaveLength(runs)
      })
    )
  }
})

describe("a refusal of a later HTTP request says nothing of the first", () => {
  const layer = RequestSigner.layer({
    sign: () => Effect.succeed({}),
    judge: ({ status }, { request }) =>
      Effect.succeed(
        status === 202 && request.body?.includes("tools/call")
          ? RequestSigner.Verdict.Poll({ location: "/pending", awaitsPerson: false })
          : RequestSigner.Verdict.Accept()
      )
  })

  it.effect(
    "a call whose poll is turned away is not sent again",
    withClient({ era: "stateless", layer }, function* ({ client, server }) {
      yield* server.inject(
        { on: "tools/call", cut: "after-run", respond: { status: 202 } },
        { on: "GET", respond: { status: 429 } }
      )
      const outcome = yield* during("30 seconds", Effect.merge(client.callTool("echo")))
      expect([outcome.delivery, (yield* server.runs).length]).toEqual(["unknown", 1])
    })
  )
})
