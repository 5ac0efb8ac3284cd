import { createMcpHandler, inputRequired, McpServer } from "@modelcontextprotocol/server"
import { InMemoryTaskStore, type TaskHandle, TasksExtension } from "@modelcontextprotocol/server/ext/tasks"
import { z } from "zod"
import { listen, type Running } from "./listen.js"
import { toListener } from "./official.js"

export interface RunningTasks extends Running {
  /** The server's side of a task, for a test to move it along. */
  readonly task: (taskId: string) => TaskHandle
}

const greet = async (task: TaskHandle): Promise<void> => {
  const requestedSchema = z.object({ name: z.string() })
  const { name } = await task.requireInput({ name: inputRequired.elicit({ message: "Who?", requestedSchema }) })
  const greeting = `Hello, ${z.object({ content: requestedSchema }).parse(name).content.name}`
  await task.complete({ content: [{ type: "text", text: greeting }] })
}

/** The official Tasks extension. `greet` asks for a name and completes; `job` waits to be moved along. */
export const startTasks = async (): Promise<RunningTasks> => {
  const store = new InMemoryTaskStore()
  const makeServer = () => {
    const tasks = new TasksExtension(store, { defaultPollIntervalMs: 10 })
    const mcp = new McpServer({ name: "tasks", version: "1.0.0" }, { extensions: [tasks] })
    mcp.registerTool("job", {}, (context) => tasks.create(context))
    mcp.registerTool("greet", {}, async (context) => {
      const created = await tasks.create(context)
      const task = store.handle(created.taskId)
      greet(task).catch((error) =>
        task.signal.aborted ? undefined : task.fail({ code: -32603, message: String(error) })
      )
      return created
    })
    return mcp
  }
  const handler = createMcpHandler(makeServer, { legacy: "reject" })
  const { stop, url } = await listen(toListener(handler.fetch))
  return {
    url,
    task: (taskId) => store.handle(taskId),
    stop: () => (store.close(), stop().then(handler.close))
  }
}
