// The tasks of 2025-11-25, against the one tool of server-everything that can be called in no other way.
import { connect, type Options } from "effect-mcp-client/promise"
import { afterAll, beforeAll, expect, it } from "vitest"
import { startEverything } from "../../src/servers/index.js"
import type { Running } from "../../src/servers/listen.js"

const tool = "simulate-research-query"
let server: Running
beforeAll(async () => {
  server = await startEverything("streamableHttp")
}, 60_000)
afterAll(() => server.stop())

const using = async <A>(options: Options, use: (client: Awaited<ReturnType<typeof connect>>) => Promise<A>) => {
  const client = await connect(server.url, options)
  return use(client).finally(() => client.close())
}

it.concurrent("follows it through its question, with no list read first", { timeout: 30_000 }, async () => {
  const statuses = new Set<string>()
  const { content } = await using(
    { onElicit: () => ({ action: "accept", content: { interpretation: "snake" } }) },
    (client) =>
      client.callTool(tool, { topic: "python", ambiguous: true }, { onTask: ({ status }) => statuses.add(status) })
  )
  expect(content[0]?.text).toContain("python (snake)")
  expect([...statuses]).toEqual(["working", "input_required", "completed"])
})

it.concurrent("starts, reads, awaits and cancels it by its handle", { timeout: 30_000 }, () =>
  using({}, async (client) => {
    const [kept, unwanted] = [
      await client.startTool(tool, { topic: "a" }),
      await client.startTool(tool, { topic: "b" })
    ]
    if (kept._tag !== "Task" || unwanted._tag !== "Task") throw new Error("The server made no task")
    expect((await client.getTask(kept.handle)).status).toBe("working")
    await client.cancelTask(unwanted.handle)
    await expect(client.awaitTask(unwanted.handle)).rejects.toMatchObject({ _tag: "Unanswered" })
    expect((await client.awaitTask(kept.handle)).content[0]?.text).toContain("Research Report: a")
  })
)

it.concurrent("asks for no task with tasks: false", async () => {
  const result = await using({ tasks: false }, (client) => client.callTool(tool, { topic: "a" }))
  expect(result).toMatchObject({ isError: true, content: [{ text: expect.stringContaining("requires task") }] })
})
