import { Effect, expect, Fiber, it, Stream } from "#test/effect"
import { McpClient } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { answer, count, paramsOf, pass, sent } from "../features/script.js"
import { now, open, type Said, streaming } from "./streams.js"

const taskId = "task-1"
const working = { taskId, status: "working", pollIntervalMs: 1_000 }
const result = { content: [{ type: "text", text: "done" }] }
const done = { taskId, status: "completed", result }
const agreed: Said = ["subscriptions/acknowledged", { notifications: { taskIds: [taskId] } }]
const later = (millis: number, then: Stream.Stream<Said>) =>
  Stream.concat(Stream.fromEffectDrain(Effect.sleep(millis)), then)

/** The task is found complete from the poll with the number `last` on. */
const serving = (said: Stream.Stream<Said> | undefined, last: number, options?: Partial<McpClient.Options>) => {
  let polls = 0
  const faults = [
    answer("tools/call", () => ({ resultType: "task", ...working })),
    answer("tasks/get", () => (++polls >= last ? done : working)),
    ...(said ? [streaming("subscriptions/listen", said)] : [])
  ]
  return TestServer.layer({ faults }, options)
}

const call = Effect.forkChild(Effect.flatMap(McpClient.McpClient, (client) => client.callTool("slow")))
const pollTimes = Effect.map(sent("tasks/get"), (polls) => polls.map(({ at }) => at))

it.effect("takes a task's changes and its result from notifications, and closes their stream", () =>
  Effect.gen(function* () {
    const fiber = yield* call
    yield* pass(21_000, 1_000)
    expect(yield* Fiber.poll(fiber)).toMatchObject({ value: { value: result } })
    expect(yield* pollTimes).toEqual([0])
    expect(yield* (yield* TestServer.TestServer).connections).toBe(0)
  }).pipe(
    Effect.provide(
      serving(Stream.concat(now(agreed, ["tasks", working]), later(20_000, open(["tasks", done]))), Infinity)
    )
  )
)

it.effect.each([
  { what: "agrees and announces nothing", said: open(agreed), times: [0, 1_000, 2_000, 4_000, 8_000] },
  {
    what: "announces an end without its result",
    said: Stream.concat(now(agreed), later(500, open(["tasks", { taskId, status: "completed" }]))),
    times: [0, 500]
  },
  {
    what: "ends the stream",
    said: Stream.concat(now(agreed, ["tasks", working]), later(500, now())),
    times: [0, 500, 1_500]
  }
])("polls a server that $what", ({ said, times }) =>
  Effect.gen(function* () {
    yield* call
    yield* pass(8_000, 500)
    expect(yield* pollTimes).toEqual(times)
  }).pipe(Effect.provide(serving(said, times.length)))
)

it.effect.each([
  { options: {}, listens: 1 },
  { options: { listen: false }, listens: 0 }
])("asks $listens times for notifications that the server declines", ({ listens, options }) =>
  Effect.gen(function* () {
    for (let n = 0; n < 2; n++) yield* Effect.andThen(call, pass(1_000))
    expect([yield* count("subscriptions/listen"), yield* count("tasks/get")]).toEqual([listens, 2])
  }).pipe(Effect.provide(serving(undefined, 1, options)))
)

it.effect("follows no task with tasks: false", () =>
  Effect.gen(function* () {
    const error = yield* Effect.flip((yield* McpClient.McpClient).callTool("slow"))
    expect(error).toMatchObject({ _tag: "InvalidResult", result: { taskId } })
    expect(yield* count("tasks/get")).toBe(0)
  }).pipe(Effect.provide(serving(undefined, 1, { tasks: false })))
)

const refusal = { isError: true, content: [{ type: "text", text: "MCP error -32601: Needs a task" }] }

const inSession = (taskSupport: "required" | "optional", options?: Partial<McpClient.Options>) =>
  TestServer.layer(
    {
      era: "session",
      capabilities: { tools: {}, tasks: { requests: { tools: { call: {} } } } },
      tools: [{ name: "slow", execution: { taskSupport } }],
      faults: [
        answer("tools/call", (request) => (paramsOf(request).task ? { task: { taskId, status: "failed" } } : refusal)),
        answer("tasks/get", () => ({ taskId, status: "failed" })),
        answer("tasks/result", () => ({ ...result, isError: true }))
      ]
    },
    options
  )

it.effect.each([
  { support: "required", listed: true, asked: [true] },
  { support: "required", listed: false, asked: [false, true] },
  { support: "required", listed: false, asked: [false], options: { trustHints: false } },
  { support: "optional", listed: false, asked: [false] }
] as const)("in a session, asks for a task only where a list requires one (%#)", (given) =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    if (given.listed) yield* client.listTools
    expect(yield* client.callTool("slow")).toEqual(given.asked.at(-1) ? { ...result, isError: true } : refusal)
    expect((yield* sent("tools/call")).map((request) => "task" in paramsOf(request))).toEqual(given.asked)
  }).pipe(Effect.provide(inSession(given.support, "options" in given ? given.options : {})))
)
