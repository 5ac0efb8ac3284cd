import { Deferred, Effect, Fiber } from "effect"
import { McpClient, type Protocol } from "effect-mcp-client"
import { NodeMcpClient } from "effect-mcp-client/node"
import { type CallOptions, type Client, connect } from "effect-mcp-client/promise"
import { afterAll, beforeAll, expect, it } from "vitest"
import { z } from "zod"
import { run } from "../src/run.js"
import { type RunningTasks, startTasks } from "../src/servers/tasks.js"

let server: RunningTasks
let client: Client
beforeAll(async () => {
  server = await startTasks()
  client = await connect(server.url, { onElicit: () => ({ action: "accept", content: { name: "world" } }) })
})
afterAll(() => client.close().then(server.stop))

const start = async (name: string): Promise<Protocol.TaskHandle> => {
  const started = await client.startTool(name)
  if (started._tag !== "Task") throw new Error("The server made no task")
  return started.handle
}

it("follows a task through a question to its result, from a typed tool too", async () => {
  const statuses: Array<string> = []
  const result = await client.callTool("greet", {}, { onTask: ({ status }) => statuses.push(status) })
  expect(result.content).toEqual([{ type: "text", text: "Hello, world" }])
  expect(statuses.slice(-3)).toContain("input_required")
  expect(statuses.at(-1)).toBe("completed")
  expect(await client.tool("greet", { result: z.string() })()).toBe("Hello, world")
})

it("is awaited by another process, which answers its question", async () => {
  const program = `
    import { connect } from "effect-mcp-client/promise"
    const client = await connect(process.argv[1], { onElicit: () => ({ action: "accept", content: { name: "there" } }) })
    console.log((await client.awaitTask(JSON.parse(process.argv[2]))).content[0].text)
    await client.close()`
  const args = ["--input-type=module", "--eval", program, server.url, JSON.stringify(await start("greet"))]
  expect(await run(process.execPath, args, { cwd: new URL("..", import.meta.url) })).toContain("Hello, there")
})

it("reads, fails and cancels tasks by their handles", async () => {
  const [failing, unwanted] = [await start("job"), await start("job")]
  await server.task(failing.taskId).status("Half")
  expect(await client.getTask(failing)).toMatchObject({ handle: failing, status: "working", statusMessage: "Half" })
  await server.task(failing.taskId).fail({ code: -32005, message: "Out of disk" })
  await expect(client.awaitTask(failing)).rejects.toMatchObject({
    _tag: "RpcError",
    code: -32005,
    delivery: "answered"
  })
  await client.cancelTask(unwanted)
  await expect(client.awaitTask(unwanted)).rejects.toMatchObject({ _tag: "Unanswered" })
  await expect(client.awaitTask({ ...unwanted, taskId: "gone" })).rejects.toMatchObject({
    code: -32602,
    delivery: "unknown"
  })
})

it.for<(client: Client, options: CallOptions) => Promise<unknown>>([
  (client, options) => client.callTool("job", {}, options),
  (client, options) => client.tool("job")({}, options),
  (client, options) => client.request("tools/call", { name: "job" }, options)
])("cancels the task when the call's signal aborts, though the client closes at once (%#)", async (call) => {
  const brief = await connect(server.url)
  const controller = new AbortController()
  const onTask = ({ handle }: Protocol.Task) => (controller.abort(handle), brief.close())
  const handle = await call(brief, { signal: controller.signal, onTask }).then(undefined, (reason) => reason)
  expect((await client.getTask(handle)).status).toBe("cancelled")
})

it("cancels the task of an interrupted Effect, though its client closes at once", async () => {
  const handle = await Effect.gen(function* () {
    const created = yield* Deferred.make<Protocol.TaskHandle>()
    const fiber = yield* McpClient.McpClient.pipe(
      Effect.flatMap((client) =>
        client.callTool("job", {}, { onTask: (task) => Deferred.succeed(created, task.handle) })
      ),
      Effect.provide(NodeMcpClient.layer({ url: server.url })),
      Effect.fork
    )
    return yield* Effect.zipLeft(created, Fiber.interrupt(fiber))
  }).pipe(Effect.runPromise)
  expect((await client.getTask(handle)).status).toBe("cancelled")
})

it("is refused a task when it offers none", async () => {
  const plain = await connect(server.url, { tasks: false })
  await expect(plain.callTool("job").finally(() => plain.close())).rejects.toMatchObject({ code: -32021 })
})
