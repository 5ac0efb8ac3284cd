// `resumeTool` while a person is at a URL that they have accepted.
import { Effect, expect, Fiber, it } from "#test/effect"
import { answer, pass } from "../features/script.js"
import { text, withClient } from "../support.js"

const visit = { method: "elicitation/create", params: { mode: "url", message: "Pay", url: "https://bank.test/pay" } }
const unpaid = { resultType: "input_required", requestState: "unpaid" }

/** The server goes on asking until `pay` is called. The body starts five seconds after the acceptance. */
const atTheBank = (options, body) =>
  withClient({ era: "stateless" }, function* (tools) {
    const { client, server } = tools
    let result = { ...unpaid, inputRequests: { visit } }
    let fault
    yield* server.inject({
      on: "tools/call",
      times: Infinity,
      respond: (request) => fault ?? answer("", () => result).respond(request)
    })
    const { handle } = yield* client.startTool("buy", {}, { questions: "return" })
    result = unpaid
    const call = yield* Effect.forkChild(
      Effect.merge(client.resumeTool(handle, { visit: { action: "accept" } }, options))
    )
    yield* pass(5_000, 1_000)
    yield* body({
      call,
      pay: () => (result = text("paid")),
      respond: (response) => (fault = response),
      rounds: Effect.map(tools.seen("tools/call"), ({ length }) => length)
    })
  })

const paid = { _tag: "Done", result: text("paid") }

it.effect(
  "waits for longer than its timeout, and for more than the limit of rounds",
  atTheBank({ timeout: 10_000 }, function* ({ call, pay, rounds }) {
    yield* pass(90_000, 3_000)
    expect(Fiber.pollUnsafe(call)).toBeUndefined()
    expect(yield* rounds).toBeGreaterThan(32)
    pay()
    yield* pass(1_000)
    expect(yield* Fiber.join(call)).toMatchObject(paid)
  })
)

it.effect(
  "outlasts a 404",
  atTheBank({}, function* ({ call, pay, respond, rounds }) {
    const before = yield* rounds
    respond({ status: 404, body: "Not Found" })
    yield* pass(20_000, 1_000)
    expect(yield* rounds).toBeGreaterThan(before + 2)
    respond(undefined)
    pay()
    yield* pass(10_000, 1_000)
    expect(yield* Fiber.join(call)).toMatchObject(paid)
  })
)

it.effect.each([500, 502])("does not send a round again after a %i, since it may have finished the work", (status) =>
  atTheBank({}, function* ({ call, respond, rounds }) {
    const before = yield* rounds
    respond({ status })
    yield* pass(20_000, 1_000)
    expect(yield* Fiber.join(call)).toMatchObject({ _tag: "Refused", status, delivery: "unknown" })
    expect(yield* rounds).toBe(before + 1)
  })()
)

it.effect(
  "sends such a round again for a call that is safe",
  atTheBank({ safe: true }, function* ({ call, pay, respond }) {
    respond({ status: 502 })
    yield* pass(20_000, 1_000)
    respond(undefined)
    pay()
    yield* pass(20_000, 1_000)
    expect(yield* Fiber.join(call)).toMatchObject(paid)
  })
)
