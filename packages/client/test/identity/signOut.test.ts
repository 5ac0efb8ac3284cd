// What belonged to a user ends with their sign-in, and the client goes on for the next.
import { describe, Effect, expect, Fiber, it, Queue, Stream } from "#test/effect"
import { McpClient, SseTransport } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { greeting } from "../doubt/channel.js"
import { pass, settle } from "../features/script.js"
import { eras, event, eventStream, gap, hear, log, replyTo, text, withClient, withServer } from "../support.js"
import { signedIn, userOf } from "./users.js"

const asAnn = (options, body) =>
  Effect.suspend(() => {
    const user = signedIn("ann")
    return withClient({ ...options, layer: user.layer }, function* (tools) {
      yield* settle
      yield* body({ ...tools, user })
    })()
  })

const resources = ["ann", "bob"].map((name) => ({ uri: `file:///${name}`, name, text: "" }))
const sessionOf = ({ headers }) => headers["mcp-session-id"]
const changed = "notifications/tools/list_changed"

describe.each(eras)("in the %s era", (era) => {
  it.effect("a sign-out ends the calls under way, and gives a gap", () =>
    asAnn({ era }, function* ({ client, server, user }) {
      const heard = yield* hear(client)
      const call = yield* Effect.forkChild(Effect.flip(client.callTool("forever")))
      yield* settle
      user.here(undefined)
      yield* settle
      expect(yield* Fiber.poll(call)).toMatchObject({
        value: { value: { _tag: "Authorization", code: "sign_in_required", delivery: "unknown" } }
      })
      expect([heard, yield* server.runs, yield* server.connections]).toMatchObject([[gap], [{ state: "cancelled" }], 0])
    })
  )

  it.effect("what comes on a stream after another process has signed out is not passed on", () =>
    asAnn({ era }, function* ({ client, server, user }) {
      const heard = yield* hear(client)
      const announce = Effect.all([pass(1_000), server.notify(changed), settle])
      yield* announce
      user.elsewhere(undefined)
      yield* announce
      expect(heard).toEqual([changed, gap])
    })
  )

  it.effect("the next user is subscribed only to what they ask for", () =>
    asAnn({ era, resources }, function* ({ client, server, user }) {
      yield* client.subscribeResource("file:///ann")
      user.here("bob")
      yield* pass(5_000, 1_000)
      yield* client.subscribeResource("file:///bob")
      const bobs = (yield* server.requests).filter((one) => userOf(one) === "bob-1")
      expect(JSON.stringify(bobs.map(({ message }) => message)).match(/file:[/\w]+/g)).toEqual(["file:///bob"])
    })
  )

  it.effect("the next user gets none of the last one's cookies", () =>
    asAnn({ era }, function* ({ client, seen, server, user }) {
      yield* server.inject({ on: "tools/call", respond: (call) => ({ json: replyTo(call), cookies: ["user=ann"] }) })
      yield* Effect.repeatN(client.callTool("echo"), 1)
      user.here("bob")
      yield* settle
      yield* client.callTool("echo")
      expect((yield* seen("tools/call")).map(({ headers }) => headers.cookie)).toEqual([
        undefined,
        "user=ann",
        undefined
      ])
    })
  )

  it.effect("a new token of the same sign-in ends nothing", () =>
    asAnn({ era }, function* ({ client, server, user }) {
      const heard = yield* hear(client)
      yield* Effect.forkChild(client.callTool("forever"))
      yield* settle
      user.here("ann")
      user.token = "ann-2"
      yield* client.callTool("echo")
      yield* settle
      expect([heard, yield* server.runs]).toMatchObject([[], [{ state: "running" }, { state: "done" }]])
    })
  )
})

it.effect("a sign-out ends the session with the token that it had, and opens no other", () =>
  asAnn({}, function* ({ seen, server, user }) {
    const [listener] = yield* seen("GET")
    const before = (yield* server.requests).length
    user.here(undefined)
    yield* pass(60_000, 10_000)
    const since = (yield* server.requests).slice(before)
    expect(since.map((one) => [one.verb, userOf(one), sessionOf(one)])).toEqual([
      ["DELETE", "ann-1", sessionOf(listener)]
    ])
    expect(yield* server.connections).toBe(0)
  })
)

it.effect.each(["here", "elsewhere"])("a user who signs in %s gets a new session", (where) =>
  asAnn({}, function* ({ client, seen, server, user }) {
    const [anns] = yield* seen("GET")
    user[where]("bob")
    const call = yield* Effect.forkChild(client.callTool("echo"))
    yield* pass(2_000, 500)
    expect(yield* Fiber.join(call)).toMatchObject(text("ok"))
    const bobs = (yield* server.requests).filter((one) => userOf(one) === "bob-1")
    expect(bobs.map(sessionOf)).not.toContain(sessionOf(anns))
    expect((yield* seen("DELETE")).map(userOf)).toEqual(["ann-1"])
  })
)

it.effect("what nobody had read is not left for the next user", () =>
  asAnn({}, function* ({ client, server, user }) {
    yield* Effect.andThen(server.notify("notifications/message", { level: "info", data: "for ann" }), settle)
    user.here("bob")
    yield* settle
    const heard = yield* hear(client)
    yield* settle
    expect(heard).toEqual([gap])
  })
)

it.effect(
  "over HTTP+SSE too, what comes after another process has signed out is not passed on",
  withServer({}, function* ({ server }) {
    const [user, events] = [signedIn("ann"), yield* Queue.unbounded()]
    const accept = (request) => {
      if (request.method === "initialize") Queue.offerUnsafe(events, event(replyTo(request, greeting)))
      return { status: 202 }
    }
    yield* Queue.offer(events, "event: endpoint\ndata: /mcp\n\n")
    yield* server.inject(
      { on: "GET", respond: { headers: eventStream, body: Stream.fromQueue(events) } },
      { on: "POST", times: Infinity, respond: accept }
    )
    const transport = yield* Effect.provide(SseTransport.make({ url: TestServer.url }), user.layer)
    const heard = yield* hear(yield* Effect.provide(McpClient.makeTransport({ era: "session" }), transport))
    const say = (data) => Effect.all([pass(1_000), Queue.offer(events, event(log(data))), settle])
    yield* say("before")
    user.elsewhere(undefined)
    yield* say("after")
    expect(heard).toEqual(["before", gap])
  })
)
