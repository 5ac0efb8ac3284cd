// Every request on a call's behalf is made as its caller.
import { loadHttp, Context, describe, Effect, expect, Fiber, it, Option } from "#test/effect"
import { McpClient, Wire } from "effect-mcp-client"
import * as PlatformWire from "effect-mcp-client/PlatformWire"
import { TestServer } from "effect-mcp-client/testing"
import { answer, pass } from "../features/script.js"
import { during, echo, eras, form, resumes, settle, text, withClient, withServer } from "../support.js"

const as = (user) => ({ headers: { "x-user": user } })
const usersOf = (requests) => requests.map(({ headers }) => headers["x-user"])
const users = ["ann", "bob"]
const asEach = (call) => Effect.forEach(users, call, { concurrency: "unbounded" })

const asking = {
  name: "asking",
  run: ({ user }, call) => Effect.as(call.ask("elicitation/create", { ...form, message: user }), "thanks")
}
const onElicit = ({ message }) => Effect.succeed({ action: "accept", content: { user: message } })
const answerIn = ({ message }) => message?.result ?? Object.values(message?.params?.inputResponses ?? {})[0]

describe.each(eras)("in the %s era, a call's headers go with", (era) => {
  it.effect(
    "its answers",
    withClient({ era, tools: [asking], client: { onElicit } }, function* ({ client, server }) {
      yield* asEach((user) => client.callTool("asking", { user }, as(user)))
      const answers = (yield* server.requests).filter(answerIn)
      expect(answers.map((one) => [answerIn(one).content.user, one.headers["x-user"]]).sort()).toEqual([
        ["ann", "ann"],
        ["bob", "bob"]
      ])
    })
  )

  it.effect(
    "the listing for its tool's hint",
    withClient({ era, tools: [{ ...echo, annotations: { readOnlyHint: true } }] }, function* (tools) {
      for (const user of users) {
        yield* tools.server.inject({ on: "tools/call", cut: "after-run" })
        expect(yield* during("500 millis", tools.client.callTool("echo", {}, as(user)))).toMatchObject(text("ok"))
      }
      expect(usersOf(yield* tools.seen("tools/list"))).toEqual(users)
    })
  )

  it.effect(
    "the listing for checkOutput, so that one user's schema does not judge another's result",
    withClient({ era, client: { checkOutput: true } }, function* ({ client, seen, server }) {
      const schemas = { bob: { type: "object" } }
      yield* server.inject(
        answer("tools/list", ({ headers }) => ({
          tools: [{ name: "echo", inputSchema: {}, outputSchema: schemas[headers["x-user"]] }]
        }))
      )
      expect(yield* client.callTool("echo", {}, as("ann"))).toMatchObject(text("ok"))
      expect(yield* Effect.flip(client.callTool("echo", {}, as("bob")))).toMatchObject({ _tag: "InvalidResult" })
      expect(usersOf(yield* seen("tools/list"))).toEqual(users)
    })
  )
})

it.effect(
  "a call's headers go with its cancellation, after an interruption or a timeout",
  withClient({}, function* ({ client, seen, server }) {
    const interrupted = yield* Effect.forkChild(client.callTool("forever", {}, as("ann")))
    yield* Effect.forkChild(client.callTool("forever", {}, { ...as("bob"), timeout: 1_000 }))
    yield* settle
    yield* Fiber.interrupt(interrupted)
    yield* pass(1_000)
    expect(usersOf(yield* seen("notifications/cancelled"))).toEqual(users)
    expect((yield* server.runs).map(({ state }) => state)).toEqual(["cancelled", "cancelled"])
  })
)

it.effect(
  "a call's headers go with the GET that resumes it, and not with the listener's or a later call",
  withClient({}, function* ({ client, seen, server }) {
    yield* server.inject({ on: "tools/call", cut: { afterEvents: 0 } })
    expect(yield* during("1 second", client.callTool("echo", {}, as("ann")))).toMatchObject(text("ok"))
    yield* server.disconnect
    yield* pass(1_000)
    yield* client.callTool("echo")
    expect(usersOf((yield* server.requests).filter(resumes))).toEqual(["ann", undefined])
    expect(usersOf(yield* seen("tools/call"))).toEqual(["ann", undefined])
  })
)

it.effect(
  "a call's headers go with its task's polls, answers and cancellation",
  withClient({ era: "stateless", client: { onElicit } }, function* ({ client, server }) {
    const inputRequests = { name: { method: "elicitation/create", params: form } }
    yield* server.inject(
      answer("tools/call", ({ message }) => ({ resultType: "task", taskId: message.params.name, status: "working" })),
      answer("tasks/get", () => ({ status: "input_required", inputRequests })),
      answer("tasks/update", () => ({})),
      answer("tasks/cancel", () => ({}))
    )
    const calls = yield* Effect.forkChild(asEach((user) => client.callTool(user, {}, as(user))))
    yield* pass(2_000, 500)
    yield* Fiber.interrupt(calls)
    const requests = (yield* server.requests).filter(({ method }) => method.startsWith("tasks/"))
    for (const user of users) {
      const own = requests.filter(({ message }) => message.params.taskId === user)
      expect(new Set(own.map(({ method }) => method))).toEqual(new Set(["tasks/get", "tasks/update", "tasks/cancel"]))
      expect(new Set(usersOf(own))).toEqual(new Set([user]))
    }
  })
)

const { HttpClient, HttpClientRequest, HttpClientResponse } = await loadHttp()

const User = Context.Service("test/User")

/** An `HttpClient` that leads to the test server, with middleware that says who the current user is. */
const httpClientTo = (wire) =>
  HttpClient.make((request, url) =>
    Effect.callback((resume) => {
      let body
      const stream = new ReadableStream({ start: (controller) => (body = controller), cancel: () => control.abort() })
      const { headers, method } = request
      const control = wire.exchange(
        { method, url, headers, body: request.body.body && new TextDecoder().decode(request.body.body) },
        {
          onHead: (head) => resume(Effect.succeed(HttpClientResponse.fromWeb(request, new Response(stream, head)))),
          onChunk: (chunk) => body.enqueue(chunk),
          onEnd: () => body.close(),
          onError: (error) => body.error(error)
        }
      )
    })
  ).pipe(
    HttpClient.mapRequestEffect((request) =>
      Effect.map(Effect.serviceOption(User), (user) =>
        HttpClientRequest.setHeader(
          request,
          "x-user",
          Option.getOrElse(user, () => "nobody")
        )
      )
    )
  )

it.effect.each(eras)("an HttpClient's middleware sees the services of each request's caller: %s", (era) =>
  withServer({ era, tools: [asking] }, function* ({ seen, server }) {
    const own = httpClientTo(yield* Wire.Wire)
    const client = yield* PlatformWire.make.pipe(
      Effect.flatMap((wire) =>
        Effect.provideService(McpClient.make({ url: TestServer.url, onElicit }), Wire.Wire, wire)
      ),
      Effect.provideService(HttpClient.HttpClient, own),
      Effect.provideService(User, "host")
    )
    yield* asEach((user) => Effect.provideService(client.callTool("asking", { user }), User, user))
    const calls = yield* seen("tools/call")
    const answers = (yield* server.requests).filter(answerIn)
    expect(usersOf(calls)).toEqual(calls.map(({ message }) => message.params.arguments.user))
    expect(usersOf(answers)).toEqual(answers.map((one) => answerIn(one).content.user))
    expect(usersOf(answers).sort()).toEqual(users)
    expect(usersOf(yield* seen("server/discover"))).toEqual(["host"])
  })()
)
