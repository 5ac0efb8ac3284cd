import { Effect, expect, Fiber, it, Latch, spaced, Stream, TestClock } from "#test/effect"
import { McpClient, McpWebhook, type Protocol } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { createHmac } from "node:crypto"
import { answer, count, paramsOf, pass, sent } from "../features/script.js"
import { now, offering, open, type Said, streaming } from "./streams.js"

const serving = (delivery: string, ...faults: Array<TestServer.Fault>) =>
  TestServer.layer(
    {
      capabilities: offering("events"),
      faults: [...faults, answer("events/list", () => ({ events: [{ name: "tick", delivery: [delivery] }] }))]
    },
    { reconnect: spaced(3, 1_000) }
  )

const active = (cursor: string | null): Said => ["events/active", { cursor, heartbeatMs: 1_000 }]
const event = (id: number, cursor: string | null = `c${id}`): Said => ["events/event", { eventId: `${id}`, cursor }]

/** Reads in the background. The list comes first, since loading the extension takes real time. */
const reading = (options?: McpClient.EventOptions, each: Effect.Effect<void> = Effect.void) =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    yield* client.listEvents
    const shown: Array<string> = []
    const note = (item: Protocol.EventItem) =>
      Effect.andThen(
        Effect.sync(() => shown.push(item._tag === "Event" ? item.eventId : item._tag)),
        each
      )
    return { shown, fiber: yield* Effect.forkChild(Stream.runForEach(client.events("tick", {}, options), note)) }
  })

const cursorsSent = (method: string) => Effect.map(sent(method), (all) => all.map((one) => paramsOf(one).cursor))

it.effect("reopens a stream that breaks or falls silent at its cursor, and drops what comes again", () =>
  Effect.gen(function* () {
    const { shown } = yield* reading()
    yield* pass(6_000, 500)
    expect(shown).toEqual(["Checkpoint", "1", "2", "Checkpoint", "3"])
    expect(yield* cursorsSent("events/stream")).toEqual([null, "c1", "later"])
  }).pipe(
    Effect.provide(
      serving(
        "push",
        streaming("events/stream", Stream.concat(now(active("c0"), event(1)), Stream.fail("cut"))),
        streaming("events/stream", open(active("c1"), event(1), event(2), ["events/heartbeat", { cursor: "later" }])),
        streaming("events/stream", open(active("later"), event(3)))
      )
    )
  )
)

it.effect("leaves a gap after an outage where the server cannot replay, and gives up when the budget is spent", () =>
  Effect.gen(function* () {
    const { fiber, shown } = yield* reading()
    yield* pass(6_000, 500)
    expect(shown).toEqual(["Checkpoint", "1", "Gap", "2"])
    expect(yield* Effect.flip(Fiber.join(fiber))).toMatchObject({ _tag: "Refused", status: 503 })
  }).pipe(
    Effect.provide(
      serving(
        "push",
        streaming("events/stream", now(active(null), event(1, null))),
        streaming("events/stream", now(active(null), event(2, null))),
        { on: "events/stream", times: Infinity, respond: { status: 503 } }
      )
    )
  )
)

it.effect("closes the stream of a reader that is far behind, and goes on from where that reader is", () => {
  const ids = Array.from({ length: 1_100 }, (_, n) => n + 1)
  const replay: TestServer.Fault = {
    on: "events/stream",
    times: Infinity,
    respond: (request) => {
      const after = Number(String(paramsOf(request).cursor ?? "c0").slice(1))
      const { respond } = streaming("", open(active(`c${after}`), ...ids.slice(after).map((id) => event(id))))
      return typeof respond === "function" ? respond(request) : {}
    }
  }
  return Effect.gen(function* () {
    const gate = yield* Latch.make()
    const { shown } = yield* reading({}, gate.await)
    const server = yield* TestServer.TestServer
    while (shown.length === 0 || (yield* server.connections) > 0) yield* Effect.yieldNow
    yield* gate.open
    while (shown.at(-1) !== "1100") yield* Effect.yieldNow
    expect(shown).toEqual(["Checkpoint", ...ids.map(String)])
    expect(yield* count("events/stream")).toBe(2)
  }).pipe(Effect.provide(serving("push", replay)))
})

it.effect("polls at once while there is more, and otherwise no faster than once a second", () => {
  const polls = [
    { events: [{ eventId: "1" }], cursor: "a", hasMore: true },
    { events: [{ eventId: "1" }], cursor: "a", hasMore: true, nextPollMs: 0 },
    { events: [{ eventId: "2" }, {}], cursor: "b", truncated: true, nextPollMs: 3_000 }
  ]
  return Effect.gen(function* () {
    const { shown } = yield* reading()
    yield* pass(4_000, 500)
    expect(shown).toEqual(["1", "Gap", "2", "Gap"])
    expect((yield* sent("events/poll")).map(({ at }) => at)).toEqual([0, 0, 1_000, 4_000])
  }).pipe(
    Effect.provide(
      serving(
        "poll",
        answer("events/poll", () => polls.shift() ?? { events: [], cursor: "b" })
      )
    )
  )
})

const cursor = { version: 1, name: "tick", arguments: {}, position: "a", seen: [] }

it.effect.each([
  { options: { cursor: JSON.stringify(cursor) }, says: "JSON.parse" },
  { options: { cursor: { ...cursor, version: 2 } }, says: "format 2" },
  { options: { cursor: { ...cursor, arguments: { a: 1 } } }, says: "other arguments" },
  { options: { mode: "push" }, says: 'only by "poll"' },
  { options: { maxAge: -1 }, says: "maxAge" }
])("does not subscribe, and says $says", ({ options, says }) =>
  Effect.gen(function* () {
    const { fiber } = yield* reading(options as McpClient.EventOptions)
    expect(yield* Effect.flip(Fiber.join(fiber))).toMatchObject({
      delivery: "not-run",
      message: expect.stringContaining(says)
    })
  }).pipe(Effect.provide(serving("poll")))
)

it.effect("sends nothing to a server without the extensions", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    const errors = [yield* Effect.flip(client.listEvents), yield* Effect.flip(client.listSkills)]
    expect(errors).toMatchObject([{ _tag: "Unsupported" }, { _tag: "Unsupported" }])
  }).pipe(Effect.provide(TestServer.layer({})))
)

it.effect("verifies a webhook's signature and age", () =>
  Effect.gen(function* () {
    const key = Buffer.alloc(32, 7)
    const secret = `whsec_${key.toString("base64")}`
    const body = `{ "type": "gap", "cursor": "é" }`
    const sign = (key: Buffer) => `v1,${createHmac("sha256", key).update(`m1.0.${body}`).digest("base64")}`
    const headers = {
      "Webhook-Id": "m1",
      "webhook-timestamp": "0",
      "webhook-signature": `${sign(Buffer.alloc(32))} ${sign(key)}`,
      "X-MCP-Subscription-Id": "s1"
    }
    const gap = { _tag: "Gap", cursor: "é", webhookId: "m1", subscriptionId: "s1" }
    expect(yield* McpWebhook.verify(secret, { headers, body })).toEqual(gap)
    expect(yield* McpWebhook.verify(`${secret}\n`, { headers: new Headers(headers), body: Buffer.from(body) })).toEqual(
      gap
    )
    const refusal = (...given: Parameters<typeof McpWebhook.verify>) =>
      Effect.map(Effect.flip(McpWebhook.verify(...given)), ({ message }) => message)
    expect(yield* refusal(secret, { headers, body: `${body} ` })).toContain("not signed")
    expect(yield* refusal(yield* McpWebhook.makeSecret, { headers, body })).toContain("not signed")
    expect(yield* refusal(secret, { headers: {}, body })).toContain("no webhook-id")
    expect(yield* refusal(secret, { headers, body: JSON.parse(body) })).toContain("as it arrived")
    expect(yield* refusal("hunter2", { headers, body })).toContain("whsec_")
    yield* TestClock.adjust(301_000)
    expect(yield* refusal(secret, { headers, body })).toContain("five minutes")
  })
)
