import { Schedule } from "#test/effect"
import { expect, it, vi } from "vitest"
import { serve } from "./server.js"

const tools = [{ name: "echo" }]
const isCall = ({ message }) => message?.method === "tools/call"

it.each([0, 2, 8])("tries a safe call %i more times", async (times) => {
  const { open, run, server } = await serve({
    tools,
    faults: [{ on: isCall, times: Infinity, respond: { status: 503 } }]
  })
  const client = await open({ retry: { times, delay: 1, maxDelay: 2 } })
  await expect(client.callTool("echo", {}, { safe: true })).rejects.toMatchObject({ status: 503 })
  expect((await run(server.requests)).filter(isCall)).toHaveLength(times + 1)
})

it.each([
  [{ retry: 3 }, /retry must be an object/],
  [{ resume: { times: -1 } }, /resume.times must be a whole number/],
  [{ resume: { times: 1.5 } }, /resume.times must be a whole number/],
  [{ reconnect: { delay: "1s" } }, /reconnect.delay must be a number of milliseconds/],
  [{ retry: { attempts: 3 } }, /retry takes times, delay and maxDelay, not attempts/],
  [{ retry: Schedule.recurs(1) }, /retry takes times, delay and maxDelay/],
  [{ tracer: {} }, /tracer must be an OpenTelemetry tracer/]
])("refuses %j", async (options, message) => {
  const { open } = await serve({ tools })
  await expect(open(options)).rejects.toMatchObject({ _tag: "InvalidOption", message: expect.stringMatching(message) })
})

it("has methods that can be destructured, and still replaced", async () => {
  const client = await (await serve({ tools })).open()
  const { callTool, close } = client
  expect(await callTool("echo")).toHaveProperty("content")
  expect(client.callTool).toBe(callTool)
  client.ping = async () => "replaced"
  expect(await client.ping()).toBe("replaced")
  const spy = vi.spyOn(client, "listTools")
  expect(await client.listTools()).toHaveLength(1)
  expect(spy).toHaveBeenCalledOnce()
  await close()
  expect(client.state._tag).toBe("Closed")
})
