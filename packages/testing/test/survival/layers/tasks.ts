/** The server's tasks, in both eras. `TestServer` has none, so these answer in its place. */
import type { Protocol } from "effect-mcp-client"
import type { TestServer } from "effect-mcp-client/testing"
import type { Run, Story } from "./story.js"

interface Task {
  readonly run: Run
  readonly doneAt: number
  readonly result: Protocol.CallToolResult
  asks: boolean
  cancelled?: boolean
}

export const form = (job: string) => ({ message: job, requestedSchema: { type: "object", properties: {} } })

export const reply = ({ message }: TestServer.Request, result: object): TestServer.Response => ({
  json: { jsonrpc: "2.0", id: message?.id, result }
})

export const makeTasks = (story: Story) => {
  const tasks = new Map<unknown, Task>()
  const stateless = story.scenario.era === "stateless"
  const pace = stateless ? { pollIntervalMs: 700 } : { pollInterval: 700 }

  const stateOf = ({ asks, cancelled, doneAt, result, run }: Task) => {
    if (cancelled) return { status: "cancelled" }
    const inputRequests = { go: { method: "elicitation/create", params: form(run.job) } }
    if (asks) return { status: "input_required", inputRequests }
    return story.now() < doneAt ? { status: "working" } : { status: "completed", ...(stateless && { result }) }
  }

  return {
    runOf: (taskId: unknown) => tasks.get(taskId)?.run,

    /** Gives what the call that made the task is answered with. */
    start: (run: Run, takes: number, result: Protocol.CallToolResult): Protocol.CallToolResult => {
      const taskId = `task-${tasks.size}`
      tasks.set(taskId, { run, doneAt: run.at + takes, result, asks: run.tool === "asking-task" })
      const task = { taskId, status: "working", ...pace }
      return { content: [], ...(stateless ? { resultType: "task", ...task } : { task }) }
    },

    answer: (request: TestServer.Request): TestServer.Response => {
      const { taskId } = request.message!.params as Protocol.JsonObject
      const task = tasks.get(taskId)!
      if (request.method === "tasks/result") return reply(request, task.result)
      if (request.method === "tasks/update") task.asks = false
      if (request.method === "tasks/cancel") task.cancelled ||= stateOf(task).status !== "completed"
      return reply(request, { taskId, ...pace, ...stateOf(task) })
    }
  }
}
