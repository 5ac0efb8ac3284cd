import { Effect, Fiber, Redacted, Stream } from "effect"
import { TestClock } from "effect/testing"
import { McpClient, McpWebhook } from "effect-mcp-client/v4"
import { TestServer } from "effect-mcp-client/v4/testing"
import { createHmac } from "node:crypto"
import { expect, it } from "vitest"
import { run } from "./support.js"

const answer = (on: string, result: object): TestServer.Fault => ({
  on,
  times: Infinity,
  respond: ({ message }) => ({ json: { jsonrpc: "2.0", id: message?.id, result } })
})

const skill = { uri: "skill://pdf/SKILL.md", frontmatter: { name: "pdf", description: "Forms" }, resources: "dynamic" }
const text = "---\nname: pdf\ndescription: Forms\n---\nBody"

const server = TestServer.layer({
  capabilities: {
    resources: {},
    extensions: { "io.modelcontextprotocol/skills": {}, "io.modelcontextprotocol/events": {} }
  },
  resources: [{ uri: skill.uri, name: "pdf", text }],
  faults: [
    answer("skills/list", { skills: [skill] }),
    answer("events/list", { events: [{ name: "tick", delivery: ["poll", "webhook"] }] }),
    answer("events/poll", { events: [{ eventId: "1", name: "tick", data: {} }], cursor: "c1", nextPollMs: 1 }),
    answer("events/subscribe", { id: "s1", refreshBefore: null, cursor: null })
  ]
})

const sent = (wanted: string) =>
  TestServer.TestServer.use(({ requests }) =>
    Effect.map(requests, (all) => all.filter(({ method }) => method === wanted))
  )

const test = (body: (client: McpClient.McpClient) => Generator) => () =>
  McpClient.McpClient.use((client) => Effect.gen(() => body(client))).pipe(
    Effect.provide(server),
    Effect.provide(TestClock.layer()),
    run
  )

it(
  "lists and reads skills",
  test(function* (client) {
    const [listed] = yield* client.listSkills
    expect(yield* client.readSkill(listed)).toMatchObject({ text })
  })
)

it(
  "gives events as a Stream, which polls by the TestClock until it is interrupted",
  test(function* (client) {
    const ids: Array<string> = []
    yield* client.listEvents
    const fiber = yield* client.events("tick", {}, { minPollInterval: "10 seconds" }).pipe(
      Stream.runForEach((item) => Effect.sync(() => item._tag === "Event" && ids.push(item.eventId))),
      Effect.forkChild
    )
    yield* TestClock.adjust("25 seconds")
    yield* Fiber.interrupt(fiber)
    yield* TestClock.adjust("25 seconds")
    expect([ids, (yield* sent("events/poll")).map(({ at }) => at)]).toEqual([["1"], [0, 10_000, 20_000]])
    expect(yield* Effect.flip(Stream.runDrain(client.events("tock")))).toMatchObject({ _tag: "InvalidOption" })
  })
)

it(
  "subscribes a webhook, and verifies what is posted to it",
  test(function* (client) {
    const secret = yield* McpWebhook.makeSecret
    yield* client.subscribeWebhook("tick", {}, { url: "https://app.test/hook", secret, ttl: "5 minutes", cursor: "c1" })
    const [{ message }] = yield* sent("events/subscribe")
    expect(message.params).toMatchObject({ ttlMs: 300_000, cursor: "c1", delivery: { secret: Redacted.value(secret) } })

    const body = JSON.stringify({ eventId: "1", name: "tick", data: {}, cursor: null })
    const key = Buffer.from(Redacted.value(secret).replace("whsec_", ""), "base64")
    const headers = {
      "webhook-id": "m1",
      "webhook-timestamp": "0",
      "webhook-signature": `v1,${createHmac("sha256", key).update(`m1.0.${body}`).digest("base64")}`,
      "x-mcp-subscription-id": "s1"
    }
    expect(yield* McpWebhook.verify(secret, { headers, body })).toMatchObject({ _tag: "Event", eventId: "1" })
    const forged = McpWebhook.verify(secret, { headers, body: `${body} ` })
    expect(yield* Effect.flip(forged)).toMatchObject({ _tag: "Authorization" })
  })
)
