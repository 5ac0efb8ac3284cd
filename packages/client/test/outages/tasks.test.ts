// A poll that fails says nothing of its task.
import { describe, Effect, expect, Fiber, it } from "#test/effect"
import { answer, pass } from "../features/script.js"
import { form, hanging, text, withClient } from "../support.js"

const working = { taskId: "t", status: "working", pollIntervalMs: 1_000 }
const done = { ...working, status: "completed", result: text("done") }

const erring =
  (code) =>
  ({ message }) => ({ json: { jsonrpc: "2.0", id: message.id, error: { code, message: "Down" } } })

/** The first polls meet `faults`, and the rest get what `task` gives. */
const withTask = (task, faults, body) =>
  withClient(
    {
      era: "stateless",
      faults: [
        ...faults.map((fault) => ({ on: "tasks/get", ...fault })),
        answer("tools/call", () => ({ resultType: "task", ...working })),
        answer("tasks/get", task),
        answer("tasks/cancel", () => ({}))
      ]
    },
    body
  )

describe.each([
  { what: "a 404", respond: { status: 404, body: "Not Found" } },
  { what: "a page of HTML", respond: { headers: { "content-type": "text/html" }, body: "<h1>Back soon</h1>" } },
  { what: "error -32603", respond: erring(-32603) }
])("when polls get $what", ({ respond }) => {
  it.effect(
    "the task is followed to its result, and is neither cancelled nor started again",
    withTask(
      () => done,
      [{ respond, times: 4 }],
      function* ({ client, seen }) {
        const call = yield* Effect.forkChild(client.callTool("slow"))
        yield* pass(40_000, 1_000)
        expect(yield* Fiber.join(call)).toMatchObject(text("done"))
        const counts = yield* Effect.forEach(["tools/call", "tasks/get", "tasks/cancel"], seen)
        expect(counts.map(({ length }) => length)).toEqual([1, 5, 0])
      }
    )
  )

  it.effect(
    "for longer than the timeout, the call says why, and leaves the task running",
    withTask(
      () => done,
      [{ respond, times: Infinity }],
      function* ({ client, seen }) {
        const call = yield* Effect.forkChild(Effect.flip(client.callTool("slow", {}, { timeout: 10_000 })))
        yield* pass(15_000, 1_000)
        expect(yield* Fiber.join(call)).toMatchObject({
          _tag: "Timeout",
          delivery: "unknown",
          message: expect.stringContaining("The last poll failed")
        })
        expect(yield* seen("tasks/cancel")).toEqual([])
      }
    )
  )
})

it.effect(
  "a task that the server has forgotten ends the call at once, as one that may have run",
  withTask(
    () => done,
    [{ respond: erring(-32602) }],
    function* ({ client, seen }) {
      const call = yield* Effect.forkChild(Effect.flip(client.callTool("slow")))
      yield* pass(1_000)
      expect(yield* Fiber.join(call)).toMatchObject({ code: -32602, delivery: "unknown" })
      expect(yield* seen("tasks/cancel")).toEqual([])
    }
  )
)

it.effect("a task that fails while its question is open interrupts the handler, and gives its own error", () => {
  const person = hanging()
  const inputRequests = { name: { method: "elicitation/create", params: form } }
  let task = { ...working, status: "input_required", inputRequests }
  return withTask(
    () => task,
    [],
    function* ({ client, seen }) {
      const call = yield* Effect.forkChild(Effect.flip(client.callTool("slow", {}, { onElicit: () => person.wait })))
      yield* pass(3_000, 1_000)
      expect(person).toMatchObject({ reached: true, interrupted: false })
      task = { ...working, status: "failed", error: { code: -32000, message: "Nobody answered" } }
      yield* pass(1_000)
      expect(yield* Fiber.join(call)).toMatchObject({ _tag: "RpcError", message: "Nobody answered" })
      expect([person.interrupted, yield* seen("tasks/update")]).toEqual([true, []])
    }
  )()
})
