// Time and faults, against a scripted server. packages/interop/test/tasks.test.ts has the official one.
import { Effect, expect, Fiber, it } from "#test/effect"
import { McpClient, type Protocol } from "effect-mcp-client"
import { TestServer } from "effect-mcp-client/testing"
import { answer, count, paramsOf, pass, sent, settle } from "./script.js"

const taskId = "task-1"
const handle = { version: 1, taskId, origin: "http://mcp.test" } as const
const working = { status: "working", pollIntervalMs: 1_000 }
const done = { status: "completed", result: { content: [{ type: "text", text: "done" }] } }
const question = { method: "elicitation/create", params: { message: "Name?", requestedSchema: {} } }
const asking = { ...working, status: "input_required", inputRequests: { name: question } }

/** Each poll gets the next of `states`, and the last from then on. */
const serving = (
  states: Array<Protocol.JsonObject>,
  options?: Partial<McpClient.Options>,
  first: Array<TestServer.Fault> = []
) => {
  let polls = 0
  const faults = [
    ...first,
    answer("tools/call", () => ({ resultType: "task", taskId, ...working })),
    answer("tasks/get", () => ({ taskId, ...states[Math.min(polls++, states.length - 1)] })),
    answer("tasks/update", () => ({})),
    answer("tasks/cancel", () => ({}))
  ]
  return TestServer.layer({ faults }, options)
}

const call = (options?: McpClient.CallOptions) =>
  Effect.forkChild(Effect.flatMap(McpClient.McpClient, (client) => client.callTool("slow", {}, options)))

const failure = <A, E>(fiber: Fiber.Fiber<A, E>) => Effect.flip(Fiber.join(fiber))

it.effect.each([
  { options: {}, extensions: { "io.modelcontextprotocol/tasks": {} } },
  {
    options: { capabilities: { extensions: { "a/b": {} } } },
    extensions: { "io.modelcontextprotocol/tasks": {}, "a/b": {} }
  },
  { options: { tasks: false }, extensions: undefined }
])("declares $extensions", ({ extensions, options }) =>
  Effect.gen(function* () {
    yield* (yield* McpClient.McpClient).callTool("echo")
    const [request] = yield* sent("tools/call")
    expect(paramsOf(request)._meta?.["io.modelcontextprotocol/clientCapabilities"]).toEqual({ extensions })
  }).pipe(Effect.provide(TestServer.layer({ tools: [{ name: "echo" }] }, options)))
)

it.effect("polls at the server's pace, past the idle timeout, with the call's headers", () =>
  Effect.gen(function* () {
    const statuses: Array<unknown> = []
    const onTask = ({ status, statusMessage }: Protocol.Task) =>
      Effect.sync(() => statuses.push(statusMessage ?? status))
    const fiber = yield* call({ timeout: 2_000, headers: { "x-user": "one" }, onTask })
    yield* pass(8_000, 500)
    expect(yield* Fiber.join(fiber)).toEqual(done.result)
    const polls = yield* sent("tasks/get")
    expect(polls.map(({ at }) => at)).toEqual([1_000, 2_000, 7_000])
    expect(polls[2]?.headers).toMatchObject({ "mcp-name": taskId, "x-user": "one" })
    expect(statuses).toEqual(["working", "Half", "completed"])
    expect(yield* count("tasks/cancel")).toBe(0)
  }).pipe(Effect.provide(serving([working, { ...working, pollIntervalMs: 5_000, statusMessage: "Half" }, done])))
)

it.effect("does not spin when the server suggests no pause", () =>
  Effect.gen(function* () {
    yield* call()
    yield* pass(1_000)
    yield* pass(100, 10)
    expect(yield* count("tasks/get")).toBe(11)
  }).pipe(Effect.provide(serving([{ ...working, pollIntervalMs: 0 }])))
)

it.effect("asks a person once, however long they take, though the question lingers and the answer is lost", () => {
  let asked = 0
  const onElicit = () =>
    Effect.delay(
      Effect.sync(() => (asked++, { action: "decline" as const })),
      10_000
    )
  return Effect.gen(function* () {
    const fiber = yield* call({ timeout: 2_000 })
    yield* pass(16_000, 500)
    expect(yield* Fiber.join(fiber)).toEqual(done.result)
    expect(asked).toBe(1)
    const answers = (yield* sent("tasks/update")).map((request) => paramsOf(request).inputResponses)
    expect(answers).toEqual(Array(2).fill({ name: { action: "decline" } }))
  }).pipe(
    Effect.provide(
      serving([...Array(13).fill(asking), done], { onElicit }, [{ on: "tasks/update", cut: "before-run" }])
    )
  )
})

it.effect("rides out an outage longer than the retry budget, and runs the tool once", () =>
  Effect.gen(function* () {
    const fiber = yield* call({ safe: false })
    yield* pass(30_000, 500)
    expect(yield* Fiber.join(fiber)).toEqual(done.result)
    expect(yield* count("tools/call")).toBe(1)
  }).pipe(Effect.provide(serving([done], {}, [{ on: "tasks/get", cut: "connect", times: 15 }])))
)

it.effect.each([
  { why: "maxTimeout", states: [working], options: { maxTimeout: 3_500 }, error: { _tag: "Timeout" }, cancels: true },
  { why: "a question with no handler", states: [asking], error: { _tag: "RpcError", code: -32601 }, cancels: true },
  { why: "a long outage", states: [working], options: { timeout: 3_000 }, down: true, error: { _tag: "Timeout" } },
  {
    why: "an unknown status",
    states: [{ status: "paused" }],
    options: { timeout: 3_000 },
    error: { message: expect.stringContaining('"paused"') }
  }
])(
  "gives up after $why, and cancels the task unless only its polls failed",
  ({ cancels, down, error, options, states }) =>
    Effect.gen(function* () {
      const fiber = yield* call(options)
      yield* pass(5_000, 500)
      expect(yield* failure(fiber)).toMatchObject({ ...error, delivery: "unknown" })
      expect((yield* sent("tasks/cancel")).map((request) => paramsOf(request).taskId)).toEqual(cancels ? [taskId] : [])
    }).pipe(Effect.provide(serving(states, {}, down ? [{ on: "tasks/get", cut: "connect", times: Infinity }] : [])))
)

it.effect.each([
  {
    state: { status: "failed", error: { code: -32005, message: "Out of disk", data: 1 } },
    error: { _tag: "RpcError", code: -32005, message: "Out of disk", data: 1, delivery: "answered" }
  },
  { state: { status: "failed", statusMessage: "Crashed" }, error: { _tag: "RpcError", message: "Crashed" } },
  { state: { status: "cancelled" }, error: { _tag: "Unanswered", delivery: "unknown" } },
  { state: { status: "completed" }, error: { _tag: "InvalidResult" } }
])("fails with $error._tag for $state, with nothing to cancel", ({ error, state }) =>
  Effect.gen(function* () {
    const fiber = yield* call()
    yield* pass(1_000)
    expect(yield* failure(fiber)).toMatchObject(error)
    expect(yield* count("tasks/cancel")).toBe(0)
  }).pipe(Effect.provide(serving([state])))
)

it.effect("ends an interruption within closeTimeout when the cancellation hangs", () =>
  Effect.gen(function* () {
    const fiber = yield* call()
    yield* settle
    const interrupting = yield* Effect.forkChild(Fiber.interrupt(fiber))
    yield* pass(2_000)
    yield* Fiber.join(interrupting)
    expect([yield* count("tasks/cancel"), yield* count("notifications/cancelled")]).toEqual([1, 0])
  }).pipe(Effect.provide(serving([working], {}, [{ on: "tasks/cancel", delay: "1 hour" }])))
)

it.effect("follows a task that comes after a round of input, and fetches one that is born complete", () =>
  Effect.gen(function* () {
    expect(yield* Fiber.join(yield* call())).toEqual(done.result)
  }).pipe(
    Effect.provide(
      serving([done], {}, [
        answer("tools/call", () => ({ resultType: "input_required", requestState: "s" }), { times: 1 }),
        answer("tools/call", () => ({ resultType: "task", taskId, status: "completed" }))
      ])
    )
  )
)

it.effect("refuses a task for any other method", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    expect((yield* Effect.flip(client.getPrompt("p")))._tag).toBe("InvalidResult")
  }).pipe(Effect.provide(serving([], {}, [answer("prompts/get", () => ({ resultType: "task", taskId, ...working }))])))
)

it.effect("gives a handle, and leaves the task running when a wait for it is given up", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    expect(yield* client.startTool("slow")).toStrictEqual({ _tag: "Task", handle })
    const waiting = yield* Effect.forkChild(client.awaitTask(handle))
    yield* Effect.andThen(settle, Fiber.interrupt(waiting))
    expect([yield* count("tasks/get"), yield* count("tasks/cancel")]).toEqual([1, 0])
  }).pipe(Effect.provide(serving([working])))
)

it.effect.each([
  { given: JSON.stringify(handle), says: /JSON\.parse/ },
  { given: { ...handle, version: 2 }, says: /format 2/ },
  { given: { _tag: "Task", handle }, says: /not a task handle/ },
  { given: null, says: /not a task handle/ },
  { given: { ...handle, origin: "https://other.test" }, says: /started at https:\/\/other\.test/ }
])("sends nothing for the handle $given", ({ given, says }) =>
  Effect.gen(function* () {
    const error = yield* Effect.flip((yield* McpClient.McpClient).awaitTask(given as Protocol.TaskHandle))
    expect(error).toMatchObject({ _tag: "InvalidOption", delivery: "not-run", message: expect.stringMatching(says) })
    expect(yield* count("tasks/get")).toBe(0)
  }).pipe(Effect.provide(serving([done])))
)

it.effect("has no tasks in the session era", () =>
  Effect.gen(function* () {
    const client = yield* McpClient.McpClient
    expect(paramsOf((yield* sent("initialize"))[0]).capabilities).toEqual({})
    expect((yield* client.startTool("echo"))._tag).toBe("Done")
    expect((yield* Effect.flip(client.getTask(handle)))._tag).toBe("Unsupported")
  }).pipe(Effect.provide(TestServer.layer({ era: "session", tools: [{ name: "echo" }] })))
)
